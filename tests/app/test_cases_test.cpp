#include "core/compose/scenario_file.h"
#include "tests/support/drafts.h"
#include "tests/support/own_network.h"
#include "tests/support/program.h"
#include "tests/support/runs.h"

#include <QDir>

using namespace reprowire;
using namespace reprowire::test;

namespace {

constexpr auto cases = R"(reprowire: 1
variables: {secret: unset}
steps:
- someip_server: {service: 0x1234}
- answer: {method: 1, echo: true}
- someip_client: {service: 0x1234}
- test: {name: Breaks <the> server, purpose: Shows & tells, rule: PRS_1}
- silence: {peer: server}
- call: {method: 1, within: 100ms}
- test: {name: Echo, with: {byte: ["01", "02"]}}
- call: {method: 1, payload: "${byte}"}
- expect: {filter: someip.messagetype == RESPONSE, must: "someip.payload == ${byte}"}
- test: Needs a secret
- call: {method: "${secret}"}
- test: Needs TCP
- await: {state: offered, keep: {port: tcp_port}, or_skip: no TCP here}
- call: 1
)";

Ran runFile(const std::string& text, const QStringList& options = {})
{
    return run(built("reprowire-cli"),
               QStringList{"run", writeFile("tests.yaml", asBytes(text)), "-i", "lo"} + options);
}

std::string textAt(const QString& name)
{
    return std::string(asText(readFile(scratch(name))));
}

} // namespace

class TestCasesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aFailureDoesNotEndTheRunAndLeavesNoState()
    {
        const Ran ran = runFile(cases, {"--junit", scratch("out.xml"), "--html", scratch("out.html")});
        QCOMPARE(ran.status, 1);
        const std::vector<std::string> printed = lines(ran.out);
        QCOMPARE(printed.front(), "FAILED  Breaks <the> server (PRS_1)"s);
        VERIFY_CONTAINS(ran.out,
                        "passed  Echo [byte=01]\npassed  Echo [byte=02]\n"
                        "skipped Needs a secret: it needs a value for: secret\nskipped Needs TCP: no TCP here\n"
                        "2 passed, 1 failed, 2 skipped\n");

        // Python's parser is the judge of the XML.
        const Ran junit =
            run("/usr/bin/python3",
                {"-c",
                 "import sys, datetime, xml.etree.ElementTree as E\nfor c in E.parse(sys.argv[1]).getroot():\n"
                 " print(c.get('name'), c[0].tag, float(c.get('time', -1)) >= 0.1,"
                 " 'timestamp' in c.attrib and datetime.datetime.fromisoformat(c.get('timestamp')).year > 2000,"
                 " 'line ' in (c[0].text or ''))",
                 scratch("out.xml")});
        QCOMPARE(lines(junit.out).size(), 5U);
        QCOMPARE(lines(junit.out)[0], "Breaks <the> server failure True True True"s);
        QCOMPARE(lines(junit.out)[3], "Needs a secret skipped False False False"s);

        const std::string page = textAt("out.html");
        for (const char* part : {"Breaks &lt;the&gt; server", "Shows &amp; tells", "PRS_1", "<svg", "out.pcapng"})
            VERIFY_CONTAINS(page, part);
        QCOMPARE(tshark(scratch("out.pcapng"), "udp.srcport == 30509", {"frame.number"}).size(), 2U);
    }

    void oneCaseRunsAlone()
    {
        QCOMPARE(runFile(cases, {"--only", "echo [byte=02]"}).out,
                 "passed  Echo [byte=02]\n1 passed, 0 failed, 0 skipped\n"s);
        QCOMPARE(runFile(cases, {"--only", "Echo"}).status, 0);
        VERIFY_CONTAINS(runFile(cases, {"--only", "Needs TC"}).err, "the nearest is \"Needs TCP\"");
        QCOMPARE(runFile(cases, {"--only", "Needs a secret", "--set", "secret=1"}).status, 0);
    }

    void aRunThatTestsNothingDoesNotPass()
    {
        const Ran ran = runFile(cases, {"--only", "Needs a secret"});
        QCOMPARE(ran.status, 1);
        VERIFY_CONTAINS(ran.out, "nothing was tested");
    }

    void aDeadDeviceEndsTheRunEarly()
    {
        const Ran ran = run(built("reprowire-cli"), {"run", "--suite", "someip-server", "-i", "lo", "--set",
                                                     "service=1", "--set", "offer_time=50ms"});
        QCOMPARE(ran.status, 1);
        VERIFY_CONTAINS(ran.out, "the set-up failed: after 50 ms, no Offer of the service 0x0001 has come");
        VERIFY_CONTAINS(ran.out, "0 passed, 3 failed");
    }

    void aMistakeInAnyTestSendsNothing_data()
    {
        QTest::addColumn<QString>("steps");
        QTest::addColumn<QString>("message");
        QTest::newRow("no check") << "- test: B\n- wait: 1ms"
                                  << "the test has no check";
        QTest::newRow("only a fault") << "- test: B\n- fault: {match: someip, drop: true, optional: true}"
                                      << "the test has no check";
        QTest::newRow("same name") << "- test: Needs TCP\n- call: 1"
                                   << "an earlier test has the same name";
        QTest::newRow("values") << "- test: {name: B, with: {a: 1}}\n- call: 1"
                                << "with: give lists of values";
        QTest::newRow("step") << "- test: B\n- call: nonsense"
                              << "test \"B\": line 19";
        QTest::newRow("must") << "- test: B\n- expect: {filter: someip, must: someip.nonsense}"
                              << "must: ";
        QTest::newRow("at_most") << "- test: B\n- expect: {filter: someip, count: 3, at_most: 2}"
                                 << "at_most: give 3 or more";
        QTest::newRow("keep") << "- test: B\n- await: {state: offered, keep: {a: colour}}"
                              << "has no value named colour";
    }
    void aMistakeInAnyTestSendsNothing()
    {
        QFETCH(QString, steps);
        QFETCH(QString, message);
        const Ran ran = runFile(cases + steps.toStdString());
        QCOMPARE(ran.status, 2);
        QCOMPARE(ran.out, ""s);
        VERIFY_CONTAINS(ran.err, message.toStdString());
    }

    void expectationsJudge_data()
    {
        QTest::addColumn<QString>("step");
        QTest::addColumn<QString>("verdict");
        const QString answer = "expect: {filter: someip.messagetype == RESPONSE, ";
        const QString events = "expect: {filter: someip.methodid == 0x8001, within: 400ms, ";
        QTest::newRow("in time") << answer + "not_before: 90ms}"
                                 << "passed";
        QTest::newRow("too early") << answer + "not_before: 900ms}"
                                   << "which is less than 900 ms";
        QTest::newRow("absent later") << answer + "absent: true, not_before: 800ms}"
                                      << "passed";
        QTest::newRow("second reaction") << answer + "must: [someip.returncode == 1, someip.returncode == 0]}"
                                         << "passed";
        QTest::newRow("wrong reaction") << answer + "must: [someip.returncode == 1, nothing]}"
                                        << "but has someip.returncode = E_OK";
        QTest::newRow("nothing") << "expect: {filter: someip.methodid == 9, must: [someip, nothing], within: 50ms}"
                                 << "passed";
        QTest::newRow("exactly") << events + "count: 3, at_most: 3}"
                                 << "passed";
        QTest::newRow("too many") << events + "at_most: 2}"
                                  << "more than 2 messages matched";
        QTest::newRow("too few") << events + "count: 4, at_most: 9}"
                                 << "only 3 of 4";
        QTest::newRow("counts up") << events + "count: 3, increments: someip.sessionid}"
                                   << "passed";
        QTest::newRow("stands still") << events + "count: 3, increments: someip.clientid}"
                                      << "someip.clientid went from 0 to 0";
        QTest::newRow("our own") << events + "from: device}"
                                 << "no matching message came within 400 ms. Instead: ";
    }
    void expectationsJudge()
    {
        QFETCH(QString, step);
        QFETCH(QString, verdict);
        const std::string cause = step.contains("0x8001") ? "- notify: {event: 0x8001, times: 3, every: 10ms}\n- "
                                                          : "- answer: {method: 1, delay: 100ms}\n- send: {via: "
                                                            "client, someip: {service_id: 0x1234, method_id: 1}}\n- ";
        VERIFY_CONTAINS(runOf(serviceAndClient, cause + step.toStdString()).verdict, verdict.toStdString());
    }

    void theDeviceIsThePartnerOfTheLink()
    {
        Script server("hanging_server.py", {});
        const std::string steps = "steps:\n- send: {someip: {service_id: 0x1234, method_id: 1}}\n- expect: {filter: "
                                  "someip, from: device, within: 300ms}";
        QCOMPARE(runOf("", steps).verdict, "passed"s);
        Program other(
            built("reprowire-cli"),
            {"run", "-i", "lo",
             writeFile(
                 "other.yaml",
                 asBytes("reprowire: 1\nlinks: {a: {udp: '127.0.0.1:40000', from: '127.0.0.9:0'}}\n"
                         "steps: [send: {times: 500, every: 10ms, someip: {service_id: 0x1234, method_id: 2}}]"))});
        const std::string listen = "links: {a: {udp: '127.0.0.1:30509', from: 40000}}\nsteps:\n- send: {someip: "
                                   "{service_id: 0x1234, method_id: 1}}\n"
                                   "- expect: {filter: someip.methodid == 2, from: outside, within: 4s}\n";
        VERIFY_CONTAINS(runOf(listen, "- expect: {filter: someip.methodid == 2, from: device, within: 100ms}").verdict,
                        "step 3: no matching message came within 100 ms. The filter matched");
    }

    void requirementsAreChecked()
    {
        const std::string start = serviceAndClient + "- notify: {event: 0x8001, cycle: 20ms}\n- call: 1\n"s;
        QCOMPARE(
            runOf(start,
                  "- check: {requirements: [{name: A, each: someip.messagetype == REQUEST, answered_within: 900ms}]}")
                .verdict,
            "passed"s);
        VERIFY_CONTAINS(runOf(start, "- check: {for: 300ms, requirements: [{name: Slow, each: someip.methodid == "
                                     "0x8001, cycle: 1s, tolerance: 1%}]}")
                            .verdict,
                        "Slow: ");
        VERIFY_CONTAINS(
            runOf(start,
                  "- check: {requirements: [{name: None, each: someip.methodid == 9, cycle: 1s, tolerance: 1%}]}")
                .verdict,
            "1 untested");

        writeFile(
            "rules.yaml",
            asBytes(
                "reprowire_requirements: 1\nrequirements: [{name: No errors, never: someip.messagetype == ERROR}]"));
        const std::string text = "reprowire: 1\n" + start + "- check: rules.yaml";
        QCOMPARE(runFile(text).status, 0);
        const compose::Scenario loaded = compose::loadScenario(scratch("tests.yaml").toStdString()).value();
        QVERIFY(QDir().mkpath(scratch("deeper")) &&
                compose::saveScenario(loaded, scratch("deeper/copy.yaml").toStdString()));
        VERIFY_CONTAINS(textAt("deeper/copy.yaml"), "../rules.yaml");
    }
};

int main(int count, char** arguments)
{
    return inOwnNetwork<QCoreApplication, TestCasesTest>(count, arguments);
}

#include "test_cases_test.moc"
