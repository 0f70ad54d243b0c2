#include "core/testing/suite_choice.h"
#include "core/testing/suites.h"
#include "core/testing/test_cases.h"
#include "core/testing/test_run.h"
#include "core/util/text.h"
#include "tests/support/analysed.h"

using namespace reprowire;
using namespace reprowire::test;

class EndpointSuiteChoiceTest : public QObject {
    Q_OBJECT

    static Result<testing::SuiteChoice> choiceFor(const Analysed& capture, bool isWriter)
    {
        for (const analysis::EndpointRecord& endpoint : capture.analysisResult.records->endpoints) {
            if (endpoint.isWriter == isWriter && testing::hasSuite(&endpoint))
                return testing::suiteFor(&endpoint, capture.snapshot);
        }
        return failure("no endpoint has a suite");
    }

private Q_SLOTS:
    void theSettingsComeFromTheCapture_data()
    {
        QTest::addColumn<bool>("isWriter");
        QTest::newRow("writer") << true;
        QTest::newRow("reader") << false;
    }
    void theSettingsComeFromTheCapture()
    {
        QFETCH(bool, isWriter);
        const Analysed capture(recorded("rtps/01_healthy"));
        const Result<testing::SuiteChoice> choice = choiceFor(capture, isWriter);
        QVERIFY2(choice, choice ? "" : choice.error().c_str());
        QCOMPARE(choice->suite, isWriter ? "dds-writer" : "dds-reader");
        QCOMPARE(choice->device,
                 isWriter ? "the writers of WheelState at 192.0.2.11" : "the readers of WheelState at 192.0.2.12");
        wire::Variables settings(choice->settings.begin(), choice->settings.end());
        QCOMPARE(settings["topic"], "WheelState");
        QCOMPARE(settings["domain"], "0");
        QCOMPARE(settings["device"], isWriter ? "192.0.2.11" : "192.0.2.12");
        QVERIFY(!settings.contains("discover"));
        if (!isWriter) {
            QCOMPARE(settings["type"], "vehicle::WheelState");
            QCOMPARE(settings["keyed"], "true");
            QCOMPARE(settings["encapsulation"], "0x0001");
            const std::vector<std::string> samples =
                capture.fields("first_copy.topic == WheelState", {"rtps.data.serialize_data"});
            VERIFY_CONTAINS(samples.at(0), settings["payload"]);
        }

        const Result<testing::TestCases> cases =
            testing::loadSuite(choice->suite, settings).and_then(testing::testCasesOf);
        QVERIFY2(cases, cases ? "" : cases.error().c_str());
        for (const testing::TestCase& test : *cases)
            QCOMPARE(test.skipReason, "");
        const Result<testing::TestRun> run = testing::TestRun::plan(*cases, "lo");
        QVERIFY2(run, run ? "" : run.error().c_str());
    }

    void oneOfSeveralReadersIsNamedByItsPrefix()
    {
        const Analysed capture(recorded("rtps/03c"));
        const testing::SuiteChoice choice = choiceFor(capture, false).value();
        wire::Variables settings(choice.settings.begin(), choice.settings.end());
        QCOMPARE(parseHex(settings["device"]).value().size(), 12U);
    }

    void anEndpointWithoutAnnouncementHasNoSuite()
    {
        const analysis::EndpointRecord endpoint;
        QVERIFY(!testing::hasSuite(&endpoint));
    }
};

QTEST_GUILESS_MAIN(EndpointSuiteChoiceTest)

#include "endpoint_suite_choice_test.moc"
