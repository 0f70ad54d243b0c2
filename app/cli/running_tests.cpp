#include "app/cli/running_tests.h"

#include "app/cli/running.h"
#include "app/cli/terminal.h"
#include "core/platform/file.h"
#include "core/platform/process.h"
#include "core/testing/test_report.h"
#include "core/util/text.h"

namespace reprowire::cli {

namespace {

Result<testing::TestCases> chosenCases(const compose::Scenario& scenario, const QCommandLineParser& parser)
{
    return testing::testCasesOf(scenario).and_then([&](testing::TestCases cases) -> Result<testing::TestCases> {
        if (!parser.isSet("only"))
            return cases;
        return casesNamed(std::move(cases), scenario, toStd(parser.values("only")));
    });
}

/// Prints each verdict as it comes. A failure to print stops the run.
Result<> followTests(testing::TestRun& run, transmit::Transmitter& transmitter)
{
    Result<> printed;
    std::set<std::string> refusals;
    std::size_t printedCount = 0;
    for (bool isRunning = true; isRunning;) {
        if (const std::string refusal = transmitter.status().refusal;
            !refusal.empty() && refusals.insert(refusal).second)
            warn(refusal);
        isRunning = run.advance(transmitter, std::chrono::milliseconds(20));
        for (; printed && run.error().empty() && printedCount < run.endedCount(); ++printedCount) {
            showProgress({});
            printed = print(textOf(run.cases()[printedCount], run.results()[printedCount]));
        }
        if (platform::wasInterrupted() || !printed)
            run.stop(transmitter);
        showProgress(isRunning ? fmt::format("Test {} of {}", run.endedCount() + 1, run.cases().size()) : "");
    }
    return printed;
}

} // namespace

Outcome runTests(const std::string& name, const compose::Scenario& scenario, const QCommandLineParser& parser)
{
    Result<testing::TestRun> run = chosenCases(scenario, parser).and_then([&](testing::TestCases cases) {
        return testing::TestRun::plan(std::move(cases), parser.value("i").toStdString());
    });
    const std::string page = parser.value("html").toStdString();
    const std::string capturePath = parser.isSet("record") || page.empty() ? parser.value("record").toStdString()
                                                                           : testing::capturePathBeside(page);
    const Result<Recording> recording =
        run.and_then([&](const testing::TestRun&) { return Recording::start(capturePath); });
    if (!recording)
        return tl::make_unexpected(recording.error());
    platform::catchInterrupts();
    transmit::Transmitter transmitter(recording->trafficLog);
    const Result<> printed = followTests(*run, transmitter);

    const testing::TestReport report{printable(name), scenario, run->cases(), run->results()};
    Result<> written = recording->finish();
    if (written && !page.empty())
        written = writeHtml(report, capturePath, page);
    const Result<> saved =
        parser.isSet("junit") ? platform::writeWhole(parser.value("junit").toStdString(), junitOf(report)) : Result<>();
    if (!run->error().empty())
        return tl::make_unexpected(run->error());
    return printed.and_then([&] { return print(testing::tally(run->results()) + '\n'); })
        .and_then([&] { return written ? saved : written; })
        .map([&] { return run->hasPassed() ? done : checkFailed; });
}

Outcome listTests(const compose::Scenario& scenario, const QCommandLineParser& parser)
{
    return chosenCases(scenario, parser).and_then([](const testing::TestCases& cases) {
        std::string text;
        for (const testing::TestCase& test : cases)
            text += test.name + '\n';
        return print(text).map([] { return done; });
    });
}

} // namespace reprowire::cli
