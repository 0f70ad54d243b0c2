#include "app/cli/input.h"
#include "app/cli/report_output.h"
#include "app/cli/terminal.h"
#include "core/report/outcomes.h"
#include "core/requirements/checker.h"
#include "core/requirements/suggestions.h"
#include "core/session/saving.h"
#include "core/util/string_lists.h"
#include "core/util/text.h"
#include "core/util/time_text.h"

#include <QDeadlineTimer>
#include <QFileInfo>

namespace reprowire::cli {

namespace {

void declareCheck(QCommandLineParser& parser)
{
    CaptureArgument::declare(parser);
    parser.addOptions({{"requirements", "The file of requirements.", "file"},
                       {"make", "Write requirements that this capture meets to a new file, and check nothing.", "out"},
                       {{"i", "interface"},
                        "Check the live traffic of this interface, instead of a file. May be repeated.",
                        "interface"},
                       {"duration", "Stop a live check after this long, as in 10s.", "time"},
                       {"junit", "Write a JUnit test case for each requirement to this file.", "out"}});
    ReportOutput::declare(parser);
}

Result<CaptureArgument> openChecked(const QCommandLineParser& parser)
{
    if (parser.isSet("i") ? !parser.positionalArguments().empty() : parser.isSet("duration"))
        return failure("give either a capture file, or -i with an optional --duration");
    if (!parser.isSet("i"))
        return CaptureArgument::open(parser, {.timelines = false});
    return CaptureArgument::optionsOf(parser, {.timelines = false}).map([&](const session::Options& options) {
        const std::vector<std::string> interfaces = toStd(parser.values("i"));
        return CaptureArgument{printable(joined(interfaces, ", ")),
                               session::Session::capture({interfaces}, {}, options)};
    });
}

/// The outcomes for what has been read so far.
struct CheckedCapture {
    CheckedCapture(const CaptureArgument& input, requirements::Checker& checker)
        : result(input.session->analysisResult(*input.session->options().names)),
          snapshot(input.session->snapshot()),
          name(input.name)
    {
        CancelToken token;
        outcomes =
            checker.check(snapshot, result, input.session->source().kind() == capture::Source::Kind::Live, token);
    }

    report::ReportInput input() const { return {name, result, snapshot}; }

    analysis::AnalysisResult result;
    index::Snapshot snapshot;
    std::string name;
    requirements::Outcomes outcomes;
};

/// Reads to the end. Of a pipe or a live capture, it writes each violation to standard error as it happens.
Result<> readChecking(const CaptureArgument& input, requirements::Checker& checker, Nanoseconds duration)
{
    const QDeadlineTimer end =
        duration > 0 ? QDeadlineTimer(std::chrono::nanoseconds(duration)) : QDeadlineTimer::Forever;
    QDeadlineTimer rest;
    std::map<std::string, std::size_t> shown;
    return input.read([&]() -> Result<> {
        if (end.hasExpired())
            input.session->stop();
        if (!rest.hasExpired())
            return {};
        const qint64 start = QDeadlineTimer::current().deadline();
        const CheckedCapture now(input, checker);
        for (const requirements::Outcome& outcome : now.outcomes) {
            for (std::size_t& next = shown[outcome.requirement.name]; next < outcome.violations.size(); ++next)
                complain(fmt::format("violated: {}: {}", printable(outcome.requirement.name),
                                     violationText(outcome, outcome.violations[next], now.input())));
        }
        // Indexing waits while the analysis runs.
        rest.setRemainingTime(5 * (QDeadlineTimer::current().deadline() - start));
        return {};
    });
}

Outcome makeRequirements(const QCommandLineParser& parser, Nanoseconds duration)
{
    const std::string path = parser.value("make").toStdString();
    if (QFileInfo::exists(parser.value("make")))
        return failure("{} exists, and may have been edited; give another name", printable(path));
    const Result<CaptureArgument> input = openChecked(parser);
    requirements::Checker none({});
    if (const Result<> read =
            input.and_then([&](const CaptureArgument& one) { return readChecking(one, none, duration); });
        !read)
        return tl::make_unexpected(read.error());
    const CheckedCapture capture(*input, none);
    CancelToken token;
    const requirements::Requirements made = requirements::suggestionsFor({}, capture.snapshot, capture.result, token);
    if (made.empty())
        return failure("the capture has no stream from which a requirement can be made");
    return requirements::appended({}, made)
        .and_then([&](const std::string& text) { return ReportOutput{.path = path}.write(text, {capture.snapshot}); })
        .map([] { return done; });
}

Outcome runCheck(const QCommandLineParser& parser)
{
    if (parser.isSet("requirements") == parser.isSet("make") || parser.values("requirements").size() > 1)
        return failure("give one file with --requirements, or make one from a good run with --make OUT.yaml");
    const Result<Nanoseconds> duration =
        parser.isSet("duration") ? parseDuration(parser.value("duration").toStdString()) : 0;
    if (!duration)
        return failure("--duration: {}", duration.error());
    if (parser.isSet("make"))
        return makeRequirements(parser, *duration);
    const std::string path = parser.value("requirements").toStdString();
    for (const char* option : {"junit", "html"}) {
        if (parser.isSet(option) && QFileInfo(parser.value(option)) == QFileInfo(parser.value("requirements")))
            return failure("--{} would replace the file of requirements", option);
    }
    const Result<ReportOutput> output = ReportOutput::of(parser);
    const Result<requirements::Requirements> all =
        output.and_then([&](const ReportOutput&) { return requirements::load(path); });
    const Result<CaptureArgument> input =
        all.and_then([&](const requirements::Requirements&) { return openChecked(parser); });
    if (!input)
        return tl::make_unexpected(input.error());
    requirements::Checker checker(*all);
    if (const Result<> read = readChecking(*input, checker, *duration); !read)
        return tl::make_unexpected(read.error());

    CheckedCapture capture(*input, checker);
    addTo(capture.result, capture.outcomes);
    Result<> written =
        output->write(report::write(capture.outcomes, capture.input(), output->format), {capture.snapshot});
    if (written && parser.isSet("junit"))
        written = session::exportTo(capture.snapshot, parser.value("junit").toStdString(),
                                    report::junitOf(capture.outcomes, capture.input()));
    return written.map([&] {
        const auto passed =
            std::ranges::count(capture.outcomes, requirements::Verdict::Passed, &requirements::Outcome::verdict);
        return passed == std::ssize(capture.outcomes) ? done : checkFailed;
    });
}

} // namespace

const Command checkCommand{"check", "Check a capture or live traffic against requirements.", declareCheck, runCheck};

} // namespace reprowire::cli
