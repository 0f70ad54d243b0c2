#include "core/report/trace.h"

#include "app/cli/input.h"
#include "app/cli/report_output.h"
#include "core/capture/merged_input.h"
#include "core/util/string_lists.h"
#include "core/util/text.h"

namespace reprowire::cli {

namespace {

void declareTrace(QCommandLineParser& parser)
{
    parser.addPositionalArgument(
        "FILE", "A capture for each point. The points of a single file are its interfaces or module ports.", "FILE...");
    CaptureArgument::declareOptions(parser);
    ReportOutput::declare(parser);
}

Outcome runTrace(const QCommandLineParser& parser)
{
    std::vector<std::string> files = toStd(parser.positionalArguments());
    if (files.empty() || files.size() > trace::mostPoints)
        return failure("give from 1 to {} captures, as in: trace sender.pcapng receiver.pcapng", trace::mostPoints);
    const Result<ReportOutput> output = ReportOutput::of(parser);
    const auto inputs = output.and_then([&](const ReportOutput&) {
        return CaptureArgument::readEach(parser, {.analyses = false, .findsPoints = false});
    });
    if (!inputs)
        return tl::make_unexpected(inputs.error());
    const std::vector<std::string> names = capture::distinctNames(files);
    std::vector<index::Snapshot> snapshots;
    std::vector<trace::Point> points;
    for (const CaptureArgument& input : *inputs) {
        snapshots.push_back(input.session->snapshot());
        points.push_back({.name = printable(names[points.size()]),
                          .snapshot = snapshots.back(),
                          .drops = input.session->status().drops});
    }
    if (files.size() == 1) {
        const u64 drops = points.front().drops;
        points = trace::pointsIn(snapshots.front());
        for (trace::Point& point : points)
            point.drops = drops;
        files.resize(points.size(), std::string(files.front()));
    }
    return trace::Trace::of(points, output->format == report::ReportFormat::Html)
        .and_then([&](const trace::Trace& trace) {
            return output->write(report::write(trace, files, *snapshots.front().settings, output->format), snapshots);
        })
        .map([] { return done; });
}

} // namespace

const Command traceCommand{"trace", "Say where datagrams were lost, between several capture points.", declareTrace,
                           runTrace};

} // namespace reprowire::cli
