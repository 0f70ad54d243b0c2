// Runs each fuzz target on its seeds, and on the inputs that have broken it in the past. If SEEDS names a folder, the
// inputs are written there instead.

#include "core/platform/file.h"
#include "tests/fuzz/targets.h"
#include "tests/support/support.h"

#include <QDir>

#include <algorithm>

using namespace reprowire;
using namespace reprowire::test;

class InputsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void noInputBreaksItsTarget_data()
    {
        QTest::addColumn<std::size_t>("index");
        for (std::size_t i = 0; i < fuzzTargets().size(); ++i)
            QTest::newRow(std::string(fuzzTargets()[i].name).c_str()) << i;
    }
    /// A folder that was left behind when its target was renamed would never be run again.
    void eachFolderOfInputsHasATarget()
    {
        const QStringList folders = QDir(sourcePath("tests/data/fuzz")).entryList(QDir::Dirs | QDir::NoDotAndDotDot);
        QVERIFY(!folders.isEmpty());
        for (const QString& folder : folders)
            QVERIFY2(std::ranges::count(fuzzTargets(), folder.toStdString(), &FuzzTarget::name) == 1,
                     qPrintable(folder));
    }

    void noInputBreaksItsTarget()
    {
        QFETCH(std::size_t, index);
        const QString name = QTest::currentDataTag();
        std::vector<Bytes> inputs = fuzzTargets()[index].seeds();
        QVERIFY(!inputs.empty());
        for (const QFileInfo& file : QDir(sourcePath("tests/data/fuzz/" + name)).entryInfoList(QDir::Files))
            inputs.push_back(readFile(file.filePath()));
        const QString folder = qEnvironmentVariable("SEEDS") + '/' + name;
        for (std::size_t i = 0; i < inputs.size(); ++i) {
            if (qEnvironmentVariableIsSet("SEEDS") && QDir().mkpath(folder))
                QVERIFY(platform::writeWhole(fmt::format("{}/seed{}", folder.toStdString(), i), asText(inputs[i])));
            else
                fuzzTargets()[index].run(inputs[i]);
        }
    }
};

QTEST_GUILESS_MAIN(InputsTest)

#include "inputs_test.moc"
