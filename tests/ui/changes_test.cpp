#include "tests/support/handmade.h"
#include "tests/support/own_network.h"
#include "tests/ui/driver.h"
#include "ui/common/banner.h"
#include "ui/compare/comparison_window.h"
#include "ui/compare/run_panel.h"
#include "ui/definitions/definition_actions.h"
#include "ui/requirements/requirements_panel.h"
#include "ui/timeline/chart_view.h"
#include "ui/views/line_table.h"

#include <QFileDialog>
#include <QLabel>
#include <QListWidget>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTreeWidget>
#include <QUdpSocket>

using namespace reprowire;
using namespace reprowire::test;

namespace {

void chooseFile(Driver& driver, const QString& path)
{
    driver.answer<QFileDialog>([path](QFileDialog& dialog) {
        dialog.findChild<QLineEdit*>("fileNameEdit")->setText(path);
        static_cast<QDialog&>(dialog).accept();
    });
}

/// Saves the next editor of requirements. A new file gets the path.
void saveEditor(Driver& driver, const QString& path = {})
{
    driver.answer<QDialog>([&driver, path](QDialog& dialog) {
        if (!dialog.findChild<QPlainTextEdit*>())
            return saveEditor(driver, path);
        if (!path.isEmpty())
            chooseFile(driver, path);
        dialog.accept();
    });
}

QString cellOf(const QAbstractItemView& view, int row, int column)
{
    return view.model()->index(row, column).data().toString();
}

} // namespace

class ChangesWindowTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void aChangeShowsItsEvidenceInBothRuns()
    {
        Driver driver;
        QVERIFY(driver.open(changesFile("compare-someip-new-ttl.pcapng")));
        chooseFile(driver, changesFile("compare-someip-baseline.pcapng"));
        driver.trigger("Compare Two Runs…");
        const auto& changes = driver.find<QListWidget>("Changes");
        QTRY_COMPARE(changes.count(), 2);
        QCOMPARE(changes.currentItem()->text(), "Service 0x1b30.0x0002: TTL was 3 s, and is now 10 s.");
        for (const char* side : {"Before", "After"}) {
            const ui::MessageTable& table = driver.find<ui::RunPanel>(side).table();
            QTRY_VERIFY(
                cellOf(table, table.currentIndex().row(), table.model()->columnCount() - 1).contains("Offer 0x1b30"));
        }
        auto& window = driver.find<ui::ComparisonWindow>();
        driver.trigger("Compare Messages", &window);
        const QList<QTreeWidgetItem*> ttl = driver.find<QTreeWidget>("Fields of both messages")
                                                .findItems("TTL", Qt::MatchStartsWith | Qt::MatchRecursive);
        QCOMPARE(ttl.size(), 1);
        QVERIFY(ttl.front()->text(1).startsWith("3") && ttl.front()->text(2).startsWith("10"));

        chooseFile(driver, scratch("changes.html"));
        driver.trigger("Export…", &window);
        VERIFY_CONTAINS(asText(readFile(scratch("changes.html"))), "Service 0x1c40.0x0001 is new.");
        driver.trigger("Swap the Sides");
        QTRY_VERIFY(changes.count() == 2 && changes.item(0)->text() == "Service 0x1c40.0x0001 is gone.");
        window.close();
    }

    void twoMergedRunsOfferTheComparison()
    {
        Driver driver;
        driver.window.open({changesFile("compare-dds-baseline.pcapng"), changesFile("compare-dds-rate-size.pcapng")});
        QVERIFY(driver.settle());
        driver.find<QPushButton>("offer").click();
        QTRY_COMPARE(driver.find<QListWidget>("Changes").count(), 2);
    }

    void aCapturedMessageIsComparedWithItsDraft()
    {
        Driver driver;
        QVERIFY(driver.open(recorded("someip/01")));
        QVERIFY(driver.filter("someip.messagetype == REQUEST"));
        driver.press("Ctrl+Shift+K");
        driver.press("Ctrl+D");
        driver.editField("someip.sessionid", "77");
        driver.press("Ctrl+Shift+K");
        const auto& fields = driver.find<QTreeWidget>("Fields of both messages");
        QStringList lines;
        for (const QTreeWidgetItem* item : fields.findItems("", Qt::MatchContains | Qt::MatchRecursive))
            lines.append(item->text(0));
        QCOMPARE(lines.join(", "), "SOME/IP, Session ID");
    }

    void aTraceShowsTheLossOnTheTimeline()
    {
        Driver driver;
        driver.checkModels();
        QVERIFY(driver.open(changesFile("trace-someip-reverse.a.pcapng")));
        chooseFile(driver, changesFile("trace-someip-reverse.b.pcapng"));
        driver.press("Alt+6");
        QVERIFY(driver.settle());
        auto& table = driver.find<ui::LineTable>("Trace");
        QCOMPARE(cellOf(table, 0, 1), "b → a");
        QCOMPARE(cellOf(table, 0, 3).trimmed(), "5");
        QVERIFY(driver.find<QLabel>("traceSummary").text().contains("is 6.1"));
        Driver::click(table, table.model()->index(0, 0));
        QVERIFY(driver.settle());
        const std::vector<chart::Plot::Marker>& markers = driver.find<ui::ChartView>().plot().markers;
        QCOMPARE(std::ranges::count(markers, chart::Mark::Lost,
                                    [](const chart::Plot::Marker& one) { return one.event.mark(); }),
                 5);

        QVERIFY(driver.open(recorded("someip/01")));
        QVERIFY(driver.find<ui::ViewTabs>().current() == ui::ViewTabs::View::Messages);
    }

    void requirementsOfAGoodRunFailOnABadOne()
    {
        Driver driver;
        QVERIFY(driver.open(changesFile("compare-someip-baseline.pcapng")));
        saveEditor(driver, scratch("ours.yaml"));
        driver.trigger("Make Requirements from This Capture…");
        QVERIFY(driver.settle());
        auto& list = driver.find<QTreeWidget>("Requirements");
        const int count = list.topLevelItemCount();
        QCOMPARE(driver.find<QLabel>("requirementsSummary").text(), QString("ours.yaml: %1 passed.").arg(count));

        QVERIFY(driver.open(changesFile("compare-someip-response-port.pcapng")));
        QCOMPARE(cellOf(list, 0, 0) + ' ' + cellOf(list, 0, 1),
                 "failed 0x1a10.0x0001 method 0x0011 is answered in time");
        Driver::click(list, list.model()->index(0, 1));
        QVERIFY(driver.settle());
        const chart::Plot& plot = driver.find<ui::ChartView>().plot();
        QVERIFY(plot.view == chart::View::Latency && !plot.zones.empty());

        const std::vector<analysis::SystemNode>& nodes = driver.document.analysisResult()->nodes;
        driver.document.setSystemSelection(
            {{std::ranges::find(nodes, analysis::SystemNode::Kind::Event, &analysis::SystemNode::kind)->key}});
        saveEditor(driver);
        driver.trigger("Add a Requirement…");
        QVERIFY(driver.settle());
        QCOMPARE(list.topLevelItemCount(), count + 1);

        driver.window.findChild<ui::DefinitionActions*>()->saveWorkspace(scratch("bench.workspace"));
        writeFile("ours.yaml", asBytes("reprowire_requirements: 1\nrequirements:\n  - {name: R, nevr: malformed}\n"));
        QTRY_VERIFY(driver.find<QLabel>("requirementsSummary").text().contains("line 3: nevr"));
        QCOMPARE(list.topLevelItemCount(), 0);
        driver.trigger("Stop Checking");
        driver.window.open({scratch("bench.workspace")});
        QCOMPARE(driver.find<ui::RequirementsPanel>().path(), scratch("ours.yaml"));
    }

    void aLiveViolationShowsAsItHappens()
    {
        Driver driver;
        driver.window.open({writeFile(
            "live.yaml",
            asBytes("reprowire_requirements: 1\nrequirements:\n  - {name: R, never: someip.returncode > 0}\n"))});
        driver.document.capture({.interfaces = {"lo"}}, {}, 60 * second);
        QUdpSocket socket;
        QVERIFY(socket.bind(QHostAddress::LocalHost, 30509));
        SomeIp event;
        QTimer cycle;
        connect(&cycle, &QTimer::timeout, this, [&] {
            ++event.session;
            socket.writeDatagram(QByteArray::fromStdString(std::string(asText(event.bytes()))), QHostAddress::LocalHost,
                                 30509);
        });
        cycle.start(20);
        QTRY_VERIFY_WITH_TIMEOUT(driver.document.isOpen(), 20'000);
        QTRY_COMPARE(driver.find<QLabel>("requirementsSummary").text(), "live.yaml: 1 passed so far.");
        event.code = 1;
        QTRY_COMPARE(driver.find<QLabel>("requirementsSummary").text(), "live.yaml: 1 failed so far.");
        driver.document.stop();
        QVERIFY(driver.settle());
    }
};

int main(int count, char** arguments)
{
    return inOwnNetwork<QApplication, ChangesWindowTest>(count, arguments);
}

#include "changes_test.moc"
