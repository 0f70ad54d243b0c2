// Each case of tests/data/inputs gives a command, its status, and patterns that its output has and lacks.

#include "tests/support/support.h"

#include <QDir>
#include <QDirIterator>
#include <QRegularExpression>
#include <nlohmann/json.hpp>

using namespace reprowire;
using namespace reprowire::test;

class InputsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theCommandPrintsWhatItsCaseSays_data()
    {
        QTest::addColumn<QString>("path");
        for (QDirIterator files(sourcePath("tests/data/inputs"), {"*.case.json"}, QDir::Files,
                                QDirIterator::Subdirectories);
             files.hasNext();) {
            const QFileInfo file(files.next());
            QTest::newRow(qPrintable(file.fileName())) << file.filePath();
        }
    }

    void theCommandPrintsWhatItsCaseSays()
    {
        QFETCH(const QString, path);
        const auto expected = nlohmann::json::parse(readFile(path));
        QStringList arguments;
        for (const nlohmann::json& word : expected["run"])
            arguments.append(QString::fromStdString(word));
        QVERIFY(QDir::setCurrent(QFileInfo(path).path()));
        const Ran ran = run(built("reprowire-cli"), arguments);
        QCOMPARE(ran.status, expected["status"].get<int>());
        const QString output = QString::fromStdString(ran.out + ran.err);
        for (const bool has : {true, false}) {
            for (const nlohmann::json& pattern : expected.value(has ? "has" : "lacks", nlohmann::json::array())) {
                const QRegularExpression expression(QString::fromStdString(pattern),
                                                    QRegularExpression::MultilineOption);
                QVERIFY2(expression.isValid() && output.contains(expression) == has,
                         qPrintable(expression.pattern() + " in " + output));
            }
        }
    }
};

QTEST_GUILESS_MAIN(InputsTest)
#include "inputs_test.moc"
