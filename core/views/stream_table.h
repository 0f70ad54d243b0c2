#pragma once

#include "core/views/wire_usage.h"

namespace reprowire::views {

/// Which part of a capture a view is about.
struct Measurement {
    const analysis::AnalysisResult& analysisResult;
    const index::Snapshot& snapshot;
    /// The rows that pass the filter and lie in the period.
    const WireUsage& usage;
    bool isFiltered = false;
    std::optional<analysis::Period> period{};
    /// The rates are then those of the last seconds, and a stream that has stopped is marked.
    bool isLive = false;

    bool isWhole() const { return !isFiltered && !period; }
};

/// A table that answers "what uses the bandwidth?". Its lines are sorted by their bytes on the wire.
struct StreamTable {
    enum class Grouping : u8 { Stream, Sender };
    enum class Column : u8 {
        Stream,
        From,
        To,
        WireBytes,
        WireRate,
        Rate,
        Value,
        Lost,
        Cycle,
        Jitter,
        ResponseTime,
        Count,
        Streams
    };
    static constexpr std::size_t columnCount = static_cast<std::size_t>(Column::Streams) + 1;

    struct Cell {
        /// The text is printable. It is empty if the figure is not known.
        std::string text{};
        /// In bytes, hertz or seconds.
        std::optional<double> number{};
    };
    struct Line {
        Cell& operator[](Column column) { return cells.at(static_cast<std::size_t>(column)); }
        const Cell& operator[](Column column) const { return cells.at(static_cast<std::size_t>(column)); }

        /// The key is unique in the table, and the same while the capture grows.
        std::string key{};
        /// The line of the System view that has the same messages; empty if there is none.
        std::string nodeKey{};
        std::array<Cell, columnCount> cells{};
        /// Its part of the bytes of all lines, from 0 to 1.
        double share = 0;
        /// The gravest finding about it.
        std::optional<analysis::Severity> severity{};
        /// In a live capture: the stream was regular, and has fallen silent.
        bool hasStopped = false;
        /// The line's stream, and its latest row that has a payload. A line of a sender has neither.
        StreamKey stream{};
        std::optional<index::RowId> lastPayload{};
    };

    static StreamTable of(const Measurement& measurement, Grouping grouping,
                          const std::atomic<bool>& cancelled = false);
    /// The English title; pass it to `translated` to show it.
    static std::string_view titleOf(Column column);
    static bool isNumeric(Column column);

    /// The columns are aligned with spaces.
    std::string text() const;
    /// The header has fixed English keys, and figures are plain numbers.
    std::string csv() const;

    std::vector<Column> columns{};
    std::vector<Line> lines{};
    double wireBytes = 0;
};

/// "1.25 MB"
std::string bytesText(double bytes);

} // namespace reprowire::views
