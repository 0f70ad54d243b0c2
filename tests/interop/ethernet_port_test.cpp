// The Ethernet port against the kernel's stack with its default offloads. tshark judges the frames.

#include "core/capture/pcapng.h"
#include "core/transmit/clock.h"
#include "core/transmit/ethernet_port.h"
#include "tests/support/cabled_host.h"
#include "tests/support/own_network.h"

#include <linux/if_packet.h>
#include <netinet/udp.h>
#include <sys/socket.h>

using namespace reprowire;
using namespace reprowire::test;
using transmit::EthernetPort;

namespace {

/// The frames that arrive within 100 ms, except for IPv6 multicast, which the host sends when its link comes up.
std::vector<Bytes> framesOf(EthernetPort& port)
{
    std::vector<Bytes> frames;
    for (const Nanoseconds end = transmit::steadyNow() + 100 * millisecond; transmit::steadyNow() < end;) {
        std::vector<platform::PollRequest> requests;
        port.addPollRequests(requests);
        const Result<> served = platform::waitForSockets(requests, millisecond).and_then([&] {
            return port.serve([&](Nanoseconds, ByteView frame) {
                if (frame[0] != 0x33)
                    frames.emplace_back(frame.begin(), frame.end());
            });
        });
        if (!served)
            qFatal("%s", served.error().c_str());
    }
    return frames;
}

QString captureOf(const std::vector<Bytes>& frames)
{
    Bytes file;
    capture::pcapng::writeSectionHeader(file);
    capture::pcapng::writeInterface(file, {.linkType = 1});
    for (const Bytes& frame : frames)
        capture::pcapng::writeFrame(file, {.time = second, .originalSize = static_cast<u32>(frame.size())}, frame);
    return writeFile("port.pcapng", file);
}

} // namespace

class EthernetPortTest : public QObject {
    Q_OBJECT

    CabledHost m_host{"near", 1};

private Q_SLOTS:
    void offloadedDatagramsArriveAsOnTheWire_data()
    {
        QTest::addColumn<QString>("address");
        QTest::newRow("IPv4") << "10.8.0.9";
        QTest::newRow("IPv6") << "fd08::9";
    }
    void offloadedDatagramsArriveAsOnTheWire()
    {
        QFETCH(QString, address);
        m_host.inside(
            [&] { configureNetwork("neigh add " + address.toStdString() + " lladdr 2:0:0:0:0:9 dev eth0\n"); });
        const auto port = EthernetPort::open("near");
        QCOMPARE((*port)->mtu(), 1500U);
        const KernelSocket socket = m_host.udp();
        QVERIFY(socket.connectTo(address.toStdString(), 4000));
        QVERIFY(socket.write(asBytes("odd")));
        const int segmentSize = 1000;
        QCOMPARE(setsockopt(socket.handle(), SOL_UDP, UDP_SEGMENT, &segmentSize, sizeof segmentSize), 0);
        QVERIFY(socket.write(Bytes(2501, 7)));
        const std::vector<std::string> expected{"11\t1", "1008\t1", "1008\t1", "509\t1"};
        QCOMPARE(tshark(captureOf(framesOf(**port)), "udp and not _ws.expert.severity == error",
                        {"udp.length", "udp.checksum.status"},
                        {"-o", "udp.check_checksum:TRUE", "-o", "ip.check_checksum:TRUE"}),
                 expected);
    }

    void aTaggedFrameIsSplitAndItsChecksumsAreCompleted()
    {
        const auto port = EthernetPort::open("near");
        const KernelSocket socket = m_host.raw(0);
        const int yes = 1;
        QCOMPARE(setsockopt(socket.handle(), SOL_PACKET, PACKET_VNET_HDR, &yes, sizeof yes), 0);
        // Each frame follows a little-endian virtio_net_hdr, which leaves its checksum open.
        const std::string tagged = "020000000009 020000000001 8100 6007 0800";
        QVERIFY(
            socket.write(hex("01 01 3a00 e803 2600 1000" + tagged + "450009ec 0001 4000 4006 1cf2 0a080001 0a080009" +
                             "0400 0401 fffffc00 00000001 5019 ffff 0000 0000" + std::string(5000, '7'))));
        QVERIFY(
            socket.write(hex("01 00 0000 0000 2600 0800" + tagged + "45000024 0001 4000 4084 263c 0a080001 0a080009" +
                             "0400 0401 00000001 00000000 0b000004")));
        const QString capture = captureOf(framesOf(**port));
        const std::vector<std::string> expected{"7\t0x0001\t1\t4294966272\t1000\t0x0010\t1",
                                                "7\t0x0002\t1\t4294967272\t1000\t0x0010\t1",
                                                "7\t0x0003\t1\t976\t500\t0x0019\t1"};
        QCOMPARE(tshark(capture, "tcp",
                        {"vlan.id", "ip.id", "ip.checksum.status", "tcp.seq_raw", "tcp.len", "tcp.flags",
                         "tcp.checksum.status"},
                        {"-o", "tcp.check_checksum:TRUE", "-o", "ip.check_checksum:TRUE"}),
                 expected);
        QCOMPARE(tshark(capture, "sctp", {"sctp.checksum.status"}, {"-o", "sctp.checksum:CRC-32C"}), std::vector{"1"s});
    }

    void tagsArriveAndOwnFramesDoNot()
    {
        const Bytes tagged = hex("ffffffffffff 020000000001 8100 a007 88b5 0102030405");
        const Bytes twice = hex("ffffffffffff 020000000001 88a8 0000 8100 0009 88b5 01020304");
        const Bytes own = hex("ffffffffffff 020000000009 88b5 0a0b0c");
        const KernelSocket socket = m_host.raw(0x88B5);
        auto port = EthernetPort::open("near");
        QVERIFY(socket.write(tagged) && socket.write(twice) && (*port)->send(own));
        QCOMPARE(framesOf(**port), (std::vector{tagged, twice}));
        QCOMPARE(socket.read(), own);

        for (int i = 0; i < 1000; ++i)
            QVERIFY((*port)->send(own));
        port->reset();
        for (int i = 0; i < 1000; ++i)
            QCOMPARE(socket.read(), own);
    }

    void whatCannotBeSentIsReported()
    {
        const auto port = EthernetPort::open("near");
        VERIFY_CONTAINS((*port)->send(Bytes(1519)).error(), "the MTU of near is 1500");
        // Only a tagged frame may have this size.
        QVERIFY((*port)->send(Bytes(1518)));
        QVERIFY((*port)->drain([](Nanoseconds, ByteView) {}));
        QCOMPARE((*port)->unsentFrames(), 1U);
        QCOMPARE((*port)->firstSendError(), "Message too long"s);
    }

    void anUnusableInterfaceIsRefused()
    {
        QVERIFY(configureNetwork("link add idle type veth peer name idle2\n"));
        QCOMPARE(EthernetPort::open("missing").error(), "there is no interface named missing"s);
        QCOMPARE(EthernetPort::open("lo").error(), "lo is not an Ethernet interface"s);
        VERIFY_CONTAINS(EthernetPort::open("idle").error(), "idle is down");
    }
};

int main(int count, char** arguments)
{
    return inOwnNetwork<QCoreApplication, EthernetPortTest>(count, arguments);
}

#include "ethernet_port_test.moc"
