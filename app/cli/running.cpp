#include "app/cli/running.h"

#include "app/cli/terminal.h"
#include "core/platform/process.h"
#include "core/transmit/clock.h"
#include "core/util/text.h"

#include <thread>

namespace reprowire::cli {

using transmit::Transmitter;

namespace {

/// Waits for the end of the run, and then for the time of `--listen`. Without a traffic log it shows no progress.
Transmitter::RunStatus follow(Transmitter& transmitter, const transmit::TrafficLog* trafficLog, Nanoseconds listening)
{
    constexpr std::chrono::milliseconds pause(20);
    Transmitter::RunStatus status;
    std::string reported;
    std::string refusal;
    // The text of a failed check has the refusal too.
    const auto warnOfRefusal = [&] {
        if (!status.refusal.empty() && status.refusal != refusal && !status.failure())
            warn(refusal = status.refusal);
    };
    while ((status = transmitter.status(pause)).running) {
        if (status.needsClient && status.blockedBy != reported) {
            reported = status.blockedBy;
            complain(reported);
        }
        warnOfRefusal();
        if (platform::wasInterrupted())
            transmitter.stop();
        if (trafficLog)
            showProgress(status.blockedBy.empty()
                             ? fmt::format("Step {}: {} sent", status.step + 1, grouped(trafficLog->counts().sent))
                             : status.blockedBy);
    }
    warnOfRefusal();
    for (const Nanoseconds end = transmit::steadyNow() + listening;
         transmit::steadyNow() < end && status.error.empty() && !platform::wasInterrupted();
         status = transmitter.status())
        std::this_thread::sleep_for(pause);
    return status;
}

} // namespace

Result<Recording> Recording::start(const std::string& path)
{
    Recording recording{std::make_shared<transmit::TrafficLog>(!path.empty())};
    if (path.empty())
        return recording;
    recording.file = capture::Source::follow(transmit::follow(recording.trafficLog), path);
    if (!recording.file->waitFor(1, false))
        return tl::make_unexpected(recording.file->endReason());
    return recording;
}

Result<> Recording::finish() const
{
    const Result<> recorded = file ? file->finish() : Result<>();
    for (const std::string& warning : trafficLog->counts().warnings())
        warn(warning);
    return recorded.map_error([](const std::string& error) { return "the recording is incomplete: " + error; });
}

Result<RunResult> runScenario(const compose::Scenario& scenario, const QCommandLineParser& parser,
                              Nanoseconds listening, Transmitter::ReceiveCallback onReceive)
{
    const Result<Recording> recording = Recording::start(parser.value("record").toStdString());
    if (!recording)
        return tl::make_unexpected(recording.error());
    const std::shared_ptr<transmit::TrafficLog>& trafficLog = recording->trafficLog;
    platform::catchInterrupts();
    const bool showsProgress = !onReceive;
    Transmitter transmitter(trafficLog, std::move(onReceive));
    transmitter.start(scenario, parser.value("i").toStdString());
    Transmitter::RunStatus status = follow(transmitter, showsProgress ? trafficLog.get() : nullptr, listening);
    showProgress({});
    if (const Result<> recorded = recording->finish(); !recorded && status.error.empty())
        status.error = recorded.error();
    return RunResult{status, trafficLog->counts()};
}

} // namespace reprowire::cli
