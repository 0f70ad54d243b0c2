#include "core/report/report.h"
#include "tests/support/shapes.h"
#include "tests/ui/driver.h"
#include "ui/common/banner.h"
#include "ui/common/disposal.h"
#include "ui/export/export_actions.h"
#include "ui/findings/findings_view.h"
#include "ui/system/properties_view.h"
#include "ui/system/system_view.h"
#include "ui/timeline/chart_view.h"
#include "ui/timeline/legend.h"

#include <QDialog>
#include <QLabel>
#include <QLineEdit>

using namespace reprowire;
using namespace reprowire::test;

namespace {

bool pickFinding(Driver& driver, int row)
{
    auto& findings = driver.find<ui::FindingsView>();
    Driver::click(findings, findings.model()->index(row, 1));
    return driver.settle();
}

QModelIndex itemCalled(const ui::SystemView& system, const QString& title)
{
    return system.model()
        ->match(system.model()->index(0, 0), Qt::DisplayRole, title, 1, Qt::MatchRecursive | Qt::MatchStartsWith)
        .value(0);
}

QPoint placeOf(const ui::ChartView& view, const chart::Plot::Marker& marker)
{
    const chart::Point place = view.projection().placeOf(marker);
    return QPointF(place.x, place.y).toPoint();
}

} // namespace

class AnalysisTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void aFindingLeadsToItsEvidence()
    {
        Driver driver;
        QVERIFY(driver.open(recorded("someip/07_loss.")));
        driver.checkModels();
        QVERIFY(pickFinding(driver, 0));
        QCOMPARE(driver.rows().rowCount(), 115);
        const int row = driver.table().currentIndex().row();
        QVERIFY(driver.cell(row, 6).endsWith("session 17"));
        QVERIFY(driver.rows().index(row, 0).data(Qt::DecorationRole).isValid() &&
                !driver.rows().index(row - 1, 0).data(Qt::DecorationRole).isValid());
        const chart::Plot& plot = driver.find<ui::ChartView>().plot();
        QVERIFY(plot.view == chart::View::Sequence && plot.zones.size() == 3 && plot.selected &&
                plot.selected->event.value() == 17);

        driver.press("F8");
        QVERIFY(driver.cell(driver.table().currentIndex().row(), 6).endsWith("session 19"));
        driver.trigger("Only Evidence");
        QVERIFY(driver.settle());
        QCOMPARE(driver.rows().rowCount(), 6);
        driver.press("Ctrl+Shift+A");
        QVERIFY(driver.settle());
        QCOMPARE(driver.rows().rowCount(), 148);
    }

    void aSelectionThatIsTooLargeSaysThatItHidesNothing()
    {
        Shape::named("topics").write(scratch("wide.pcap").toStdString(), 1500);
        Driver driver;
        QVERIFY(driver.open(scratch("wide.pcap")));
        const int all = driver.rows().rowCount();
        session::SystemSelection selection;
        for (const analysis::SystemNode& node : driver.document.analysisResult()->nodes) {
            if (node.kind == analysis::SystemNode::Kind::Writer)
                selection.nodeKeys.push_back(node.key);
        }
        driver.document.setSystemSelection(selection);
        QVERIFY(driver.settle());
        QCOMPARE(driver.rows().rowCount(), all);
        const QLabel& title = driver.find<QLabel>("focus");
        QVERIFY(title.text().startsWith("The selection is too large for a filter") && !title.text().contains("Only"));

        selection.nodeKeys.resize(2);
        driver.document.setSystemSelection(selection);
        QVERIFY(driver.settle());
        QVERIFY(driver.rows().rowCount() < all && title.text().startsWith("Only "));
    }

    void theSystemViewNarrowsAndShowsBothQos()
    {
        Driver driver;
        QVERIFY(driver.open(recorded("rtps/05_qos_c")));
        driver.checkModels();
        auto& system = driver.find<ui::SystemView>();
        Driver::click(system, itemCalled(system, "BrakeStatus"));
        QVERIFY(driver.settle());
        QCOMPARE(driver.rows().rows(), Loaded(recorded("rtps/05_qos_c")).rows("topic == \"BrakeStatus\""));
        VERIFY_CONTAINS(driver.find<ui::PropertiesView>().toPlainText().simplified().toStdString(),
                        "✗ Durability VOLATILE (default) TRANSIENT_LOCAL");
        QTest::keyClicks(&driver.find<QLineEdit>("Find a topic, service or host"), "lidar");
        QVERIFY(itemCalled(system, "LidarStatus").isValid() && !itemCalled(system, "CabinStatus").isValid());
    }

    void theTimelineSelectsZoomsPansAndToggles()
    {
        Driver driver;
        QVERIFY(driver.open(recorded("rtps/03b")));
        QVERIFY(pickFinding(driver, 0));
        auto& view = driver.find<ui::ChartView>();
        const chart::Plot::Marker repair = view.plot().markers.back();
        QTest::mouseClick(view.viewport(), Qt::LeftButton, {}, placeOf(view, repair));
        QVERIFY(driver.document.selected() == repair.event.row);

        const QPoint middle = view.viewport()->rect().center();
        const Nanoseconds pointed = view.projection().timeAt(middle.x());
        const Nanoseconds length = view.plot().window.length();
        QWheelEvent wheel(middle, view.mapToGlobal(middle), {}, {0, 600}, Qt::NoButton, {}, Qt::NoScrollPhase, false);
        QApplication::sendEvent(view.viewport(), &wheel);
        QVERIFY(driver.settle());
        QVERIFY(view.plot().window.length() < length / 4 &&
                std::abs(view.projection().timeAt(middle.x()) - pointed) < 30 * millisecond);
        const Nanoseconds begin = view.plot().window.begin;
        QTest::keyClick(&view, Qt::Key_Left);
        QVERIFY(driver.settle() && view.plot().window.begin < begin);
        driver.trigger("Zoom to Fit");
        QVERIFY(driver.settle() && view.plot().window.length() >= length);

        auto& legend = driver.find<ui::Legend>();
        Driver::click(legend, legend.indexFromItem(legend.findItems("Repair", Qt::MatchStartsWith).value(0)));
        QVERIFY(driver.settle() && view.plot().markers.back().event.mark() != chart::Mark::Repair);
    }

    void aRequestJumpsToItsResponse()
    {
        Driver driver;
        QVERIFY(driver.open(recorded("someip/01")));
        const Loaded capture(recorded("someip/01"));
        driver.document.select(capture.rows("someip.messagetype == 0").front());
        driver.press("Ctrl+R");
        QVERIFY(driver.document.selected() == capture.rows("someip.messagetype == 0x80").front());
    }

    void namesAndThresholdsApplyAndAreRemembered()
    {
        Driver driver;
        QVERIFY(driver.open(recorded("someip/04")));
        auto& system = driver.find<ui::SystemView>();
        Driver::click(system, itemCalled(system, "0x1204"));
        driver.answer<QDialog>([](QDialog& dialog) { Driver::enter(dialog.findChild<QLineEdit*>(), "Door <b>"); });
        Q_EMIT system.namingRequested();
        QVERIFY(driver.settle());
        QVERIFY(itemCalled(system, "Door <b> 0x1204").isValid());
        VERIFY_CONTAINS(driver.document.analysisResult()->textOf(driver.document.analysisResult()->findings.front()),
                        "Door <b>");

        const std::size_t before = driver.document.analysisResult()->findings.size();
        QString refusal;
        driver.answer<QDialog>([&](QDialog& dialog) {
            Driver::enter(dialog.findChild<QLineEdit*>("late_response"), "soon");
            refusal = dialog.findChild<ui::Banner*>()->text();
            Driver::enter(dialog.findChild<QLineEdit*>("late_response"), "3 s");
        });
        driver.trigger("Thresholds…");
        QVERIFY(driver.settle() && refusal.contains("late_response"));
        QCOMPARE(driver.document.analysisResult()->findings.size(), before - 1);
        const ui::Document next;
        QVERIFY(next.options().thresholds.lateResponse == 3 * second &&
                next.options().names->services.at(0x1204) == "Door <b>");
    }

    void closingWaitsForNoJobAndReleasesTheCapture()
    {
        std::promise<void> mayEnd;
        std::atomic<bool> hasEnded = false;
        ui::dispose(std::make_unique<Job<void>>([&](CancelToken&) {
            mayEnd.get_future().wait();
            hasEnded = true;
        }));
        mayEnd.set_value();
        ui::waitForDisposal();
        QVERIFY(hasEnded);

        Driver driver;
        QVERIFY(driver.open(recorded("someip/04")));
        const std::weak_ptr<const index::Store> store = driver.document.snapshot().store;
        driver.document.close();
        QTRY_VERIFY(store.expired());
    }

    void exportsAreWhatTheCommandLineWrites()
    {
        Driver driver;
        const QString capture = writeFile("bench.pcapng", readFile(recorded("someip/07_loss.")));
        QVERIFY(driver.open(capture) && pickFinding(driver, 0));
        auto& exports = *driver.window.findChild<ui::ExportActions*>();
        exports.exportReport(scratch("report.JSON"));
        QCOMPARE(std::string(asText(readFile(scratch("report.JSON")))),
                 run(built("reprowire-cli"), {"report", capture, "--json"}).out);
        for (const char* name : {"chart.png", "chart.svg", "chart.csv"})
            exports.exportTimeline(scratch(name));
        QVERIFY(QImage(scratch("chart.png")).width() > 2000);
        VERIFY_CONTAINS(asText(readFile(scratch("chart.svg"))), "Events lost");
        const std::string table(asText(readFile(scratch("chart.csv"))));
        QCOMPARE(lines(table).size(), 1U + 115 + 3);
        VERIFY_CONTAINS(table, ",Lost,\"\",41,43\n");

        exports.exportReport(capture);
        QVERIFY(driver.find<ui::Banner>().text().contains("the capture itself"));
        QCOMPARE(readFile(capture), readFile(recorded("someip/07_loss.")));
    }
};

QTEST_MAIN(AnalysisTest)
#include "analysis_test.moc"
