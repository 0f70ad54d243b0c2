// Captures in the window while tcpreplay sends at its top speed over a veth pair, in a network namespace.
// Usage: bench-live_bench CAPTURE [KEEP]

#include "tests/bench/window_timing.h"
#include "tests/support/own_network.h"
#include "tests/support/veth.h"

#include <QProcess>

using namespace reprowire;
using namespace reprowire::test;

int main(int count, char** arguments)
{
    qputenv("QT_QPA_PLATFORM", "offscreen");
    if (count < 2 || !enterOwnNetwork())
        qFatal("usage: %s CAPTURE [KEEP], on a system that allows network namespaces", arguments[0]);
    const QApplication application(count, arguments);
    if (!createVethPair() || run("sh", {"-c", "ip link set near mtu 65000 && ip link set far mtu 65000"}).status != 0)
        qFatal("cannot create the veth pair");
    Driver driver;
    QSettings().setValue("capture/keep", count > 2 ? arguments[2] : "");
    driver.window.capture({"far"});
    std::ignore = QTest::qWaitFor([&] { return driver.document.isLive(); });

    QProcess replay;
    Nanoseconds longestLag = 0;
    measure("live", [&] {
        replay.start("tcpreplay", {"-K", "-t", "-i", "near", arguments[1]});
        for (int shown = 0, idleTicks = 0; replay.state() != QProcess::NotRunning || idleTicks < 100;
             QTest::qWait(10)) {
            const int rows = driver.rows().rowCount();
            idleTicks = rows == shown ? idleTicks + 1 : 0;
            // Of the rows that this update adds, the first has waited longest.
            if (const Nanoseconds now = QDateTime::currentMSecsSinceEpoch() * millisecond; rows > shown && count == 2)
                longestLag =
                    std::max(longestLag, now - driver.document.snapshot().frameOf(driver.rows().rowAt(shown)).time);
            shown = rows;
        }
        return true;
    });
    driver.document.stop();
    std::ignore = driver.settle();
    const session::Status& status = driver.document.status();
    fmt::print("{}{} frames kept, {} dropped; a row is in the table after at most {} ms\n",
               replay.readAll().toStdString(), status.frames, status.drops, longestLag / millisecond);
}
