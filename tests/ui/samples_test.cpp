#include "core/session/workspace.h"
#include "tests/support/samples.h"
#include "tests/ui/driver.h"
#include "ui/compose/composition.h"
#include "ui/definitions/definition_actions.h"
#include "ui/definitions/definition_files.h"
#include "ui/details/field_model.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QPushButton>
#include <QTreeWidget>

using namespace reprowire;
using namespace reprowire::test;

namespace {

[[nodiscard]] bool load(Driver& driver, const QString& path)
{
    driver.window.open({path});
    return QTest::qWaitFor([&] { return !driver.window.findChild<ui::DefinitionActions*>()->files().progress(); }) &&
           driver.settle();
}

} // namespace

class SamplesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void typesOfTheCaptureAreListedPlottedAndComposed()
    {
        Driver driver;
        QVERIFY(driver.open(recorded("rtps/10a")));
        QVERIFY(driver.filter("value.counter == 2 and value.eta or value.level"));
        QVERIFY(driver.rows().rowCount() > 0);
        driver.document.select(Loaded(recorded("rtps/10a")).rows("value.level").front());
        QVERIFY(driver.find<ui::FieldView>("Details").selectField("value.level"));
        driver.trigger("Plot over Time");
        QVERIFY(driver.settle());
        VERIFY_CONTAINS(driver.find<ui::TimelinePanel>().analysisResult()->lanes.at(0).title,
                        "level in MutableConfig (ident = ");
        driver.press("Ctrl+3");
        QCOMPARE(driver.find<QTreeWidget>("Definitions").topLevelItem(0)->text(0), "DDS types from the capture (12)");

        driver.trigger("Compose a Sample");
        driver.editField("value.ident", "42");
        const wire::Node tree = driver.find<ui::ComposePage>().composition().step()->message.tree();
        QCOMPARE(findFirst(tree, "rtps.param.key_hash")->text(), "0000002a000000000000000000000000"s);
        QCOMPARE(findFirst(tree, "rtps.sm.wrEntityId")->bits, 0xB02U);
    }

    void typeIsBoundAndKeptInTheWorkspace()
    {
        Driver driver;
        QVERIFY(driver.open(recorded("rtps/12e")));
        QVERIFY(load(driver, sourcePath("tests/data/idl/vehicle.idl")));
        driver.document.select(
            Loaded(recorded("rtps/12e")).rows("rtps.sm.id == DATA and rtps.sm.wrEntityId.entityKind == 2").front());
        QVERIFY(!driver.find<ui::FieldView>("Details").selectField("value.wheel_id"));
        driver.answer<QDialog>([](QDialog& dialog) {
            dialog.findChild<QComboBox*>()->setEditText("vehicle::WheelState");
            dialog.findChild<QDialogButtonBox*>()->button(QDialogButtonBox::Ok)->click();
        });
        driver.trigger("Bind a DDS Type…");
        QVERIFY(driver.settle());
        QVERIFY(driver.find<ui::FieldView>("Details").selectField("value.wheel_id"));
        driver.window.findChild<ui::DefinitionActions*>()->saveWorkspace(scratch("bound.workspace"));
        QCOMPARE(session::Workspace::load(scratch("bound.workspace").toStdString())->names.bindings.begin()->second,
                 "vehicle::WheelState"s);
    }

    void theFocusDoesNotReplaceASelectionThatIsHidden()
    {
        Driver driver;
        QVERIFY(driver.open(recorded("someip/01")));
        auto& table = driver.find<QTableView>("Messages");
        driver.document.select(5);
        table.selectionModel()->clear();
        QFocusEvent focus(QEvent::FocusIn, Qt::TabFocusReason);
        QCoreApplication::sendEvent(&table, &focus);
        QCOMPARE(driver.document.selected(), 5U);
    }

    void foldOpensOnDemand()
    {
        Driver driver;
        QVERIFY(driver.open(samplesOnTheWire({hex("00000000 000001f4" + std::string(2000, '1'))}).write()));
        QVERIFY(load(driver, writeFile("long.idl", asBytes("struct Type { sequence<short> all; };"))));
        driver.document.select(1);
        auto& details = driver.find<ui::FieldView>("Details");
        QVERIFY(details.selectField("dds.elements"));
        const QModelIndex fold = details.currentIndex();
        QCOMPARE(details.model()->rowCount(fold), 0);
        QTest::keyClick(&details, Qt::Key_Right);
        QCOMPARE(details.model()->rowCount(fold), 400);
        QCOMPARE(details.model()->index(399, 1, fold).data().toString(), "4369");
        driver.checkModels();
    }
};

QTEST_MAIN(SamplesTest)
#include "samples_test.moc"
