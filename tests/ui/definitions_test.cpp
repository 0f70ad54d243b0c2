#include "core/util/text.h"
#include "tests/support/defined.h"
#include "tests/ui/driver.h"
#include "ui/common/banner.h"
#include "ui/compose/composition.h"
#include "ui/definitions/definition_actions.h"
#include "ui/definitions/definition_files.h"
#include "ui/export/export_actions.h"
#include "ui/timeline/chart_view.h"

#include <QDialogButtonBox>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTreeWidget>
#include <nlohmann/json.hpp>

using namespace reprowire;
using namespace reprowire::test;

namespace {

QString speeds()
{
    Traffic traffic;
    for (const char* payload : {"C1A00000", "42480000", "3FC00000"})
        traffic.udp(static_cast<double>(traffic.frames.size()), {1, 30509}, {2, 40000}, notification(hex(payload)));
    return traffic.write();
}

QString definitionWith(const std::string& keys)
{
    return writeFile("climate.yaml", asBytes(eventWith(keys)));
}

ui::DefinitionActions& definitions(const Driver& driver)
{
    return *driver.window.findChild<ui::DefinitionActions*>();
}

[[nodiscard]] bool load(Driver& driver, const QString& path)
{
    driver.window.open({path});
    return QTest::qWaitFor([&] { return !definitions(driver).files().progress(); }) && driver.settle();
}

} // namespace

class DefinitionsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void valuesAreFilteredPlottedAndExported()
    {
        Driver driver;
        QVERIFY(driver.open(speeds()));
        driver.document.select(1);
        QVERIFY(load(driver, definitionWith("out: {speed: float32}")));
        QCOMPARE(driver.document.selected(), std::optional<index::RowId>(1));
        QVERIFY(driver.find<ui::FieldView>("Details").selectField("value.speed"));
        driver.trigger("Plot over Time");
        QVERIFY(driver.settle());
        std::vector<double> plotted;
        for (const chart::Plot::Marker& marker : driver.find<ui::ChartView>().plot().markers)
            plotted.push_back(marker.value);
        QCOMPARE(plotted, (std::vector{-20.0, 50.0, 1.5}));

        QVERIFY(driver.filter("value.speed > 30"));
        QCOMPARE(driver.rows().rowCount(), 1);
        driver.window.findChild<ui::ExportActions*>()->exportValues(scratch("values.csv"));
        const std::vector<std::string> exported = lines(std::string(asText(readFile(scratch("values.csv")))));
        QCOMPARE(exported.size(), 2U);
        VERIFY_CONTAINS(exported.back(), ",50.0,\"Climate 0x1234 status 0x8001\",");
        driver.window.findChild<ui::ExportActions*>()->exportMessages(scratch("messages.json"));
        const nlohmann::json message = nlohmann::json::parse(asText(readFile(scratch("messages.json"))));
        QCOMPARE(message["value"]["speed"].get<double>(), 50.0);
    }

    void aChangedFileIsFollowed()
    {
        Driver driver;
        QVERIFY(load(driver, definitionWith("out: {speed: float32}")));
        QVERIFY(driver.open(speeds()));
        driver.table().addColumn("value.speed");
        const int column = driver.rows().columnCount() - 2;
        QCOMPARE(driver.cell(1, column), "50");
        definitionWith("out: {speed: uint8}");
        QTRY_COMPARE(driver.cell(1, column), "66");
    }

    void aDraftUndoFilterAndSelectionOutliveAReload()
    {
        std::weak_ptr<const wire::DescriptorOwner> oldDescriptors;
        {
            Driver driver;
            QVERIFY(load(driver, definitionWith("out: {speed: float32}")));
            QVERIFY(driver.open(speeds()));
            QVERIFY(driver.filter("value.speed > 30"));
            Driver::click(driver.table(), driver.rows().index(0, 0));
            const auto& details = driver.find<ui::FieldView>("Details").fields();
            oldDescriptors = findFirst(details.tree(), "value.speed")->owner->weak_from_this();
            driver.press("Ctrl+D");
            driver.editField("value.speed", "1.5");
            const ui::Composition& composition = driver.find<ui::ComposePage>().composition();

            definitionWith("out: {speed: uint8, rest: {array: uint8, size: 3}}");
            QTRY_VERIFY(findFirst(details.tree(), "value.rest"));
            QVERIFY(driver.settle());
            QCOMPARE(findFirst(details.tree(), "value.speed")->text(), "66"s);
            QCOMPARE(driver.document.selected(), std::optional<index::RowId>(1));
            // As one byte, each of the three speeds passes the filter.
            QCOMPARE(driver.rows().rowCount(), 3);

            // The draft and its undo steps keep the definitions that they were made with.
            driver.editField("value.speed", "-20");
            QCOMPARE(toHex(composition.step()->message.bytes()), toHex(notification(hex("C1A00000"))));
            driver.press("Ctrl+Z");
            driver.press("Ctrl+Z");
            QCOMPARE(findFirst(composition.step()->message.tree(), "value.speed")->text(), "50"s);
            QVERIFY(!oldDescriptors.expired());
        }
        QTRY_VERIFY(oldDescriptors.expired());
    }

    void theTableKnowsAtOnceThatTheSelectionWillComeBack()
    {
        Driver driver;
        QVERIFY(driver.open(speeds()));
        driver.document.select(1);
        std::vector<bool> awaited;
        connect(&driver.document, &ui::Document::replaced, &driver.window,
                [&] { awaited.push_back(driver.document.awaitsSelection()); });
        QVERIFY(load(driver, definitionWith("out: {speed: float32}")));
        QCOMPARE(awaited, std::vector{true});
        QCOMPARE(driver.document.selected(), std::optional<index::RowId>(1));
        driver.document.disconnect(&driver.window);
    }

    void aFilterIsCheckedAgainstTheDefinitionsThatAreLoadedNow()
    {
        QString problem;
        Driver driver;
        QVERIFY(driver.open(speeds()));
        connect(&driver.find<ui::FilterEdit>(), &ui::FilterEdit::problemChanged,
                [&](const QString& text) { problem = text; });
        QVERIFY(driver.filter("value.speed > 30"));
        VERIFY_CONTAINS(problem.toStdString(), "needs definitions");
        QVERIFY(load(driver, definitionWith("out: {speed: float32}")));
        QTRY_COMPARE(problem, QString());
        definitionWith("out: {level: float32}");
        QTRY_VERIFY(problem.contains("has a member \"speed\""));
    }

    void whatIsSkippedIsListedWithItsLine()
    {
        Driver driver;
        QVERIFY(driver.open(speeds()));
        QVERIFY(load(driver, definitionWith("out: {speed: float33}")));
        const auto found =
            driver.find<QTreeWidget>("Definitions").findItems("float33", Qt::MatchContains | Qt::MatchRecursive);
        QCOMPARE(found.size(), 1);
        QCOMPARE(found.front()->text(1), "climate.yaml:8");
    }

    void aPayloadIsDescribedWhileLookingAtIt()
    {
        Driver driver;
        QVERIFY(driver.open(speeds()));
        QVERIFY(load(driver, definitionWith("out: {speed: uint8}")));
        driver.document.select(1);
        QString reading;
        driver.answer<QDialog>([&](QDialog& dialog) {
            auto& text = driver.find<QPlainTextEdit>("Description");
            text.setPlainText(text.toPlainText().replace("uint8", "float32"));
            reading = driver.find<QPlainTextEdit>("Reading").toPlainText();
            dialog.findChild<QDialogButtonBox*>()->button(QDialogButtonBox::Save)->click();
        });
        driver.trigger("Describe the Payload…");
        VERIFY_CONTAINS(reading.toStdString(), "speed: 50");
        driver.table().addColumn("value.speed");
        QTRY_COMPARE(driver.cell(1, driver.rows().columnCount() - 2), "50");
    }

    void aDefinedEventIsComposedByValue()
    {
        Driver driver;
        QVERIFY(load(driver, definitionWith("out: {speed: float32, name: string}")));
        auto& tree = driver.find<QTreeWidget>("Definitions");
        tree.findItems("Climate", Qt::MatchStartsWith | Qt::MatchRecursive | Qt::MatchCaseSensitive)
            .front()
            ->setExpanded(true);
        tree.setCurrentItem(tree.findItems("0x8001", Qt::MatchStartsWith | Qt::MatchRecursive).front());
        QTest::keyClick(&tree, Qt::Key_Return);
        driver.editField("value.speed", "1.5");
        driver.editField("value.name", "A");
        QCOMPARE(toHex(driver.find<ui::ComposePage>().composition().step()->message.bytes()),
                 toHex(notification(hex("3FC00000 00000005 EFBBBF4100"))));
    }

    void aWorkspaceBringsBackDefinitionsNamesAndColumns()
    {
        {
            Driver driver;
            QVERIFY(load(driver, definitionWith("out: {speed: float32}")));
            index::DecodeSettings names;
            QVERIFY(names.set("192.0.2.1=Gateway"));
            driver.document.setNames(names);
            driver.table().addColumn("value.speed");
            definitions(driver).saveWorkspace(scratch("bench.workspace"));
        }
        Driver driver;
        QVERIFY(load(driver, scratch("bench.workspace")));
        QVERIFY(driver.open(speeds()));
        QCOMPARE(driver.cell(1, driver.rows().columnCount() - 2), "50");
        VERIFY_CONTAINS(driver.cell(1, 2).toStdString(), "Gateway");
    }
};

QTEST_MAIN(DefinitionsTest)
#include "definitions_test.moc"
