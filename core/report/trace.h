#pragma once

#include "core/report/report.h"
#include "core/trace/trace.h"

namespace reprowire::report {

/// One line for each hop of each stream.
struct TraceTable {
    struct Line {
        /// The texts are printable.
        std::vector<std::string> cells{};
        std::size_t stream = 0;
        const trace::Trace::Hop* hop = nullptr;
    };

    /// The trace must outlive the table.
    static TraceTable of(const trace::Trace& trace, const index::DecodeSettings& names);
    static bool isNumeric(std::size_t column) { return column >= 2 && column <= 5; }

    std::vector<std::string> titles{};
    std::vector<Line> lines{};
};

/// `files` has the file of each point.
std::string write(const trace::Trace& trace, const std::vector<std::string>& files, const index::DecodeSettings& names,
                  ReportFormat format, const std::atomic<bool>& cancelled = {});

} // namespace reprowire::report
