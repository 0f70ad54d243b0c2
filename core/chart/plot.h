#pragma once

#include "core/analysis/analysis_result.h"
#include "core/chart/styles.h"

#include <atomic>

namespace reprowire::chart {

using analysis::LaneId;
using analysis::Period;

enum class View : u8 { AnalysisResult, Sequence, Cycle, Latency, Throughput, Value };
/// Those of a capture's own lanes. The value view shows the lanes of one field.
inline constexpr std::array<View, 5> allViews{View::AnalysisResult, View::Sequence, View::Cycle, View::Latency,
                                              View::Throughput};

std::string_view nameOf(View view);

/// What to plot.
struct Request {
    View view = View::AnalysisResult;
    std::vector<LaneId> lanes{};
    Period window{};
    /// Of the area between the axes, in pixels.
    double width = 0;
    double height = 0;
    /// Names in the legend.
    std::set<std::string> hidden{};
    std::optional<index::RowId> selected{};
};

/// A chart reduced to what its pixels can show. Nothing is sampled: every kind of event keeps its lowest and its
/// highest in each column. The overview counts y in lanes from the top.
struct Plot {
    struct Sample {
        Nanoseconds time = 0;
        double value = 0;
    };
    struct Marker {
        analysis::Event event;
        LaneId lane = 0;
        double value = 0;
        Color color = 0;
        /// How many of its kind share its column.
        u32 count = 1;
    };
    struct Line {
        Color color = 0;
        std::vector<Sample> samples{};
    };
    struct Band {
        Color color = 0;
        std::vector<Sample> outline{};
    };
    struct Row {
        LaneId lane = 0;
        std::string title{};
        std::vector<Period> spans{};
    };
    /// Where a finding lies.
    struct Zone {
        Period period{};
        analysis::Severity severity{};
        /// Counts in the overview's findings.
        std::size_t finding = 0;
        std::string_view title{};
        std::optional<std::size_t> row{};
    };
    struct Key {
        std::string name{};
        Color color = 0;
        /// With none it is a line or a stream.
        std::optional<Mark> mark{};
        bool operator==(const Key&) const = default;
    };

    View view = View::AnalysisResult;
    Period window{};
    /// Times are shown from here.
    Nanoseconds origin = 0;
    double low = 0;
    double high = 1;
    /// Values are divided by `scale` to be in the unit of the title.
    std::string axisTitle{};
    double scale = 1;
    /// In drawing order.
    std::vector<Marker> markers{};
    std::vector<Line> lines{};
    std::vector<Band> bands{};
    std::vector<Row> rows{};
    std::vector<Zone> zones{};
    /// Also what is hidden.
    std::vector<Key> legend{};
    std::optional<Marker> selected{};
};

/// Gives up, with a part of the plot, once `cancelled` is set.
Plot plot(const analysis::AnalysisResult& analysisResult, const Request& request,
          const std::atomic<bool>& cancelled = false);

} // namespace reprowire::chart
