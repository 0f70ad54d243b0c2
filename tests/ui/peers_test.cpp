#include "tests/support/own_network.h"
#include "tests/ui/driver.h"
#include "ui/common/banner.h"
#include "ui/compose/composition.h"
#include "ui/compose/sender.h"

#include <QFileDialog>
#include <QLabel>
#include <QPushButton>

using namespace reprowire;
using namespace reprowire::test;

namespace {

QString resultOf(const Driver& driver, int step)
{
    return driver.find<QTableView>("Steps").model()->index(step, 1).data().toString();
}

void push(const Driver& driver, const char* button)
{
    QTest::mouseClick(&driver.find<QPushButton>(button), Qt::LeftButton);
}

} // namespace

class PeersTest : public QObject {
    Q_OBJECT

private Q_SLOTS:

    void exampleRunsAndItsFormEdits()
    {
        Driver driver;
        driver.checkModels();
        driver.trigger("A wrong length");
        QCOMPARE(driver.find<QLabel>("route").text(), "The peers run on lo");
        push(driver, "sendAll");
        QTRY_VERIFY(resultOf(driver, 5).contains("E_MALFORMED_MESSAGE"));
        QTRY_COMPARE(driver.find<QLabel>("progress").text(), "Passed");
        driver.answer<QFileDialog>([](QFileDialog& dialog) {
            dialog.findChild<QLineEdit*>("fileNameEdit")->setText(scratch("results.xml"));
            static_cast<QDialog&>(dialog).accept();
        });
        driver.trigger("Save the Last Run's Results…");
        VERIFY_CONTAINS(std::string(asText(readFile(scratch("results.xml")))), "failures=\"0\"");

        driver.find<ui::ComposePage>().composition().select(3);
        Driver::enter(&driver.find<QLineEdit>("within"), "soon");
        QVERIFY(driver.find<ui::Banner>("composeBanner").text().startsWith("Time limit is unchanged"));
        QCOMPARE(driver.find<QLabel>("progress").text(), "Passed");
        Driver::enter(&driver.find<QLineEdit>("method"), "2");
        QCOMPARE(driver.find<QLabel>("progress").text(), "");
        push(driver, "sendAll");
        QTRY_VERIFY(resultOf(driver, 3).contains("E_UNKNOWN_METHOD"));
        QCOMPARE(resultOf(driver, 5), "");

        ui::Sender& sender = driver.find<ui::ComposePage>().sender();
        QTRY_VERIFY(!sender.status().running);
        QVERIFY(sender.counts().received > 0);
        sender.closeLinks();
        VERIFY_CONTAINS(sender.junit("run"), "failures=\"1\"");
    }

    void oneClickStandsInForAService()
    {
        Driver driver;
        QVERIFY(driver.open(recorded("someip/01")));
        for (const analysis::SystemNode& item : driver.document.analysisResult()->nodes) {
            if (item.kind == analysis::SystemNode::Kind::Service)
                driver.document.setSystemSelection({.nodeKeys = {item.key}});
        }
        driver.trigger("Stand In for This");
        const compose::Scenario& scenario = driver.find<ui::ComposePage>().composition().scenario();
        QCOMPARE(scenario.steps.front()->action->key, "someip_server");
        push(driver, "sendAll");
        QTRY_VERIFY(driver.find<QPushButton>("stop").isEnabled());
        push(driver, "stop");
        QTRY_VERIFY(!driver.find<QPushButton>("stop").isEnabled());
    }
};

int main(int count, char** arguments)
{
    return inOwnNetwork<QApplication, PeersTest>(count, arguments);
}

#include "peers_test.moc"
