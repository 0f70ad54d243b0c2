#include "core/compose/scenario_file.h"
#include "core/util/text.h"
#include "tests/support/own_network.h"
#include "tests/ui/driver.h"
#include "ui/bytes/hex_view.h"
#include "ui/common/banner.h"
#include "ui/compose/compose_page.h"
#include "ui/compose/draft_model.h"
#include "ui/compose/recovery.h"

#include <QClipboard>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QLabel>
#include <QListWidget>
#include <QMenu>
#include <QMessageBox>
#include <QNetworkDatagram>
#include <QPushButton>
#include <QUdpSocket>

using namespace reprowire;
using namespace reprowire::test;

namespace {

class Composer : public Driver {
public:
    explicit Composer(const QString& example = {})
    {
        checkModels();
        if (!example.isEmpty())
            trigger(example);
    }

    ui::Composition& composition() const { return window.findChild<ui::ComposePage*>()->composition(); }
    ui::FieldView& form() const { return find<ui::FieldView>("Fields to edit"); }
    std::string bytes() const { return toHex(find<ui::HexView>().bytes()); }
    std::string problem() const { return find<QListWidget>().item(0)->text().toStdString(); }
    QModelIndex stateOf(const char* name) const
    {
        form().selectField(name);
        return form().currentIndex().siblingAtColumn(ui::DraftModel::stateColumn);
    }
    void type(const QString& line, const QString& text) const { enter(&find<QLineEdit>(line), text); }
    void push(const char* button) const { QTest::mouseClick(&find<QPushButton>(button), Qt::LeftButton); }
    void aimAt(QUdpSocket& socket) const
    {
        socket.bind(QHostAddress::LocalHost);
        enter(&find<QComboBox>("destination"), QString("127.0.0.1:%1").arg(socket.localPort()));
    }
    void confirm(const std::function<void(QDialog&)>& fill = {})
    {
        answer<QDialog>([fill](QDialog& dialog) {
            if (fill)
                fill(dialog);
            dialog.findChild<QDialogButtonBox*>()->button(QDialogButtonBox::Ok)->click();
        });
    }
    void reply(QMessageBox::StandardButton button)
    {
        answer<QMessageBox>([button](QMessageBox& box) { box.button(button)->click(); });
    }
};

/// Loopback keeps datagrams in order. So if a marker that is sent now arrives first, nothing was sent before it.
bool hasSentNothing(const Driver& driver, QUdpSocket& peer)
{
    QCoreApplication::processEvents();
    if (driver.window.findChild<ui::ComposePage*>()->sender().status().running)
        return false;
    peer.writeDatagram("marker", QHostAddress::LocalHost, peer.localPort());
    return QTest::qWaitFor([&] { return peer.hasPendingDatagrams(); }, 60'000) &&
           peer.receiveDatagram().data() == "marker";
}

} // namespace

class ComposeTest : public QObject {
    Q_OBJECT
private Q_SLOTS:

    void reshapesPinsUndoesSavesAndReopens()
    {
        const QString path = scratch("bug.yaml");
        Composer driver("Request");
        QCOMPARE(driver.find<QLabel>("route").text(), "UDP to 127.0.0.1:30509 through lo");
        driver.editField("someip.messagetype", "TP_REQUEST");
        QCOMPARE(driver.bytes(), "12340421000000100001000101012000000000000000002a"s);
        driver.editField("someip.length", "99");
        driver.editField("someip.payload", "ff");
        const std::string wrong = "1234042100000063000100010101200000000000ff";
        QCOMPARE(driver.bytes(), wrong);
        QCOMPARE(driver.stateOf("someip.length").data().toString(), "pinned");
        VERIFY_CONTAINS(driver.problem(), "Byte 4: Length calls for 99 bytes more");

        Driver::click(driver.form(), driver.stateOf("someip.length"));
        QCOMPARE(driver.bytes().substr(8, 8), "0000000d"s);
        driver.press("Ctrl+Z");
        QCOMPARE(driver.bytes(), wrong);
        driver.answer<QFileDialog>([&](QFileDialog& dialog) {
            dialog.findChild<QLineEdit*>("fileNameEdit")->setText(path);
            static_cast<QDialog&>(dialog).accept();
        });
        driver.press("Ctrl+S");
        QVERIFY(!driver.window.isWindowModified());
        VERIFY_CONTAINS(asText(readFile(path)), "length: 99");

        driver.trigger("Close Scenario");
        QCOMPARE(driver.bytes(), ""s);
        driver.window.open({path});
        QCOMPARE(driver.bytes(), wrong);
        QCOMPARE(driver.stateOf("someip.length").data().toString(), "pinned");
        QCOMPARE(driver.stateOf("someip.tp.offset").siblingAtColumn(1).data().toString(), "0");
    }

    void listsAreEditedByKeysAndMenu()
    {
        Composer driver("HEARTBEAT");
        QVERIFY(driver.open(recorded("someip/01")));
        driver.press("Ctrl+2");
        const auto summary = [&] { return driver.find<QTableView>("Steps").model()->index(0, 0).data().toString(); };
        QVERIFY(driver.form().selectField("rtps.heartbeat.lastSN"));
        driver.press("Ins");
        driver.trigger("GAP", QApplication::activePopupWidget());
        QApplication::activePopupWidget()->close();
        driver.press("Alt+Up");
        QTest::keyClick(&driver.form(), Qt::Key_D, Qt::ControlModifier);
        QCOMPARE(summary(), "Writer 0x00000103 GAP 2..3, GAP 2..3, HEARTBEAT 1..5");
        driver.press("Del");
        QCOMPARE(summary(), "Writer 0x00000103 GAP 2..3, HEARTBEAT 1..5");
    }

    void theHexViewIsEditable()
    {
        Composer driver("Request");
        auto& view = driver.find<ui::HexView>();
        QTest::mouseClick(view.viewport(), Qt::LeftButton, {}, view.cellOf(0).center().toPoint());
        QTest::keyClicks(&view, "aBc");
        QCOMPARE(driver.stateOf("someip.serviceid").siblingAtColumn(1).data().toString(), "0xabc4");
        QTest::keyClick(&view, Qt::Key_End);
        QTest::keyClick(&view, Qt::Key_Backspace);
        QCOMPARE(driver.bytes(), "abc404210000000c0001000101010000000000"s);
        QCOMPARE(driver.stateOf("someip.length").data().toString(), "pinned");
    }

    void theCaptureSuppliesValues()
    {
        Composer driver("Writer (SEDP)");
        QVERIFY(driver.open(recorded("rtps/01")));
        driver.press("Ctrl+2");
        QVERIFY(driver.form().selectField("topic"));
        driver.press("F2");
        auto& choice = *driver.form().findChild<QComboBox*>();
        choice.setCurrentIndex(choice.findText("WheelState", Qt::MatchStartsWith));
        QTest::keyClick(&choice, Qt::Key_Return);
        QTRY_VERIFY(driver.bytes().find(toHex(asBytes("WheelState")) + "00") != std::string::npos);
    }

    void countsSendsAndShowsTheAnswer()
    {
        QUdpSocket peer;
        Composer driver;
        QGuiApplication::clipboard()->setText(R"(b'\x124\x04!\x00\x00\x00\x08\x00\x01\xff\xff\x01\x01\x00\x00')");
        driver.confirm();
        driver.press("Ctrl+Shift+V");
        driver.aimAt(peer);
        QVERIFY(driver.form().selectField("someip.sessionid"));
        driver.confirm();
        driver.trigger("Vary…");
        driver.type("How many times to send the message, or the word forever", "2");
        QVERIFY(hasSentNothing(driver, peer));
        driver.push("send");
        for (const char* session : {"ffff", "0001"}) {
            QTRY_VERIFY(peer.hasPendingDatagrams());
            const QNetworkDatagram request = peer.receiveDatagram();
            QCOMPARE(request.data().mid(10, 2).toHex(), session);
            peer.writeDatagram(request.makeReply(request.data().replace(14, 1, "\x80")));
        }
        const auto& traffic = driver.find<ui::MessageTable>("Traffic").messages();
        QTRY_COMPARE(traffic.rowCount(), 4);
        VERIFY_CONTAINS(traffic.index(3, traffic.columnCount() - 1).data().toString().toStdString(), "Response 0x1234");
    }

    void aRefusedValueStopsTheSendAndStopEndsIt()
    {
        QUdpSocket peer;
        Composer driver("Notification");
        driver.aimAt(peer);
        auto& period = driver.find<QLineEdit>("Period of the message, as in 100ms");
        period.setFocus();
        QTest::keyClicks(&period, "soon");
        driver.push("send");
        VERIFY_CONTAINS(driver.find<ui::Banner>().text().toStdString(), "\"soon\" is not a duration");
        QVERIFY(hasSentNothing(driver, peer));

        driver.type("Period of the message, as in 100ms", "1h");
        driver.type("How many times to send the message, or the word forever", "forever");
        driver.push("send");
        QTRY_VERIFY(peer.hasPendingDatagrams());
        driver.press("Esc");
        QTRY_COMPARE(driver.find<QLabel>("progress").text(), "Stopped");
    }

    void aLargePayloadIsExplainedUntilItIsSplit()
    {
        Composer driver("Request");
        QVERIFY(driver.form().selectField("someip.payload"));
        driver.confirm([](QDialog& dialog) {
            dialog.findChild<QComboBox*>()->setCurrentText("A fill pattern");
            dialog.findChildren<QLineEdit*>().back()->setText("70000");
        });
        driver.trigger("Fill…");
        VERIFY_CONTAINS(driver.problem(), "a datagram holds at most 65,507");
        driver.type("Bytes in each of the TP segments or DATA_FRAGs", "1392");
        VERIFY_CONTAINS(driver.problem(), "A valid message of 70,016 bytes");
    }

    void aReplayPointsAtLoopback()
    {
        Composer driver;
        QVERIFY(driver.open(recorded("someip/01")) && driver.filter("someip.messagetype == REQUEST"));
        Driver::click(driver.table(), driver.rows().index(0, 1));
        driver.confirm();
        driver.trigger("Replay…");
        const compose::Scenario& scenario = driver.composition().scenario();
        QVERIFY(scenario.steps.size() > 1 && scenario.steps.back()->after > 0);
        for (const compose::Link& link : scenario.links)
            VERIFY_CONTAINS(link.address, "127.0.0.1:");
    }

    void unsavedWorkSurvivesACrashAndIsNotDroppedUnasked()
    {
        Composer driver("Offer");
        driver.editField("someipsd.entry.ttl", "77");
        const QDir folder(ui::Recovery::folder());
        const auto copies = [&] { return folder.entryInfoList({"*.yaml"}); };
        QTRY_VERIFY(
            QDir(folder.path()).entryList({"*.yaml"}).size() == 1 &&
            (folder.refresh(), asText(readFile(copies().front().filePath())).find("ttl: 77") != std::string::npos));
        ui::Document other;
        QVERIFY(!ui::MainWindow(other).findChild<ui::ComposePage*>()->composition().step());

        // After a crash, the autosaved copy belongs to no running program.
        QVERIFY(QFile::copy(copies().front().filePath(), folder.filePath("crashed.yaml")));
        const ui::MainWindow next(other);
        const ui::Composition& recovered = next.findChild<ui::ComposePage*>()->composition();
        QVERIFY(recovered.isModified() && recovered.step());
        QCOMPARE(toHex(recovered.step()->message.bytes()), driver.bytes());

        QVERIFY(next.findChild<ui::Banner*>("banner")->text().contains("recovered"));

        QVERIFY(QFile::copy(writeFile("damaged", asBytes("steps: [")), folder.filePath("damaged.yaml")));
        QVERIFY(ui::MainWindow(other).findChild<ui::Banner*>("banner")->text().contains("damaged.yaml.unreadable"));
        QVERIFY(ui::MainWindow(other).findChild<ui::Banner*>("banner")->text().isEmpty());
        QVERIFY(folder.exists("damaged.yaml.unreadable"));
    }

    void aBadFileLosesNothing()
    {
        Composer driver("Request");
        driver.reply(QMessageBox::Discard);
        driver.window.open({writeFile("bad.yaml", asBytes("reprowire: 1\nsteps:\n- sned: {}\n"))});
        VERIFY_CONTAINS(driver.find<ui::Banner>("banner").text().toStdString(),
                        "line 3: sned: there is no such key here; the nearest is send");
        QVERIFY(driver.composition().isModified() && driver.bytes().starts_with("12340421"));
    }
};

int main(int count, char** arguments)
{
    return inOwnNetwork<QApplication, ComposeTest>(count, arguments);
}

#include "compose_test.moc"
