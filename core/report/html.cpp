#include "core/report/html.h"

#include "core/analysis/property.h"
#include "core/chart/choice.h"
#include "core/chart/svg.h"
#include "core/report/deliveries.h"
#include "core/report/frames.h"
#include "core/report/html_parts.h"
#include "core/report/tables.h"
#include "core/util/exceptions.h"
#include "core/util/text.h"
#include "core/util/time_text.h"
#include "core/views/graph_drawing.h"

namespace reprowire::report {

namespace {

using analysis::AnalysisResult;
using analysis::SystemNode;
using chart::escaped;
using chart::View;

std::string findingsOf(const ReportInput& input, const std::atomic<bool>& cancelled)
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
            out += evidenceOf(input, finding.evidence.rows);
        if (finding.rule->illustration == analysis::FindingRule::Illustration::QosTable)
            out += fmt::format("<details><summary>{}</summary>{}</details>\n", translated("Both QoS"),
                               qosTable(finding.record));
        else if (!finding.lanes.empty() && charts++ < mostCharts)
            out += chartOf(analysisResult, chart::viewFor(analysisResult, finding), finding.lanes,
                           chart::windowFor(analysisResult, finding), cancelled);
        out += "</section>\n";
    }
    return isInFold ? out + "</details>\n" : out;
}

std::string graphOf(const views::Measurement& measurement, const std::atomic<bool>& cancelled)
{
    views::Graph graph = views::Graph::of(measurement, {});
    if (graph.vertices.empty())
        return {};
    const Result<views::GraphLayout> layout = views::GraphLayout::of(graph, {}, cancelled);
    return fmt::format("<h2>{}</h2>\n{}", translated("Graph"),
                       layout
                           ? pictureOf(views::GraphDrawing{std::move(graph), *layout}.svg(), layout->width)
                           : fmt::format("<p>{}</p>\n", escaped(phrase("The graph is missing: {}.", layout.error()))));
}

std::string streamsOf(const views::Measurement& measurement, const std::atomic<bool>& cancelled)
{
    using Table = views::StreamTable;
    Table table = Table::of(measurement, Table::Grouping::Stream, cancelled);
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

std::string htmlReport(const ReportInput& input, const std::atomic<bool>& cancelled)
{
    const AnalysisResult& analysisResult = input.analysisResult;
    views::WireUsage usage;
    index::RowReader reader(input.snapshot);
    for (index::RowId id = 0; id < std::min(analysisResult.rowCount, input.snapshot.rowCount); ++id) {
        throwIfCancelled(cancelled);
        usage.add(reader, id);
    }
    const views::Measurement measurement{analysisResult, input.snapshot, usage};
    const std::vector<analysis::LaneId> lanes = lanesByLoad(analysisResult);
    const analysis::Period whole = chart::wholeOf(analysisResult);

    std::string out = asidesOf({extent(analysisResult)}) + sourceOf(input);
    if (const std::string warning = incompleteWarning(input); !warning.empty())
        out += "<section class=\"error\"><h3>" + escaped(warning) + "</h3></section>\n";
    out += fmt::format("<h2>{}</h2>\n<p>{}</p>\n", tally(analysisResult), escaped(deliveriesSummary(analysisResult)));
    out += findingsOf(input, cancelled) + deliveriesHtml(input) + commentsOf(input.snapshot) +
           graphOf(measurement, cancelled) + streamsOf(measurement, cancelled);
    out += fmt::format("<h2>{}</h2>\n{}{}", translated("Timeline"),
                       chartOf(analysisResult, View::Overview, lanes, whole, cancelled),
                       chartOf(analysisResult, View::Throughput, lanes, whole, cancelled));
    return pageOf(input.name, out + fmt::format("<h2>{}</h2>\n{}", translated("System"), systemOf(analysisResult)));
}

} // namespace reprowire::report
