#include "tests/support/handmade.h"
#include "tests/support/own_network.h"
#include "tests/support/ros_system.h"
#include "tests/ui/driver.h"
#include "ui/compose/composition.h"
#include "ui/compose/peer_role_actions.h"
#include "ui/timeline/chart_view.h"
#include "ui/views/drawing_area.h"
#include "ui/views/line_table.h"

#include <QClipboard>
#include <QDockWidget>
#include <QFileDialog>
#include <QLabel>
#include <QMessageBox>
#include <QPushButton>
#include <QScrollBar>
#include <QUdpSocket>

using namespace reprowire;
using namespace reprowire::test;

namespace {

QModelIndex cellOf(const QTableView& table, int row, const QString& title)
{
    for (int column = 0; column < table.model()->columnCount(); ++column) {
        if (table.model()->headerData(column, Qt::Horizontal).toString() == title)
            return table.model()->index(row, column);
    }
    return {};
}

/// The cell of the table of streams in the line whose name contains `stream`.
QModelIndex streamCell(const Driver& driver, const QString& stream, const QString& title)
{
    const auto& table = driver.find<ui::LineTable>("Streams");
    const QModelIndexList found =
        table.model()->match(table.model()->index(0, 0), Qt::DisplayRole, stream, 1, Qt::MatchContains);
    return found.isEmpty() ? QModelIndex() : cellOf(table, found.front().row(), title);
}

[[nodiscard]] bool show(Driver& driver, const char* keys)
{
    driver.press(keys);
    return driver.settle();
}

void selectItem(Driver& driver, const std::string& title)
{
    const std::vector<analysis::SystemNode>& nodes = driver.document.analysisResult()->nodes;
    const auto found = std::ranges::find(nodes, title, &analysis::SystemNode::title);
    QVERIFY(found != nodes.end());
    driver.document.setSystemSelection({{found->key}});
}

/// Commanded and measured speeds, in two topics of one type.
QString speeds()
{
    RosSystem system;
    system.node(1, "planner");
    system.node(2, "base");
    const std::string type = "std_msgs::msg::dds_::Int32_";
    RosSystem::Writer commanded = system.writer(1, "rt/commanded", type);
    RosSystem::Writer measured = system.writer(2, "rt/measured", type);
    system.reader(2, "rt/commanded", type);
    system.reader(1, "rt/measured", type);
    for (int i = 0; i < 30; ++i) {
        system.publish(1 + i * 0.1, commanded, {2}, fmt::format("{:08x}", 100 + i));
        system.publish(1.05 + i * 0.1, measured, {1}, fmt::format("{:08x}", i));
    }
    return std::move(system).traffic().write();
}

} // namespace

class ViewsTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void theViewsShareTheSelectionTheFilterAndThePeriod()
    {
        Driver driver;
        driver.checkModels();
        QVERIFY(driver.open(speeds()));
        QVERIFY(show(driver, "Alt+3"));
        const QModelIndex line = streamCell(driver, "/measured", "Latest value");
        QCOMPARE(line.data().toString(), "data 29");
        Driver::click(driver.find<ui::LineTable>("Streams"), line);
        QVERIFY(show(driver, "Alt+5"));
        const auto& values = driver.find<ui::LineTable>("Values");
        QCOMPARE(values.model()->rowCount(), 30);
        QVERIFY(driver.filter("value.data >= 10"));
        QCOMPARE(cellOf(values, 0, "data").data().toString(), "10");
        const Nanoseconds origin = driver.document.snapshot().origin();
        driver.document.setPeriod({{origin, origin + 2500 * millisecond}});
        QVERIFY(driver.settle());
        QCOMPARE(values.model()->rowCount(), 5);
        Driver::click(driver.find<ui::LineTable>("Values"), values.model()->index(2, 0));

        QVERIFY(show(driver, "Alt+3"));
        QCOMPARE(streamCell(driver, "/measured", "Count").data().toString().trimmed(), "5");
        QVERIFY(show(driver, "Alt+1"));
        QCOMPARE(driver.rows().rowCount(), 5);
        const int current = driver.table().currentIndex().row();
        QCOMPARE(cellOf(driver.table(), current, "From").data().toString(), "/base");
        VERIFY_CONTAINS(cellOf(driver.table(), current, "Summary").data().toString().toStdString(), "data 12");
    }

    void valuesOfTwoStreamsArePlottedTogether()
    {
        Driver driver;
        QVERIFY(driver.open(speeds()));
        QVERIFY(show(driver, "Alt+5"));
        for (const char* topic : {"/commanded", "/measured"}) {
            selectItem(driver, topic);
            QVERIFY(driver.settle());
            auto& values = driver.find<ui::LineTable>("Values");
            Driver::click(values, cellOf(values, 0, "data"));
            driver.press("Ctrl+Shift+L");
            QVERIFY(driver.settle());
        }
        const chart::Plot& plot = driver.find<ui::ChartView>().plot();
        QCOMPARE(plot.lines.size(), 2U);
        QCOMPARE(plot.lines[0].vertices.back().value, 129.0);
        QCOMPARE(plot.lines[1].vertices.back().value, 29.0);
    }

    void aRefusalGoesIntoATicket()
    {
        Driver driver;
        QVERIFY(driver.open(recorded("someip/05_nack")));
        QVERIFY(show(driver, "Alt+4"));
        driver.trigger("Copy as Mermaid");
        const QString text = QGuiApplication::clipboard()->text();
        QVERIFY2(text.startsWith("```mermaid\nsequenceDiagram") && text.contains("Nack 0x1205.0x0001"),
                 qPrintable(text));

        auto& area = driver.find<ui::DrawingArea>("Sequence diagram");
        driver.document.select({});
        QTest::mouseClick(area.viewport(), Qt::LeftButton, {}, area.toViewport({200, 50}));
        QVERIFY(driver.document.selected() == driver.rows().rowAt(0));
    }

    void theGraphIsExportedAsItIsShown()
    {
        Driver driver;
        QVERIFY(driver.open(speeds()));
        QVERIFY(show(driver, "Alt+2"));
        QVERIFY(driver.find<QLabel>("graphCaption").text().contains("sends the most"));
        QVERIFY(driver.filter("topic == \"/measured\""));
        driver.answer<QFileDialog>([](QFileDialog& dialog) {
            dialog.findChild<QLineEdit*>("fileNameEdit")->setText(scratch("graph.svg"));
            static_cast<QDialog&>(dialog).accept();
        });
        driver.trigger("Export…", &driver.find<ui::CaptureView>());
        const std::string svg(asText(readFile(scratch("graph.svg"))));
        VERIFY_CONTAINS(svg, ">/measured<");
        QVERIFY(svg.find("/commanded") == std::string::npos);
    }

    void aSmallScreenKeepsItsTableAndItsPanels()
    {
        Driver driver;
        driver.window.showNormal();
        driver.window.resize(1366, 768);
        QVERIFY(driver.open(recorded("rtps/11")));
        const auto& findings = driver.find<QDockWidget>("findings");
        QVERIFY(findings.height() < 2 * findings.fontMetrics().height());
        driver.press("Ctrl+3");
        QTRY_VERIFY(driver.table().viewport()->height() >= 10 * driver.table().rowHeight(0));
        QCOMPARE(driver.window.size(), QSize(1366, 768));

        const QSize details = driver.find<QDockWidget>("details").size();
        const QSize timeline = driver.find<QDockWidget>("timeline").size();
        for (const char* keys : {"Alt+2", "Alt+4", "Alt+5", "Alt+1"})
            QVERIFY(show(driver, keys));
        QTRY_COMPARE(driver.find<QDockWidget>("details").size(), details);
        QTRY_COMPARE(driver.find<QDockWidget>("timeline").size(), timeline);
    }

    void aLiveStreamTurnsRedWhenItsSenderStops()
    {
        Driver driver;
        driver.document.capture({.interfaces = {"lo"}}, {}, 60 * second);
        QUdpSocket socket;
        QVERIFY(socket.bind(QHostAddress::LocalHost, 30509));
        QUdpSocket receiver;
        QVERIFY(receiver.bind(QHostAddress::LocalHost, 40000));
        QTimer cycle;
        int session = 0;
        connect(&cycle, &QTimer::timeout, this, [&] {
            ++session;
            const Bytes event = SomeIp{.session = session, .payload = fmt::format("{:04x}", session)}.bytes();
            socket.writeDatagram(QByteArray::fromStdString(std::string(asText(event))), QHostAddress::LocalHost, 40000);
        });
        cycle.start(20);
        QTRY_VERIFY_WITH_TIMEOUT(driver.document.isOpen() && driver.rows().rowCount() > 60, 20'000);

        // The table follows new rows, except while that would hide the selected one.
        QScrollBar* tableBar = driver.table().verticalScrollBar();
        QTRY_VERIFY(tableBar->value() > 0 && tableBar->value() == tableBar->maximum());
        Driver::click(driver.table(), driver.rows().index(driver.rows().rowCount() - 1, 0));
        const int top = tableBar->value();
        QTRY_VERIFY_WITH_TIMEOUT(tableBar->maximum() > top + 2 * tableBar->pageStep(), 20'000);
        QCOMPARE(tableBar->value(), top);
        tableBar->setValue(tableBar->maximum());
        const int end = tableBar->value();
        QTRY_VERIFY(tableBar->value() > end);
        driver.document.select({});

        driver.press("Alt+5");
        const QScrollBar* bar = driver.find<ui::LineTable>("Values").verticalScrollBar();
        QTRY_VERIFY(bar->maximum() > 0);
        const int seen = bar->maximum();
        QTRY_VERIFY(bar->value() > seen);

        driver.press("Alt+3");
        QTRY_VERIFY(streamCell(driver, "0x8001", "Rate").data().toString().contains("Hz"));
        const QVariant value = streamCell(driver, "0x8001", "Latest value").data();
        QTRY_VERIFY(streamCell(driver, "0x8001", "Latest value").data() != value);
        cycle.stop();
        QTRY_VERIFY_WITH_TIMEOUT(streamCell(driver, "0x8001", "Rate").data().toString().startsWith("silent for"),
                                 20'000);
        const auto color = streamCell(driver, "0x8001", "Rate").data(Qt::ForegroundRole).value<QColor>();
        QVERIFY(color.red() > color.green() && color.red() > color.blue());
        driver.document.stop();
        QVERIFY(driver.settle());
    }

    void publishOpensTheTypedFormAndSubscribeTheValues()
    {
        Driver driver;
        QVERIFY(driver.open(speeds()));
        selectItem(driver, "/commanded");
        driver.trigger("Publish on This Topic");
        QVERIFY(driver.find<ui::FieldView>("Values to edit").selectField("value.data"));
        driver.find<ui::FieldView>("Values to edit").setFocus();
        driver.press("F2");
        Driver::enter(QApplication::focusWidget(), "-4711");
        const compose::Step* step = driver.find<ui::ComposePage>().composition().step();
        VERIFY_CONTAINS(step->summary(), "-4711");
        QCOMPARE(findFirst(driver.find<ui::FieldView>("Values to edit").fields().tree(), "value.data")->text(),
                 "-4711"s);
        VERIFY_CONTAINS(step->summary(compose::Step::Wording::Labels), "Publish");

        driver.press("Ctrl+1");
        driver.answer<QMessageBox>([](QMessageBox& question) { question.button(QMessageBox::Discard)->click(); });
        driver.window.findChild<ui::PeerRoleActions*>()->actions().front()->trigger();
        QVERIFY(driver.find<ui::ViewTabs>().current() == ui::ViewTabs::View::Values);
    }

    void everySettingHasALabelInWords()
    {
        for (const compose::Action& action : compose::actions()) {
            for (const compose::Setting& setting : action.settings) {
                const std::string label(setting.label());
                QVERIFY2(std::isupper(label.at(0)) && label.find('_') == std::string::npos, label.c_str());
            }
        }
    }
};

int main(int count, char** arguments)
{
    return inOwnNetwork<QApplication, ViewsTest>(count, arguments);
}

#include "views_test.moc"
