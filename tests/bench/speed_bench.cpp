// Times the command line against tshark in one run, and the window's longest stall while it loads.
// Usage: bench-speed_bench CAPTURE FILTER [TYPES VALUE_FILTER]

#include "tests/bench/window_timing.h"

#include <QElapsedTimer>
#include <QProcess>

namespace {

using namespace reprowire;

double medianSeconds(const QString& program, const QStringList& arguments)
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

void compare(const char* job, const QStringList& ours, const QStringList& theirs)
{
    const double our = medianSeconds(test::built("reprowire-cli"), ours);
    const double their = medianSeconds("tshark", QStringList{"-n", "-d", "udp.port==30490,someip", "-r"} + theirs);
    fmt::print("{:<8} {:5.1f}x tshark ({:.2f} s against {:.2f} s)\n", job, their / our, our, their);
}

/// Both filters are made to pass no row, so that printing takes no part.
void compareValues(const QString& capture, const QString& filter, const QString& types, const QString& valueFilter)
{
    const auto secondsOf = [&](const QString& tests) {
        return medianSeconds(test::built("reprowire-cli"),
                             {"dump", capture, "--types", types, "-Y", QString("(%1) and not (%1)").arg(tests)});
    };
    const double header = secondsOf(filter);
    const double value = secondsOf(valueFilter);
    fmt::print("a filter on a value takes {:.1f}x one on a header ({:.2f} s against {:.2f} s)\n", value / header, value,
               header);
}

} // namespace

int main(int count, char** arguments)
{
    qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(count, arguments);
    if (count != 3 && count != 5)
        qFatal("usage: %s CAPTURE FILTER [TYPES VALUE_FILTER]", arguments[0]);
    const QString capture = arguments[1];
    const QString filter = arguments[2];
    test::timeWindow(capture, filter);
    compare("list", {"dump", capture}, {capture});
    compare("report", {"report", capture}, {capture, "-q", "-z", "expert"});
    compare("filter", {"dump", capture, "-Y", filter}, {capture, "-Y", filter});
    if (count == 5)
        compareValues(capture, filter, arguments[3], arguments[4]);
}
