// Times the command line against tshark, and the window against Wireshark, in the same run.
// Usage: bench-speed_bench CAPTURE FILTER [TYPES VALUE_FILTER]

#include "tests/bench/window_timing.h"

#include "tests/bench/tshark_timing.h"

#include <QElapsedTimer>
#include <QProcess>

namespace {

using namespace reprowire;

void compare(const char* job, const QStringList& ours, const QStringList& theirs)
{
    const double our = test::medianSeconds(test::built("reprowire-cli"), ours);
    const double their = test::tsharkSeconds(theirs);
    fmt::print("{:<8} {:5.1f}x tshark ({:.2f} s against {:.2f} s)\n", job, their / our, our, their);
}

/// Wireshark does not signal that it has finished loading. It counts as finished once it has been idle for two seconds.
void timeWireshark(const QString& capture)
{
    QProcess peer;
    peer.setStandardErrorFile(QProcess::nullDevice());
    QElapsedTimer timer;
    timer.start();
    peer.start("wireshark",
               {"-n", "-o", "capture.no_interface_load:TRUE", "-d", "udp.port==30490,someip", "-r", capture});
    if (!peer.waitForStarted())
        return fmt::print("Wireshark is not installed\n");
    const auto statusOf = [&](const char* name) {
        QFile file(QString("/proc/%1/%2").arg(peer.processId()).arg(name));
        return file.open(QIODevice::ReadOnly) ? QString(file.readAll()) : QString();
    };
    qint64 busyUntil = 0;
    for (qint64 used = 0; timer.elapsed() < busyUntil + 2000 && !peer.waitForFinished(100);) {
        constexpr int userTicks = 13;
        const qint64 now = statusOf("stat").section(u' ', userTicks, userTicks).toLongLong();
        if (now - std::exchange(used, now) > 2)
            busyUntil = timer.elapsed();
    }
    const qint64 peak = statusOf("status").section("VmHWM:", 1).section("kB", 0, 0).trimmed().toLongLong();
    fmt::print("Wireshark's window {} ms in {} MiB\n", busyUntil, peak / 1024);
    peer.kill();
    peer.waitForFinished();
}

/// Each filter is combined with its own negation, so that no row passes and printing takes no time.
void compareValues(const QString& capture, const QString& filter, const QString& types, const QString& valueFilter)
{
    const auto secondsOf = [&](const QString& tests) {
        return test::medianSeconds(test::built("reprowire-cli"),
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
    timeWireshark(capture);
    compare("list", {"dump", capture}, {capture});
    compare("report", {"report", capture}, {capture, "-q", "-z", "expert"});
    compare("filter", {"dump", capture, "-Y", filter}, {capture, "-Y", filter});
    if (count == 5)
        compareValues(capture, filter, arguments[3], arguments[4]);
}
