#include "core/report/html.h"

#include "core/analysis/property.h"
#include "core/chart/choice.h"
#include "core/chart/svg.h"
#include "core/report/deliveries.h"
#include "core/report/frames.h"
#include "core/report/tables.h"
#include "core/util/text.h"
#include "core/util/time_text.h"
#include "core/views/graph_drawing.h"
#include "core/views/sequence_drawing.h"

namespace reprowire::report {

namespace {

using analysis::AnalysisResult;
using analysis::SystemNode;
using chart::escaped;
using chart::View;

constexpr std::size_t mostCharts = 20;
constexpr std::size_t mostLanes = 40;

constexpr std::string_view styleSheet = R"(
body { font: 15px/1.45 system-ui, sans-serif; color: #22262b; background: #fff; max-width: 1020px; margin: 2em auto; padding: 0 1em; }
h1 { font-size: 1.5em; margin-bottom: 0; overflow-wrap: anywhere; }
h2 { font-size: 1.2em; margin-top: 2em; border-bottom: 1px solid #e2e5e9; }
h3 { font-size: 1em; margin: 0; }
p { margin: .3em 0; }
svg { max-width: 100%; height: auto; }
table { border-collapse: collapse; margin: .4em 0; font-size: .9em; }
td, th { padding: .1em 1em .1em .3em; text-align: left; vertical-align: top; }
section { border-left: 4px solid #858c96; padding: .3em 1em; margin: 1.2em 0; }
section.error { border-color: #d93636; }
section.warning { border-color: #e08600; }
details details, details table, .repeat { margin-left: 1.4em; }
summary { cursor: pointer; }
.label, .default, .aside { color: #626a75; font-weight: normal; }
.fails { background: #fbe3e3; font-weight: bold; }
.streams { font-size: .8em; }
.streams tr { border-bottom: 1px solid #e2e5e9; }
.streams td { overflow-wrap: anywhere; min-width: 3.5em; }
.number { text-align: right; white-space: nowrap; }
.wide { overflow-x: auto; }
.wide svg { max-width: none; }
)";

std::string chartOf(const AnalysisResult& analysisResult, View view, const std::vector<analysis::LaneId>& all,
                    analysis::Period window)
{
    std::vector<analysis::LaneId> lanes = chart::lanesFor(analysisResult, all, view);
    const std::size_t count = lanes.size();
    lanes.resize(std::min(count, view == View::Overview ? mostLanes : chart::mostStreams));
    if (lanes.empty())
        return {};
    return chart::svgOf(analysisResult, {view, lanes, window, 880, 220}) +
           (count > lanes.size()
                ? fmt::format("<p class=\"aside\">{}</p>\n",
                              phrase("The chart shows {} of {}: those with findings, and then the busiest.",
                                     lanes.size(), counted(count, "lane")))
                : "");
}

/// A picture that would be too small at the width of the page gets a scroll bar.
std::string pictureOf(const std::string& svg, double width)
{
    constexpr double widestScaled = 1400;
    return width > widestScaled ? "<div class=\"wide\">" + svg + "</div>\n" : svg;
}

std::string evidenceOf(const ReportInput& input, const analysis::Finding& finding)
{
    constexpr std::size_t mostArrows = 16;
    views::SequenceBuilder builder(input.analysisResult, {.mostArrows = mostArrows});
    index::RowReader reader(input.snapshot);
    for (const index::RowId row : finding.evidence.rows) {
        if (row < input.snapshot.rowCount)
            builder.add(reader, row);
    }
    views::SequenceDiagram diagram = std::move(builder).finish();
    const u64 omitted = std::exchange(diagram.omittedMessages, 0);
    const views::SequenceDrawing drawing(std::move(diagram));
    if (drawing.diagram().arrows.empty())
        return {};
    return pictureOf(drawing.svg(), drawing.width()) +
           (omitted > 0 ? fmt::format("<p class=\"aside\">{}</p>\n",
                                      phrase("The evidence goes on with {}.", counted(omitted, "message")))
                        : "");
}

std::string findingsOf(const ReportInput& input)
{
    const AnalysisResult& analysisResult = input.analysisResult;
    std::string out;
    std::size_t charts = 0;
    std::size_t diagrams = 0;
    bool isInFold = false;
    for (const analysis::Finding& finding : analysisResult.findings) {
        if (const bool wasInFold = std::exchange(isInFold, finding.isFolded()); wasInFold != isInFold)
            out += isInFold ? fmt::format("<details><summary>{}</summary>\n",
                                          escaped(analysisResult.foldedUnder((&finding)[-1])))
                            : "</details>\n";
        out += fmt::format("<section class=\"{0}\"><h3>{1} <span class=\"aside\">{0}, {2}</span></h3>\n<p>{3}</p>\n<p "
                           "class=\"aside\">{4} {5}</p>\n",
                           severityName(finding.severity), escaped(finding.title()), finding.rule->id,
                           escaped(analysisResult.textOf(finding)), escaped(translated(finding.rule->advice)),
                           framesText(finding.evidence.rows, input.snapshot));
        if (!finding.isFolded() && diagrams++ < mostCharts)
            out += evidenceOf(input, finding);
        if (finding.rule->illustration == analysis::FindingRule::Illustration::QosTable)
            out += fmt::format("<details><summary>{}</summary>{}</details>\n", translated("Both QoS"),
                               qosTable(finding.record));
        else if (!finding.lanes.empty() && charts++ < mostCharts)
            out += chartOf(analysisResult, chart::viewFor(analysisResult, finding), finding.lanes,
                           chart::windowFor(analysisResult, finding));
        out += "</section>\n";
    }
    return isInFold ? out + "</details>\n" : out;
}

std::string graphOf(const views::Measurement& measurement)
{
    views::Graph graph = views::Graph::of(measurement, {});
    if (graph.vertices.empty())
        return {};
    const Result<views::GraphLayout> layout = views::GraphLayout::of(graph, {});
    return fmt::format("<h2>{}</h2>\n{}", translated("Graph"),
                       layout
                           ? pictureOf(views::GraphDrawing{std::move(graph), *layout}.svg(), layout->width)
                           : fmt::format("<p>{}</p>\n", escaped(phrase("The graph is missing: {}.", layout.error()))));
}

std::string streamsOf(const views::Measurement& measurement)
{
    using Table = views::StreamTable;
    Table table = Table::of(measurement, Table::Grouping::Stream);
    if (table.lines.empty())
        return {};
    std::erase(table.columns, Table::Column::Value);
    std::rotate(table.columns.begin() + 2, table.columns.end() - 1, table.columns.end());
    const auto cellOf = [](std::string_view tag, Table::Column column, std::string_view text) {
        return fmt::format("<{0}{1}>{2}</{0}>", tag, Table::isNumeric(column) ? " class=\"number\"" : "",
                           escaped(text));
    };
    std::string out = fmt::format("<h2>{}</h2>\n<table class=\"streams\"><tr>", translated("Streams"));
    for (const Table::Column column : table.columns)
        out += cellOf("th", column, translated(Table::titleOf(column)));
    for (const Table::Line& line : table.lines) {
        out += line.severity > analysis::Severity::Info ? "</tr>\n<tr class=\"fails\">" : "</tr>\n<tr>";
        for (const Table::Column column : table.columns)
            out += cellOf("td", column, line[column].text);
    }
    return out + "</tr></table>\n";
}

/// When, and on which interfaces, the capture was made.
std::string sourceOf(const ReportInput& input)
{
    const index::Store& store = *input.snapshot.store;
    std::set<std::string> interfaces;
    for (u32 i = 0; i < store.interfaces.size(); ++i) {
        const capture::Interface& one = store.interfaces[i];
        const std::string_view link = net::linkTypeName(one.linkType);
        interfaces.insert(one.name.empty() ? std::string(link) : fmt::format("{} ({})", printable(one.name), link));
    }
    interfaces.erase("");
    if (input.analysisResult.counts.frames == 0)
        return {};
    const std::string date = dateText(input.analysisResult.period.begin);
    return fmt::format("<p class=\"aside\">{}</p>\n",
                       escaped(phrase("Captured from {} UTC on, with the interfaces: {}. Report by Reprowire {}.",
                                      date.substr(0, date.find('.')),
                                      analysis::listed({interfaces.begin(), interfaces.end()}), REPROWIRE_VERSION)));
}

std::string commentsOf(const index::Snapshot& snapshot)
{
    std::set<index::FrameId> frames;
    for (u32 i = 0; i < snapshot.store->comments.size(); ++i)
        frames.insert(snapshot.store->comments[i].frame);
    for (const auto& [frame, text] : snapshot.annotations->comments)
        frames.insert(frame);
    index::RowReader reader(snapshot);
    std::string rows;
    for (const index::FrameId frame : frames) {
        const index::RowId row = snapshot.store->firstRowFrom(frame);
        if (row >= snapshot.rowCount || snapshot.commentOf(frame).empty())
            continue;
        std::vector<std::string> lines;
        for (const std::string_view line : split(snapshot.commentOf(frame), '\n'))
            lines.push_back(escaped(printable(line)));
        rows += fmt::format("<tr><td>{}</td><td>{}<br><span class=\"aside\">{}</span></td></tr>\n",
                            phrase("Frame {}", frame + 1), joined(lines, "<br>"), escaped(reader.summary(row)));
    }
    return rows.empty() ? "" : fmt::format("<h2>{}</h2>\n<table>\n{}</table>\n", translated("Comments"), rows);
}

/// The lanes of the streams, the busiest first, and then all other lanes.
std::vector<analysis::LaneId> lanesByLoad(const AnalysisResult& analysisResult)
{
    std::vector<u64> bytes(analysisResult.lanes.size());
    for (const analysis::StreamRecord& stream : analysisResult.records->streams)
        bytes[stream.lane] = stream.figures.payloadBytes;
    std::vector<analysis::LaneId> lanes = analysisResult.lanesOf(analysisResult.nodes[AnalysisResult::root]);
    std::ranges::stable_sort(lanes, std::greater(), [&](analysis::LaneId id) { return bytes[id]; });
    return lanes;
}

std::string systemOf(const AnalysisResult& analysisResult)
{
    std::string out;
    std::size_t open = 0;
    const auto closeTo = [&](std::size_t depth) {
        for (; open > depth; --open)
            out += "</details>\n";
    };
    analysisResult.forEachNode([&](const SystemNode& node, std::size_t depth) {
        closeTo(depth);
        if (!node.sameAs.empty()) {
            out += fmt::format("<p class=\"repeat\">{}</p>\n", escaped(node.title));
            return;
        }
        ++open;
        out += fmt::format(
            "<details{}><summary>{} <span class=\"aside\">{}</span>{}</summary>\n{}{}", depth == 0 ? " open" : "",
            escaped(node.title), escaped(node.remark),
            node.worst > analysis::Severity::Info ? fmt::format(" <b>[{}]</b>", severityName(*node.worst)) : "",
            propertiesTable(node.record, analysisResult.names()),
            node.kind == SystemNode::Kind::Topic ? "" : qosTable(node.record));
    });
    closeTo(0);
    return out;
}

} // namespace

std::string htmlReport(const ReportInput& input)
{
    const AnalysisResult& analysisResult = input.analysisResult;
    views::WireUsage usage;
    index::RowReader reader(input.snapshot);
    for (index::RowId id = 0; id < std::min(analysisResult.rowCount, input.snapshot.rowCount); ++id)
        usage.add(reader, id);
    const views::Measurement measurement{analysisResult, input.snapshot, usage};
    const std::vector<analysis::LaneId> lanes = lanesByLoad(analysisResult);
    const analysis::Period whole = chart::wholeOf(analysisResult);

    std::string out = fmt::format(
        "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n"
        "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
        "<meta name=\"generator\" content=\"Reprowire " REPROWIRE_VERSION "\">\n"
        "<title>{0}</title><style>{1}</style></head><body>\n<h1>{0}</h1>\n<p class=\"aside\">{2}</p>\n{3}",
        escaped(input.name), styleSheet, extent(analysisResult), sourceOf(input));
    if (const std::string warning = incompleteWarning(analysisResult); !warning.empty())
        out += "<section class=\"error\"><h3>" + escaped(warning) + "</h3></section>\n";
    out += fmt::format("<h2>{}</h2>\n<p>{}</p>\n", tally(analysisResult), escaped(deliveriesSummary(analysisResult)));
    out += findingsOf(input) + deliveriesHtml(input) + commentsOf(input.snapshot) + graphOf(measurement) +
           streamsOf(measurement);
    out +=
        fmt::format("<h2>{}</h2>\n{}{}", translated("Timeline"), chartOf(analysisResult, View::Overview, lanes, whole),
                    chartOf(analysisResult, View::Throughput, lanes, whole));
    return out + fmt::format("<h2>{}</h2>\n{}</body></html>\n", translated("System"), systemOf(analysisResult));
}

} // namespace reprowire::report
