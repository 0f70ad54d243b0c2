// Times the command line against tshark in one run, and the window's longest stall while it loads.
// Usage: bench-speed_bench CAPTURE FILTER

#include "core/chart/choice.h"
#include "tests/ui/driver.h"
#include "ui/timeline/chart_view.h"

#include <QElapsedTimer>
#include <QProcess>
#include <QTabBar>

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

/// From the request to the painted picture, fully zoomed out and with nothing in focus.
void timeRedraws(test::Driver& driver)
{
    auto& view = driver.find<ui::ChartView>();
    for (const chart::View kind : chart::allViews) {
        driver.find<QTabBar>("Kind of timeline").setCurrentIndex(static_cast<int>(kind));
        std::array<qint64, 9> runs{};
        for (qint64& milliseconds : runs) {
            QElapsedTimer timer;
            timer.start();
            view.setPlot(chart::plot(*driver.document.overview(), driver.find<ui::TimelinePanel>().request()),
                         chart::wholeOf(*driver.document.overview()));
            view.viewport()->repaint();
            milliseconds = timer.elapsed();
        }
        std::sort(runs.begin(), runs.end());
        fmt::print("redraw, {:<10} {:3} ms\n", chart::nameOf(kind), runs[runs.size() / 2]);
    }
}

void timeWindow(const QString& capture, const QString& filter)
{
    test::Driver driver;
    QElapsedTimer sinceTick;
    qint64 longestStall = 0;
    QTimer ticks;
    QObject::connect(&ticks, &QTimer::timeout, [&] { longestStall = std::max(longestStall, sinceTick.restart()); });
    const auto measure = [&](const char* job, const std::function<bool()>& work) {
        QElapsedTimer total;
        total.start();
        sinceTick.start();
        longestStall = 0;
        ticks.start(1);
        if (!work())
            qFatal("the window did not finish: %s", job);
        QTest::qWait(20);
        fmt::print("window, {:<6} {:5} ms; longest stall {} ms\n", job, total.elapsed(), longestStall);
    };
    measure("open", [&] { return driver.open(capture); });
    timeRedraws(driver);
    measure("sort", [&] {
        driver.table().sortByColumn(5, Qt::DescendingOrder);
        return driver.settle();
    });
    measure("filter", [&] {
        driver.find<ui::FilterEdit>().apply(filter);
        return driver.settle();
    });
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
    timeWindow(capture, filter);
    compare("list", {"dump", capture}, {capture});
    compare("report", {"report", capture}, {capture, "-q", "-z", "expert"});
    compare("filter", {"dump", capture, "-Y", filter}, {capture, "-Y", filter});
    if (count == 5)
        compareValues(capture, filter, arguments[3], arguments[4]);
}
