#pragma once

#include "core/chart/choice.h"
#include "tests/ui/driver.h"
#include "ui/timeline/chart_view.h"

#include <QElapsedTimer>
#include <QScrollBar>
#include <QTabBar>

#include <sys/resource.h>

namespace reprowire::test {

/// Prints how long the work takes, and the longest time for which the window's thread did not respond.
inline void measure(std::string_view job, const std::function<bool()>& work)
{
    QElapsedTimer total;
    QElapsedTimer sinceTick;
    qint64 longestStall = 0;
    QTimer ticks;
    QObject::connect(&ticks, &QTimer::timeout, [&] { longestStall = std::max(longestStall, sinceTick.restart()); });
    total.start();
    sinceTick.start();
    ticks.start(1);
    if (!work())
        qFatal("the window did not finish");
    const qint64 taken = total.elapsed();
    QTest::qWait(30);
    fmt::print("window, {:<16} {:5} ms; longest stall {} ms\n", job, taken, longestStall);
}

inline void timeWindow(const QString& capture, const QString& filter)
{
    Driver driver;
    measure("first rows", [&] {
        driver.document.open(capture);
        return QTest::qWaitFor([&] { return driver.rows().rowCount() > 0; }, 60'000);
    });
    driver.document.close();
    measure("open", [&] { return driver.open(capture); });
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    fmt::print("window, {} messages and {} items in {} MiB\n", driver.rows().rowCount(),
               driver.document.analysisResult()->nodes.size(), usage.ru_maxrss / 1024);
    for (const chart::View kind : chart::allViews) {
        measure(fmt::format("zoom {}", chart::nameOf(kind)), [&] {
            driver.find<QTabBar>("Kind of timeline").setCurrentIndex(static_cast<int>(kind));
            const bool drawn = driver.settle();
            QTest::keyClick(&driver.find<ui::ChartView>(), Qt::Key_Plus);
            return drawn && driver.settle();
        });
    }
    for (int view = 4; view >= 0; --view) {
        const QString title = ui::ViewTabs::titleOf(static_cast<ui::ViewTabs::View>(view));
        measure(title.toLower().toStdString(), [&] {
            driver.find<QTabBar>("Views").setCurrentIndex(view);
            return driver.settle();
        });
    }
    measure("scroll", [&] {
        QScrollBar* bar = driver.table().verticalScrollBar();
        for (int page = 1; page <= 20; ++page) {
            bar->setValue(bar->maximum() / 20 * page);
            QTest::qWait(1);
        }
        return true;
    });
    measure("select all", [&] {
        driver.table().selectAll();
        return driver.settle();
    });
    measure("sort", [&] {
        driver.table().sortByColumn(5, Qt::DescendingOrder);
        return driver.settle();
    });
    measure("filter", [&] {
        driver.find<ui::FilterEdit>().apply(filter);
        return driver.settle();
    });
}

} // namespace reprowire::test
