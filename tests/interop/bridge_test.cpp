// The bridge between two hosts with the kernel's own stack, which accepts only right lengths and checksums.

#include "core/transmit/clock.h"
#include "core/transmit/step_runner.h"
#include "core/util/text.h"
#include "tests/support/bridge_run.h"
#include "tests/support/drafts.h"
#include "tests/support/handmade.h"
#include "tests/support/own_network.h"
#include "tests/support/program.h"
#include "tests/support/runs.h"

#include <QFileInfo>
#include <QRegularExpression>
#include <boost/crc.hpp>
#include <netinet/in.h>
#include <netinet/tcp.h>

#include <csignal>

using namespace reprowire;
using namespace reprowire::test;
using transmit::steadyNow;

namespace {

Bytes joinedEvents(std::initializer_list<int> sessions, const std::string& payload = "2a")
{
    Bytes bytes;
    for (const int session : sessions)
        append(bytes, SomeIp{.session = session, .payload = payload}.bytes());
    return bytes;
}

/// Two UDP sockets that are connected to each other.
struct UdpPair {
    explicit UdpPair(const TwoHosts& hosts, const std::string& network = "10.8.0.")
        : left(hosts.left.udp(30501)), right(hosts.right.udp(30502))
    {
        if (!left.connectTo(network + '2', 30502) || !right.connectTo(network + '1', 30501))
            qFatal("The sockets cannot be connected.");
    }

    /// The session ids of the events that reach the right host, such as "1+2 3". Once the text has that size, it waits
    /// only briefly for more.
    std::string sessions(std::size_t size) const
    {
        std::string text;
        for (Bytes datagram; !(datagram = right.read(text.size() < size ? 2000 : 30)).empty();) {
            for (std::size_t i = 0; i < datagram.size(); i += 8 + load<u32>(&datagram[i + 4], ByteOrder::Big))
                text += (text.empty() ? "" : i == 0 ? " " : "+") + std::to_string(datagram[i + 11]);
        }
        return text;
    }

    KernelSocket left;
    KernelSocket right;
};

struct TcpPair {
    explicit TcpPair(const TwoHosts& hosts)
        : listener(hosts.right.tcp(30509)),
          client(hosts.left.tcp()),
          isConnected(client.connectTo("10.8.0.2", 30509)),
          server(listener.accept())
    {
        const int yes = 1;
        setsockopt(client.handle(), IPPROTO_TCP, TCP_NODELAY, &yes, sizeof yes);
    }

    Bytes read(std::size_t size) const
    {
        Bytes bytes;
        for (Bytes more; bytes.size() < size && !(more = server.read()).empty();)
            append(bytes, more);
        return bytes;
    }

    KernelSocket listener;
    KernelSocket client;
    bool isConnected;
    KernelSocket server;
};

std::string ownTypes()
{
    return "types: " + writeFile("types.yaml", asBytes(R"(reprowire_types: 1
services:
  Demo:
    id: 0x1234
    major: 1
    events:
      guarded: {id: 0x8001, out: {speed: uint32}, e2e: {profile: 4, data_id: 0x2d}}
      list: {id: 0x8002, out: {name: string}}
)"))
                           .toStdString();
}

/// An event with E2E profile 4. Its CRC is the one that is right for `speedOfCrc`.
Bytes guardedEvent(u8 speed, u8 speedOfCrc)
{
    Bytes message = SomeIp{.payload = fmt::format("0018 0001 0000002d 00000000 {:08x}", speedOfCrc)}.bytes();
    boost::crc_optimal<32, 0xF4ACFB13, UINT32_MAX, UINT32_MAX, true, true> crc;
    crc.process_bytes(&message[8], 16);
    crc.process_bytes(&message[28], 4);
    boost::endian::store_big_u32(&message[24], static_cast<u32>(crc.checksum()));
    message.back() = speed;
    return message;
}

Bytes nameEvent(const std::string& name)
{
    return SomeIp{.method = 0x8002,
                  .payload = fmt::format("{:08x} efbbbf {} 00", name.size() + 4, toHex(asBytes(name)))}
        .bytes();
}

std::string linkState()
{
    return run("ip", {"-details", "address"}).out;
}

QString scenarioFile(const std::string& steps)
{
    return writeFile("bridge.yaml", asBytes("reprowire: 1\nsteps:\n" + steps));
}

bool becomesPromiscuous()
{
    return QTest::qWaitFor([] { return QString::fromStdString(linkState()).count("promiscuity 1") == 2; });
}

} // namespace

class BridgeTest : public QObject {
    Q_OBJECT

    TwoHosts m_hosts;

private Q_SLOTS:
    void tagsAndUnknownProtocolsPassUnchanged_data()
    {
        QTest::addColumn<QString>("steps");
        QTest::newRow("no fault") << "";
        QTest::newRow("faults that match nothing")
            << "- fault: {match: someip.methodid == 7, drop: true, optional: true}\n"
               "- fault: {match: ip.ttl == 7, delay: 1s, optional: true}\n"
               "- fault: {match: ip.frag_offset == 7, copies: 2, optional: true}";
    }
    void tagsAndUnknownProtocolsPassUnchanged()
    {
        QFETCH(QString, steps);
        BridgeRun bridge(steps.toStdString());
        const std::string addresses = "0180c200000e 020000000077";
        const std::string udp = "0800 4500002d 0001 0000 4011 0bad 0a090001 0a090002 0001 0002 0019 0bad";
        const std::vector<Bytes> frames{hex(addresses + "88b5 01"),
                                        hex(addresses + "8100 a007 88f7 0102030405"),
                                        hex(addresses + "88a8 0064 8100 0000 22f0 01020304"),
                                        hex(addresses + "0026 424203 0000"),
                                        hex(addresses + "8100 0007" + udp + toHex(SomeIp().bytes()) + "aabbcc"),
                                        hex(addresses + "8100 0007 88b5" + std::string(3000, '5'))};
        // The other host captures with libpcap, which puts back the tags that its kernel takes out.
        for (const auto& [from, to] : {std::pair(&m_hosts.left, &m_hosts.right), {&m_hosts.right, &m_hosts.left}}) {
            std::optional<Program> listener;
            to->inside([&] {
                listener.emplace(built("reprowire-cli"),
                                 QStringList{"capture", "-i", "eth0", "-f", "ether src 2:0:0:0:0:77", "-c", "6", "-w",
                                             scratch("far.pcapng")});
            });
            QTRY_VERIFY(QFileInfo(scratch("far.pcapng")).size() > 0);
            const KernelSocket socket = from->raw(0);
            for (const Bytes& frame : frames)
                QVERIFY(socket.write(frame));
            QCOMPARE(listener->verdict(), "passed"s);
            const Loaded captured(scratch("far.pcapng"));
            index::RowReader reader(captured.snapshot);
            QCOMPARE(captured.snapshot.rowCount, frames.size());
            for (index::RowId row = 0; row < frames.size(); ++row)
                QCOMPARE(toHex(reader.frame(row)), toHex(frames[row]));
            QVERIFY(QFile::remove(scratch("far.pcapng")));
        }
        QCOMPARE(bridge.stop(), "passed"s);
        const std::vector<std::string> sides =
            tshark(bridge.capture(), "vlan.id == 7 and udp", {"frame.interface_name"});
        QCOMPARE(sides, (std::vector{"left"s, "right"s}));
    }

    void aTcpTransferIsWholeWithDefaultOffloads()
    {
        BridgeRun bridge("- fault: {match: someip.methodid == 7, drop: true, optional: true}");
        QVERIFY(transfersWhole(m_hosts, "10.8.0.2", 20'000'000));
        QVERIFY(transfersWhole(m_hosts, "fd08::2", 20'000'000));
        QCOMPARE(bridge.stop(), "passed"s);
        VERIFY_CONTAINS(bridge.result(1), "and lost none");
    }

    void oneMessageOfADatagramIsAffectedAlone_data()
    {
        QTest::addColumn<QString>("fault");
        QTest::addColumn<QString>("sessions");
        const QString second = "match: someip.sessionid == 2, ";
        QTest::newRow("drop") << second + "drop: true"
                              << "1+3 4";
        QTest::newRow("whole datagram") << second + "drop: true, whole_datagram: true"
                                        << "4";
        QTest::newRow("delay") << second + "delay: 300ms"
                               << "1 3 4 2";
        QTest::newRow("copies") << second + "copies: 2"
                                << "1 2 2 3 4";
        QTest::newRow("set") << second + "set: {someip.sessionid: +7}"
                             << "1+9+3 4";
        QTest::newRow("set in a header") << second + "set: {udp.dstport: 9}"
                                         << "1 3 4";
        QTest::newRow("reorder in the datagram") << "match: someip, skip: 1, reorder: true"
                                                 << "1+3 2 4";
        QTest::newRow("reorder across datagrams") << "match: someip, skip: 2, reorder: true"
                                                  << "1+2 4 3";
        QTest::newRow("count") << "match: someip, count: 3, drop: true"
                               << "4";
        QTest::newRow("no message field") << "match: udp.dstport == 30502, copies: 2"
                                          << "1+2+3 1+2+3 4";
    }
    void oneMessageOfADatagramIsAffectedAlone()
    {
        QFETCH(QString, fault);
        QFETCH(QString, sessions);
        BridgeRun bridge("- fault: {" + fault.toStdString() + "}");
        const UdpPair sockets(m_hosts);
        const KernelSocket discard = m_hosts.right.udp(9);
        QVERIFY(sockets.left.write(joinedEvents({1, 2, 3})) && sockets.left.write(joinedEvents({4})));
        QCOMPARE(sockets.sessions(static_cast<std::size_t>(sessions.size())), sessions.toStdString());
        QCOMPARE(bridge.stop(), "passed"s);
    }

    void oneSubmessageIsAffectedAloneAndKeepsItsInfo()
    {
        using namespace rtps_hex;
        BridgeRun bridge("- fault: {match: rtps.sm.id == DATA and rtps.sm.seqNumber == 1, drop: true}\n"
                         "- fault: {match: rtps.sm.id == DATA and rtps.sm.seqNumber == 3, delay: 50ms}\n"
                         "- fault: {match: rtps.sm.id == HEARTBEAT, set: {rtps.sm.flags: 2}}");
        const UdpPair sockets(m_hosts);
        QVERIFY(sockets.left.write(message(1, to(2) + stamp(1) + data(1) + data(2) + heartbeat(1, 3))));
        QVERIFY(sockets.left.write(message(1, to(2) + stamp(1) + data(2) + stamp(2) + data(3))));
        QCOMPARE(toHex(sockets.right.read()),
                 toHex(message(1, to(2) + stamp(1) + data(2) + "0702" + heartbeat(1, 3).substr(4))));
        QCOMPARE(toHex(sockets.right.read()), toHex(message(1, to(2) + stamp(1) + data(2) + stamp(2))));
        QCOMPARE(toHex(sockets.right.read()), toHex(message(1, to(2) + stamp(2) + data(3))));
        QCOMPARE(bridge.stop(), "passed"s);
    }

    void aFaultHasADirection()
    {
        BridgeRun bridge("- fault: {match: someip, from: right, drop: true, count: all}");
        const UdpPair sockets(m_hosts);
        QVERIFY(sockets.right.write(joinedEvents({1})) && sockets.left.write(joinedEvents({2})));
        QCOMPARE(sockets.sessions(1), "2"s);
        QVERIFY(sockets.left.read(0).empty());
        QCOMPARE(bridge.stop(), "passed"s);
        QCOMPARE(bridge.result(2), "the fault fired 1 time"s);
    }

    void checksumsFollowUnlessTheyArePinned()
    {
        BridgeRun bridge(R"(- fault: {match: udp.dstport == 30502, count: all, set: {ip.ttl: 9, ip.dsfield.dscp: 46}}
- fault: {match: someip.sessionid == 1, set: {udp.checksum: 0x1111}}
- fault: {match: someip.sessionid == 1, set: {someip.clientid: 5}}
- fault: {match: someip.sessionid == 2, set: {ip.len: +1}}
- fault: {match: someip.sessionid == 3, set: {someip.payload: 010203}})");
        const UdpPair sockets(m_hosts);
        for (const int session : {1, 2, 3})
            QVERIFY(sockets.left.write(joinedEvents({session})));
        QCOMPARE(sockets.right.read(), joinedEvents({3}, "010203"));
        QCOMPARE(bridge.stop(), "passed"s);
        const QString capture = bridge.capture();
        const QString forwarded = R"(frame.interface_name == "left" and udp.dstport == 30502 and not icmp)";
        QCOMPARE(tshark(capture, forwarded, {"ip.ttl", "ip.dsfield.dscp", "ip.len", "ip.checksum.status"},
                        {"-o", "ip.check_checksum:TRUE"}),
                 (std::vector{"9\t46\t45\t1"s, "9\t46\t46\t1"s, "9\t46\t47\t1"s}));
        QCOMPARE(tshark(capture, forwarded, {"udp.checksum"}).front(), "0x1111"s);
    }

    void theE2eCrcFollowsOnRequest()
    {
        BridgeRun bridge("- fault: {match: value.speed == 1, set: {value.speed: 7}}\n"
                         "- fault: {match: value.speed == 2, set: {value.speed: 8}, update_crc: true, count: all}",
                         ownTypes());
        const UdpPair sockets(m_hosts);
        QVERIFY(sockets.left.write(guardedEvent(1, 1)) && sockets.left.write(guardedEvent(2, 2)) &&
                sockets.left.write(guardedEvent(2, 3)));
        QCOMPARE(sockets.right.read(), guardedEvent(7, 1));
        QCOMPARE(sockets.right.read(), guardedEvent(8, 8));
        QCOMPARE(sockets.right.read(), guardedEvent(2, 3));
        QCOMPARE(bridge.stop(), "passed"s);
        VERIFY_CONTAINS(bridge.result(3), "It let 1 matching message pass unchanged: the E2E CRC does not fit");
    }

    void aFaultSeesThroughIpFragments_data()
    {
        QTest::addColumn<QString>("network");
        QTest::addColumn<QString>("laterFragment");
        QTest::newRow("IPv4") << "10.8.0."
                              << "ip.frag_offset > 0";
        QTest::newRow("IPv6") << "fd08::"
                              << "ipv6.fraghdr.offset > 0";
    }
    void aFaultSeesThroughIpFragments()
    {
        QFETCH(QString, network);
        QFETCH(QString, laterFragment);
        const std::string longName(4000, 'x');
        BridgeRun bridge(fmt::format("- fault: {{match: {}, drop: true}}\n"
                                     "- fault: {{match: value.name == short, set: {{value.name: {}}}}}\n"
                                     "- fault: {{match: someip.sessionid == 4, drop: true}}",
                                     laterFragment.toStdString(), longName),
                         ownTypes());
        const UdpPair sockets(m_hosts, network.toStdString());
        const std::string large(6000, 'a');
        for (const Bytes& datagram :
             {joinedEvents({1}, large), joinedEvents({2}, large), joinedEvents({3, 4, 5}, large), nameEvent("short")})
            QVERIFY(sockets.left.write(datagram));
        QCOMPARE(sockets.right.read(), joinedEvents({2}, large));
        QCOMPARE(sockets.right.read(), joinedEvents({3, 5}, large));
        QCOMPARE(sockets.right.read(), nameEvent(longName));
        QCOMPARE(bridge.stop(), "passed"s);
    }

    void overTcpAChangeOfEqualSizeArrives()
    {
        BridgeRun bridge("- fault: {match: 'someip.sessionid in {2, 4, 6}', set: {someip.sessionid: +10}, count: all}");
        const TcpPair sockets(m_hosts);
        const std::string large(9000, 'a');
        // The fourth message follows one that spans segments, and the fifth has its header in two segments.
        const Bytes split = joinedEvents({5, 6});
        for (const Bytes& bytes : {joinedEvents({1, 2}), joinedEvents({3, 4}, large),
                                   Bytes(split.begin(), split.begin() + 7), Bytes(split.begin() + 7, split.end())}) {
            QVERIFY(sockets.client.write(bytes));
            QTest::qSleep(20);
        }
        Bytes expected = joinedEvents({1, 12});
        append(expected, joinedEvents({3, 14}, large));
        append(expected, joinedEvents({5, 16}));
        QCOMPARE(sockets.read(expected.size()), expected);
        QCOMPARE(bridge.stop(), "passed"s);
        VERIFY_CONTAINS(bridge.result(2), "the fault fired 3 times. It could not examine 1 piece");
    }

    void aRetransmissionGetsTheSameChange()
    {
        // The receiver discards the first segment, because its checksum is wrong.
        BridgeRun bridge("- fault: {match: tcp.len > 0, set: {tcp.checksum: +1}}\n"
                         "- fault: {match: someip, set: {someip.sessionid: 9}}");
        const TcpPair sockets(m_hosts);
        QVERIFY(sockets.client.write(joinedEvents({1, 2})));
        QCOMPARE(sockets.read(34), joinedEvents({9, 2}));
        QCOMPARE(bridge.stop(), "passed"s);
        QCOMPARE(tshark(bridge.capture(), R"(frame.interface_name == "left" and tcp.len > 0)", {"tcp.len"}).size(), 2U);
    }

    void overTcpADelayHoldsTheStream()
    {
        BridgeRun bridge("- fault: {match: someip.sessionid == 1, delay: 400ms}");
        const TcpPair sockets(m_hosts);
        const Nanoseconds start = steadyNow();
        for (const int session : {1, 2, 3, 4, 5})
            QVERIFY(sockets.client.write(joinedEvents({session})));
        QCOMPARE(sockets.read(85), joinedEvents({1, 2, 3, 4, 5}));
        QVERIFY(steadyNow() - start >= 400 * millisecond);
        QCOMPARE(bridge.stop(), "passed"s);
    }

    void aResetReachesBothEnds()
    {
        BridgeRun bridge("- fault: {match: someip.sessionid == 2, reset: true}");
        const TcpPair sockets(m_hosts);
        QVERIFY(sockets.client.write(joinedEvents({1})));
        QCOMPARE(sockets.read(17), joinedEvents({1}));
        QVERIFY(sockets.client.write(joinedEvents({2})));
        for (const KernelSocket* end : {&sockets.server, &sockets.client}) {
            errno = 0;
            QVERIFY(end->read().empty());
            QCOMPARE(errno, ECONNRESET);
        }
        QCOMPARE(bridge.stop(), "passed"s);
    }

    void whatCannotBeDoneIsRefusedWithTheReason_data()
    {
        QTest::addColumn<QString>("effect");
        QTest::addColumn<QString>("reason");
        for (const char* effect : {"drop: true", "copies: 2", "reorder: true"})
            QTest::newRow(effect) << effect << "Over TCP, use set, delay or reset";
        QTest::newRow("another size") << "set: {someip.payload: 0102}"
                                      << "a change must keep the size";
        QTest::newRow("no E2E") << "set: {someip.payload: 01}, update_crc: true"
                                << "update_crc needs a definition";
        QTest::newRow("no type") << "set: {value.speed: 1}"
                                 << "no matching message has the field value.speed";
    }
    void whatCannotBeDoneIsRefusedWithTheReason()
    {
        QFETCH(QString, effect);
        QFETCH(QString, reason);
        BridgeRun bridge("- fault: {match: someip, " + effect.toStdString() + "}");
        const TcpPair sockets(m_hosts);
        QVERIFY(sockets.client.write(joinedEvents({1, 2})));
        QCOMPARE(sockets.read(34), joinedEvents({1, 2}));
        VERIFY_CONTAINS(bridge.stop(), reason.toStdString());
    }

    void aFaultSaysWhatItCouldNotKnow()
    {
        using namespace rtps_hex;
        BridgeRun bridge(
            "- fault: {match: topic == Lamp, drop: true}\n- fault: {set: {value.speed: many}, optional: true}",
            ownTypes());
        const UdpPair sockets(m_hosts);
        for (const Bytes& datagram : {message(1, data(1)), guardedEvent(1, 1), guardedEvent(2, 2)})
            QVERIFY(sockets.left.write(datagram) && sockets.right.read() == datagram);
        VERIFY_CONTAINS(bridge.stop(), "The topic of 1 sample was unknown");
        VERIFY_CONTAINS(bridge.result(3), "the fault has ended after it fired 0 times: value.speed");
    }

    void aCutEndsAfterItsTime()
    {
        BridgeRun bridge("- expect: {filter: someip.sessionid == 1, within: 5s}\n- cut: 800ms\n"
                         "- expect: {filter: someip, absent: true, within: 200ms}\n"
                         "- expect: {filter: someip and frame.interface_name == left, within: 5s}");
        const UdpPair sockets(m_hosts);
        QVERIFY(sockets.left.write(joinedEvents({1})));
        QCOMPARE(sockets.right.read(), joinedEvents({1}));
        QTRY_VERIFY(bridge.transmitter().status().step >= 3);
        int session = 2;
        while (sockets.left.write(joinedEvents({session})) && sockets.right.read(20).empty() && session < 200)
            ++session;
        QCOMPARE(bridge.stop(), "passed"s);
        QVERIFY(session > 2 && session < 200);
    }

    void expectSeesWhatPassesAndNotWhatWasDropped()
    {
        BridgeRun bridge(
            "- fault: {match: someip.sessionid == 1, drop: true}\n"
            "- fault: {match: someip.sessionid == 2, set: {someip.clientid: 77}}\n"
            "- expect: {filter: someip.clientid == 77, from: outside, within: 5s}\n"
            "- expect: {filter: someip.sessionid == 1 or someip.clientid == 0, absent: true, within: 50ms}");
        const UdpPair sockets(m_hosts);
        QVERIFY(sockets.left.write(joinedEvents({1})) && sockets.left.write(joinedEvents({2})));
        QCOMPARE(bridge.stop(), "passed"s);
        VERIFY_CONTAINS(bridge.result(4), "from 10.8.0.1:30501");
    }

    void aFaultAppliesToTheLatestPeerOrBridge()
    {
        const Run ours(scenarioOf(std::string(serviceAndClient) + R"(- bridge: {between: [left, right]}
- fault: {peer: server, match: someip.methodid == 0x8001, drop: true}
- fault: {match: someip, drop: true, optional: true}
- notify: 0x8001
- clear_faults:
- wait: 20ms)"));
        QCOMPARE(ours.verdict, "passed"s);
        QCOMPARE(ours.results.at(7), "the fault fired 1 time"s);
        VERIFY_CONTAINS(ours.results.at(8), "fired 0 times");
    }

    void aMistakeIsFoundBeforeAnythingIsForwarded_data()
    {
        QTest::addColumn<QString>("steps");
        QTest::addColumn<QString>("error");
        const QString bridge = "- bridge: {between: [left, right]}\n";
        QTest::newRow("itself") << "- bridge: {between: [left, left]}"
                                << "left cannot be bridged to itself";
        QTest::newRow("other name") << "- bridge: {between: [left, west]}"
                                    << "left cannot be bridged to itself";
        QTest::newRow("one") << "- bridge: left"
                             << "give two interfaces";
        QTest::newRow("missing") << "- bridge: left, nowhere"
                                 << "there is no interface named nowhere";
        QTest::newRow("loopback") << "- bridge: lo, left"
                                  << "lo is not an Ethernet interface";
        QTest::newRow("two") << bridge + bridge << "only one bridge";
        QTest::newRow("side") << bridge + "- cut: {for: 1s, from: lo}"
                              << "from: give left or right";
        QTest::newRow("of") << bridge + "- fault: {of: received, drop: true}"
                            << "choose the direction with from";
        QTest::newRow("frame") << bridge + "- fault: {match: frame.number == 1, drop: true}"
                               << "only in a capture";
        QTest::newRow("value") << bridge + "- fault: {set: {ip.ttl: many}}"
                               << "ip.ttl: ";
        QTest::newRow("no bridge") << "- cut: 1s"
                                   << "needs a bridge";
        QTest::newRow("peer") << "- participant:\n- fault: {reset: true}"
                              << "needs a bridge";
    }
    void aMistakeIsFoundBeforeAnythingIsForwarded()
    {
        QFETCH(QString, steps);
        QFETCH(QString, error);
        if (steps.contains("west"))
            QVERIFY(configureNetwork("link property add dev left altname west\n"));
        const Ran ran = run(built("reprowire-cli"), {"run", scenarioFile(steps.toStdString()), "-i", "lo"});
        QCOMPARE(ran.status, 2);
        VERIFY_CONTAINS(ran.err, error.toStdString());
    }

    void theScenarioOfTheManualIsValid()
    {
        const QString page =
            QString::fromStdString(std::string(asText(readFile(sourcePath("resources/docs/bridge.md")))));
        const QString block = page.section("```yml\nreprowire: 1\n", 1)
                                  .section("```", 0, 0)
                                  .replace("eth0", "left")
                                  .replace("eth1", "right");
        const compose::Scenario scenario = scenarioOf(block.toStdString());
        QVERIFY(scenario.steps.size() > 1);
        const Result<> tried = transmit::StepRunner::dryRun(scenario, {});
        QVERIFY2(tried, tried ? "" : tried.error().c_str());
    }

    void aFrameThatIsTooLargeFailsTheRun()
    {
        QVERIFY(configureNetwork("link set right mtu 1400\n"));
        const auto restore = qScopeGuard([] { configureNetwork("link set right mtu 1500\n"); });
        BridgeRun bridge;
        const UdpPair sockets(m_hosts);
        QVERIFY(sockets.left.write(Bytes(1450)) && sockets.left.write(joinedEvents({1})));
        QCOMPARE(sockets.right.read(), joinedEvents({1}));
        VERIFY_CONTAINS(bridge.stop(),
                        "the bridge itself lost 1: 1 frame of up to 1,492 bytes did not fit the MTU of right");
    }

    void anOverrunIsCountedExactly()
    {
        constexpr u64 frameCount = 200'000;
        Program cli(built("reprowire-cli"), {"run", scenarioFile("- bridge: {between: [left, right]}\n- wait: forever"),
                                             "--junit", scratch("lost.xml")});
        QVERIFY(becomesPromiscuous());
        const UdpPair sockets(m_hosts);
        QVERIFY(sockets.left.write(joinedEvents({1})) && !sockets.right.read().empty());
        const auto id = static_cast<pid_t>(cli.processId());
        kill(id, SIGSTOP);
        const KernelSocket socket = m_hosts.left.raw(0);
        Bytes frame = hex("020000000002 020000000001 88b5" + std::string(400, '0'));
        for (u32 i = 0; i < frameCount; ++i) {
            boost::endian::store_big_u32(&frame[14], i);
            socket.write(frame);
        }
        // The run is stopped while the bridge is still far behind.
        kill(id, SIGINT);
        kill(id, SIGCONT);
        QVERIFY(cli.waitForFinished());
        QCOMPARE(cli.exitCode(), 1);
        const QString text = QString(cli.readAllStandardOutput()).remove(u',');
        const auto counts =
            QRegularExpression(R"(forwarded (\d+) frames from left.* lost (\d+): \d+ frames came on left faster)")
                .match(text);
        QVERIFY2(counts.hasMatch(), qPrintable(text));
        // The hosts also send a few frames for ARP and neighbour discovery.
        const u64 accounted = counts.captured(1).toULongLong() + counts.captured(2).toULongLong();
        QVERIFY2(accounted >= frameCount && accounted < frameCount + 30, qPrintable(text));
        VERIFY_CONTAINS(asText(readFile(scratch("lost.xml"))), "<failure message=\"forwarded");
    }

    void aStopOrACrashLeavesTheInterfacesAsTheyWere_data()
    {
        QTest::addColumn<int>("signal");
        QTest::newRow("stop") << SIGINT;
        QTest::newRow("crash") << SIGKILL;
    }
    void aStopOrACrashLeavesTheInterfacesAsTheyWere()
    {
        QFETCH(int, signal);
        const std::string before = linkState();
        Program cli(built("reprowire-cli"),
                    {"run", scenarioFile("- bridge: {between: [left, right]}\n- wait: forever"), "-i", "lo"});
        QVERIFY(becomesPromiscuous());
        const UdpPair sockets(m_hosts);
        QVERIFY(sockets.left.write(joinedEvents({1})));
        QCOMPARE(sockets.right.read(), joinedEvents({1}));
        kill(static_cast<pid_t>(cli.processId()), signal);
        QVERIFY(cli.waitForFinished());
        QTRY_COMPARE(linkState(), before);
        QVERIFY(sockets.left.write(joinedEvents({2})));
        QVERIFY(sockets.right.read(100).empty());
    }

    void aRepeatedFrameIsNoLoop()
    {
        BridgeRun bridge;
        const KernelSocket sender = m_hosts.left.raw(0);
        const KernelSocket receiver = m_hosts.right.raw(0x88B5);
        const Bytes frame = hex("ffffffffffff 020000000001 88b5 01");
        for (int i = 0; i < 500; ++i)
            QVERIFY(sender.write(frame));
        for (int i = 0; i < 500; ++i)
            QCOMPARE(receiver.read(), frame);
        QCOMPARE(bridge.stop(), "passed"s);
    }

    void aLoopEndsTheBridge()
    {
        QVERIFY(configureNetwork(
            "link add switch type bridge\nlink add one type veth peer name port1\n"
            "link add two type veth peer name port2\nlink set port1 master switch up\n"
            "link set port2 master switch up\nlink set one up\nlink set two up\nlink set switch up\n"));
        const auto remove = qScopeGuard([] { configureNetwork("link del one\nlink del two\nlink del switch\n"); });
        // The switch announces its own IPv6 address, and that frame starts to circle.
        const Run ours(scenarioOf("steps:\n- bridge: {between: [one, two]}\n- wait: 10s"));
        VERIFY_CONTAINS(ours.verdict, "there is a loop");
    }

    void aLostLinkIsNoLossAndALostInterfaceEndsTheRun()
    {
        BridgeRun bridge;
        m_hosts.right.inside([] { configureNetwork("link set eth0 down\n"); });
        QTRY_VERIFY(run("ip", {"link", "show", "right"}).out.find("state UP") == std::string::npos);
        QVERIFY(m_hosts.left.raw(0).write(hex("ffffffffffff 020000000001 88b5 01")));
        QTRY_VERIFY(bridge.result(1).find("and lost none; right had no link for") != std::string::npos);
        QVERIFY(configureNetwork("link set right down\n"));
        QTRY_VERIFY(!bridge.transmitter().status().running);
        VERIFY_CONTAINS(bridge.stop(), "right has gone down");
    }
};

int main(int count, char** arguments)
{
    return inOwnNetwork<QCoreApplication, BridgeTest>(count, arguments);
}

#include "bridge_test.moc"
