#include "core/compose/scenario_file.h"
#include "core/util/text.h"
#include "tests/support/loggers.h"
#include "tests/support/own_network.h"
#include "tests/ui/driver.h"
#include "ui/common/banner.h"
#include "ui/common/style.h"
#include "ui/definitions/definition_files.h"
#include "ui/start/recent_files.h"

#include <QDockWidget>

using namespace reprowire;
using namespace reprowire::test;

namespace {

ui::Composition& compositionIn(const ui::MainWindow& window)
{
    return window.findChild<ui::ComposePage*>()->composition();
}

} // namespace

/// What a new user does from end to end.
class JourneysTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void aCapturedRequestThatIsTooLongIsRefusedByTheSimulatedServer()
    {
        Driver driver;
        QVERIFY(driver.open(recorded("someip/01")) && driver.filter("someip.messagetype == REQUEST"));
        Driver::click(driver.table(), driver.rows().index(0, 0));
        driver.press("Ctrl+D");
        const ui::Composition& composition = compositionIn(driver.window);
        QTRY_VERIFY(composition.step());
        driver.editField("someip.length", QString::number(composition.step()->message.bytes().size() - 8 + 10));
        driver.trigger("Send to a Simulated Server");
        QVERIFY(composition.step() && !composition.step()->action);
        driver.press("Ctrl+Shift+Return");
        const ui::Sender& sender = driver.window.findChild<ui::ComposePage*>()->sender();
        QTRY_VERIFY(!sender.status().running && !sender.status().outcomes.empty());
        QVERIFY(!sender.status().failure());

        const QString path = scratch("too-long.yaml");
        QVERIFY(compose::saveScenario(composition.scenario(), path.toStdString(), false));
        const Ran ran = run(built("reprowire-cli"), {"run", path, "-i", "lo"});
        QCOMPARE(ran.status, 0);
        VERIFY_CONTAINS(ran.out, "E_MALFORMED_MESSAGE");
    }

    void theNextWindowIsAsTheLastWasLeft()
    {
        Driver driver;
        ui::Document document;
        std::string bytes;
        {
            ui::MainWindow first(document);
            first.show();
            first.open({recorded("rtps/05_qos_fast"), sourcePath("tests/data/idl/vehicle.idl")});
            QTRY_VERIFY(document.isOpen() && !document.isBusy() && document.options().names->loadedDefinitions);
            document.setBindings({{"Wheels", "vehicle::WheelState"}});
            first.findChild<QDockWidget*>("bytes")->close();
            driver.trigger("Offer", &first);
            bytes = toHex(compositionIn(first).step()->message.bytes());
            QVERIFY(first.close());
        }
        ui::Document again;
        ui::MainWindow next(again);
        next.show();
        QVERIFY(next.findChild<ui::ComposePage*>()->isVisible() && !next.findChild<ui::Banner*>("banner")->isVisible());
        QVERIFY(compositionIn(next).isModified());
        QCOMPARE(toHex(compositionIn(next).step()->message.bytes()), bytes);
        QCOMPARE(again.options().names->bindings, document.options().names->bindings);
        QTRY_VERIFY(again.options().names->loadedDefinitions);
        QCOMPARE(ui::recentFiles(), QStringList{QFileInfo(recorded("rtps/05_qos_fast")).absoluteFilePath()});
        next.open(ui::recentFiles());
        QTRY_VERIFY(next.findChild<QDockWidget*>("details")->isVisible());
        QVERIFY(!next.findChild<QDockWidget*>("bytes")->isVisible());
    }

    void severalFilesOpenAsOne()
    {
        Driver driver;
        const Traffic traffic = Traffic::read(recorded("someip/01"));
        driver.window.open({writeFile("log.blf", asBlf(traffic)), recorded("rtps/05_qos_fast")});
        QVERIFY(driver.settle());
        QCOMPARE(driver.document.title(), "log.blf and 1 more");
        QCOMPARE(driver.document.status().frames,
                 traffic.frames.size() + Traffic::read(recorded("rtps/05_qos_fast")).frames.size());
        QVERIFY(!driver.document.hasUnsavedWork());
    }

    void onlyMarkedMessagesCanBeShown()
    {
        Driver driver;
        QVERIFY(driver.open(recorded("rtps/05_qos_fast")));
        for (const int row : {2, 5}) {
            Driver::click(driver.table(), driver.rows().index(row, 0));
            driver.press("Ctrl+M");
        }
        driver.press("Ctrl+Shift+M");
        QTRY_COMPARE(driver.rows().rowCount(), 2);
    }

    void theAppearanceChangesAtOnce()
    {
        Driver driver;
        driver.document.open(scratch("missing.pcap"));
        const auto& banner = driver.find<ui::Banner>("banner");
        driver.trigger("Dark");
        QTRY_VERIFY(banner.palette().color(QPalette::Window).lightness() < 100);
        driver.trigger("As the System");
        QTRY_VERIFY(banner.palette().color(QPalette::Window).lightness() > 150);
    }
};

int main(int count, char** arguments)
{
    return inOwnNetwork<QApplication, JourneysTest>(count, arguments);
}

#include "journeys_test.moc"
