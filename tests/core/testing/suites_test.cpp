#include "core/testing/suites.h"
#include "core/testing/test_cases.h"
#include "tests/support/own_network.h"
#include "tests/support/suite_verdicts.h"
#include "tests/support/veth.h"

using namespace reprowire;
using namespace reprowire::test;

class SuitesTest : public QObject {
    Q_OBJECT

    static void addSuites()
    {
        QTest::addColumn<QString>("suite");
        for (const std::string& name : testing::suiteNames())
            QTest::newRow(name.c_str()) << QString::fromStdString(name);
    }

private Q_SLOTS:
    void initTestCase() { QVERIFY(createVethPair()); }

    void withoutSettingsEachTestSaysWhatItNeeds_data() { addSuites(); }
    void withoutSettingsEachTestSaysWhatItNeeds()
    {
        QFETCH(QString, suite);
        const Result<testing::TestCases> cases =
            testing::loadSuite(suite.toStdString(), {}).and_then(testing::testCasesOf);
        QVERIFY2(cases && !cases->empty(), cases ? "" : cases.error().c_str());
        for (const testing::TestCase& test : *cases) {
            QVERIFY2(!test.purpose.empty() && !test.rule.empty(), test.name.c_str());
            VERIFY_CONTAINS(test.skipReason, "it needs a value for: ");
        }
    }

    void eachTestFindsItsFaultAndPassesAHealthyPeer_data() { addSuites(); }
    void eachTestFindsItsFaultAndPassesAHealthyPeer()
    {
        QFETCH(QString, suite);
        const std::vector<std::string> wrong = lines(wrongVerdictsOf(suite.toStdString()));
        for (const std::string& line : wrong)
            qWarning("%s", line.c_str());
        QCOMPARE(wrong.size(), 0U);
    }
};

int main(int count, char** arguments)
{
    return inOwnNetwork<QCoreApplication, SuitesTest>(count, arguments);
}

#include "suites_test.moc"
