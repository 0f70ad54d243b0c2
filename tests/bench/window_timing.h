#pragma once

#include "core/chart/choice.h"
#include "tests/ui/driver.h"
#include "ui/timeline/chart_view.h"

#include <QElapsedTimer>
#include <QScrollBar>
#include <QTabBar>

namespace reprowire::test {

/// Prints how long the work takes, the longest time for which the window's thread did not respond, and the most memory
/// that the process had. That leaves out the pages of files, which the system takes back when it needs them.
inline void measure(std::string_view job, const std::function<bool()>& work)
{
    QElapsedTimer total;
    QElapsedTimer sinceTick;
    qint64 longestStall = 0;
    qint64 mostMemory = anonymousBytes();
    QTimer ticks;
    QObject::connect(&ticks, &QTimer::timeout, [&] { longestStall = std::max(longestStall, sinceTick.restart()); });
    QTimer samples;
    QObject::connect(&samples, &QTimer::timeout, [&] { mostMemory = std::max(mostMemory, anonymousBytes()); });
    samples.start(20);
    total.start();
    sinceTick.start();
    ticks.start(1);
    if (!work())
        qFatal("the window did not finish");
    const qint64 taken = total.elapsed();
    QTest::qWait(30);
    fmt::print("window, {:<16} {:5} ms; longest stall {} ms; {} MiB\n", job, taken, longestStall, mostMemory >> 20);
    std::fflush(stdout);
}

inline void timeWindow(const QString& capture, const QString& filter)
{
    Driver driver;
    driver.patience = std::chrono::minutes(30);
    measure("first rows", [&] {
        driver.document.open(capture);
        return QTest::qWaitFor([&] { return driver.rows().rowCount() > 0; }, 60'000);
    });
    driver.document.close();
    measure("open", [&] { return driver.open(capture); });
    fmt::print("window, {} messages and {} items\n", driver.rows().rowCount(),
               driver.document.analysisResult()->nodes.size());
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
        const int last = driver.rows().rowCount() - 1;
        bar->setValue(bar->maximum());
        return driver.table().viewport()->rect().intersects(driver.table().visualRect(driver.rows().index(last, 0)));
    });
    measure("select all", [&] {
        driver.table().selectAll();
        return driver.settle();
    });
    measure("filter", [&] {
        driver.find<ui::FilterEdit>().apply(filter);
        return driver.settle();
    });
    measure("sort", [&] {
        driver.table().sortByColumn(5, Qt::DescendingOrder);
        return driver.settle();
    });
    measure("close", [&] {
        driver.document.close();
        return driver.settle();
    });
}

} // namespace reprowire::test
