#include "tests/support/own_network.h"
#include "tests/ui/driver.h"
#include "ui/common/language.h"
#include "ui/compare/comparison_window.h"
#include "ui/findings/findings_view.h"
#include "ui/views/line_table.h"

#include <QDockWidget>
#include <QLabel>
#include <QListWidget>
#include <QProcess>
#include <QPushButton>
#include <QTableWidget>
#include <QTreeWidget>

using namespace reprowire;
using namespace reprowire::test;

namespace {

constexpr int timeoutMilliseconds = 120'000;
/// The manual's window shows a picture of this size almost unscaled.
constexpr QSize pictureSize(1200, 720);

QString sample(const QString& name)
{
    return sourcePath("resources/samples/" + name);
}

struct Photographer : Driver {
    Photographer() { window.resize(pictureSize); }

    [[nodiscard]] bool clickFinding(int row) const
    {
        auto& findings = find<ui::FindingsView>();
        click(findings, findings.model()->index(row, 0));
        return settle();
    }

    /// The picture goes to the folder that tests/take-pictures names. In the suite, it is thrown away.
    [[nodiscard]] bool take(const QString& name, QWidget* shown = nullptr)
    {
        // Some parts of the window follow others after a short delay.
        QTest::qWait(500);
        const QDir folder(qEnvironmentVariable("REPROWIRE_PICTURES", scratch("")));
        return settle() && (shown ? *shown : window).grab().save(folder.filePath(name + ".png"));
    }
};

} // namespace

/// Does in the window what the manual's pages describe, checks that it shows what they say, and takes their pictures.
class PicturesTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void window()
    {
        Photographer driver;
        driver.window.resize(1366, 768);
        QVERIFY(driver.open(sample("dds-loss-and-repair.pcapng")) && driver.clickFinding(0));
        QVERIFY(driver.take("window"));
    }

    void notArriving()
    {
        Photographer driver;
        QVERIFY(driver.open(sample("someip-refused-subscription.pcapng")));
        for (const char* panel : {"details", "bytes"})
            driver.window.findChild<QDockWidget*>(panel)->close();
        driver.press("F4");
        auto& steps = driver.find<QTableWidget>("Steps of the delivery");
        QVERIFY(steps.item(2, 1)->text().contains("refused the subscription"));
        Driver::click(steps, steps.model()->index(2, 1));
        QVERIFY(driver.take("not-arriving"));
    }

    void whatChanged()
    {
        Photographer driver;
        driver.window.open({sample("compare/before.pcapng"), sample("compare/after.pcapng")});
        QVERIFY(driver.settle());
        driver.find<QPushButton>("offer").click();
        auto& changes = driver.find<QListWidget>("Changes");
        QTRY_COMPARE_WITH_TIMEOUT(changes.count(), 5, timeoutMilliseconds);
        auto& comparison = driver.find<ui::ComparisonWindow>();
        comparison.resize(pictureSize);
        Driver::click(changes, changes.model()->index(3, 0));
        QVERIFY(changes.currentItem()->text().endsWith("Reliability was RELIABLE, and is now BEST_EFFORT."));
        QVERIFY(driver.take("what-changed", &comparison));
    }

    void whereLost()
    {
        Photographer driver;
        driver.window.open(
            {sample("trace/server.pcapng"), sample("trace/switch.pcapng"), sample("trace/client.pcapng")});
        QVERIFY(driver.settle());
        driver.find<QPushButton>("offer").click();
        QVERIFY(driver.settle());
        auto& hops = driver.find<ui::LineTable>("Trace");
        QCOMPARE(hops.model()->index(1, 1).data().toString(), "switch → client");
        Driver::click(hops, hops.model()->index(1, 0));
        QVERIFY(driver.take("where-lost"));
    }

    void reproduce()
    {
        Photographer driver;
        QVERIFY(driver.open(sample("someip-reboot.pcapng")) && driver.filter("frame.number == 11"));
        Driver::click(driver.table(), driver.rows().index(0, 0));
        driver.press("Ctrl+D");
        QTRY_VERIFY(driver.window.findChild<ui::ComposePage*>()->composition().step());
        driver.editField("someip.length", "46");
        driver.trigger("Send to a Simulated Server");
        driver.find<QPushButton>("sendAll").click();
        QTRY_COMPARE_WITH_TIMEOUT(driver.find<QLabel>("progress").text(), "Passed", timeoutMilliseconds);
        QVERIFY2(driver.window.width() <= 1366, "The window has grown beyond the screen of a small laptop.");
        QVERIFY(driver.take("reproduce"));
    }

    void testADevice()
    {
        QProcess device;
        device.start(built("reprowire-cli"), {"run", sample("device.yaml"), "-i", "lo"});
        const auto stop = qScopeGuard([&] {
            device.kill();
            device.waitForFinished();
        });
        QByteArray suite(QByteArray::fromStdString(
            std::string(asText(readFile(sourcePath("resources/suites/someip-server.yaml"))))));
        suite.replace("\n  service: unset", "\n  service: 0x1234").replace("\n  method: unset", "\n  method: 1");
        suite.replace("\n  timeout: 1s", "\n  timeout: 20s");
        Photographer driver;
        driver.window.open({writeFile("someip-server.yaml", asBytes(suite.toStdString()))});
        auto& tests = driver.find<QTreeWidget>("Tests");
        QTreeWidgetItem* failing = tests.findItems("A wrong interface version", Qt::MatchStartsWith).value(0);
        QVERIFY(failing);
        const int row = tests.indexOfTopLevelItem(failing);
        tests.clearSelection();
        for (int near = row - 7; near <= row + 7; ++near)
            tests.topLevelItem(near)->setSelected(true);
        driver.trigger("Run Selected");
        QTRY_VERIFY_WITH_TIMEOUT(driver.find<QLabel>("progress").text().startsWith("13 passed, 2 failed"),
                                 timeoutMilliseconds);
        Driver::click(tests, tests.model()->index(row, 0));
        tests.scrollTo(tests.model()->index(row, 0), QAbstractItemView::PositionAtCenter);
        QVERIFY(driver.take("test-a-device"));
    }

    /// This comes last, because the language cannot be changed back.
    void chineseTour()
    {
        ui::useLanguageOf(QLocale("zh_CN"));
        Photographer driver;
        QVERIFY(driver.open(sample("dds-qos-mismatch.pcapng")) && driver.clickFinding(0));
        QVERIFY(driver.take("tour.zh_CN"));
    }
};

int main(int count, char** arguments)
{
    return inOwnNetwork<QApplication, PicturesTest>(count, arguments);
}

#include "pictures_test.moc"
