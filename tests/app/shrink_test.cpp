#include "core/compose/scenario_file.h"
#include "core/testing/delta_debugging.h"
#include "core/testing/shrinker.h"
#include "core/util/text.h"
#include "tests/support/drafts.h"
#include "tests/support/own_network.h"
#include "tests/support/program.h"

using namespace reprowire;
using namespace reprowire::test;

namespace {

constexpr auto probe = "- send: {after: 5ms, someip: {service_id: 0x1234, method_id: 0x7777}}\n"
                       "- expect: {filter: someip.methodid == 0x7777, from: device, within: 300ms}\n";

/// Among 200 requests, those at the two positions hang the server.
std::string replayWith(int first, int second)
{
    std::string text = "reprowire: 1\nsteps:\n";
    for (int i = 0; i < 200; ++i) {
        const int method = i == first ? 0x21 : i == second ? 0x42 : 0x100 + i;
        text += fmt::format(
            "- send: {{after: 200us, someip: {{service_id: 0x1234, method_id: {}, client_id: 0x55, session_id: {}, "
            "payload: 0102030405ee0708090a0b0c}}}}\n",
            method, i + 2);
    }
    return text + probe;
}

Ran shrinkFile(const std::string& text, const QStringList& options)
{
    QFile::remove(scratch("small.yaml"));
    return run(built("reprowire-cli"),
               QStringList{"shrink", writeFile("bug.yaml", asBytes(text)), "-i", "lo", "-o", scratch("small.yaml")} +
                   options);
}

/// A trial with no network. The last step fails if `fails` says so of the bytes of all messages.
testing::Trial trialWhere(std::function<bool(const std::string&)> fails)
{
    return [fails](const compose::Scenario& scenario) {
        std::string sent;
        for (const auto& step : scenario.steps)
            sent += toHex(step->message.bytes()) + ' ';
        const bool passes = !fails(sent);
        const std::size_t last = scenario.steps.size() - 1;
        return transmit::Transmitter::RunStatus{.step = last, .completed = passes, .outcomes = {{last, {passes}}}};
    };
}

} // namespace

class ShrinkTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void deltaDebuggingFindsExactlyTheNeededParts()
    {
        std::mt19937 random(7);
        for (int round = 0; round < 300; ++round) {
            const std::size_t count = 1 + random() % 200;
            std::set<std::size_t> needed;
            for (auto left = random() % 4; left > 0; --left)
                needed.insert(random() % count);
            int tries = 0;
            const testing::Indices kept = testing::minimalSubset(count, [&](const testing::Indices& some) {
                ++tries;
                return std::ranges::includes(some, needed);
            });
            QVERIFY(std::ranges::equal(kept, needed));
            QVERIFY2(tries <= 2 + 20 * std::ssize(needed), qPrintable(QString::number(tries)));
        }
    }

    void twoOfTwoHundredMessagesRemain_data()
    {
        QTest::addColumn<int>("first");
        QTest::addColumn<int>("second");
        QTest::newRow("far apart") << 37 << 162;
        QTest::newRow("the last one") << 99 << 199;
    }
    void twoOfTwoHundredMessagesRemain()
    {
        QFETCH(int, first);
        QFETCH(int, second);
        Script server("hanging_server.py", {});
        QFile::remove(scratch("tries"));
        const Ran ran =
            shrinkFile(replayWith(first, second),
                       {"--reset", QString("echo >> %1; kill -USR1 %2").arg(scratch("tries")).arg(server.processId())});
        QVERIFY2(ran.status == 0, (ran.out + ran.err).c_str());
        qInfo("%zu tries", readFile(scratch("tries")).size());
        QVERIFY(readFile(scratch("tries")).size() < 100);

        const Result<compose::Scenario> small = compose::loadScenario(scratch("small.yaml").toStdString());
        QCOMPARE(small->steps.size(), 4U);
        QCOMPARE(small->steps[0]->message.bytes(), hex("0000 0021 00000009 0000 0001 01010000 ee"));
        QCOMPARE(small->steps[1]->message.bytes(), hex("0000 0042 00000008 0000 0001 01010000"));
        VERIFY_CONTAINS(small->comment,
                        fmt::format("Step 1 had to stay. It was at line {}. It needs: Method ID, Payload.", first + 3));
        VERIFY_CONTAINS(small->comment, "The check needs these steps in order to pass: 3.");
    }

    void aCheckThatAlwaysFailsIsNoReproduction()
    {
        const Ran ran = shrinkFile("reprowire: 1\nsteps:\n- send: {someip: {method_id: 1}}\n"s + probe, {});
        QCOMPARE(ran.status, 1);
        VERIFY_CONTAINS(ran.out, "This is no reproduction: the check at line 5");
        QVERIFY(!QFile::exists(scratch("small.yaml")));
    }

    void aScenarioThatPassesIsNotShrunk()
    {
        Script server("hanging_server.py", {});
        const Ran ran = shrinkFile("reprowire: 1\nsteps:\n"s + probe, {});
        QCOMPARE(ran.status, 1);
        VERIFY_CONTAINS(ran.out, "The scenario does not fail");
    }

    void aResetThatFailsEndsTheWork()
    {
        const Ran ran = shrinkFile(replayWith(1, 2), {"--reset", "echo no power supply; exit 3"});
        QCOMPARE(ran.status, 2);
        VERIFY_CONTAINS(ran.err, "the reset command has failed with status 3: no power supply");
    }

    void entriesAndSubmessagesAreRemoved()
    {
        const compose::Scenario scenario = scenarioOf(R"(steps:
- send:
    someip:
      service_id: 0xffff
      method_id: 0x8100
      service_discovery: {entries: [Find: {service_id: 0x1111}, Find: {service_id: 0xbeef}, Offer: {service_id: 0x3333}]}
- send: {rtps: {submessages: [INFO_TS: {}, HEARTBEAT: {writer: 0x103, count: 0xabcd}, GAP: {writer: 0x103}]}}
- expect: someip)");
        const testing::Shrunk shrunk =
            testing::shrink(scenario, trialWhere([](const std::string& sent) {
                                return sent.find("beef") != std::string::npos && sent.find("cdab") != std::string::npos;
                            }),
                            {});
        QVERIFY2(shrunk.scenario, shrunk.text.c_str());
        QCOMPARE(shrunk.scenario->steps[0]->message.bytes().size(), 44U);
        QCOMPARE(shrunk.scenario->steps[1]->message.bytes().size(), 52U);
        QVERIFY(compose::scenarioText(*shrunk.scenario).value().find("writer") == std::string::npos);
    }

    void aFlakyDeviceNeedsRepeats()
    {
        int failures = 0;
        const testing::Trial flaky = trialWhere(
            [&](const std::string& sent) { return sent.find("12340021") != std::string::npos && ++failures % 3 == 0; });
        const compose::Scenario scenario = compose::parseScenario(replayWith(5, 6)).value();
        QVERIFY(!testing::shrink(scenario, flaky, {}).scenario);
        QCOMPARE(testing::shrink(scenario, flaky, {.repeats = 3}).scenario.value().steps.size(), 2U);
    }

    void aStopKeepsTheBestScenario()
    {
        const testing::Trial trial =
            trialWhere([](const std::string& sent) { return sent.find("12340021") != std::string::npos; });
        int tries = 0;
        const testing::Shrunk shrunk = testing::shrink(
            compose::parseScenario(replayWith(5, 6)).value(),
            [&](const compose::Scenario& scenario) {
                return ++tries > 7 ? transmit::Transmitter::RunStatus{.stopped = true} : trial(scenario);
            },
            {});
        QVERIFY(shrunk.scenario && shrunk.scenario->steps.size() > 2 && shrunk.scenario->steps.size() < 100);
        QVERIFY(trial(*shrunk.scenario)->failure());
        VERIFY_CONTAINS(shrunk.scenario->comment, "Shrinking ended early");
    }
};

int main(int count, char** arguments)
{
    return inOwnNetwork<QCoreApplication, ShrinkTest>(count, arguments);
}

#include "shrink_test.moc"
