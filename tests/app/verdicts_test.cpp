// A run must not pass unless it has tested what its steps say.

#include "core/compose/scenario_file.h"
#include "core/transmit/step_runner.h"
#include "tests/support/drafts.h"
#include "tests/support/own_network.h"
#include "tests/support/runs.h"
#include "tests/support/veth.h"

#include <fstream>

using namespace reprowire;
using namespace reprowire::test;

namespace {

/// Sends one request to a port at which nobody listens.
constexpr auto requestToNobody = "links: {out: {udp: '127.0.0.1:9'}}\nsteps:\n- send: {someip: {service_id: 0x1234}}\n";
constexpr auto threeEvents = "- notify: {event: 0x8001, times: 3}\n";

std::string faultWith(const std::string& settings)
{
    return "- fault: {peer: server, drop: true, " + settings + "}\n";
}

} // namespace

class VerdictsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() { QVERIFY(createVethPair()); }

    void aFaultSaysHowOftenItFired()
    {
        const Run ours =
            runOf(serviceAndClient, faultWith("match: someip.methodid == 0x8001, count: all") + threeEvents);
        QCOMPARE(ours.verdict, "passed"s);
        QCOMPARE(ours.results.at(6), "the fault fired 3 times"s);
    }

    void aFaultThatNeverFiresFailsTheRun_data()
    {
        QTest::addColumn<QString>("steps");
        QTest::addColumn<QString>("reason");
        const auto row = [](const char* name, const std::string& steps, const char* reason) {
            QTest::newRow(name) << QString::fromStdString(steps) << reason;
        };
        row("no match", faultWith("match: someip.methodid == 7") + threeEvents, "none matched");
        row("all skipped", faultWith("match: someip.methodid == 0x8001, skip: 3") + threeEvents, "3 messages matched");
        row("cleared", faultWith("match: someip.methodid == 0x8001") + "- mend: {peer: server}\n" + threeEvents, "");
        row("same value",
            "- fault: {peer: server, match: someip.methodid == 0x8001, set: {someip.methodid: 0x8001}}\n"s +
                threeEvents,
            "changed nothing");
        row("never overtaken",
            "- fault: {peer: server, match: someip.methodid == 0x8001, reorder: true}\n- notify: 0x8001\n",
            "changed nothing");
        row("silence", "- silence: {peer: client}\n- clear_faults: {peer: client}\n", "no message");
    }
    void aFaultThatNeverFiresFailsTheRun()
    {
        QFETCH(QString, steps);
        QFETCH(QString, reason);
        const Run ours = runOf(serviceAndClient, steps.toStdString());
        VERIFY_CONTAINS(ours.verdict, "step 6: the fault fired 0 times");
        VERIFY_CONTAINS(ours.verdict, reason.toStdString());

        steps.replace(steps.indexOf(u'{'), 1, "{optional: true, ");
        const Run optional = runOf(serviceAndClient, steps.toStdString());
        QCOMPARE(optional.verdict, "passed"s);
        VERIFY_CONTAINS(optional.results.at(6), "fired 0 times");
    }

    void aFaultMustFireInEachRound()
    {
        const Run ours =
            runOf(serviceAndClient, faultWith("match: someip.methodid == 0x8001 and someip.sessionid == 1") +
                                        "- notify: 0x8001\n- repeat: {last: 2, rounds: 3}");
        VERIFY_CONTAINS(ours.verdict, "it never fired in 2 of its 3 rounds");
    }

    void theCommandLineAndJUnitShowAFaultThatNeverFired()
    {
        const QString path = writeFile(
            "idle.yaml", asBytes("reprowire: 1\n"s + serviceAndClient + faultWith("match: someip.methodid == 7")));
        const Ran ran = run(built("reprowire-cli"), {"run", path, "-i", "lo", "--junit", scratch("idle.xml")});
        QCOMPARE(ran.status, 1);
        VERIFY_CONTAINS(ran.out, "FAILED line 8");
        VERIFY_CONTAINS(asText(readFile(scratch("idle.xml"))), "<failure message=\"the fault fired 0 times");
    }

    void aMatchSeesWhatTheInspectorSees_data()
    {
        QTest::addColumn<QString>("match");
        QTest::newRow("summary") << R"(summary contains "0x8001")";
        QTest::newRow("malformed") << "not malformed and someip.methodid == 0x8001";
        QTest::newRow("addresses") << "ip.dst == 127.0.0.200 and udp.srcport == 30509";
    }
    void aMatchSeesWhatTheInspectorSees()
    {
        QFETCH(QString, match);
        const Run ours = runOf(serviceAndClient, faultWith("count: 2, match: '" + match.toStdString() + "'") +
                                                     threeEvents + "- await: {peer: client, state: received}");
        QCOMPARE(ours.verdict, "passed"s);
        QCOMPARE(ours.received.at(0).at("session").get<int>(), 3);
        QCOMPARE(Loaded(ours.capture).rows(match.toStdString()).size(), 1U);
    }

    void aMatchOnAFieldThatOnlyACaptureHasIsRefused()
    {
        for (const std::string field : {"frame.len", "frame.number", "ip.ttl", "vlan.id"}) {
            const Run ours = runOf(serviceAndClient, faultWith("match: " + field + " > 0"));
            VERIFY_CONTAINS(ours.verdict, "line 8: match: " + field + " has no value here");
            QCOMPARE(Loaded(ours.capture).status.frames, 0U);
        }
    }

    void anExpectationSaysWhenItMatchedOurOwnPacket()
    {
        const Run own = runOf(requestToNobody, "- expect: someip.serviceid == 0x1234");
        QCOMPARE(own.verdict, "passed"s);
        VERIFY_CONTAINS(own.results.at(2), "sent by our own link out");
        VERIFY_CONTAINS(own.results.at(2), "from: received");
        for (const std::string from : {"received", "outside"}) {
            VERIFY_CONTAINS(
                runOf(requestToNobody, "- expect: {filter: someip, within: 50ms, from: " + from + "}").verdict,
                "The filter matched 1 message that the setting from excludes");
        }
    }

    void anExpectationCanNameTheSender()
    {
        const auto verdictFrom = [](const std::string& sender, const char* within) {
            return runOf(serviceAndClient, fmt::format("- call: 1\n- expect: {{filter: someip.messagetype == RESPONSE, "
                                                       "from: {}, within: {}}}",
                                                       sender, within))
                .verdict;
        };
        QCOMPARE(verdictFrom("server", "20s"), "passed"s);
        QCOMPARE(verdictFrom("received", "20s"), "passed"s);
        VERIFY_CONTAINS(verdictFrom("client", "50ms"), "no matching message came");
        VERIFY_CONTAINS(verdictFrom("outside", "50ms"), "no matching message came");
        VERIFY_CONTAINS(verdictFrom("sever", "50ms"), "there is no peer or link named sever");
    }

    void aCheckThatCannotFailIsRefused()
    {
        VERIFY_CONTAINS(runOf("steps:\n", "- expect: {filter: someip, absent: true}").verdict, "starts no peer");
        VERIFY_CONTAINS(runOf(requestToNobody, "- expect: {filter: someip, count: 0}").verdict, "give 1 or more");
        VERIFY_CONTAINS(runOf(serviceAndClient, "- await: {state: received, count: 0}").verdict, "give 1 or more");
    }

    void anExpectationIgnoresTheWallClock()
    {
        if (isSanitized)
            QSKIP("a sanitizer must be the first library that a program loads");
        const QString path = writeFile("clock.yaml", asBytes("reprowire: 1\n"s + serviceAndClient + R"(
- answer: {method: 2, echo: true, delay: 300ms}
- send: {via: client, someip: {service_id: 0x1234, method_id: 2, message_type: REQUEST}}
- expect: {filter: someip.messagetype == RESPONSE, within: 20s}
- expect: {filter: someip.methodid == 3, absent: true, within: 100ms})"));
        // The first wall clock jumps by a minute each time it is read, and the second one stands still.
        for (const char* clock : {"@2020-01-01 00:00:00 i60", "2020-01-01 00:00:00"}) {
            const Ran ran = run("timeout", {"60", "faketime", "-m", "--exclude-monotonic", "-f", clock,
                                            built("reprowire-cli"), "run", path, "-i", "lo"});
            QVERIFY2(ran.status == 0, (ran.out + ran.err).c_str());
        }
    }

    void aSendThatFailsEndsTheRun()
    {
        // A socket on loopback cannot send to another network.
        VERIFY_CONTAINS(runOf("steps:\n", "- someip_client: {service: 1, sd: none, server: '10.9.0.2:30509'}\n"
                                          "- call: {method: 1, fire_and_forget: true}")
                            .verdict,
                        "peer client: cannot send to 10.9.0.2:30509");
        VERIFY_CONTAINS(
            runOf("links: {out: {udp: '127.0.0.1:9'}}\n", "steps: [send: {bytes: {fill: 00, size: 65600}}]").verdict,
            "65,");
    }

    void anUnusableAddressOfAnotherPartyIsAWarning()
    {
        const QString path = writeFile("locator.yaml", asBytes(R"(reprowire: 1
steps:
- participant: {name: honest}
- participant: {name: wrong}
- fault: {match: rtps.locator.port, count: all, set: {rtps.locator.port: 0}}
- await: {peer: honest, state: discovered})"));
        const Ran ran = run(built("reprowire-cli"), {"run", path, "-i", "lo"});
        QCOMPARE(ran.status, 0);
        VERIFY_CONTAINS(ran.err, "could not be sent, and the first error was: peer honest: cannot send to 127.0.0.2:0");
        VERIFY_CONTAINS(runOf("steps:\n", "- participant: {discover: 10.9.0.2}\n- wait: 20s").verdict,
                        "cannot send to 10.9.0.2:7410");
    }

    void aJoinThatFailsEndsTheRun()
    {
        // This setting belongs to the test's own network namespace.
        const auto allowGroups = [](int count) {
            return (std::ofstream("/proc/sys/net/ipv4/igmp_max_memberships") << count << std::flush).good();
        };
        QVERIFY(allowGroups(0));
        const auto restore = qScopeGuard([&] { allowGroups(20); });
        VERIFY_CONTAINS(runOf("steps:\n", "- someip_server: {service: 1}").verdict,
                        "cannot join the multicast group 224.244.224.245");
        VERIFY_CONTAINS(runOf("steps:\n", "- participant: {}").verdict, "cannot join the multicast group 239.255.0.1");
        VERIFY_CONTAINS(
            runOf("links: {sd: {udp: '224.1.2.3:30490', from: 30490, interface: near}}\n", "steps: [send: {bytes: 00}]")
                .verdict,
            "cannot join the multicast group 224.1.2.3");
    }

    void aTestWithoutANamespaceFailsInCi()
    {
        // In the new user namespace, this program may make no namespaces of its own.
        const QString script = "echo 0 > /proc/sys/user/max_net_namespaces && CI=$1 exec \"$0\" -functions";
        const auto statusWith = [&](const char* ci) {
            return run("unshare", {"--map-root-user", "sh", "-c", script, QCoreApplication::applicationFilePath(), ci})
                .status;
        };
        QCOMPARE(statusWith(""), 77);
        QCOMPARE(statusWith("true"), 1);
    }

    void aCutAnswerIsStillAnAnswer()
    {
        const std::string steps = "- fault: {peer: server, match: someip.methodid == 1, set: {someip.length: +8}}\n"
                                  "- call: {method: 1, returns: nothing, within: 500ms}";
        VERIFY_CONTAINS(runOf(serviceAndClient, steps).verdict, "an answer came");
    }

    void aWrongValueOfAFaultIsFoundBeforeTheRun()
    {
        const Result<> tried = transmit::StepRunner::dryRun(
            scenarioOf(serviceAndClient + "- fault: {peer: server, set: {someip.length: abc}}"s), {});
        VERIFY_CONTAINS(tried ? "" : tried.error(), "someip.length");
    }
};

int main(int count, char** arguments)
{
    return inOwnNetwork<QCoreApplication, VerdictsTest>(count, arguments);
}

#include "verdicts_test.moc"
