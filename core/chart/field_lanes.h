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

/// The latest value of a lane of `fieldLanes` at that time.
std::optional<double> fieldValueAt(const analysis::Lane& lane, Nanoseconds time);

/// A numeric field to plot.
struct PlottedField {
    wire::FieldNamePtr field{};
    /// If one of these is set, only the samples of that topic, or the messages of that service and method, count.
    std::optional<std::string> topic{};
    std::optional<std::pair<u16, u16>> member{};

    /// The field in the stream of the row's sample at that position. With no position, the first sample that has the
    /// field decides.
    static PlottedField in(const index::Snapshot& snapshot, wire::FieldNamePtr field, index::RowId row,
                           std::optional<u32> position = {});
    /// "linear.x in /cmd_vel"
    std::string title(const index::DecodeSettings& names) const;
    bool operator==(const PlottedField& other) const
    {
        return field->id == other.field->id && topic == other.topic && member == other.member;
    }
};

/// The values of the fields, on the time axis of `whole`. Each field has a lane for each SOME/IP sender and method or
/// event, and for each DDS writer and instance. A sample counts once, however often it is sent.
analysis::AnalysisResult fieldLanes(const analysis::AnalysisResult& whole, const index::Snapshot& snapshot,
                                    const std::vector<PlottedField>& fields,
                                    const std::atomic<bool>& cancelled = false);

} // namespace reprowire::chart
