// Some tests of the DDS suites against real Cyclone DDS and Fast DDS, over a virtual cable.

#include "core/compose/scenario_file.h"
#include "core/testing/suites.h"
#include "core/testing/test_run.h"
#include "tests/support/own_network.h"
#include "tests/support/program.h"
#include "tests/support/runs.h"
#include "tests/support/veth.h"

using namespace reprowire;
using namespace reprowire::test;

class RealStacksTest : public QObject {
    Q_OBJECT

    static void verifyPassed(std::string_view suite, const wire::Variables& settings,
                             const std::vector<std::string>& names)
    {
        const Result<compose::Scenario> scenario = testing::loadSuite(suite, settings);
        Result<testing::TestRun> run =
            scenario.and_then(testing::testCasesOf)
                .and_then([&](const testing::TestCases& all) { return testing::casesNamed(all, *scenario, names); })
                .and_then([](const testing::TestCases& cases) { return testing::TestRun::plan(cases, "near"); });
        QVERIFY2(run, run ? "" : run.error().c_str());
        transmit::Transmitter tester(std::make_shared<transmit::TrafficLog>(false));
        while (run->advance(tester, std::chrono::seconds(1))) {
        }
        for (const testing::TestResult& result : run->results())
            QVERIFY2(result.verdict == testing::Verdict::Passed, result.evidenceText().c_str());
    }

private Q_SLOTS:
    void initTestCase_data()
    {
        QTest::addColumn<QString>("stack");
        QTest::newRow("cyclone") << "cyclone";
        QTest::newRow("fast") << "fast";
    }
    void initTestCase()
    {
        QVERIFY(createVethPair());
        QCOMPARE(run("ip", {"route", "add", "default", "dev", "near"}).status, 0);
        qputenv("CYCLONEDDS_URI", R"(<General><Interfaces><NetworkInterface name="near"/></Interfaces></General>)");
    }

    void aRealReaderPasses()
    {
        QFETCH_GLOBAL(QString, stack);
        const Stack device(stack, {"read", "Camera", "reliable", "1000", "4"});
        verifyPassed("dds-reader",
                     {{"topic", "Camera"},
                      {"type", "vehicle::CameraFrame"},
                      {"device", "10.9.0.1"},
                      {"payload", "0100000004000000726177000400000000010203"},
                      {"fragment_size", "8"}},
                     {"Samples in a big-endian DATA are acknowledged", "The loss of fragment 2 is repaired",
                      "A submessage for another participant is ignored"});
    }

    void anotherDeviceIsLeftAlone()
    {
        QFETCH_GLOBAL(QString, stack);
        const Stack device(stack, {"read", "Camera", "reliable", "1000", "4"});
        const auto scenario = compose::parseScenario("reprowire: 1\nsteps:\n"
                                                     "- participant: {only: 10.9.0.77}\n"
                                                     "- expect: {filter: rtps, from: outside, within: 10s}\n"
                                                     "- await: {state: discovered, within: 300ms}\n");
        transmit::Transmitter tester(std::make_shared<transmit::TrafficLog>(false));
        tester.start(scenario.value(), "near");
        while (tester.status(std::chrono::seconds(1)).running) {
        }
        VERIFY_CONTAINS(verdictOf(tester.status()), "has discovered 0 participants");
    }

    void aRealWriterPasses()
    {
        QFETCH_GLOBAL(QString, stack);
        const Stack device(stack, {"write", "Camera", "reliable", "1000", "4"});
        verifyPassed("dds-writer", {{"topic", "Camera"}, {"device", "10.9.0.1"}},
                     {"A sample is announced until it is acknowledged", "Unknown submessages are skipped"});
    }
};

int main(int count, char** arguments)
{
    return inOwnNetwork<QCoreApplication, RealStacksTest>(count, arguments);
}

#include "real_stacks_test.moc"
