// The state machines of the SOME/IP client and server, on a network in memory.

#include "core/util/text.h"
#include "tests/support/analysed.h"
#include "tests/support/defined.h"
#include "tests/support/drafts.h"
#include "tests/support/handmade.h"
#include "tests/support/memory_network.h"

#include <numeric>

using namespace reprowire;
using namespace reprowire::test;
using peers::PeerState;

namespace {

using Host = MemoryNetwork::Host;

struct ServiceAndClient {
    explicit ServiceAndClient(u32 seed, const std::string& transport = "udp", MemoryNetwork::Conditions conditions = {})
        : network(seed),
          server(network.start(peers::makeServer, serverStep)),
          client(network.start(peers::makeClient, "someip_client: {service: 0x1234, over: " + transport + "}"))
    {
        network.conditions = conditions;
        server.act("answer: {method: 1, echo: true}");
        client.act("subscribe: 1");
    }

    bool subscribe()
    {
        return network.runUntil(
            [&] { return client.countOf(PeerState::Subscribed) == 1 && server.countOf(PeerState::Subscribed) == 1; });
    }

    peers::Outcome call(const std::string& settings)
    {
        client.act("call: {" + settings + "}");
        network.runUntil([&] { return client.peer().outcome().has_value(); });
        return client.peer().outcome().value_or(peers::Outcome{false, "the call never ended"});
    }

    static constexpr auto serverStep = "someip_server: {service: 0x1234, tcp: 30510}";
    MemoryNetwork network;
    Host& server;
    Host& client;
};

/// The hex digits of the bytes 0, 1, 2 and so on.
std::string counting(std::size_t size)
{
    Bytes bytes(size);
    std::iota(bytes.begin(), bytes.end(), u8{0});
    return toHex(bytes);
}

/// A SOME/IP-TP segment of a request whose payload is `counting`.
Bytes segment(std::size_t offset, std::size_t size, bool more)
{
    const std::string payload =
        fmt::format("{:08x}", offset | (more ? 1U : 0U)) + counting(offset + size).substr(2 * offset);
    return SomeIp{.type = 0x20, .method = 1, .payload = payload}.bytes();
}

} // namespace

class ServicePeerTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aSubscriptionComesAboutOnABadLink()
    {
        for (u32 seed = 0; seed < 30; ++seed) {
            ServiceAndClient bench(seed, seed % 2 ? "tcp" : "udp", {.lossPercent = 30, .duplicatePercent = 10});
            QVERIFY2(bench.subscribe(), qPrintable(QString::number(seed)));
            bench.network.conditions = {};
            bench.server.act("notify: {event: 0x8001, payload: 2a}");
            bench.network.runFor(millisecond);
            QCOMPARE(bench.client.countOf(PeerState::Received), 1U);
        }
    }

    void anEventGoesToTheEventgroupsOfItsDefinition()
    {
        const QString types = writeFile("types.yaml", asBytes(eventWith("eventgroups: [2], out: {level: uint8}")));
        MemoryNetwork network(1, scenarioOf("types: " + types.toStdString() + "\nsteps: [wait: 1s]"));
        Host& server = network.start(peers::makeServer, "someip_server: {service: 0x1234}");
        Host& client = network.start(peers::makeClient, "someip_client: {service: 0x1234}");
        client.act("subscribe: 2");
        QVERIFY(network.runUntil([&] { return client.countOf(PeerState::Subscribed) == 1; }));
        server.act("notify: {event: status, value: {level: 7}}");
        network.runFor(millisecond);
        QCOMPARE(client.countOf(PeerState::Received), 1U);
    }

    void segmentsInAnyOrderGiveTheWholeMessage()
    {
        for (u32 seed = 0; seed < 20; ++seed) {
            ServiceAndClient bench(seed);
            QVERIFY(bench.subscribe());
            bench.network.conditions = {.duplicatePercent = 20, .jitter = 5 * millisecond};
            QVERIFY(bench.call("method: 1, payload: {fill: count, size: 6000}").passed);
            QCOMPARE(bench.client.delivered.back().at("payload").get<std::string>(), counting(6000));
        }
    }

    void aLostSegmentNeverGivesAWrongMessage()
    {
        std::size_t received = 0;
        for (u32 seed = 0; seed < 10; ++seed) {
            ServiceAndClient bench(seed);
            QVERIFY(bench.subscribe());
            bench.network.conditions = {.lossPercent = 20, .jitter = 5 * millisecond};
            bench.server.act("notify: {event: 0x8001, payload: {fill: count, size: 4000}, cycle: 2ms}");
            bench.network.runFor(39 * millisecond);
            for (const nlohmann::json& event : bench.client.delivered)
                QCOMPARE(event.at("payload").get<std::string>(), counting(4000));
            received += bench.client.delivered.size();
        }
        QVERIFY(received > 50 && received < 150);
    }

    void aSegmentInsideAnotherDoesNotBlockTheMessage()
    {
        ServiceAndClient bench(1);
        const net::Flow flow{{bench.client.address(), 50'000}, {bench.server.address(), 30509}, net::Transport::Udp};
        for (const Bytes& bytes : {segment(0, 64, true), segment(16, 16, true), segment(64, 5, false)})
            bench.server.peer().receive(flow, bytes);
        QCOMPARE(bench.server.delivered.size(), 1U);
        QCOMPARE(bench.server.delivered[0].at("payload").get<std::string>(), counting(69));
    }

    void aTcpStreamMayBeCutAnywhere()
    {
        for (u32 seed = 0; seed < 20; ++seed) {
            ServiceAndClient bench(seed, "tcp");
            for (const std::size_t size : {0U, 1U, 5000U}) {
                QVERIFY(bench.call(fmt::format("method: 1, payload: '{}'", counting(size))).passed);
                QCOMPARE(bench.client.delivered.back().value("payload", ""), counting(size));
            }
        }
    }

    void aCallFailsAtItsTimeout()
    {
        ServiceAndClient bench(1);
        QVERIFY(bench.subscribe());
        bench.server.isUnplugged = true;
        const Nanoseconds start = bench.network.now();
        const peers::Outcome outcome = bench.call("method: 1, within: 700ms");
        QVERIFY(!outcome.passed);
        QCOMPARE(outcome.text, "no answer within 700 ms"s);
        QCOMPARE(bench.network.now() - start, 700 * millisecond);
    }

    void offersAndSubscriptionsEndWithTheirTtl()
    {
        ServiceAndClient bench(1);
        QVERIFY(bench.subscribe());
        bench.network.runFor(30 * second);
        bench.server.isUnplugged = true;
        bench.network.runFor(1900 * millisecond);
        QCOMPARE(bench.client.countOf(PeerState::Offered), 1U);
        QCOMPARE(bench.server.countOf(PeerState::Subscribed), 1U);
        bench.network.runFor(1200 * millisecond);
        QCOMPARE(bench.client.countOf(PeerState::Offered), 0U);
        QCOMPARE(bench.server.countOf(PeerState::Subscribed), 0U);
        bench.server.isUnplugged = false;
        QVERIFY(bench.subscribe());
    }

    void aClientSubscribesAgainAfterTheServersReboot()
    {
        for (const char* transport : {"udp", "tcp"}) {
            ServiceAndClient bench(1, transport);
            QVERIFY(bench.subscribe());
            bench.network.runFor(5 * second);
            bench.server.boot(peers::makeServer, ServiceAndClient::serverStep);
            bench.server.act("notify: {event: 0x8001, payload: 2a, field: true}");
            QVERIFY(bench.network.runUntil([&] { return !bench.client.delivered.empty(); }, 100 * millisecond));
        }
    }

    void aServerForgetsTheSubscriptionsOfAClientThatRebooted()
    {
        ServiceAndClient bench(1);
        QVERIFY(bench.subscribe());
        bench.network.runFor(5 * second);
        bench.client.boot(peers::makeClient, "someip_client: {service: 0x1234, initial_delay: 0s}");
        QVERIFY(bench.network.runUntil([&] { return bench.server.countOf(PeerState::Subscribed) == 0; }, millisecond));
    }

    void theOffersFollowThePhasesOfServiceDiscovery()
    {
        MemoryNetwork network;
        network.start(peers::makeServer, ServiceAndClient::serverStep);
        network.runFor(2500 * millisecond);
        const QString capture = network.capture();
        const std::vector<std::string> times = tshark(capture, "someipsd.entry.type == 1 and not _ws.malformed",
                                                      {"frame.time_relative"}, {"-d", "udp.port==30490,someip"});
        QCOMPARE(joined(times, " "), "0.000000000 0.030000000 0.090000000 0.210000000 1.210000000 2.210000000"s);
        QCOMPARE(Analysed(capture).alarms(), ""s);
    }
};

QTEST_GUILESS_MAIN(ServicePeerTest)
#include "service_peer_test.moc"
