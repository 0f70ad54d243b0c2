#include "core/testing/trial.h"

#include "core/transmit/clock.h"
#include "core/util/text.h"

#include <QProcess>
#include <QTemporaryFile>

#include <thread>

namespace reprowire::testing {

namespace {

constexpr std::chrono::milliseconds cancelPeriod(20);

Result<> runResetCommand(const std::string& command, const CancelToken& token)
{
    constexpr qint64 longestMessage = 500;
    // The command may start the device in the background, which would then keep a pipe open or die at its end.
    QTemporaryFile output;
    if (!output.open())
        return failure("cannot run the reset command: {}", output.errorString().toStdString());
    QProcess shell;
    shell.setProcessChannelMode(QProcess::MergedChannels);
    shell.setStandardInputFile(QProcess::nullDevice());
    shell.setStandardOutputFile(output.fileName());
    shell.start("/bin/sh", {"-c", QString::fromStdString(command)});
    if (!shell.waitForStarted())
        return failure("cannot run the reset command: {}", shell.errorString().toStdString());
    while (shell.state() != QProcess::NotRunning && !shell.waitForFinished(cancelPeriod.count())) {
        if (token.cancelled)
            shell.kill();
    }
    if (token.cancelled || (shell.exitStatus() == QProcess::NormalExit && shell.exitCode() == 0))
        return {};
    const std::string message(trimmed(output.read(longestMessage).toStdString()));
    return failure("the reset command has failed with status {}{}", shell.exitCode(),
                   message.empty() ? "" : ": " + printable(message));
}

} // namespace

Trial trialOnNetwork(TrialOptions options, const CancelToken& token)
{
    return [options = std::move(options), &token](const compose::Scenario& scenario) {
        return (options.resetCommand.empty() ? Result<>() : runResetCommand(options.resetCommand, token)).map([&] {
            for (const Nanoseconds end = transmit::steadyNow() + options.wait;
                 !token.cancelled && transmit::steadyNow() < end;)
                std::this_thread::sleep_for(cancelPeriod);
            if (token.cancelled)
                return transmit::Transmitter::RunStatus{.stopped = true};
            transmit::Transmitter transmitter(std::make_shared<transmit::TrafficLog>(false));
            transmitter.start(scenario, options.interface);
            transmit::Transmitter::RunStatus status;
            while ((status = transmitter.status(cancelPeriod)).running) {
                if (token.cancelled)
                    transmitter.stop();
            }
            return status;
        });
    };
}

} // namespace reprowire::testing
