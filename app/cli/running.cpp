#include "app/cli/running.h"

#include "app/cli/terminal.h"
#include "core/platform/process.h"
#include "core/transmit/clock.h"
#include "core/util/text.h"

#include <thread>

namespace reprowire::cli {

using transmit::Transmitter;

namespace {

bool hasChecksFrom(const compose::Scenario& scenario, std::size_t first)
{
    const auto rest = std::span(scenario.steps).subspan(std::min(first, scenario.steps.size()));
    return std::any_of(rest.begin(), rest.end(),
                       [](const auto& step) { return step->action && step->action->traits.isCheck; });
}

/// With no journal it shows no progress.
Transmitter::Status follow(Transmitter& transmitter, const transmit::TrafficLog* trafficLog, Nanoseconds listening)
{
    constexpr std::chrono::milliseconds pause(20);
    Transmitter::Status status;
    std::string told;
    while ((status = transmitter.status(pause)).running) {
        if (status.obstacle.starts_with("waiting") && std::exchange(told, status.obstacle) != status.obstacle)
            complain(status.obstacle);
        if (platform::wasInterrupted())
            transmitter.stop();
        if (trafficLog)
            showProgress(status.obstacle.empty()
                             ? fmt::format("Step {}: {} sent", status.step + 1, grouped(trafficLog->counts().sent))
                             : status.obstacle);
    }
    for (const Nanoseconds end = transmit::steadyNow() + listening;
         transmit::steadyNow() < end && status.error.empty() && !platform::wasInterrupted(); status = transmitter.status())
        std::this_thread::sleep_for(pause);
    return status;
}

} // namespace

Result<Ran> runScenario(const compose::Scenario& scenario, const QCommandLineParser& parser, Nanoseconds listening,
                        Transmitter::ReceiveCallback onReceive)
{
    const auto trafficLog = std::make_shared<transmit::TrafficLog>(parser.isSet("record"));
    std::unique_ptr<capture::Source> recording;
    if (parser.isSet("record")) {
        recording = capture::Source::follow(transmit::follow(trafficLog), parser.value("record").toStdString());
        if (!recording->waitFor(1, false))
            return tl::make_unexpected(recording->endReason());
    }
    platform::catchInterrupts();
    const bool showsProgress = !onReceive;
    Transmitter transmitter(trafficLog, std::move(onReceive));
    transmitter.start(scenario, parser.value("i").toStdString());
    Transmitter::Status status = follow(transmitter, showsProgress ? trafficLog.get() : nullptr, listening);
    showProgress({});
    if (status.stopped && hasChecksFrom(scenario, status.step))
        status.outcomes[status.step] = {false, "the run was stopped before its last check"};
    if (const Result<> recorded = recording ? recording->finish() : Result<>(); !recorded && status.error.empty())
        status.error = "the recording is incomplete: " + recorded.error();
    const transmit::TrafficLog::Counts counts = trafficLog->counts();
    if (counts.unrecorded > 0)
        warn(fmt::format("the record is full, and lacks the last {}", counted(counts.unrecorded, "packet")));
    return Ran{status, counts};
}

} // namespace reprowire::cli
