#include "tests/support/bridge_run.h"
#include "tests/support/handmade.h"
#include "tests/support/own_network.h"
#include "tests/support/program.h"
#include "tests/ui/driver.h"
#include "ui/common/banner.h"
#include "ui/compose/traffic_panel.h"
#include "ui/views/streams_view.h"

#include <QDialogButtonBox>
#include <QFileDialog>
#include <QLabel>
#include <QPushButton>
#include <QTreeWidget>

using namespace reprowire;
using namespace reprowire::test;

namespace {

void confirm(QDialog& dialog)
{
    dialog.findChild<QDialogButtonBox*>()->button(QDialogButtonBox::Ok)->click();
}

/// The window with a bridge that was started as a user would start it.
struct BridgeWindow : Driver {
    BridgeWindow()
    {
        answer<QDialog>(confirm);
        trigger("Bridge Two Interfaces…");
        QTest::mouseClick(&find<QPushButton>("sendAll"), Qt::LeftButton);
        if (!QTest::qWaitFor([this] { return sender().isBridging(); }))
            qFatal("the bridge does not start");
    }

    ui::Sender& sender() const { return find<ui::ComposePage>().sender(); }
    QTreeWidget& faults() const { return find<QTreeWidget>("Faults of the bridge"); }

    /// Selects the first row that passes the filter, once there is one.
    [[nodiscard]] bool select(const QString& filter) const
    {
        enter(find<ui::TrafficPanel>().findChild<ui::FilterEdit*>(), filter);
        auto& traffic = find<ui::MessageTable>("Traffic");
        QTest::qWait(50);
        if (!QTest::qWaitFor([&] { return traffic.model()->rowCount() > 0; }))
            return false;
        click(traffic, traffic.model()->index(0, 1));
        return true;
    }
    [[nodiscard]] bool addFault(const QString& entry, const QWidget& view,
                                const std::function<void(QDialog&)>& fill = confirm)
    {
        const auto count = [this] { return sender().status().bridge->faults.size(); };
        const std::size_t before = count();
        answer<QDialog>(fill);
        trigger(entry, &view);
        return QTest::qWaitFor([&] { return count() > before; });
    }
    void toggle(int fault) const
    {
        faults().setCurrentItem(faults().topLevelItem(fault), 0);
        QTest::keyClick(&faults(), Qt::Key_Space);
        const bool isOn = faults().topLevelItem(fault)->checkState(0) == Qt::Checked;
        QTRY_COMPARE(sender().status().bridge->faults.at(static_cast<std::size_t>(fault)).isOn, isOn);
    }
};

} // namespace

class BridgeTest : public QObject {
    Q_OBJECT

    TwoHosts m_hosts;
    KernelSocket m_left = m_hosts.left.udp(30501);
    KernelSocket m_right = m_hosts.right.udp(30502);

private Q_SLOTS:
    void initTestCase() { QVERIFY(m_left.connectTo("10.8.0.2", 30502)); }

    void faultsAreAddedSwitchedAndSaved()
    {
        const Bytes event = SomeIp().bytes();
        const Bytes other = SomeIp{.method = 0x8002}.bytes();
        const Bytes changed = SomeIp{.method = 0x8002, .payload = "07"}.bytes();
        {
            BridgeWindow driver;
            QVERIFY(m_left.write(event) && m_left.write(other));
            QCOMPARE(m_right.read(), event);
            QCOMPARE(m_right.read(), other);

            QVERIFY(driver.select("someip.methodid == 0x8001"));
            QVERIFY(driver.addFault("Drop from Now On…", driver.find<ui::MessageTable>("Traffic")));
            QVERIFY(m_left.write(event) && m_left.write(event) && m_left.write(other));
            QCOMPARE(m_right.read(), other);
            QTRY_COMPARE(driver.faults().topLevelItem(0)->text(1), "2");
            driver.toggle(0);
            QVERIFY(m_left.write(event));
            QCOMPARE(m_right.read(), event);

            QVERIFY(driver.select("someip.methodid == 0x8002"));
            auto& details = driver.find<ui::FieldView>("Details of the traffic");
            QVERIFY(details.selectField("someip.payload"));
            QVERIFY(driver.addFault("Change This Field from Now On…", details, [](QDialog& dialog) {
                QTest::keyClicks(dialog.focusWidget(), "07");
                confirm(dialog);
            }));
            QVERIFY(m_left.write(other));
            QCOMPARE(m_right.read(), changed);
            QTRY_VERIFY(driver.find<QLabel>("bridgeCounts").text().endsWith("Lost by the bridge: 0"));

            driver.answer<QFileDialog>([](QFileDialog& dialog) {
                dialog.findChild<QLineEdit*>("fileNameEdit")->setText(scratch("faults.yaml"));
                static_cast<QDialog&>(dialog).accept();
            });
            driver.trigger("Save as Scenario…");
        }
        // The command line repeats the fault that was switched on, and only that one.
        Program cli(built("reprowire-cli"), {"run", scratch("faults.yaml")});
        QTRY_VERIFY(m_left.write(event) && m_right.read(50) == event);
        QVERIFY(m_left.write(other));
        Bytes received;
        while ((received = m_right.read()) == event) {
        }
        QCOMPARE(received, changed);
        cli.terminate();
        QCOMPARE(cli.verdict(), "passed"s);
    }

    void aTopicIsDroppedFromTheStreams()
    {
        using namespace rtps_hex;
        BridgeWindow driver;
        const Bytes announcement = message(1, endpoint(1, true, "Lamp", true));
        for (const Bytes& datagram : {announcement, message(1, data(1))})
            QVERIFY(m_left.write(datagram) && m_right.read() == datagram);
        driver.find<ui::TrafficPanel>().views().setCurrent(ui::ViewTabs::View::Streams);
        auto& streams = driver.find<QTableView>("Streams");
        const auto lamps = [&] {
            return streams.model()->match(streams.model()->index(0, 0), Qt::DisplayRole, "Lamp");
        };
        QTRY_VERIFY(!lamps().isEmpty());
        Driver::click(streams, lamps().front());
        QVERIFY(driver.addFault("Drop from Now On…", driver.find<ui::StreamsView>()));
        QVERIFY(m_left.write(announcement) && m_left.write(message(1, data(2) + heartbeat(1, 2))));
        QCOMPARE(m_right.read(), announcement);
        QCOMPARE(m_right.read(), message(1, heartbeat(1, 2)));
    }

    void theDialogExplainsWhyTcpCannotBeDropped()
    {
        BridgeWindow driver;
        QVERIFY(transfersWhole(m_hosts, "10.8.0.2", 100));
        QVERIFY(driver.select("tcp.len > 0"));
        QString refusal;
        driver.answer<QDialog>([&](QDialog& dialog) {
            confirm(dialog);
            refusal = dialog.findChild<ui::Banner*>()->text();
            dialog.reject();
        });
        driver.trigger("Drop from Now On…", &driver.find<ui::MessageTable>("Traffic"));
        VERIFY_CONTAINS(refusal.toStdString(), "Over TCP, use set, delay or reset");

        QVERIFY(driver.addFault("Cut the Link…", driver.window));
        QVERIFY(m_left.write(SomeIp().bytes()) && m_right.read(100).empty());
        driver.toggle(0);
        QVERIFY(m_left.write(SomeIp().bytes()) && !m_right.read().empty());
    }
};

int main(int count, char** arguments)
{
    return inOwnNetwork<QApplication, BridgeTest>(count, arguments);
}

#include "bridge_test.moc"
