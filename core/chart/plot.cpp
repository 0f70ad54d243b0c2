#include "core/chart/plot.h"

#include "core/chart/pixel_columns.h"
#include "core/chart/values.h"

#include "core/chart/field_lanes.h"
#include <cmath>

namespace reprowire::chart {

namespace {

using analysis::Event;
using analysis::Lane;

class Plotter {
public:
    Plotter(const analysis::AnalysisResult& analysisResult, const Request& request)
        : m_analysisResult(analysisResult),
          m_request(request),
          m_plot{request.view, request.window, analysisResult.origin}
    {
    }

    void addLane(std::size_t position)
    {
        const LaneId id = m_request.lanes[position];
        const Lane& lane = m_analysisResult.lanes[id];
        const bool stacked = m_request.view == View::Overview;
        const Color color = seriesColor(stacked ? 0 : position);
        if (stacked)
            m_plot.rows.push_back({id, lane.title, lane.spans});
        else if ((m_request.lanes.size() > 1 || m_request.view != View::Sequence) && !addToLegend({lane.title, color}))
            return;
        if (m_request.view == View::Throughput) {
            addThroughput(lane, color);
            return;
        }
        std::vector<PixelColumns> byMark(analysis::markCount, PixelColumns(m_request));
        std::vector<PixelColumns> byPeer(lane.peers.size(), PixelColumns(m_request));
        const u64 selected = m_request.selected ? *m_request.selected : UINT64_MAX;
        const auto height = [&](i64 value) { return stacked ? static_cast<double>(position) : numberOf(value); };
        forEachValue(lane, m_request.view, [&](const Event& event, i64 value) {
            if (event.mark() == Mark::Acknowledged && event.peer < byPeer.size())
                byPeer[event.peer].add(event, value);
            else
                byMark[event.kind].add(event, value);
            if (event.row == selected &&
                (!m_plot.selected || styleOf(event.mark()).rank >= styleOf(m_plot.selected->event.mark()).rank) &&
                event.mark() != Mark::Lost) [[unlikely]]
                m_plot.selected = {event, id, height(value)};
        });
        for (std::size_t kind = 0; kind < byMark.size(); ++kind) {
            const auto mark = static_cast<Mark>(kind);
            const PixelColumns& columns = byMark[kind];
            const Color own = styleOf(mark).color.value_or(color);
            if (columns.cells.empty() && !(mark == Mark::Heartbeat && columns.before.event))
                continue;
            if (m_request.view != View::Value &&
                !addToLegend({std::string(styleOf(mark).name), styleOf(mark).color.value_or(seriesColor(0)), mark}))
                continue;
            addMarkers(columns, id, own, height);
            if (mark == Mark::Heartbeat)
                addBand(columns, lane, color);
            else if (m_request.view >= View::Cycle && mark != Mark::Repair && mark != Mark::Error)
                addCurve(columns, own, id);
        }
        for (std::size_t peer = 0; peer < byPeer.size(); ++peer)
            addLevel(byPeer[peer], lane, id, lane.peers[peer]);
    }

    Plot finish() &&
    {
        fitAxis();
        thinMarkers();
        addZones();
        std::stable_partition(m_plot.legend.begin(), m_plot.legend.end(),
                              [](const Plot::Key& key) { return key.mark.has_value(); });
        return std::move(m_plot);
    }

private:
    double numberOf(i64 value) const
    {
        return m_request.view == View::Value ? fieldValueOf(value) : static_cast<double>(value);
    }

    /// Returns false if the user has hidden this entry.
    bool addToLegend(Plot::Key key)
    {
        const bool shown = !m_request.hidden.contains(key.name);
        if (std::none_of(m_plot.legend.begin(), m_plot.legend.end(),
                         [&](const Plot::Key& known) { return known.name == key.name; }))
            m_plot.legend.push_back(std::move(key));
        return shown;
    }

    template <class Height>
    void addMarkers(const PixelColumns& columns, LaneId lane, Color color, const Height& height)
    {
        for (const PixelColumns::Cell& cell : columns.cells) {
            if (cell.count > 0)
                m_plot.markers.push_back({*cell.low.event, lane, height(cell.low.value), color, cell.count});
            if (cell.high.value != cell.low.value)
                m_plot.markers.push_back({*cell.high.event, lane, height(cell.high.value), color, cell.count});
        }
    }

    void addCurve(const PixelColumns& columns, Color color, LaneId lane)
    {
        Plot::Line& line = m_plot.lines.emplace_back(Plot::Line{.color = color, .lane = lane});
        columns.forEach([&](const PixelColumns::EventValue& entry) {
            line.vertices.push_back({entry.event->time, numberOf(entry.value)});
        });
    }

    /// A level that holds from each event to the next, and from the last until `end`.
    template <class Level>
    std::vector<Plot::Vertex> steps(const PixelColumns& columns, Nanoseconds end, const Level& levelOf) const
    {
        std::vector<Plot::Vertex> vertices;
        const auto step = [&](Nanoseconds time, const Event& event) {
            const auto level = static_cast<double>(levelOf(event));
            if (!vertices.empty() && vertices.back().value == level)
                return;
            if (!vertices.empty())
                vertices.push_back({time, vertices.back().value});
            vertices.push_back({time, level});
        };
        if (columns.before.event && end > m_request.window.begin)
            step(m_request.window.begin, *columns.before.event);
        for (const PixelColumns::Cell& cell : columns.cells) {
            if (cell.count > 0)
                step(cell.last.event->time, *cell.last.event);
        }
        if (!vertices.empty())
            vertices.push_back({std::clamp(end, vertices.back().time, m_request.window.end), vertices.back().value});
        return vertices;
    }

    static Nanoseconds endOf(const Lane& lane)
    {
        return lane.eventCount > 0 ? (*lane.events)[lane.eventCount - 1].time : 0;
    }

    void addBand(const PixelColumns& columns, const Lane& lane, Color color)
    {
        Plot::Band band{color, steps(columns, endOf(lane), [](const Event& event) { return event.value(); })};
        const std::vector<Plot::Vertex> floor = steps(columns, endOf(lane), [](const Event& event) {
            return std::clamp<i64>(event.amount, 0, event.value() + 1);
        });
        // The band is half a number wider on each side, so that a range of one number has a height and an empty range
        // has none.
        for (Plot::Vertex& vertex : band.outline)
            vertex.value += 0.5;
        for (auto vertex = floor.rbegin(); vertex != floor.rend(); ++vertex)
            band.outline.push_back({vertex->time, vertex->value - 0.5});
        m_plot.bands.push_back(std::move(band));
    }

    void addLevel(const PixelColumns& columns, const Lane& lane, LaneId id, const Lane::LaneReader& peer)
    {
        std::vector<Plot::Vertex> vertices =
            steps(columns, std::min(endOf(lane), peer.until), [](const Event& event) { return event.value(); });
        if (vertices.empty())
            return;
        const Color color = m_peerColors.try_emplace(peer.name, peerColor(m_peerColors.size())).first->second;
        if (!addToLegend({phrase("Acknowledged by {}", peer.name), color}))
            return;
        m_plot.lines.push_back({color, std::move(vertices)});
        addMarkers(columns, id, color, [](i64 value) { return static_cast<double>(value); });
    }

    void addThroughput(const Lane& lane, Color color)
    {
        const Throughput throughput(lane, m_request, m_analysisResult.origin);
        Plot::Line& line = m_plot.lines.emplace_back(Plot::Line{color});
        for (std::size_t i = 0; i < throughput.rates.size(); ++i) {
            for (const std::size_t edge : {i, i + 1})
                line.vertices.push_back(
                    {std::clamp(throughput.timeOf(edge), m_request.window.begin, m_request.window.end),
                     throughput.rates[i]});
        }
    }

    void fitAxis()
    {
        if (m_request.view == View::Overview) {
            m_plot.high = static_cast<double>(std::max<std::size_t>(m_plot.rows.size(), 1));
            return;
        }
        const bool numbers = m_request.view == View::Sequence;
        double low = numbers || m_request.view == View::Value ? HUGE_VAL : 0;
        double high = -HUGE_VAL;
        const auto include = [&](double value) {
            // A new reader acknowledges number 0, which would flatten the samples of an old writer.
            if (numbers && value == 0)
                return;
            low = std::min(low, value);
            high = std::max(high, value);
        };
        for (const Plot::Marker& marker : m_plot.markers) {
            if (marker.event.mark() != Mark::Reboot)
                include(marker.value);
            if (numbers && marker.event.mark() == Mark::Lost)
                include(static_cast<double>(marker.event.amount));
        }
        for (const Plot::Line& line : m_plot.lines) {
            for (const Plot::Vertex& vertex : line.vertices)
                include(vertex.value);
        }
        if (high < low)
            low = high = 0;
        if (m_request.view == View::Value) {
            // Wrong definitions give numbers near the limits of a double, on which an axis cannot be computed.
            constexpr double farthest = 1e30;
            low = std::clamp(low, -farthest, farthest);
            high = std::clamp(high, -farthest, farthest);
            const double margin = high > low ? std::max((high - low) * 0.08, std::abs(high) * 1e-15)
                                             : std::max(std::abs(high) * 1e-9, 1.0);
            m_plot.low = low - margin;
            m_plot.high = high + margin;
            nameValueAxis();
            return;
        }
        const double span = std::max(high - low, numbers ? 4.0 : 1.0);
        if (numbers)
            low = std::max(0.0, (low + high - span) / 2);
        m_plot.low = low - span * 0.05;
        m_plot.high = low + span * 1.14;
        nameAxis(std::max(std::abs(low), std::abs(high)));
    }

    /// Takes a round offset off the values if they differ little for their size.
    std::string offsetText()
    {
        constexpr double mostDigits = 1e4;
        const double span = m_plot.high - m_plot.low;
        if (std::abs(m_plot.low) < mostDigits * span)
            return {};
        const double unit = std::pow(10.0, std::ceil(std::log10(span)));
        m_plot.offset = std::floor(m_plot.low / unit) * unit;
        const int decimals = std::clamp(static_cast<int>(-std::round(std::log10(unit))), 0, 17);
        return fmt::format(" {} {:.{}f}", m_plot.offset < 0 ? "+" : "−", std::abs(m_plot.offset), decimals);
    }

    void nameValueAxis()
    {
        std::set<std::string> units;
        for (const Plot::Line& line : m_plot.lines)
            units.insert(m_analysisResult.lanes[line.lane].unit);
        m_plot.axisTitle = translated(nameOf(View::Value));
        m_plot.axisTitle += offsetText();
        const double largest = std::max(std::abs(m_plot.low - m_plot.offset), std::abs(m_plot.high - m_plot.offset));
        std::string unit = units.size() == 1 ? *units.begin() : "";
        if (largest >= 1e5 || largest < 1e-2) {
            const int power = 3 * static_cast<int>(std::floor(std::log10(std::max(largest, 1e-300)) / 3));
            m_plot.scale = std::pow(10.0, power);
            unit = fmt::format("× 1e{}{}{}", power, unit.empty() ? "" : " ", unit);
        }
        m_plot.axisTitle += unit.empty() ? "" : ", " + unit;
    }

    void nameAxis(double largest)
    {
        const auto thousands = static_cast<std::size_t>(std::clamp(std::log10(std::max(largest, 1.0)) / 3, 0.0, 3.0));
        if (m_request.view == View::Sequence) {
            const auto has = [&](Lane::Numbers numbers) {
                return std::any_of(m_request.lanes.begin(), m_request.lanes.end(),
                                   [&](LaneId id) { return m_analysisResult.lanes[id].numbers == numbers; });
            };
            if (has(Lane::Numbers::Count))
                m_plot.axisTitle = translated("Number");
            else if (!has(Lane::Numbers::Session))
                m_plot.axisTitle = translated("Sequence number");
            else
                m_plot.axisTitle = has(Lane::Numbers::Sequence) ? translated("Number") : translated("Session id");
            if (largest >= 1e7)
                m_plot.axisTitle += offsetText();
            return;
        }
        m_plot.scale = std::pow(1000.0, thousands);
        constexpr std::array<std::string_view, 4> rateUnits{"B/s", "kB/s", "MB/s", "GB/s"};
        constexpr std::array<std::string_view, 4> timeUnits{"ns", "µs", "ms", "s"};
        m_plot.axisTitle = m_request.view == View::Throughput
                               ? phrase("Payload, {}", rateUnits[thousands])
                               : fmt::format("{}, {}", translated(nameOf(m_request.view)), timeUnits[thousands]);
    }

    /// Drops a marker if the previous marker of the same kind and stream would almost cover it.
    void thinMarkers()
    {
        const double perValue =
            m_request.view == View::Overview ? 1 : m_request.height / (m_plot.high - m_plot.low) / PixelColumns::width;
        const double perTime = m_request.width / static_cast<double>(m_request.window.length()) / PixelColumns::width;
        std::optional<Plot::Marker> last;
        std::erase_if(m_plot.markers, [&](const Plot::Marker& marker) {
            const double reach = styleOf(marker.event.mark()).rank > 2 ? 0.5 : 1.4;
            const bool covered = last && last->lane == marker.lane && last->event.kind == marker.event.kind &&
                                 last->color == marker.color &&
                                 std::abs(last->value - marker.value) * perValue < reach &&
                                 std::abs(static_cast<double>(last->event.time - marker.event.time)) * perTime < reach;
            if (!covered)
                last = marker;
            return covered;
        });
        std::stable_sort(m_plot.markers.begin(), m_plot.markers.end(),
                         [](const Plot::Marker& left, const Plot::Marker& right) {
                             return styleOf(left.event.mark()).rank < styleOf(right.event.mark()).rank;
                         });
    }

    void addZones()
    {
        const std::vector<analysis::Finding>& findings = m_analysisResult.findings;
        for (std::size_t i = 0; i < findings.size(); ++i) {
            for (std::size_t row = 0; row < m_request.lanes.size(); ++row) {
                const std::vector<LaneId>& lanes = findings[i].lanes;
                if (std::find(lanes.begin(), lanes.end(), m_request.lanes[row]) == lanes.end())
                    continue;
                addZones(i, m_request.view == View::Overview ? std::optional(row) : std::nullopt);
                if (m_request.view != View::Overview)
                    break;
            }
        }
    }

    void addZones(std::size_t index, std::optional<std::size_t> row)
    {
        const analysis::Finding& finding = m_analysisResult.findings[index];
        const auto pixel = static_cast<Nanoseconds>(static_cast<double>(m_request.window.length()) / m_request.width);
        const std::size_t first = m_plot.zones.size();
        const std::string_view title = translated(finding.rule->title);
        // A finding's title is shown only once, and the same title is not repeated within a lane.
        const bool named = std::any_of(m_plot.zones.begin(), m_plot.zones.end(), [&](const Plot::Zone& zone) {
            return zone.finding == index || (zone.row == row && zone.title == title);
        });
        for (const Period& period : finding.evidence.periods) {
            const Period shown = period.overlap(m_request.window);
            if (shown.length() < 0)
                continue;
            if (m_plot.zones.size() > first && shown.overlap(m_plot.zones.back().period).length() > -2 * pixel) {
                Period& previous = m_plot.zones.back().period;
                previous = {std::min(previous.begin, shown.begin), std::max(previous.end, shown.end)};
            } else {
                m_plot.zones.push_back(
                    {shown, finding.severity, index, m_plot.zones.size() == first && !named ? title : "", row});
            }
        }
    }

    const analysis::AnalysisResult& m_analysisResult;
    const Request& m_request;
    Plot m_plot;
    std::map<std::string, Color> m_peerColors;
};

} // namespace

std::string_view nameOf(View view)
{
    return std::array{
        translatable("Overview"), translatable("Sequence"),   translatable("Cycle time"),
        translatable("Latency"),  translatable("Throughput"), translatable("Value")}[static_cast<std::size_t>(view)];
}

Plot plot(const analysis::AnalysisResult& analysisResult, const Request& request, const std::atomic<bool>& cancelled)
{
    Request sane = request;
    sane.window.end = std::max(sane.window.end, sane.window.begin + 1);
    sane.width = std::max(sane.width, 10.0);
    Plotter plotter(analysisResult, sane);
    for (std::size_t position = 0; position < sane.lanes.size() && !cancelled; ++position)
        plotter.addLane(position);
    return std::move(plotter).finish();
}

} // namespace reprowire::chart
