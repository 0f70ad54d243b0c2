#pragma once

#include "core/analysis/analysis_result.h"
#include "core/index/snapshot.h"
#include "core/wire/registry.h"

#include <atomic>
#include <bit>

namespace reprowire::chart {

/// Turns the bits of a double into an integer that sorts as the double does, and back.
constexpr i64 sortable(i64 bits)
{
    return bits < 0 ? bits ^ INT64_MAX : bits;
}

/// The number of an event in the value view.
inline double fieldValueOf(i64 amount)
{
    return std::bit_cast<double>(sortable(amount));
}

/// The numbers that a field of SOME/IP messages takes, with a lane for each sender and kind of message, on the time
/// axis of `whole`.
analysis::AnalysisResult fieldLanes(const analysis::AnalysisResult& whole, const index::Snapshot& snapshot,
                                    const wire::FieldName& field, const std::atomic<bool>& cancelled = false);

} // namespace reprowire::chart
