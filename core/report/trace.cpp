#include "core/report/trace.h"

#include "core/analysis/property.h"
#include "core/chart/choice.h"
#include "core/chart/svg.h"
#include "core/report/html_parts.h"
#include "core/report/json_parts.h"
#include "core/trace/findings.h"
#include "core/util/aligned_table.h"
#include "core/util/text.h"

namespace reprowire::report {

namespace {

std::string traceJson(const trace::Trace& trace, const std::vector<std::string>& files,
                      const index::DecodeSettings& names)
{
    constexpr std::array bases{"reference", "both_directions", "same_clock", "one_direction", "unrelated"};
    Json points = Json::array();
    for (const trace::Trace::TracedPoint& point : trace.points) {
        const bool isKnown = point.clock.basis != trace::PointClock::Basis::Unrelated;
        points.push_back({{"file", files.at(points.size())},
                          {"name", point.name},
                          {"clock_offset", isKnown ? secondsJson(point.clock.correction.offset) : Json()},
                          {"clock_drift", isKnown ? Json(point.clock.correction.drift) : Json()},
                          {"clock_basis", bases.at(static_cast<std::size_t>(point.clock.basis))}});
    }
    Json streams = Json::array();
    for (const trace::Trace::Stream& stream : trace.streams) {
        Json hops = Json::array();
        for (const trace::Trace::Hop& hop : stream.hops)
            hops.push_back({{"from", hop.from},
                            {"to", hop.to},
                            {"entered", hop.entered},
                            {"lost", hop.knowsLoss ? Json(hop.lost.count) : Json()},
                            {"unjudged", hop.unjudged},
                            {"latency_median", secondsJson(hop.medianLatency)},
                            {"latency_max", secondsJson(hop.longestLatency)}});
        streams.push_back({{"subject", subjectJson(stream.subject)},
                           {"name", stream.title(names)},
                           {"source", stream.flow.source.text()},
                           {"destination", stream.flow.destination.text()},
                           {"hops", std::move(hops)}});
    }
    return textOf(
        {{"version", 1}, {"remarks", trace.remarks()}, {"points", std::move(points)}, {"streams", std::move(streams)}});
}

std::string traceHtml(const trace::Trace& trace, const index::DecodeSettings& names, const std::atomic<bool>& cancelled)
{
    const TraceTable table = TraceTable::of(trace, names);
    const auto rowOf = [](std::string_view tag, const std::vector<std::string>& cells, bool fails) {
        std::string row = fails ? "<tr class=\"fails\">" : "<tr>";
        for (std::size_t i = 0; i < cells.size(); ++i)
            row += fmt::format("<{0}{1}>{2}</{0}>", tag, TraceTable::isNumeric(i) ? " class=\"number\"" : "",
                               chart::escaped(cells[i]));
        return row + "</tr>\n";
    };
    std::string out = "<h2>" + chart::escaped(trace.summary()) + "</h2>\n" + asidesOf(trace.remarks());
    analysis::AnalysisResult lanes{.origin = trace.period.begin, .period = trace.period, .settings = names};
    trace::addTo(lanes, trace, true);
    const std::vector<analysis::LaneId> all = lanes.lanesOf(lanes.nodes.front());
    std::vector<analysis::LaneId> lossy = all;
    std::erase_if(lossy, [&](analysis::LaneId id) { return lanes.lanes[id].inferred.empty(); });
    out += chartOf(lanes, chart::View::Overview, lossy, chart::wholeOf(lanes), cancelled);
    out += "<table class=\"streams\">" + rowOf("th", table.titles, false);
    for (const TraceTable::Line& line : table.lines)
        out += rowOf("td", line.cells, line.hop->lost.count > 0);
    out += fmt::format("</table>\n<h2>{}</h2>\n{}", translated("Latency"),
                       chartOf(lanes, chart::View::Latency, all, chart::wholeOf(lanes), cancelled));
    std::vector<std::string> points;
    for (const trace::Trace::TracedPoint& point : trace.points)
        points.push_back(point.name);
    return pageOf(phrase("Trace through {}", analysis::listed(points)), out);
}

} // namespace

TraceTable TraceTable::of(const trace::Trace& trace, const index::DecodeSettings& names)
{
    TraceTable table{{translated("Stream"), translated("Hop"), translated("Entered"), translated("Lost"),
                      translated("Latency"), translated("Longest"), translated("From"), translated("To")}};
    for (std::size_t i = 0; i < trace.streams.size(); ++i) {
        const trace::Trace::Stream& stream = trace.streams[i];
        for (const trace::Trace::Hop& hop : stream.hops)
            table.lines.push_back(
                {{stream.title(names), trace.titleOf(hop), grouped(hop.entered),
                  hop.knowsLoss && hop.entered > 0 ? grouped(hop.lost.count) : "?",
                  analysis::optionalDurationText(hop.medianLatency), analysis::optionalDurationText(hop.longestLatency),
                  names.endpoint(stream.flow.source), names.endpoint(stream.flow.destination)},
                 i,
                 &hop});
    }
    return table;
}

std::string write(const trace::Trace& trace, const std::vector<std::string>& files, const index::DecodeSettings& names,
                  ReportFormat format, const std::atomic<bool>& cancelled)
{
    if (format != ReportFormat::Text)
        return format == ReportFormat::Json ? traceJson(trace, files, names) : traceHtml(trace, names, cancelled);
    const TraceTable table = TraceTable::of(trace, names);
    std::vector<std::vector<std::string>> rows{table.titles};
    for (const TraceTable::Line& line : table.lines)
        rows.push_back(line.cells);
    return fmt::format("{}\n{}\n\n{}", trace.summary(), joined(trace.remarks(), "\n"),
                       alignedTable(rows, TraceTable::isNumeric));
}

} // namespace reprowire::report
