// Shows how time and memory grow with the width of a system. Each shape is made at two sizes, of which the second is
// four times the first, so a factor near 4 is linear and one near 16 is quadratic.
// The JSON of a shape such as rosout has N × N pairs, which is 4 GB at a size of 4000.
// Usage: bench-shapes_bench SIZE [SHAPE...]

#include "tests/bench/window_timing.h"
#include "tests/support/shapes.h"
#include "ui/system/system_view.h"

#include <QProcess>

namespace {

using namespace reprowire;

struct Cost {
    double seconds = 0;
    double mebibytes = 0;
    double outputMebibytes = 0;
};

/// The time is that of the processor in user mode, which other programs hardly change.
Cost costOf(const QStringList& arguments)
{
    QProcess process;
    process.start("time", QStringList{"-q", "-f", "%U %M", test::built("reprowire-cli")} + arguments);
    double bytes = 0;
    while (process.waitForReadyRead(-1))
        bytes += static_cast<double>(process.readAllStandardOutput().size());
    process.waitForFinished(-1);
    const QByteArray errors = process.readAllStandardError().trimmed();
    const QList<QByteArray> figures = errors.split('\n').back().split(' ');
    if (process.exitCode() > 1 || figures.size() != 2)
        qFatal("%s failed: %s", qPrintable(arguments.front()), errors.constData());
    return {figures[0].toDouble(), figures[1].toDouble() / 1024, bytes / 1024 / 1024};
}

void timeCommands(const QString& small, const QString& large)
{
    for (const QString command : {"report %1", "report %1 --json", "report %1 --html -", "compare %1 %1",
                                  "explain %1 --topic /parameter_events", "explain %1 --service 0x1234"}) {
        const auto costFor = [&](const QString& path) {
            return costOf(command.split(u' ').replaceInStrings("%1", path));
        };
        const Cost before = costFor(small);
        const Cost after = costFor(large);
        fmt::print("{:<36} {:6.2f} s ({:4.1f}x) in {:4.0f} MiB ({:.1f}x), writing {:.1f} MiB ({:.1f}x)\n",
                   QString(command).remove(" %1").toStdString(), after.seconds,
                   after.seconds / std::max(before.seconds, 0.01), after.mebibytes, after.mebibytes / before.mebibytes,
                   after.outputMebibytes, after.outputMebibytes / before.outputMebibytes);
    }
}

void timeWindowWith(const QString& capture)
{
    test::Driver driver;
    test::measure("open", [&] { return driver.open(capture); });
    test::measure("System view", [&] {
        auto& system = driver.find<ui::SystemView>();
        const QModelIndex top = system.model()->index(0, 0);
        system.setCurrentIndex(top);
        system.expand(system.model()->index(0, 0, top));
        const bool isShown = driver.settle();
        driver.press("F4");
        return isShown && driver.settle();
    });
    driver.document.setSystemSelection({});
    for (const ui::ViewTabs::View view : {ui::ViewTabs::View::Graph, ui::ViewTabs::View::Streams}) {
        test::measure(ui::ViewTabs::titleOf(view).toLower().toStdString(), [&] {
            driver.find<QTabBar>("Views").setCurrentIndex(static_cast<int>(view));
            return driver.settle();
        });
    }
    const auto close = [&] {
        driver.document.close();
        return driver.settle();
    };
    test::measure("close", close);
    driver.document.open(capture);
    if (QTest::qWaitFor([&] { return driver.document.status().isOver(); }, 60'000))
        test::measure("close at once", close);
}

} // namespace

int main(int count, char** arguments)
{
    qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(count, arguments);
    const u32 size = count > 1 ? QString(arguments[1]).toUInt() : 0;
    if (size < 4)
        qFatal("usage: %s SIZE [SHAPE...]", arguments[0]);
    const QStringList chosen = QApplication::arguments().mid(2);
    for (const test::Shape& shape : test::Shape::all()) {
        if (!chosen.isEmpty() && !chosen.contains(QString::fromStdString(std::string(shape.name))))
            continue;
        fmt::print("\n{}: {}; N = {}\n", shape.name, shape.meaning, size);
        const QString small = test::scratch("small.pcap");
        const QString large = test::scratch("large.pcap");
        shape.write(small.toStdString(), size / 4);
        shape.write(large.toStdString(), size);
        timeCommands(small, large);
        timeWindowWith(large);
        std::ignore = std::fflush(stdout);
    }
}
