// The commands that print a view of the whole system.

#include "app/cli/input.h"
#include "app/cli/report_output.h"
#include "app/cli/terminal.h"
#include "core/session/view_inputs.h"
#include "core/util/text.h"
#include "core/views/graph_drawing.h"
#include "core/views/sequence_drawing.h"
#include "core/yaml/reader.h"

namespace reprowire::cli {

namespace {

struct ViewInput {
    const analysis::AnalysisResult& analysisResult;
    const index::Snapshot& snapshot;
    session::Query query;
};

void declareView(QCommandLineParser& parser)
{
    CaptureArgument::declare(parser);
    parser.addOptions({
        {{"Y", "filter"}, "Use only the rows that pass this display filter.", "filter"},
        {{"o", "output"}, "Write to this file instead of standard output.", "file"},
    });
}

Outcome runView(const QCommandLineParser& parser, const std::function<Result<std::string>(const ViewInput&)>& make)
{
    const Result<CaptureArgument> input = CaptureArgument::open(parser, {});
    if (const Result<> read = input ? input->read() : tl::make_unexpected(input.error()); !read)
        return tl::make_unexpected(read.error());
    const analysis::AnalysisResult analysisResult = input->session->analysisResult(*input->session->options().names);
    const index::Snapshot snapshot = input->session->snapshot();
    const std::string path = parser.isSet("o") ? parser.value("o").toStdString() : "-";
    return input->filterOf(parser)
        .and_then([&](const filter::Filter& filter) {
            return make({analysisResult, snapshot, {filter}});
        })
        .and_then([&](const std::string& text) { return ReportOutput{.path = path}.write(text, {snapshot}); })
        .map([] { return done; });
}

session::MeasuredUsage usageOf(const ViewInput& input)
{
    CancelToken token;
    session::MeasuredUsage usage(input.query);
    usage.extend(input.snapshot, token);
    return usage;
}

template <class Enumeration>
Result<Enumeration> choiceOf(const QCommandLineParser& parser, const char* option,
                             const std::vector<std::string_view>& words)
{
    return yaml::oneOf<Enumeration>(words)(parser.value(option).toStdString()).map_error([&](const std::string& cause) {
        return fmt::format("--{}: {}", option, cause);
    });
}

void declareStreams(QCommandLineParser& parser)
{
    declareView(parser);
    parser.addOptions({{"by", "Give a line to each stream, or to each sender.", "what", "stream"},
                       {"csv", "Print CSV with plain numbers."}});
}

Outcome runStreams(const QCommandLineParser& parser)
{
    return choiceOf<views::StreamTable::Grouping>(parser, "by", {"stream", "sender"}).and_then([&](auto grouping) {
        return runView(parser, [&](const ViewInput& input) {
            const auto table =
                views::StreamTable::of(usageOf(input).measurement(input.analysisResult, input.snapshot), grouping);
            return parser.isSet("csv") ? table.csv() : table.text();
        });
    });
}

void declareGraph(QCommandLineParser& parser)
{
    declareView(parser);
    parser.addOptions({{"group", "Group the nodes by none, host or namespace.", "what", "none"},
                       {"plumbing", "Also show the topics and services that ROS 2 creates by itself."},
                       {"unused", "Also show the topics that have no traffic, and no writer or no reader."}});
}

Outcome runGraph(const QCommandLineParser& parser)
{
    return choiceOf<views::Graph::Grouping>(parser, "group", {"none", "host", "namespace"})
        .and_then([&](auto grouping) {
            return runView(parser, [&](const ViewInput& input) {
                const auto graph = views::Graph::of(usageOf(input).measurement(input.analysisResult, input.snapshot),
                                                    {grouping, parser.isSet("plumbing"), parser.isSet("unused")});
                return views::GraphLayout::of(graph, {}).map([&](const views::GraphLayout& layout) {
                    return views::GraphDrawing{graph, layout}.svg();
                });
            });
        });
}

void declareSequence(QCommandLineParser& parser)
{
    declareView(parser);
    parser.addOptions(
        {{"svg", "Write an SVG drawing instead of Mermaid text. An output file that ends in .svg does the same."},
         {"no-fold", "Give each message an arrow of its own."}});
}

Outcome runSequence(const QCommandLineParser& parser)
{
    return runView(parser, [&](const ViewInput& input) -> Result<std::string> {
        CancelToken token;
        views::SequenceDiagram diagram =
            session::sequenceOf(input.analysisResult, input.snapshot, input.query,
                                {!parser.isSet("no-fold"), views::SequenceBuilder::mostExportedArrows}, token);
        if (diagram.arrows.empty())
            return failure("no message passes the filter, so nothing was written");
        if (diagram.omittedMessages > 0)
            warn(diagram.omissions());
        const bool asSvg = parser.isSet("svg") || parser.value("o").endsWith(".svg", Qt::CaseInsensitive);
        return asSvg ? views::SequenceDrawing(std::move(diagram)).svg() : diagram.mermaid();
    });
}

} // namespace

const Command streamsCommand{"streams", "List the streams, and say what uses the bandwidth.", declareStreams,
                             runStreams};
const Command graphCommand{"graph", "Draw the nodes, topics and services as SVG.", declareGraph, runGraph};
const Command sequenceCommand{"sequence", "Write messages as a sequence diagram.", declareSequence, runSequence};

} // namespace reprowire::cli
