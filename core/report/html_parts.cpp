#include "core/report/html_parts.h"

#include "core/chart/choice.h"
#include "core/chart/svg.h"
#include "core/util/text.h"
#include "core/views/sequence_drawing.h"

namespace reprowire::report {

namespace {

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
section.passed { border-color: #1f9d55; }
section.warning { border-color: #e08600; }
details details, details table, .repeat { margin-left: 1.4em; }
summary { cursor: pointer; }
.label, .default, .aside { color: #626a75; font-weight: normal; }
.fails { background: #fbe3e3; font-weight: bold; }
.tests td:nth-child(2) { width: 36%; }
.tests td:nth-child(3) { width: 21%; }
.tests td:nth-child(4) { overflow-wrap: anywhere; }
.verdict { white-space: nowrap; color: #626a75; }
.verdict.passed { color: #177a42; }
.verdict.failed { color: #c22a2a; }
pre { white-space: pre-wrap; overflow-wrap: anywhere; font-size: .8em; }
.streams { font-size: .8em; }
.streams tr { border-bottom: 1px solid #e2e5e9; }
.streams td { overflow-wrap: anywhere; min-width: 3.5em; }
.number { text-align: right; white-space: nowrap; }
.wide { overflow-x: auto; }
.wide svg { max-width: none; }
)";

} // namespace

std::string pageOf(std::string_view title, std::string_view body)
{
    return fmt::format(
        "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n"
        "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
        "<meta name=\"generator\" content=\"Reprowire " REPROWIRE_VERSION "\">\n"
        "<title>{0}</title><style>{1}</style></head><body>\n<h1>{0}</h1>\n{2}</body></html>\n",
        chart::escaped(title), styleSheet, body);
}

std::string asidesOf(const std::vector<std::string>& texts)
{
    std::string out;
    for (const std::string& text : texts)
        out += text.empty() ? "" : "<p class=\"aside\">" + chart::escaped(text) + "</p>\n";
    return out;
}

std::string chartOf(const analysis::AnalysisResult& analysisResult, chart::View view,
                    const std::vector<analysis::LaneId>& all, analysis::Period window,
                    const std::atomic<bool>& cancelled)
{
    std::vector<analysis::LaneId> lanes = chart::lanesFor(analysisResult, all, view);
    const std::size_t count = lanes.size();
    lanes.resize(std::min(count, view == chart::View::Overview ? mostLanes : chart::mostStreams));
    if (lanes.empty())
        return {};
    return chart::svgOf(analysisResult, {view, lanes, window, 880, 220}, cancelled) +
           (count > lanes.size()
                ? fmt::format("<p class=\"aside\">{}</p>\n",
                              phrase("The chart shows {} of {}: those with findings, and then the busiest.",
                                     lanes.size(), counted(count, "lane")))
                : "");
}

std::string pictureOf(const std::string& svg, double width)
{
    constexpr double widestScaled = 1400;
    return width > widestScaled ? "<div class=\"wide\">" + svg + "</div>\n" : svg;
}

std::string evidenceOf(const ReportInput& input, const std::vector<index::RowId>& rows, std::size_t mostArrows)
{
    views::SequenceBuilder builder(input.analysisResult, {.mostArrows = mostArrows});
    index::RowReader reader(input.snapshot);
    for (const index::RowId row : rows) {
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

} // namespace reprowire::report
