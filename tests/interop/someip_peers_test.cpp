// Our SOME/IP client and server against a peer in Scapy, which checks what vsomeip demands.

#include "tests/support/drafts.h"
#include "tests/support/own_network.h"
#include "tests/support/runs.h"
#include "tests/support/veth.h"
#include "tests/support/vlan_bench.h"

using namespace reprowire;
using namespace reprowire::test;

namespace {

struct Place {
    const char* name;
    /// The settings of our peer.
    QString ours;
    /// The address and the interface of the script.
    QStringList theirs;
    std::vector<const char*> ways;
};

void addWays()
{
    QTest::addColumn<QString>("way");
    QTest::addColumn<QString>("ours");
    QTest::addColumn<QStringList>("theirs");
    for (const Place& place : {
             Place{"loopback", "interface: lo", {"127.0.0.50", "lo"}, {"udp", "tcp", "multicast"}},
             {"IPv6", "interface: near, address: \"fd09::1\"", {"fd09::2", "near"}, {"tcp", "multicast"}},
             {"own host", "interface: laptop, address: 10.8.0.50/24", {"10.8.0.2", "trunk"}, {"tcp"}},
             {"VLAN",
              "interface: laptop, address: 10.8.7.50/24, vlan: 7",
              {"10.8.7.2", "device"},
              {"udp", "multicast"}},
             {"VLAN and IPv6",
              "interface: laptop, address: \"fd08:7::50/64\", vlan: 7",
              {"fd08:7::2", "device"},
              {"tcp", "multicast"}},
         }) {
        for (const char* way : place.ways)
            QTest::addRow("%s, %s", place.name, way) << way << place.ours << place.theirs;
    }
}

} // namespace

class SomeIpPeersTest : public QObject {
    Q_OBJECT

    VlanBench m_bench;

private Q_SLOTS:
    void initTestCase()
    {
        QVERIFY(createVethPair());
        QCOMPARE(run("ip", {"addr", "add", "fd09::2/64", "dev", "near", "nodad"}).status, 0);
        QVERIFY(m_bench.isReady());
    }

    void client_data() { addWays(); }
    void client()
    {
        QFETCH(QString, way);
        QFETCH(QString, ours);
        QFETCH(QStringList, theirs);
        Script server("service_peer.py", QStringList{"server", way} + theirs);
        const Run ran(scenarioOf("steps:\n- someip_client: {service: 0x1234, ttl: 1, " + ours.toStdString() + R"(}
- subscribe: 5
- await: {state: received, count: 2}
- call: {method: 1, payload: "010203"}
- call: {method: 2, payload: {fill: count, size: 5000}}
- call: {method: 3, fire_and_forget: true}
- wait: 50ms)"));
        QCOMPARE(server.output(), "ready\nrequest 1 type 0 session 1 3\nrequest 2 type 0 session 2 5000\n"
                                  "request 3 type 1 session 3 0\nstopped after a renewal\n"s);
        QCOMPARE(ran.verdict, "passed"s);
        // Each renewal brings one more event, which may come between the answers.
        std::vector<std::string> events;
        std::vector<std::string> answers;
        for (const nlohmann::json& message : ran.received)
            (message["method"] == 0x8001 ? events : answers).push_back(message["payload"].get<std::string>());
        QCOMPARE(events.at(1), "02"s);
        QCOMPARE(answers.size(), 2U);
        QCOMPARE(answers[0], "030201"s);
        QCOMPARE(answers[1].size(), 10'000U);
    }

    void server_data() { addWays(); }
    void server()
    {
        QFETCH(QString, way);
        QFETCH(QString, ours);
        QFETCH(QStringList, theirs);
        Script client("service_peer.py", QStringList{"client", way} + theirs);
        const bool multicast = way == "multicast";
        const net::Endpoint group{*net::IpAddress::parse(theirs[0].contains(':') ? "ff14::4:1" : "224.225.226.233"),
                                  32344};
        const Run ran(
            scenarioOf(fmt::format(R"(steps:
- someip_server: {{service: 0x1234, instance: 7, major: 2, minor: 4, tcp: 30510, {}{}}}
- accept: 5
- notify: {{event: 0x8001, eventgroups: 5, payload: "07", getter: 0x10, setter: 0x11}}
- answer: {{method: 1, error: 0x21}}
- answer: {{method: 3, echo: true}}
- await: {{state: called, count: 4, within: 8s}})",
                                   ours.toStdString(), multicast ? ", multicast: \"" + group.text() + '"' : "")));
        QCOMPARE(client.output(),
                 fmt::format("ready\noffer 7 2 4\nnack\nnack\nack{}\ninitial 8001 type 02 code 0 07 1\n"
                             "0009 type 81 code 7  0\n0009 type 81 code 2  0\n0009 type 81 code 8  0\n"
                             "0009 type 81 code 3  0\n0001 type 81 code 33  0\n"
                             "0003 type 80 code 0 00010203 5000\n0011 type 80 code 0 09 1\n"
                             "changed 8001 type 02 code 0 09 1\n0010 type 80 code 0 09 1\nstop offer\n",
                             multicast ? ' ' + group.address.text() : ""));
        QCOMPARE(ran.verdict, "passed"s);
    }

    void commandsCallAndSubscribe()
    {
        const QStringList service{"-i", "lo", "--service", "0x1234"};
        const QStringList call = QStringList{"call", "--method", "1", "--payload", "0a0b"} + service;
        const Ran alone = run(built("reprowire-cli"), call + QStringList{"--timeout", "200ms"});
        QCOMPARE(alone.status, 1);
        VERIFY_CONTAINS(alone.err, "no Offer of the service 0x1234 has come");
        {
            const Script server("service_peer.py", {"server", "udp"});
            VERIFY_CONTAINS(run(built("reprowire-cli"), call).out, R"("return_code":0,"payload":"0b0a")");
        }
        Script server("service_peer.py", {"server", "udp"});
        const Ran subscribed =
            run(built("reprowire-cli"), QStringList{"subscribe", "--eventgroup", "5", "--count", "1"} + service);
        QCOMPARE(subscribed.status, 0);
        VERIFY_CONTAINS(subscribed.out, R"("method":32769)");
        QCOMPARE(server.output(), "ready\nstopped \n"s);
    }
};

int main(int count, char** arguments)
{
    return inOwnNetwork<QCoreApplication, SomeIpPeersTest>(count, arguments);
}

#include "someip_peers_test.moc"
