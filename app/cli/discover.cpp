#include "core/transmit/discover.h"
#include "app/cli/input.h"
#include "app/cli/report_output.h"
#include "app/cli/terminal.h"
#include "core/platform/process.h"
#include "core/session/saving.h"
#include "core/transmit/clock.h"
#include "core/util/string_lists.h"
#include "core/util/text.h"

namespace reprowire::cli {

namespace {

void declareDiscover(QCommandLineParser& parser)
{
    parser.addPositionalArgument("FILE", "A capture whose rows the answers shall name. It also gives the domains.",
                                 "[FILE]");
    CaptureArgument::declareOptions(parser);
    ReportOutput::declare(parser);
    parser.addOptions({{{"i", "interface"}, "The network interface on which to ask.", "interface"},
                       {"domain", "A DDS domain to join, or none. The default is those in FILE, or else 0.", "number"},
                       {"peer", "A setting of the peer, as in address=192.0.2.50/24, vlan=7 or sd=none.", "name=value"},
                       {"duration", "How long to wait for answers.", "time", "3s"},
                       {"dry-run", "Say what would be sent, and send nothing."},
                       {{"o", "output"}, "Write the answers, after the frames of FILE, to this pcapng file.", "file"}});
}

/// The capture of FILE, which has no session if there is no FILE.
struct Original {
    CaptureArgument input{};
    analysis::AnalysisResult result{};
};

Result<Original> readOriginal(const QCommandLineParser& parser)
{
    if (parser.positionalArguments().isEmpty())
        return Original();
    return readAnalysed(parser, false).and_then([&](CaptureArgument input) -> Result<Original> {
        if (const std::string path = parser.value("o").toStdString(); input.session->source().comesFrom(path))
            return failure("{} is the capture itself; choose another name", printable(path));
        analysis::AnalysisResult result = input.session->analysisResult(*input.session->options().names);
        return Original{std::move(input), std::move(result)};
    });
}

Result<CaptureArgument> withAnswers(const Original& original, const capture::AddedFrames& frames,
                                    const std::string& name, const session::Options& options)
{
    const session::Session* session = original.input.session.get();
    if (!session)
        return CaptureArgument{
            name, session::Session::follow(capture::followedBy({}, 0, {}, sectionOf(frames, transmit::wallNow())), {},
                                           options)};
    CancelToken token;
    const Nanoseconds end = original.result.counts.frames > 0 ? original.result.period.end : transmit::wallNow();
    return session::withAddedFrames(session->snapshot(), frames, end, token)
        .map([&](std::shared_ptr<capture::Source> copy) {
            return CaptureArgument{original.input.name, session->rereadFrom(std::move(copy), options)};
        });
}

Result<> writeResults(const QCommandLineParser& parser, const ReportOutput& output, const session::Session& session,
                      const std::string& name, const std::vector<std::string>& warnings)
{
    while (!session.status(std::chrono::milliseconds(50)).isOver()) {
    }
    if (const session::Status status = session.status();
        status.aborted || status.stage == session::Status::Stage::Failed)
        return failure("{}: {}", name, status.problems.front());
    analysis::AnalysisResult result = session.analysisResult(*session.options().names);
    const index::Snapshot snapshot = session.snapshot();
    CancelToken token;
    const Result<> saved =
        parser.isSet("o") ? session::save(snapshot, {}, parser.value("o").toStdString(), token) : Result<>();
    const report::ReportInput input{
        .name = name, .analysisResult = result, .snapshot = snapshot, .gapsOfDiscover = warnings};
    return output.write(input).and_then([&] { return saved; });
}

Outcome ask(const QCommandLineParser& parser, const ReportOutput& output, const session::Options& options,
            const Original& original, const transmit::DiscoverPlan& plan)
{
    for (const std::string& warning : plan.warnings)
        warn(warning);
    if (parser.isSet("dry-run"))
        return print(joined(plan.description, "\n") + '\n').map([] { return done; });
    platform::catchInterrupts();
    showProgress("Waiting for answers");
    Result<transmit::DiscoverResult> found = transmit::discover(plan, platform::wasInterrupted);
    showProgress({});
    if (!found)
        return tl::make_unexpected(found.error());
    const transmit::DiscoverAnswers& answers = found->answers;
    if (std::string unnamed = answers.unnamedWritersIn(*original.result.records); !unnamed.empty())
        found->warnings.push_back(std::move(unnamed));
    for (const std::string& warning : found->warnings)
        warn(warning);
    complain(found->text());
    // A text report of nothing would only say "No findings".
    if (answers.empty() && output.format != report::ReportFormat::Json)
        return checkFailed;
    std::vector<std::string> gaps = plan.warnings;
    gaps.insert(gaps.end(), found->warnings.begin(), found->warnings.end());
    if (answers.empty())
        gaps.emplace_back("nothing answered");
    return withAnswers(original, answers.frames(), "Discover on " + printable(plan.interface), options)
        .and_then(
            [&](const CaptureArgument& all) { return writeResults(parser, output, *all.session, all.name, gaps); })
        .map([&] { return answers.empty() ? checkFailed : done; });
}

Outcome runDiscover(const QCommandLineParser& parser)
{
    if (!parser.isSet("i"))
        return failure("give --{}", "interface");
    const Result<ReportOutput> output = ReportOutput::of(parser);
    if (!output)
        return tl::make_unexpected(output.error());
    const Result<session::Options> options = CaptureArgument::optionsOf(parser, {});
    if (!options)
        return tl::make_unexpected(options.error());
    const Result<Original> original = readOriginal(parser);
    if (!original)
        return tl::make_unexpected(original.error());
    transmit::DiscoverRequest request{.interface = parser.value("i").toStdString(),
                                      .domains = parser.values("domain").join(u',').toStdString(),
                                      .peerSettings = toStd(parser.values("peer")),
                                      .duration = parser.value("duration").toStdString()};
    if (original->input.session)
        request.seen = transmit::SeenDiscovery::in(original->input.session->snapshot(), *original->result.records);
    return transmit::DiscoverPlan::of(request).and_then(
        [&](const transmit::DiscoverPlan& plan) { return ask(parser, *output, *options, *original, plan); });
}

} // namespace

const Command discoverCommand{"discover", "Ask the network which topics and services it has.", declareDiscover,
                              runDiscover};

} // namespace reprowire::cli
