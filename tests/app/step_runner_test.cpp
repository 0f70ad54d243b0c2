// Scenarios with peers and checks, between our own peers on loopback.

#include "core/compose/examples.h"
#include "core/compose/scenario_file.h"
#include "core/peers/peer_role.h"
#include "core/transmit/sockets.h"
#include "core/util/text.h"
#include "tests/support/drafts.h"
#include "tests/support/own_network.h"
#include "tests/support/runs.h"
#include "tests/support/samples.h"
#include "tests/support/veth.h"

#include <QDir>
#include <QNetworkProxy>
#include <QUdpSocket>

using namespace reprowire;
using namespace reprowire::test;

namespace {

constexpr auto talkerAndListener = R"(idl: "struct Big { long count; sequence<octet> data; };"
steps:
- participant: {name: listener}
- reader: {topic: T, type: Big}
- participant: {name: talker}
- writer: {topic: T, type: Big}
- await: matched
- await: {peer: listener, state: matched}
)";

std::string column(const Run& run, const char* pointer)
{
    std::vector<std::string> values;
    for (const nlohmann::json& line : run.received)
        values.push_back(line.value(nlohmann::json::json_pointer(pointer), nlohmann::json()).dump());
    return joined(values, " ");
}

/// The scenario for that role, made from the first suitable node whose title contains the text.
compose::Scenario roleIn(const Analysed& capture, peers::PeerRole role, const std::string& title)
{
    for (const analysis::SystemNode& item : capture.analysisResult.nodes) {
        if (item.title.find(title) != std::string::npos && peers::suits(role, item.record))
            return peers::scenarioFor(role, item.record, capture.snapshot, "lo").value();
    }
    qFatal("no item %s", title.c_str());
}

/// Joins the steps of the scenarios, and leaves out their endless waits.
compose::Scenario together(std::initializer_list<compose::Scenario> parts)
{
    compose::Scenario all;
    for (const compose::Scenario& part : parts) {
        all.loadedDefinitions = part.loadedDefinitions ? part.loadedDefinitions : all.loadedDefinitions;
        std::copy_if(part.steps.begin(), part.steps.end(), std::back_inserter(all.steps),
                     [](const auto& step) { return step->action->key != "wait"; });
    }
    return all;
}

} // namespace

class StepRunnerTest : public QObject {
    Q_OBJECT

private Q_SLOTS:

    void exampleProvokesItsFinding_data()
    {
        QTest::addColumn<QString>("path");
        for (const QFileInfo& file : QDir(sourcePath("resources/examples")).entryInfoList(QDir::Files))
            QTest::newRow(qPrintable(file.baseName())) << file.filePath();
    }
    void exampleProvokesItsFinding()
    {
        QFETCH(QString, path);
        const QString heading = QString::fromStdString(lines(std::string(asText(readFile(path)))).front());
        const compose::Scenario scenario = compose::loadScenario(path.toStdString()).value();
        const std::string saved = scenarioText(scenario).value();
        QCOMPARE(scenarioText(compose::parseScenario(saved).value()).value(), saved);
        const Run ours(compose::parseScenario(saved).value());
        QCOMPARE(ours.verdict, "passed"s);
        const Analysed record(ours.capture);
        QVERIFY2(!record.findingText(heading.section(u' ', 2, 2).chopped(1).toStdString()).empty(),
                 record.alarms().c_str());
    }

    void healthyPeersRaiseNoWarning()
    {
        const Run services =
            runOf(serviceAndClient, R"(- notify: {event: 0x8001, payload: {fill: count, size: 3000}, cycle: 100ms}
- call: {method: 1, payload: "01", times: 3, every: 100ms}
- wait: 2s)");
        QCOMPARE(services.verdict, "passed"s);
        QCOMPARE(Analysed(services.capture).alarms(), ""s);
        QVERIFY(tshark(services.capture, "_ws.malformed", {"frame.number"},
                       {"-d", "udp.port==30490,someip", "-d", "udp.port==30509,someip"})
                    .empty());
        const Run topics =
            runOf(talkerAndListener,
                  R"(- publish: {value: {count: {count: 1}, data: {fill: ab, size: 3000}}, times: 3, every: 50ms}
- await: acknowledged)");
        QCOMPARE(column(topics, "/value/count"), "1 2 3"s);
        QCOMPARE(Analysed(topics.capture).alarms(), ""s);
        QVERIFY(tshark(topics.capture, "_ws.malformed", {"frame.number"}).empty());
    }

    void faults_data()
    {
        QTest::addColumn<QString>("fault");
        QTest::addColumn<QString>("sessions");
        QTest::newRow("drop") << "drop: true, count: 2"
                              << "1 4";
        QTest::newRow("copies") << "copies: 3"
                                << "1 2 2 2 3 4";
        QTest::newRow("reorder") << "reorder: true"
                                 << "1 3 2 4";
        QTest::newRow("delay") << "delay: 150ms"
                               << "1 3 4 2";
        QTest::newRow("set") << "set: {someip.sessionid: +10}, count: all"
                             << "1 12 13 14";
    }
    void faults()
    {
        QFETCH(QString, fault);
        QFETCH(QString, sessions);
        const Run ours = runOf(serviceAndClient,
                               fmt::format("- fault: {{peer: server, match: someip.methodid == 0x8001, skip: 1, {}}}\n"
                                           "- notify: {{event: 0x8001, times: 4}}\n- wait: 250ms",
                                           fault.toStdString()));
        QCOMPARE(column(ours, "/session"), sessions.toStdString());
    }

    void withheldRepairsHoldTheReaderUp()
    {
        const Run ours = runOf(talkerAndListener, R"(- withhold: repairs
- fault: {match: value.count == 1, drop: true}
- publish: {value: {count: {count: 1}}, times: 2}
- expect: {filter: rtps.sm.id == ACKNACK and rtps.bitmap.num_bits > 0}
- expect: {filter: value.count == 1, absent: true, within: 300ms}
- withhold: nothing
- await: acknowledged
- withhold: {peer: listener, what: acknowledgements}
- publish: {value: {count: 3}}
- await: {peer: talker, state: acknowledged, within: 300ms})");
        QVERIFY2(ours.verdict.starts_with("step 16: after 300"), ours.verdict.c_str());
        QCOMPARE(column(ours, "/value/count"), "1 2 3"s);
    }

    void acknowledgementNeedsAReader()
    {
        VERIFY_CONTAINS(runOf("steps:\n- participant:\n- writer: {topic: T, type: X}\n",
                              "- publish: {payload: \"00010000\"}\n- await: {state: acknowledged, within: 100ms}")
                            .verdict,
                        "no reader is announced");
    }

    void historyIsForEachInstance()
    {
        const Run ours(scenarioOf(R"(idl: "struct S { @key long id; long n; };"
steps:
- participant: {name: early}
- writer: {topic: T, type: S, durability: transient_local, history: 1}
- publish: {value: {id: {list: [1, 2, 2]}, n: {count: 1}}, times: 3}
- participant: {name: late}
- reader: {topic: T, type: S, durability: transient_local}
- await: {state: received, count: 2})"));
        QCOMPARE(column(ours, "/value/n"), "1 3"s);
    }

    void peersPassByTheSystemsProxy()
    {
        // Through this proxy, no UDP socket could be bound, and a taken address would seem vacant.
        QNetworkProxy::setApplicationProxy({QNetworkProxy::HttpProxy, "127.0.0.1", 9});
        const auto reset = qScopeGuard([] { QNetworkProxy::setApplicationProxy({}); });
        transmit::Direct<QUdpSocket> other;
        QVERIFY(other.bind(QHostAddress("127.0.0.100"), 30509, QAbstractSocket::DontShareAddress));
        const Run ours = runOf(serviceAndClient, "- call: 1\n");
        QCOMPARE(ours.verdict, "passed"s);
    }

    void keptValueServesLaterSteps()
    {
        const Run ours = runOf(serviceAndClient, R"(- call: {method: 1, payload: "00"}
- expect: {filter: someip.messagetype == RESPONSE, keep: {id: someip.sessionid, host: ip.src}}
- send: {via: server, someip: {service_id: 0x1234, method_id: 0x8002, message_type: NOTIFICATION, client_id: "${id}"}}
- expect: {filter: "someip.methodid == 0x8002 and someip.clientid == ${id} and ip.src == ${host}"}
- repeat: {last: 4, rounds: 3})");
        QCOMPARE(ours.verdict, "passed"s);
        QCOMPARE(joined(Loaded(ours.capture).fields("someip.methodid == 0x8002", {"someip.clientid"}), " "),
                 "0x0001 0x0002 0x0003"s);
    }

    void failureSaysWhatCameInstead()
    {
        const std::string verdict =
            runOf(
                serviceAndClient,
                "- call: {method: 2, returns: any}\n- expect: {filter: someip.messagetype == RESPONSE, within: 100ms}")
                .verdict;
        VERIFY_CONTAINS(verdict, "step 7: no matching message came within 100");
        VERIFY_CONTAINS(verdict, "E_UNKNOWN_METHOD");
        VERIFY_CONTAINS(runOf(serviceAndClient,
                              "- accept: none\n- subscribe: 2\n- await: {state: subscribed, count: 2, within: 200ms}")
                            .verdict,
                        "0 granted and 2 refused");
    }

    void anExpectationSeesFramesWithNoTransport()
    {
        const std::string start = "links: {wire: {raw: lo, headers: {hex: ffffffffffff02000000000188b5}}}\nsteps:\n- "
                                  "send: {bytes: {fill: 00, size: 46}}\n";
        QCOMPARE(runOf(start, "- expect: {filter: eth.type == 0x88b5, within: 5s}").verdict, "passed"s);
    }

    void aRepeatedRebootKeepsTheOrderOfTheSetUp()
    {
        QCOMPARE(runOf("idl: 'struct S { long n; };'\nsteps:\n- participant: {}\n- writer: {topic: T, type: S}\n",
                       "- reboot: {}\n- publish: {value: {n: 1}, cycle: 1s}\n- repeat: {last: 3, rounds: 2}")
                     .verdict,
                 "passed"s);
    }

    void mistakeIsFoundBeforeAnythingIsSent()
    {
        const Run ours = runOf(serviceAndClient, "- call: {method: 1, value: {speed: 1}}");
        VERIFY_CONTAINS(ours.verdict, "line 8: value: no definition describes");
        QCOMPARE(Loaded(ours.capture).status.frames, 0U);
    }

    void nothingIsSentAfterAStop()
    {
        QUdpSocket listener;
        QVERIFY(listener.bind(QHostAddress("127.0.0.9"), 30490));
        const auto drain = [&] {
            int count = 0;
            for (; listener.hasPendingDatagrams(); ++count)
                listener.readDatagram(nullptr, 0);
            return count;
        };
        const compose::Scenario endless = scenarioOf("steps:\n- someip_server: {service: 1, sd: \"127.0.0.9:30490\", "
                                                     "offer_cycle: 5ms, repetitions: 0}\n- wait: forever");
        for (const bool closes : {false, true}) {
            std::optional<transmit::Transmitter> transmitter(std::in_place, std::make_shared<transmit::TrafficLog>());
            transmitter->start(endless);
            QVERIFY(listener.waitForReadyRead(5000));
            closes ? transmitter.reset() : transmitter->stop();
            QVERIFY(closes || transmitter->status(std::chrono::seconds(5)).stopped);
            QVERIFY(drain() > 0);
            QTest::qSleep(100);
            QCOMPARE(drain(), 0);
        }
    }

    void standInServesTheCapturedPayloads()
    {
        using enum peers::PeerRole;
        const Analysed capture(recorded("someip/01"));
        const Run ours(together({roleIn(capture, StandIn, "0x1201"), roleIn(capture, Subscriber, "0x8001"),
                                 scenarioOf("steps:\n- someip_client: {name: unused, service: 9, sd: none}\n"
                                            "- await: {peer: client, state: received, count: 10}")}));
        QCOMPARE(ours.verdict, "passed"s);
        const std::vector<std::string> captured =
            capture.fields("someip.messagetype == NOTIFICATION", {"someip.payload"});
        for (const nlohmann::json& event : ours.received)
            QVERIFY(std::count(captured.begin(), captured.end(), event["payload"].get<std::string>()) > 0);
        QCOMPARE(Run(together({roleIn(capture, StandIn, "0x1201"), roleIn(capture, Caller, "Method 0x0001")})).verdict,
                 "passed"s);
    }

    void aStandInRefusesWhatTheRealServerRefused()
    {
        const Analysed capture(sourcePath("resources/samples/someip-refused-subscription.pcapng"));
        const auto verdictFor = [&](const std::string& eventgroup) {
            return Run(together({roleIn(capture, peers::PeerRole::StandIn, "0x1205"),
                                 roleIn(capture, peers::PeerRole::Subscriber, "Eventgroup " + eventgroup)}))
                .verdict;
        };
        QCOMPARE(verdictFor("0x0010"), "passed"s);
        VERIFY_CONTAINS(verdictFor("0x0011"), "refuse");
    }

    void publishReachesAReaderOfTheCapturedTopic()
    {
        const Analysed capture(recorded("rtps/01"), optionsWith(recordedTypes()));
        const Run ours(together({scenarioOf("steps:\n- participant: {name: other}\n- reader: WheelState"),
                                 roleIn(capture, peers::PeerRole::Publisher, "WheelState")}));
        QCOMPARE(ours.verdict, "passed"s);
        QVERIFY(ours.received.size() == 1 && ours.received[0]["value"].contains("wheel_id"));
    }

    void commandLineGivesStatusAndJUnit()
    {
        const QString path =
            writeFile("check.yaml", asBytes("reprowire: 1\nvariables: {method: 1}\n"s + serviceAndClient +
                                            "- call: \"${method}\"\n- wait: 1ms\n"));
        const QStringList arguments{"run", path, "-i", "lo", "--junit", scratch("check.xml")};
        QCOMPARE(run(built("reprowire-cli"), arguments).status, 0);
        const Ran failed = run(built("reprowire-cli"), arguments + QStringList{"--set", "method=2"});
        QCOMPARE(failed.status, 1);
        const std::string report(asText(readFile(scratch("check.xml"))));
        VERIFY_CONTAINS(report, "ERROR with E_UNKNOWN_METHOD");
        VERIFY_CONTAINS(report, "<skipped");
        QCOMPARE(run(built("reprowire-cli"), {"run", path, "--write", scratch("no.pcapng")}).status, 2);
    }
};

int main(int count, char** arguments)
{
    return inOwnNetwork<QCoreApplication, StepRunnerTest>(count, arguments);
}

#include "step_runner_test.moc"
