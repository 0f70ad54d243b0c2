#include "core/util/text.h"
#include "tests/support/support.h"
#include "tests/support/traffic.h"
#include "tests/ui/driver.h"
#include "ui/bytes/bytes_panel.h"
#include "ui/bytes/hex_view.h"
#include "ui/common/banner.h"
#include "ui/window/file_actions.h"

#include <QClipboard>
#include <QComboBox>
#include <QInputDialog>
#include <QLabel>
#include <QMessageBox>
#include <QNetworkDatagram>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTabBar>
#include <QTreeWidget>
#include <QUdpSocket>

using namespace reprowire;
using namespace reprowire::test;

namespace {

enum Column : int { number, seconds, from, to, protocol, length, summary };

std::string highlightedBytes(const Driver& driver)
{
    const auto& view = driver.find<ui::HexView>();
    return toHex(clip(view.bytes(), view.marks().field.offset, view.marks().field.size));
}

} // namespace

class WindowTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void saysWhenARegularExpressionGivesUp()
    {
        Driver driver;
        QVERIFY(driver.open(recorded("rtps/01")));
        const QString frame = driver.cell(0, number);
        QVERIFY(driver.filter(QString(R"x(frame.number == %1 and frame ~ "^(.+)+(?!)")x").arg(frame)));
        const QLabel& warning = driver.find<QLabel>("incomplete");
        VERIFY_CONTAINS(warning.toolTip().toStdString(), "Frame " + frame.toStdString() + " could not be tested");
        QVERIFY(driver.filter("rtps"));
        QVERIFY(!warning.isVisible());
    }

    void opensFiltersEditsAndSends()
    {
        Driver driver;
        driver.checkModels();
        QVERIFY(driver.open(recorded("rtps/01")));
        QVERIFY(driver.filter("topic == \"WheelState\" and rtps.sm.writerSN == 7"));
        QCOMPARE(driver.rows().rowCount(), 1);
        VERIFY_CONTAINS(driver.cell(0, summary).toStdString(), "WheelState DATA 7");

        Driver::click(driver.table(), driver.rows().index(0, summary));
        auto& details = driver.find<ui::FieldView>();
        QVERIFY(details.selectField("rtps.sm.writerSN"));
        Driver::click(details, details.currentIndex());
        QCOMPARE(highlightedBytes(driver), "0000000007000000"s);
        const std::size_t offset = driver.find<ui::HexView>().marks().field.offset - 42;

        driver.press("Ctrl+D");
        driver.editField("rtps.sm.writerSN", "258");
        QCOMPARE(highlightedBytes(driver), "0000000002010000"s);
        QUdpSocket receiver;
        QVERIFY(receiver.bind(QHostAddress::LocalHost));
        Driver::enter(&driver.find<QComboBox>("destination"), QString("127.0.0.1:%1").arg(receiver.localPort()));
        QVERIFY(!receiver.hasPendingDatagrams());
        QTest::mouseClick(&driver.find<QPushButton>("send"), Qt::LeftButton);

        Bytes expected =
            hex(tshark(recorded("rtps/01"), "frame.number == " + driver.cell(0, number), {"udp.payload"}).at(0));
        expected.at(offset + 4) = 2;
        expected.at(offset + 5) = 1;
        QTRY_VERIFY(receiver.hasPendingDatagrams());
        QCOMPARE(receiver.receiveDatagram().data().toHex().toStdString(), toHex(expected));
    }

    void aBadValueChangesNothingAndUndoTakesBackAGoodOne()
    {
        Driver driver;
        driver.checkModels();
        QVERIFY(driver.open(recorded("someip/01")) && driver.filter("someip.messagetype == REQUEST"));
        Driver::click(driver.table(), driver.rows().index(0, summary));
        driver.press("Ctrl+D");
        QVERIFY(driver.find<QComboBox>("destination").currentText().startsWith("127.0.0.1:"));
        const std::string original = toHex(driver.find<ui::HexView>().bytes());

        driver.editField("someip.sessionid", "70000");
        VERIFY_CONTAINS(driver.find<ui::Banner>().text().toStdString(),
                        "Session ID is unchanged: \"70000\" is not a number from 0 to 65535");
        driver.editField("someip.messagetype", "TP_REQUEST");
        QCOMPARE(driver.find<ui::HexView>().bytes().size(), original.size() / 2 + 4);
        driver.press("Ctrl+Z");
        QCOMPARE(toHex(driver.find<ui::HexView>().bytes()), original);
    }

    void aByteSelectsItsFieldAlsoWhenReassembled()
    {
        Driver driver;
        QVERIFY(driver.open(recorded("rtps/07c")) && driver.filter("rtps.reassembled"));
        Driver::click(driver.table(), driver.rows().index(0, summary));
        auto& tabs = *driver.find<ui::BytesPanel>().findChild<QTabBar*>();
        auto& bytes = driver.find<ui::HexView>();
        auto& details = driver.find<ui::FieldView>();
        QCOMPARE(tabs.count(), 3);
        const std::array<std::string_view, 3> atByteOne{"eth.dst", "udp.srcport", "rtps.param.serialize.encap_kind"};
        for (int tab = 0; tab < 3; ++tab) {
            tabs.setCurrentIndex(tab);
            QTest::mouseClick(bytes.viewport(), Qt::LeftButton, {}, bytes.cellOf(1).center().toPoint());
            QCOMPARE(details.fields().nodeAt(details.currentIndex()).field->name,
                     atByteOne.at(static_cast<std::size_t>(tab)));
        }
        QVERIFY(details.selectField("rtps.magic"));
        QCOMPARE(tabs.currentIndex(), 1);
        QCOMPARE(highlightedBytes(driver), toHex(asBytes("RTPS")));
    }

    void theFilterCompletesAndKeepsTheRowsWhenItIsWrong()
    {
        Driver driver;
        QVERIFY(driver.open(recorded("someip/01")));
        auto& edit = driver.find<ui::FilterEdit>();
        QVERIFY(driver.filter("someip.servce == 1"));
        VERIFY_CONTAINS(driver.find<QLabel>("filterProblem").text().toStdString(), "did you mean someip.serviceid?");
        QCOMPARE(driver.rows().rowCount(), 73);
        edit.clear();
        QTest::keyClicks(&edit, "someip.messaget");
        QTest::keyClick(&edit, Qt::Key_Tab);
        QCOMPARE(edit.text(), "someip.messagetype");
    }

    void theTreeMakesFiltersAndColumns()
    {
        Driver driver;
        driver.checkModels();
        QVERIFY(driver.open(recorded("someip/01")));
        QVERIFY(driver.find<ui::FieldView>().selectField("someip.sessionid"));
        driver.trigger("Add as Column");
        driver.table().sortByColumn(summary, Qt::DescendingOrder);
        QVERIFY(driver.settle());
        const std::vector<std::string> sessions = Loaded(recorded("someip/01")).fields("", {"someip.sessionid"});
        QCOMPARE(driver.cell(0, summary).toStdString(), *std::max_element(sessions.begin(), sessions.end()));
        driver.trigger("Apply as Filter");
        QVERIFY(driver.settle());
        QCOMPARE(driver.find<ui::FilterEdit>().text(), "someip.sessionid == 0x0001");
        QCOMPARE(driver.rows().rowCount(), std::count(sessions.begin(), sessions.end(), "0x0001"));
    }

    void findsGoesMarksAndCopies()
    {
        Driver driver;
        QVERIFY(driver.open(recorded("someip/01")));
        const auto current = [&](int column) { return driver.cell(driver.table().currentIndex().row(), column); };
        driver.press("Ctrl+F");
        Driver::enter(QApplication::focusWidget(), "stopoffer");
        QTRY_VERIFY(current(summary).startsWith("StopOffer"));
        driver.press("Ctrl+M");
        driver.press("Ctrl+T");
        QCOMPARE(current(seconds), "*REF*");
        QVERIFY(driver.cell(0, seconds).startsWith('-'));

        driver.answer<QInputDialog>([&](QInputDialog& dialog) {
            dialog.setIntValue(driver.cell(20, number).toInt());
            dialog.accept();
        });
        driver.press("Ctrl+G");
        QCOMPARE(driver.table().currentIndex().row(), 20);
        driver.trigger("Copy as Hex");
        QCOMPARE(QGuiApplication::clipboard()->text().trimmed().toStdString(),
                 toHex(Loaded(recorded("someip/01")).messages().at(20)));
        driver.press("Ctrl+Shift+N");
        QTRY_VERIFY(current(summary).startsWith("StopOffer"));

        driver.press("Ctrl+Shift+O");
        QVERIFY(driver.settle());
        QCOMPARE(static_cast<u32>(driver.rows().rowCount()), driver.document.snapshot().rowCount);
        QVERIFY(driver.rows().rowCount() > 73);
    }

    void aCommentIsNotLostAndStaysText()
    {
        Driver driver;
        const QString path = writeFile("own.pcapng", readFile(recorded("someip/01")));
        QVERIFY(driver.open(path));
        driver.answer<QInputDialog>([](QInputDialog& dialog) {
            auto* editor = dialog.findChild<QPlainTextEdit*>();
            QTest::keyClicks(editor, "<b>late</b>");
            QTest::keyClick(editor, Qt::Key_Return);
            if (dialog.isVisible())
                dialog.reject();
        });
        driver.press("Ctrl+Alt+C");
        QVERIFY(driver.rows().index(0, number).data(Qt::ToolTipRole).toString().contains("&lt;b&gt;late"));
        driver.answer<QMessageBox>([](QMessageBox& question) { question.button(QMessageBox::Cancel)->click(); });
        driver.press("Ctrl+W");
        QVERIFY(driver.document.isOpen());

        auto& files = *driver.window.findChild<ui::FileActions*>();
        QVERIFY(!files.saveTo(path, true));
        QVERIFY(files.saveTo(path, false) && !driver.document.hasUnsavedWork());
        QCOMPARE(tshark(path, "frame.comment", {"frame.comment"}), std::vector{"<b>late</b>"s});
    }

    void decodeAsReadsTheCaptureAgain()
    {
        Driver driver;
        QVERIFY(driver.open(Traffic().udp(0, {2, 9}, {1, 777}, hex("1234 0421 00000099 0013 0001 07017700")).write()));
        QCOMPARE(driver.rows().rowCount(), 0);
        driver.press("Ctrl+Shift+O");
        QVERIFY(driver.settle());
        driver.answer<QDialog>([](QDialog& dialog) { dialog.accept(); });
        driver.trigger("Decode As…");
        QVERIFY(driver.settle());
        QCOMPARE(driver.cell(0, protocol), "SOME/IP");
    }

    void badInputLeavesTheOpenCaptureOpen()
    {
        Driver driver;
        auto& samples = driver.find<QTreeWidget>("Samples");
        samples.setCurrentItem(samples.topLevelItem(0));
        QTest::keyClick(&samples, Qt::Key_Return);
        QVERIFY(driver.settle());
        const int rows = driver.rows().rowCount();
        QVERIFY(rows > 100);
        QVERIFY(driver.open(writeFile("notes.pcap", asBytes("hello"))));
        VERIFY_CONTAINS(driver.find<ui::Banner>().text().toStdString(),
                        "notes.pcap: this is not a pcap, pcapng or BLF capture");
        QCOMPARE(driver.rows().rowCount(), rows);

        QVERIFY(driver.open(writeFile("cut.pcapng", clip(readFile(recorded("someip/01")), 0, 5001))));
        VERIFY_CONTAINS(driver.find<ui::Banner>().text().toStdString(), "cut short");
        QVERIFY(driver.rows().rowCount() > 10 && driver.rows().rowCount() < 73);
    }
};

QTEST_MAIN(WindowTest)
#include "window_test.moc"
