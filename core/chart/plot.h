#pragma once

#include "core/analysis/analysis_result.h"
#include "core/chart/styles.h"

#include <atomic>

namespace reprowire::chart {

using analysis::LaneId;
using analysis::Period;

enum class View : u8 { Overview, Sequence, Cycle, Latency, Throughput, Value };
/// The views of the lanes that the analysis makes. `View::Value` is not among them: it shows the result of
/// `fieldLanes`.
inline constexpr std::array<View, 5> allViews{View::Overview, View::Sequence, View::Cycle, View::Latency,
                                              View::Throughput};

/// The English name; pass it to `translated` to show it.
std::string_view nameOf(View view);

/// What to plot.
struct Request {
    View view = View::Overview;
    std::vector<LaneId> lanes{};
    Period window{};
    /// The size of the area between the axes, in pixels.
    double width = 0;
    double height = 0;
    /// The names of the legend entries that the user has switched off.
    std::set<std::string> hidden{};
    std::optional<index::RowId> selected{};
};

/// A chart reduced to what its pixels can show. Nothing is sampled: in each column of pixels, every kind of event
/// keeps its lowest and its highest value. In the overview, y is the position of a lane, counted from the top.
struct Plot {
    struct Vertex {
        Nanoseconds time = 0;
        double value = 0;
    };
    struct Marker {
        analysis::Event event;
        LaneId lane = 0;
        double value = 0;
        Color color = 0;
        /// The number of events of this kind in the same column of pixels.
        u32 count = 1;
    };
    struct Line {
        Color color = 0;
        std::vector<Vertex> vertices{};
        LaneId lane = 0;
    };
    struct Band {
        Color color = 0;
        std::vector<Vertex> outline{};
    };
    struct LaneRow {
        LaneId lane = 0;
        std::string title{};
        std::vector<Period> spans{};
    };
    /// A period in which a finding occurs.
    struct Zone {
        Period period{};
        analysis::Severity severity{};
        /// An index into `AnalysisResult::findings`.
        std::size_t finding = 0;
        std::string_view title{};
        std::optional<std::size_t> row{};
    };
    /// An entry of the legend.
    struct Key {
        std::string name{};
        Color color = 0;
        /// Empty for the entry of a line or a stream.
        std::optional<Mark> mark{};
        bool operator==(const Key&) const = default;
    };

    /// The number at which a value stands on the axis. Labels stay short, however large the values are.
    double onAxis(double value) const { return (value - offset) / scale; }

    View view = View::Overview;
    Period window{};
    /// The time axis counts from this time.
    Nanoseconds origin = 0;
    double low = 0;
    double high = 1;
    /// The title names the offset and the unit; see `onAxis`.
    std::string axisTitle{};
    double offset = 0;
    double scale = 1;
    /// In drawing order.
    std::vector<Marker> markers{};
    std::vector<Line> lines{};
    std::vector<Band> bands{};
    std::vector<LaneRow> rows{};
    std::vector<Zone> zones{};
    /// Includes the hidden entries.
    std::vector<Key> legend{};
    std::optional<Marker> selected{};
};

/// If `cancelled` is set, it returns early with an incomplete plot.
Plot plot(const analysis::AnalysisResult& analysisResult, const Request& request,
          const std::atomic<bool>& cancelled = false);

} // namespace reprowire::chart
