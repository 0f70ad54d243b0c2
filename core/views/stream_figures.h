#pragma once

#include "core/views/stream_table.h"

namespace reprowire::views {

/// The figures of a stream in the measured part of a capture. For a whole capture they are those of its record.
struct MeasuredFigures {
    static MeasuredFigures of(const analysis::StreamRecord& stream, const Measurement& measurement);

    /// It is absent if the timeline lacks the stream's messages, as with the batches of Connext.
    std::optional<analysis::StreamFigures> figures{};
    /// For a method, these are the calls without an answer.
    std::optional<u64> lost{};
    std::optional<Nanoseconds> medianResponseTime{};
    /// In a live capture: how long a regular stream has been silent, if that is much longer than any earlier pause.
    std::optional<Nanoseconds> silence{};
};

} // namespace reprowire::views
