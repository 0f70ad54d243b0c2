#pragma once

#include "tests/support/support.h"

#include <QElapsedTimer>
#include <QProcess>

namespace reprowire::test {

inline double medianSeconds(const QString& program, const QStringList& arguments)
{
    std::array<double, 3> runs{};
    for (double& seconds : runs) {
        QProcess process;
        process.setStandardOutputFile(QProcess::nullDevice());
        QElapsedTimer timer;
        timer.start();
        process.start(program, arguments);
        if (!process.waitForFinished(-1) || process.exitCode() != 0)
            qFatal("%s failed: %s", qPrintable(program), process.readAllStandardError().constData());
        seconds = static_cast<double>(timer.nsecsElapsed()) / 1e9;
    }
    std::sort(runs.begin(), runs.end());
    return runs[1];
}

/// The arguments start with the capture.
inline double tsharkSeconds(const QStringList& arguments)
{
    return medianSeconds("tshark", QStringList{"-n", "-d", "udp.port==30490,someip", "-r"} + arguments);
}

} // namespace reprowire::test
