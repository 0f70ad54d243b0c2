#include "app/cli/command.h"
#include "app/cli/terminal.h"
#include "core/compose/scenario_file.h"
#include "core/platform/process.h"
#include "core/testing/shrinker.h"
#include "core/testing/test_cases.h"
#include "core/util/text.h"
#include "core/wire/value_text.h"

#include <filesystem>

namespace reprowire::cli {

namespace {

void declareShrink(QCommandLineParser& parser)
{
    parser.addPositionalArgument("SCENARIO", "A scenario in YAML that fails.");
    parser.addOptions({
        {{"i", "interface"}, "Send through this interface, and no other.", "interface"},
        {{"o", "output"}, "Write the smallest scenario to this file. Ctrl+C writes the best one so far.", "file"},
        {"reset", "Run this shell command before each try, for example to restart the device.", "command"},
        {"wait", "Wait this long before each try, after the reset command.", "time", "0s"},
        {"repeats", "Give a flaky device this many tries to fail with each scenario.", "count", "1"},
        {"set", "Give a variable another value.", "name=value"},
        {"only", "The test to shrink, if the scenario has several.", "test"},
    });
}

Result<compose::Scenario> scenarioToShrink(const QCommandLineParser& parser)
{
    compose::Scenario given;
    Result<> read;
    for (const QString& assignment : parser.values("set"))
        read = read.and_then([&] { return given.set(assignment.toStdString()); });
    const Result<compose::Scenario> scenario = read.and_then(
        [&] { return compose::loadScenario(parser.positionalArguments().front().toStdString(), given.variables); });
    if (!scenario || (!scenario->hasTests() && !parser.isSet("only")))
        return scenario;
    Result<testing::TestCases> cases = testing::testCasesOf(*scenario);
    if (cases && parser.isSet("only"))
        cases = casesNamed(std::move(*cases), *scenario, toStd(parser.values("only")));
    return cases.and_then([](const testing::TestCases& chosen) -> Result<compose::Scenario> {
        if (chosen.size() != 1)
            return failure("choose one test with --only, as in --only \"{}\"", chosen.front().name);
        return chosen.front().scenario;
    });
}

Result<testing::Shrunk> shrinkUntilInterrupted(const compose::Scenario& scenario, const testing::TrialOptions& trial,
                                               u32 repeats)
{
    const auto show = [](const testing::ShrinkProgress& progress) {
        showProgress(
            fmt::format("Try {}, {}: {}", progress.tries + 1, counted(progress.stepCount, "step"), progress.activity));
    };
    platform::catchInterrupts();
    Job<testing::Shrunk> job([&](CancelToken& token) {
        return testing::shrink(scenario, trialOnNetwork(trial, token), {repeats, show});
    });
    while (!job.isDone(std::chrono::milliseconds(20))) {
        if (platform::wasInterrupted())
            job.cancel();
    }
    showProgress({});
    return job.take();
}

Outcome runShrink(const QCommandLineParser& parser)
{
    const std::string output = parser.value("o").toStdString();
    if (parser.positionalArguments().size() != 1 || parser.value("i").isEmpty() || output.empty())
        return failure("give a scenario, an interface and a file: shrink bug.yaml -i eth0 -o small.yaml");
    if (std::error_code missing;
        std::filesystem::equivalent(parser.positionalArguments().front().toStdString(), output, missing))
        return failure("--{} names the scenario itself", "output");
    const Result<Nanoseconds> wait = compose::parsePause(parser.value("wait").toStdString());
    if (!wait)
        return failure("--wait: {}", wait.error());
    const u64 repeats = wire::parseUnsigned(parser.value("repeats").toStdString(), 1000).value_or(0);
    if (repeats == 0)
        return failure("--repeats: give a number from 1 to 1,000");
    const testing::TrialOptions trial{parser.value("i").toStdString(), parser.value("reset").toStdString(), *wait};
    return scenarioToShrink(parser)
        .and_then([&](const compose::Scenario& scenario) {
            return shrinkUntilInterrupted(scenario, trial, static_cast<u32>(repeats));
        })
        .and_then([&](const testing::Shrunk& shrunk) -> Outcome {
            const Result<> saved = shrunk.scenario ? compose::saveScenario(*shrunk.scenario, output) : Result<>();
            const Result<> printed =
                saved.and_then([&] { return print(shrunk.text.empty() ? "" : shrunk.text + '\n'); });
            if (printed && !shrunk.error.empty())
                return tl::make_unexpected(shrunk.error);
            return printed.map([&] { return shrunk.scenario ? done : checkFailed; });
        });
}

} // namespace

const Command shrinkCommand{"shrink", "Find the smallest scenario that fails at the same check.", declareShrink,
                            runShrink};

} // namespace reprowire::cli
