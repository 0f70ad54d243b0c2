#include "app/cli/input.h"
#include "app/cli/report_output.h"
#include "app/cli/terminal.h"
#include "core/report/changes.h"
#include "core/util/text.h"
#include "core/wire/field_difference.h"

#include <future>

namespace reprowire::cli {

namespace {

void declareCompare(QCommandLineParser& parser)
{
    parser.addPositionalArgument("BEFORE", "The capture of the earlier run.");
    parser.addPositionalArgument("AFTER", "The capture of the later run.");
    CaptureArgument::declareOptions(parser);
    ReportOutput::declare(parser);
    parser.addOption(
        {"frames", "Compare only two messages, field by field. Give a frame of each capture, as in 12,15.", "numbers"});
    declareThresholds(parser);
}

Result<wire::Node> treeOfFrame(const CaptureArgument& input, const QString& number)
{
    const index::Snapshot snapshot = input.session->snapshot();
    const u32 frame = number.trimmed().toUInt();
    const index::RowId row = frame == 0 ? snapshot.rowCount : snapshot.store->firstRowFrom(frame - 1);
    if (row >= snapshot.rowCount || snapshot.row(row).frame + 1 != frame)
        return failure("--frames: {} has no frame \"{}\"", input.name, printable(number.toStdString()));
    return index::RowReader(snapshot).details(row).root;
}

Outcome compareFrames(const std::vector<CaptureArgument>& inputs, const QStringList& numbers)
{
    if (numbers.size() != 2)
        return failure("--frames takes two frame numbers, as in 12,15");
    const Result<wire::Node> left = treeOfFrame(inputs[0], numbers[0]);
    const Result<wire::Node> right = treeOfFrame(inputs[1], numbers[1]);
    if (!left || !right)
        return tl::make_unexpected((left ? right : left).error());
    const std::string text = outline(differencesOf(*left, *right, false));
    return print(text.empty() ? "All fields are equal.\n" : text).map([&] {
        return text.empty() ? done : checkFailed;
    });
}

Outcome runCompare(const QCommandLineParser& parser)
{
    if (parser.positionalArguments().size() != 2)
        return failure("give two captures, as in: compare yesterday.pcapng today.pcapng");
    const Result<ReportOutput> output = ReportOutput::of(parser);
    if (output && parser.isSet("frames") && output->format != report::ReportFormat::Text)
        return failure("--frames prints only text");
    const auto inputs = output.and_then([&](const ReportOutput&) { return CaptureArgument::readEach(parser, {}); });
    if (!inputs)
        return tl::make_unexpected(inputs.error());
    if (parser.isSet("frames"))
        return compareFrames(*inputs, parser.value("frames").split(u','));

    const auto resultOf = [](const CaptureArgument& input) {
        return input.session->analysisResult(*input.session->options().names);
    };
    std::future<analysis::AnalysisResult> analysing =
        std::async(std::launch::async, resultOf, std::cref(inputs->front()));
    const analysis::AnalysisResult later = resultOf(inputs->back());
    const analysis::AnalysisResult earlier = analysing.get();
    const std::vector snapshots{inputs->front().session->snapshot(), inputs->back().session->snapshot()};
    const report::ReportInput before{inputs->front().name, earlier, snapshots.front()};
    const report::ReportInput after{inputs->back().name, later, snapshots.back()};
    const compare::Changes changes = changesBetween(before, after);
    if (changes.list.empty() && changes.compared == 0)
        return failure("nothing was compared, because the captures show no node, topic or service");
    return output->write(report::write(changes, before, after, output->format), snapshots).map([&] {
        return changes.list.empty() ? done : checkFailed;
    });
}

} // namespace

const Command compareCommand{"compare", "Say what has changed between two runs.", declareCompare, runCompare};

} // namespace reprowire::cli
