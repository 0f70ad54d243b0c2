// Test cases, Test This and Shrink in the window.

#include "tests/support/drafts.h"
#include "tests/support/own_network.h"
#include "tests/ui/driver.h"
#include "ui/common/banner.h"

#include <QDialogButtonBox>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QMessageBox>
#include <QPushButton>
#include <QTreeWidget>

using namespace reprowire;
using namespace reprowire::test;

namespace {

constexpr auto twoTests = R"(# Written by hand
reprowire: 1
steps:
- someip_server: {service: 0x1234}
- answer: {method: any, echo: true}
- someip_client: {service: 0x1234}
- test: Good
- call: 1
- test: Bad
- call: 2
- fault: {match: someip.methodid == 4, drop: true}
- call: 3
- call: {method: 4, within: 150ms}
)";

void pressOk(QDialog& dialog)
{
    dialog.findChild<QDialogButtonBox*>()->button(QDialogButtonBox::Ok)->click();
}

void answerSavePath(Driver& driver, const QString& path)
{
    driver.answer<QFileDialog>([path](QFileDialog& dialog) {
        dialog.findChild<QLineEdit*>("fileNameEdit")->setText(path);
        static_cast<QDialog&>(dialog).accept();
    });
}

QString openAndRun(Driver& driver)
{
    const QString path = writeFile("two.scenario.yaml", asBytes(twoTests));
    driver.window.open({path});
    driver.find<QPushButton>("sendAll").click();
    return path;
}

QString progressOf(const Driver& driver)
{
    return driver.find<QLabel>("progress").text();
}

} // namespace

class TestListTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void testsAreListedRunAndReported()
    {
        Driver driver;
        openAndRun(driver);
        QTRY_COMPARE(progressOf(driver), "1 passed, 1 failed, 0 skipped");
        auto& list = driver.find<QTreeWidget>("Tests");
        QCOMPARE(list.topLevelItem(0)->text(1), "Passed");
        QCOMPARE(list.topLevelItem(1)->text(1), "Failed: no answer within 150 ms");

        // The failed test is selected, and a click shows the traffic of that test alone.
        ui::MessageModel& traffic = driver.find<ui::MessageTable>("Traffic").messages();
        const auto requests = [&] {
            int count = 0;
            for (int row = 0; row < traffic.rowCount(); ++row) {
                for (int column = 0; column < traffic.columnCount(); ++column)
                    count += traffic.index(row, column).data().toString().startsWith("Request") ? 1 : 0;
            }
            return count;
        };
        QCOMPARE(list.currentIndex().row(), 1);
        QTRY_COMPARE(requests(), 2);
        Driver::click(list, list.model()->index(0, 0));
        QTRY_COMPARE(requests(), 1);

        driver.trigger("Run Failed");
        QCOMPARE(list.topLevelItem(0)->text(1), "Passed");
        QTRY_COMPARE(progressOf(driver), "1 passed, 1 failed, 0 skipped");
        QTRY_COMPARE(requests(), 5);
        answerSavePath(driver, scratch("report.html"));
        driver.trigger("Save Report…");
        VERIFY_CONTAINS(asText(readFile(scratch("report.html"))), "no answer within 150 ms");
        QCOMPARE(tshark(scratch("report.pcapng"), "udp.dstport == 30509", {"frame.number"}).size(), 5U);
    }

    void aFailedTestShrinksInOneAction()
    {
        Driver driver;
        openAndRun(driver);
        QTRY_COMPARE(progressOf(driver), "1 passed, 1 failed, 0 skipped");
        driver.answer<QDialog>(pressOk);
        driver.find<QPushButton>("shrink").click();
        const ui::Composition& composition = driver.find<ui::ComposePage>().composition();
        std::string keys;
        for (const auto& step : composition.scenario().steps)
            keys += std::string(step->action->key) + ' ';
        QCOMPARE(keys, "someip_server answer someip_client fault call "s);
        QVERIFY(composition.isModified() && composition.path().isEmpty());
        VERIFY_CONTAINS(driver.find<ui::Banner>("composeBanner").text().toStdString(), "Step 4 had to stay");
    }

    void savingAsksBeforeItDropsComments()
    {
        Driver driver;
        const QString path = openAndRun(driver);
        for (const QMessageBox::StandardButton button : {QMessageBox::Cancel, QMessageBox::Ok}) {
            driver.answer<QMessageBox>([button](QMessageBox& box) { box.button(button)->click(); });
            driver.trigger("Save Scenario");
            QCOMPARE(asText(readFile(path)) == twoTests, button == QMessageBox::Cancel);
        }
    }

    void testThisFillsInTheSettingsAndWarns()
    {
        Driver driver;
        QVERIFY(driver.open(recorded("someip/01")));
        for (const analysis::SystemNode& node : driver.document.analysisResult()->nodes) {
            if (node.kind == analysis::SystemNode::Kind::Service && driver.document.systemSelection().isEmpty())
                driver.document.setSystemSelection({.nodeKeys = {node.key}});
        }
        std::map<QString, QString> settings;
        QString warning;
        driver.answer<QDialog>([&](QDialog& dialog) {
            for (const QLineEdit* line : dialog.findChildren<QLineEdit*>())
                settings[line->accessibleName()] = line->text();
            warning = dialog.findChild<ui::Banner*>()->text();
            pressOk(dialog);
        });
        driver.trigger("Test This…");
        VERIFY_CONTAINS(warning.toStdString(),
                        "send malformed packets through lo to the server of " + settings["service"].toStdString());
        QVERIFY(settings["method"].startsWith("0x"));
        QVERIFY(driver.find<QTreeWidget>("Tests").topLevelItemCount() > 100);
        QTRY_VERIFY(progressOf(driver).contains("Test 1 of"));
        driver.find<QPushButton>("stop").click();
        QTRY_VERIFY(progressOf(driver).endsWith("nothing was tested"));
    }
};

int main(int count, char** arguments)
{
    return inOwnNetwork<QApplication, TestListTest>(count, arguments);
}

#include "test_list_test.moc"
