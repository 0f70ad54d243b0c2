#include "app/cli/command.h"
#include "app/cli/terminal.h"
#include "core/compose/rewriting.h"
#include "core/compose/scenario_file.h"
#include "core/transmit/clock.h"
#include "core/transmit/junit.h"
#include "core/transmit/schedule.h"
#include "core/wire/text.h"

#include <filesystem>
#include <thread>

namespace reprowire::cli {

namespace {

using transmit::Transmitter;

void declare(QCommandLineParser& parser)
{
    parser.addPositionalArgument("SCENARIO", "A scenario in YAML.");
    parser.addOptions({
        {{"i", "interface"}, "Send through this interface, and no other.", "interface"},
        {{"w", "write"}, "Send nothing, and write the packets to this pcapng file.", "file"},
        {"set", "Give a variable another value.", "name=value"},
        {"rewrite", "Replace an address, in links and in messages.", "old=new"},
        {"speed", "Divide all pauses by this.", "factor"},
        {"listen", "Keep the links open this long after the last message.", "time"},
        {"record", "Write what is sent and what comes back to this pcapng file.", "file"},
        {"junit", "Write the result of each step to this XML file.", "file"},
    });
}

Result<compose::Scenario> scenarioOf(const QCommandLineParser& parser)
{
    const std::string path = parser.positionalArguments().front().toStdString();
    compose::Scenario given;
    compose::Rewrite rewrite;
    Result<> read;
    for (const QString& assignment : parser.values("set"))
        read = read.and_then([&] { return given.set(assignment.toStdString()); });
    for (const QString& assignment : parser.values("rewrite"))
        read = read.and_then([&] { return rewrite.set(assignment.toStdString()); });
    for (const char* option : {"write", "record", "junit"}) {
        if (std::error_code missing; std::filesystem::equivalent(path, parser.value(option).toStdString(), missing))
            return failure("--{} names the scenario itself", option);
    }
    return read.and_then([&] { return compose::loadScenario(path, given.variables); })
        .and_then([&](compose::Scenario scenario) {
            return (parser.isSet("speed") ? compose::parseSpeed(parser.value("speed").toStdString()) : scenario.speed)
                .map([&](double speed) {
                    scenario.speed = speed;
                    return rewritten(std::move(scenario), rewrite);
                });
        });
}

Transmitter::Status follow(Transmitter& transmitter, const transmit::Journal& journal, Nanoseconds listening)
{
    constexpr std::chrono::milliseconds pause(20);
    Transmitter::Status status;
    std::string told;
    while ((status = transmitter.status(pause)).running) {
        if (status.obstacle.starts_with("waiting") && std::exchange(told, status.obstacle) != status.obstacle)
            complain(status.obstacle);
        if (interrupted())
            transmitter.stop();
        showProgress(status.obstacle.empty()
                         ? fmt::format("Step {}: {} sent", status.step + 1, grouped(journal.counts().sent))
                         : status.obstacle);
    }
    for (const Nanoseconds end = transmit::steadyNow() + listening;
         transmit::steadyNow() < end && status.error.empty() && !interrupted(); status = transmitter.status())
        std::this_thread::sleep_for(pause);
    return status;
}

Result<Transmitter::Status> send(const compose::Scenario& scenario, const QCommandLineParser& parser)
{
    const Result<Nanoseconds> listening = compose::parsePause(parser.value("listen").toStdString());
    if (!listening)
        return tl::make_unexpected(listening.error());
    const auto journal = std::make_shared<transmit::Journal>(parser.isSet("record"));
    std::unique_ptr<capture::Source> recording;
    if (parser.isSet("record")) {
        recording = capture::Source::follow(transmit::follow(journal), parser.value("record").toStdString());
        if (!recording->waitFor(1, false))
            return tl::make_unexpected(recording->error());
    }
    catchInterrupts();
    Transmitter transmitter(journal);
    transmitter.start(scenario, parser.value("i").toStdString());
    const Transmitter::Status status = follow(transmitter, *journal, *listening);
    const transmit::Journal::Counts counts = journal->counts();
    if (counts.unrecorded > 0)
        warn(fmt::format("the record is full, and lacks the last {}", counted(counts.unrecorded, "packet")));
    if (!status.error.empty() && counts.sent == 0)
        return status;
    return print(fmt::format("{} sent, {} received{}\n", counted(counts.sent, "packet"), grouped(counts.received),
                             status.stopped ? "; stopped" : ""))
        .map([&] { return status; });
}

Result<Transmitter::Status> write(const compose::Scenario& scenario, const std::string& path)
{
    return transmit::Schedule::plan(scenario)
        .and_then([&](const std::unique_ptr<transmit::Schedule>& schedule) {
            return writeCapture(*schedule, transmit::wallNow() / second * second, path);
        })
        .and_then([&](u64 count) { return print(fmt::format("{}: {}\n", printable(path), counted(count, "packet"))); })
        .map([] { return Transmitter::Status(); });
}

Outcome run(const QCommandLineParser& parser)
{
    if (parser.positionalArguments().size() != 1 || parser.value("i").isEmpty() == parser.value("w").isEmpty())
        return failure(
            "give a scenario, and either an interface or a file: run bug.yaml -i eth0, or --write out.pcapng");
    if (parser.isSet("w") && (parser.isSet("record") || parser.isSet("listen")))
        return failure("--record and --listen go with -i");
    return scenarioOf(parser).and_then([&](const compose::Scenario& scenario) -> Outcome {
        const Result<Transmitter::Status> ran =
            parser.isSet("w") ? write(scenario, parser.value("w").toStdString()) : send(scenario, parser);
        const Transmitter::Status end = ran ? *ran : Transmitter::Status{.error = ran.error(), .began = false};
        const Result<> noted =
            parser.isSet("junit")
                ? capture::writeWhole(parser.value("junit").toStdString(),
                                      junitOf(parser.positionalArguments().front().toStdString(), scenario, end))
                : Result<>();
        if (!end.error.empty() || !noted)
            return tl::make_unexpected(end.error.empty() ? noted.error() : end.error);
        return done;
    });
}

} // namespace

const Command runCommand{"run", "Send the messages of a scenario, or write them to a capture.", declare, run};

} // namespace reprowire::cli
