#include "core/report/html.h"

#include "core/analysis/property.h"
#include "core/chart/choice.h"
#include "core/chart/svg.h"
#include "core/report/deliveries.h"
#include "core/report/frames.h"
#include "core/report/tables.h"
#include "core/util/text.h"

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
details details, details table { margin-left: 1.4em; }
summary { cursor: pointer; }
.label, .default, .aside { color: #626a75; font-weight: normal; }
.fails { background: #fbe3e3; font-weight: bold; }
.streams tr { border-bottom: 1px solid #e2e5e9; }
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
                              phrase("The chart shows the first {} of {}.", lanes.size(), counted(count, "lane")))
                : "");
}

std::string findingsOf(const ReportInput& input)
{
    const AnalysisResult& analysisResult = input.analysisResult;
    std::string out;
    std::size_t charts = 0;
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

std::string streamsOf(const AnalysisResult& analysisResult)
{
    using Kind = analysis::StreamRecord::Kind;
    if (analysisResult.records->streams.empty())
        return {};
    std::string out = fmt::format("<h2>{}</h2>\n<table class=\"streams\"><tr>", translated("Streams"));
    for (const char* title : {translated("Stream"), translated("Count"), translated("Rate"), translated("Bandwidth"),
                              translated("Cycle time"), translated("Jitter"), translated("Lost"),
                              translated("Repaired"), translated("Response time, 99%")})
        out += fmt::format("<th>{}</th>", title);
    for (const analysis::StreamRecord& stream : analysisResult.records->streams) {
        const analysis::StreamFigures& figures = stream.figures;
        out += "</tr>\n<tr>";
        for (const std::string& cell :
             {analysisResult.lanes[stream.lane].title, grouped(figures.count), analysis::rateText(figures.rate),
              analysis::bandwidthText(figures.bandwidth), analysis::optionalDurationText(figures.cycle),
              analysis::optionalDurationText(figures.jitter),
              stream.kind == Kind::Method ? "" : analysis::numbersText(stream.losses.lost),
              stream.kind == Kind::Writer ? analysis::numbersText(stream.losses.repaired) : "",
              analysis::optionalDurationText(stream.calls ? stream.calls->responseTime99 : std::nullopt)})
            out += "<td>" + escaped(cell) + "</td>";
    }
    return out + "</tr></table>\n";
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
    const std::vector<analysis::LaneId> lanes = analysisResult.lanesOf(analysisResult.nodes[AnalysisResult::root]);
    const analysis::Period whole = chart::wholeOf(analysisResult);
    const std::string warning = incompleteWarning(analysisResult);
    return fmt::format(
        "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n"
        "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
        "<meta name=\"generator\" content=\"Reprowire " REPROWIRE_VERSION "\">\n"
        "<title>{0}</title><style>{1}</style></head><body>\n<h1>{0}</h1>\n<p "
        "class=\"aside\">{2}</p>\n{11}<h2>{3}</h2>\n"
        "{4}<h2>{9}</h2>\n{5}{6}{7}<h2>{10}</h2>\n{8}</body></html>\n",
        escaped(input.name), styleSheet, extent(analysisResult), tally(analysisResult),
        fmt::format("<p>{}</p>\n{}{}", escaped(deliveriesSummary(analysisResult)), findingsOf(input),
                    deliveriesHtml(input)),
        chartOf(analysisResult, View::Overview, lanes, whole), chartOf(analysisResult, View::Throughput, lanes, whole),
        streamsOf(analysisResult), systemOf(analysisResult), translated("Timeline"), translated("System"),
        warning.empty() ? "" : "<section class=\"error\"><h3>" + escaped(warning) + "</h3></section>\n");
}

} // namespace reprowire::report
