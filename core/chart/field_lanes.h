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

/// The field's value, given the `amount` of an event in the value view.
inline double fieldValueOf(i64 amount)
{
    return std::bit_cast<double>(sortable(amount));
}

/// The numeric values of one field, on the time axis of `whole`. There is a lane for each SOME/IP sender and method or
/// event, and for each DDS writer and instance.
analysis::AnalysisResult fieldLanes(const analysis::AnalysisResult& whole, const index::Snapshot& snapshot,
                                    const wire::FieldName& field, const std::atomic<bool>& cancelled = false);

} // namespace reprowire::chart
