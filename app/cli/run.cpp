#include "app/cli/running.h"
#include "app/cli/running_tests.h"
#include "app/cli/terminal.h"
#include "core/compose/rewriting.h"
#include "core/compose/scenario_file.h"
#include "core/platform/file.h"
#include "core/testing/suites.h"
#include "core/transmit/clock.h"
#include "core/transmit/junit.h"
#include "core/transmit/packet_file.h"
#include "core/transmit/schedule.h"
#include "core/util/text.h"

#include <filesystem>

namespace reprowire::cli {

namespace {

using transmit::Transmitter;

void declareRun(QCommandLineParser& parser)
{
    parser.addPositionalArgument("SCENARIO", "A scenario in YAML.");
    parser.addOptions({
        {{"i", "interface"}, "Send through this interface, and no other.", "interface"},
        {{"w", "write"},
         "Send nothing, and write the packets to this pcapng file. The scenario may have only send steps.",
         "file"},
        {"set", "Give a variable another value.", "name=value"},
        {"rewrite", "Replace an address, in links and in messages.", "old=new"},
        {"speed", "Divide all pauses by this factor.", "factor"},
        {"listen", "Keep receiving for this long after the last message.", "time"},
        {"record", "Write the sent and the received packets to this pcapng file.", "file"},
        {"junit", "Write the result of each test, or else of each step, to this XML file.", "file"},
        {"suite",
         "Run a suite in place of a file: " + QString::fromStdString(joined(testing::suiteNames(), ", ")) + '.',
         "name"},
        {"only", "Run only the test of this name. You can give this option several times.", "test"},
        {"html", "Write a report of the tests to this file, and their traffic to a pcapng file beside it.", "file"},
        {"list", "Send nothing, and print the names of the tests."},
    });
}

/// The path of the file, or the name of the suite.
std::string scenarioNameOf(const QCommandLineParser& parser)
{
    return (parser.isSet("suite") ? parser.value("suite") : parser.positionalArguments().front()).toStdString();
}

Result<compose::Scenario> scenarioOf(const QCommandLineParser& parser)
{
    const std::string path = scenarioNameOf(parser);
    compose::Scenario given;
    compose::Rewrite rewrite;
    Result<> read;
    for (const QString& assignment : parser.values("set"))
        read = read.and_then([&] { return given.set(assignment.toStdString()); });
    for (const QString& assignment : parser.values("rewrite"))
        read = read.and_then([&] { return rewrite.set(assignment.toStdString()); });
    for (const char* option : {"write", "record", "junit", "html"}) {
        if (std::error_code missing; std::filesystem::equivalent(path, parser.value(option).toStdString(), missing))
            return failure("--{} names the scenario itself", option);
    }
    return read
        .and_then([&] {
            return parser.isSet("suite") ? testing::loadSuite(path, given.variables)
                                         : compose::loadScenario(path, given.variables);
        })
        .and_then([&](compose::Scenario scenario) {
            return (parser.isSet("speed") ? compose::parseSpeed(parser.value("speed").toStdString()) : scenario.speed)
                .map([&](double speed) {
                    scenario.speed = speed;
                    return rewritten(std::move(scenario), rewrite);
                });
        });
}

Result<Transmitter::RunStatus> send(const compose::Scenario& scenario, const QCommandLineParser& parser)
{
    return compose::parsePause(parser.value("listen").toStdString())
        .and_then([&](Nanoseconds listening) { return runScenario(scenario, parser, listening); })
        .and_then([&](const RunResult& ran) -> Result<Transmitter::RunStatus> {
            std::string text;
            for (const auto& [step, outcome] : ran.status.outcomes) {
                if (!outcome.text.empty())
                    text += fmt::format("{} {}, {}: {}\n", outcome.passed ? "passed" : "FAILED", scenario.placeOf(step),
                                        scenario.steps[step]->summary(), outcome.text);
            }
            if (ran.status.error.empty() || ran.counts.sent > 0)
                text += fmt::format("{} sent, {} received{}\n", counted(ran.counts.sent, "packet"),
                                    grouped(ran.counts.received), ran.status.stopped ? "; stopped" : "");
            return print(text).map([&] { return ran.status; });
        });
}

Result<Transmitter::RunStatus> write(const compose::Scenario& scenario, const std::string& path)
{
    return transmit::Schedule::plan(scenario)
        .and_then([&](const std::unique_ptr<transmit::Schedule>& schedule) {
            return writeCapture(*schedule, transmit::wallNow() / second * second, path);
        })
        .and_then([&](u64 count) { return print(fmt::format("{}: {}\n", printable(path), counted(count, "packet"))); })
        .map([] { return Transmitter::RunStatus{.completed = true}; });
}

/// A bridge names its own interfaces. Links and peers must be given one with `-i`.
bool needsOnlyItsBridge(const compose::Scenario& scenario)
{
    return std::ranges::all_of(scenario.steps,
                               [](const auto& step) { return step->action && !step->action->traits.startsPeer; }) &&
           std::ranges::any_of(scenario.steps, [](const auto& step) { return step->action->traits.startsBridge; });
}

/// For a scenario without tests.
Outcome runSteps(const compose::Scenario& scenario, const QCommandLineParser& parser)
{
    const Result<Transmitter::RunStatus> ran =
        parser.isSet("w") ? write(scenario, parser.value("w").toStdString()) : send(scenario, parser);
    const Transmitter::RunStatus end = ran ? *ran : Transmitter::RunStatus{.error = ran.error(), .began = false};
    const Result<> saved = parser.isSet("junit") ? platform::writeWhole(parser.value("junit").toStdString(),
                                                                        junitOf(scenarioNameOf(parser), scenario, end))
                                                 : Result<>();
    if (!end.error.empty() || !saved)
        return tl::make_unexpected(end.error.empty() ? saved.error() : end.error);
    return end.failure() ? checkFailed : done;
}

Outcome runScenario(const QCommandLineParser& parser)
{
    const auto usage = [] {
        return failure(
            "give a scenario, and either an interface or a file: run bug.yaml -i eth0, or --write out.pcapng");
    };
    const bool hasNoTarget = parser.value("i").isEmpty() && parser.value("w").isEmpty();
    if (parser.positionalArguments().size() != (parser.isSet("suite") ? 0 : 1) ||
        (!parser.value("i").isEmpty() && !parser.value("w").isEmpty()))
        return usage();
    if (parser.isSet("w") && (parser.isSet("record") || parser.isSet("listen")))
        return failure("--record and --listen can be used only with -i");
    return scenarioOf(parser).and_then([&](const compose::Scenario& scenario) -> Outcome {
        if (!scenario.hasTests() && (parser.isSet("only") || parser.isSet("html") || parser.isSet("list")))
            return failure("--only, --html and --list need a scenario with tests; start each with a step such as \"- "
                           "test: NAME\"");
        if (parser.isSet("list"))
            return listTests(scenario, parser);
        if (hasNoTarget && !needsOnlyItsBridge(scenario))
            return usage();
        if (scenario.hasTests() && (parser.isSet("w") || parser.isSet("listen")))
            return failure("--write and --listen cannot be used with tests");
        if (scenario.hasTests())
            return runTests(scenarioNameOf(parser), scenario, parser);
        return runSteps(scenario, parser);
    });
}

} // namespace

const Command runCommand{"run", "Run a scenario, or write its messages to a capture.", declareRun, runScenario};

} // namespace reprowire::cli
