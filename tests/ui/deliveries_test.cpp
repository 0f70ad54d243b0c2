#include "tests/ui/driver.h"
#include "ui/findings/findings_view.h"
#include "ui/system/system_view.h"

#include <QLabel>
#include <QListWidget>
#include <QTableWidget>

using namespace reprowire;
using namespace reprowire::test;

namespace {

bool select(Driver& driver, const QString& title)
{
    auto& system = driver.find<ui::SystemView>();
    Driver::click(system, system.model()
                              ->match(system.model()->index(0, 0), Qt::DisplayRole, title, 1,
                                      Qt::MatchRecursive | Qt::MatchStartsWith)
                              .value(0));
    return driver.settle();
}

} // namespace

class DeliveriesPanelTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void aFailedStepLeadsToItsEvidenceAlsoAmongHiddenFrames()
    {
        Driver driver;
        QVERIFY(driver.open(causeCapture("tcp-refused")) && select(driver, "0x"));
        driver.press("F4");
        QCOMPARE(driver.find<QLabel>("deliveriesSummary").text(), "1 delivery confirmed; 1 failed.");
        QVERIFY(driver.find<QListWidget>("Deliveries").currentItem()->text().contains("tries to reach"));
        auto& steps = driver.find<QTableWidget>("Steps of the delivery");
        QCOMPARE(steps.item(1, 0)->text(), "The network accepts the messages");
        QVERIFY(steps.item(1, 1)->text().contains("refused"));

        Driver::click(steps, steps.model()->index(1, 1));
        QVERIFY(driver.settle());
        QCOMPARE(driver.cell(1, 6), "SYN");
        QCOMPARE(driver.cell(2, 6), "RST");
        Driver::click(steps, steps.model()->index(0, 1));
        QVERIFY(driver.settle());
        QCOMPARE(driver.rows().rowCount(), 1);
        QVERIFY(driver.cell(0, 6).startsWith("Offer"));
    }

    void theListFollowsTheSystemView()
    {
        Driver driver;
        QVERIFY(driver.open(recorded("rtps/11")));
        driver.trigger("Why Does It Not Arrive?");
        const auto& list = driver.find<QListWidget>("Deliveries");
        QCOMPARE(list.count(), 2);
        QVERIFY(select(driver, "/imu"));
        QCOMPARE(list.count(), 1);
        QVERIFY(list.item(0)->text().startsWith("/imu from talker"));
        QVERIFY(driver.open(recorded("rtps/06")));
        QCOMPARE(list.count(), 0);
        QCOMPARE(driver.find<QTableWidget>("Steps of the delivery").rowCount(), 0);
    }

    void consequencesAreFoldedUnderTheirCause()
    {
        Driver driver;
        QVERIFY(driver.open(causeCapture("ttl-shorter-than-offer-cycle")));
        driver.checkModels();
        auto& findings = driver.find<ui::FindingsView>();
        QVERIFY(findings.model()->index(0, 1).data().toString().contains("This explains") && findings.isRowHidden(1));
        Driver::click(findings, findings.model()->index(0, 0));
        QVERIFY(!findings.isRowHidden(1));
        Driver::click(findings, findings.model()->index(1, 1));
        QTest::keyClick(&findings, Qt::Key_Left);
        QVERIFY(findings.isRowHidden(1) && findings.currentIndex().row() == 0);
    }
};

QTEST_MAIN(DeliveriesPanelTest)
#include "deliveries_test.moc"
