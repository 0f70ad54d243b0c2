#include "core/index/row_reader.h"
#include "core/util/text.h"
#include "tests/support/support.h"

using namespace reprowire;
using namespace reprowire::test;

namespace {

using Texts = std::vector<std::string>;

/// The protocol and the summary of every frame.
Texts linesOf(const Loaded& capture)
{
    index::RowReader reader(capture.snapshot);
    Texts all;
    for (const index::RowId row : capture.rows({}, true))
        all.push_back(reader.protocolName(row) + ": " + reader.summary(row));
    return all;
}

} // namespace

/// Scapy writes the frames, and tshark says what is in them.
class NetworkTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void initTestCase()
    {
        const Ran made = run("/usr/bin/python3", {sourcePath("tests/interop/network.py"), scratch("")});
        QVERIFY2(made.status == 0, made.err.c_str());
    }

    void aFilterFindsTheSameFramesAsInTshark_data()
    {
        QTest::addColumn<QString>("capture");
        QTest::addColumn<QString>("filter");
        for (const char* filter : {"arp.opcode == 2",
                                   "arp.src.hw_mac == 02:00:00:00:00:01",
                                   "arp.src.proto_ipv4 == 192.0.2.2",
                                   "arp.dst.proto_ipv4 == 192.0.2.2",
                                   "icmp.type == 3 && icmp.code == 13",
                                   "icmp.ident == 7 && icmp.seq == 9",
                                   "icmp.mtu == 1400",
                                   "icmp && udp.dstport == 30509",
                                   "icmp && ip.dst == 192.0.2.2",
                                   "icmpv6.type == 1 && icmpv6.code == 4",
                                   "icmpv6.mtu == 1300",
                                   "icmpv6 && udp.srcport == 4000",
                                   "icmpv6.echo.sequence_number == 9",
                                   "icmpv6.nd.ns.target_address == fd00::2",
                                   "icmpv6.nd.na.target_address == fd00::2",
                                   "icmpv6.opt.linkaddr == 02:00:00:00:00:01",
                                   "icmpv6.mld.multicast_address == ff14::4",
                                   "icmpv6.mldr.mar.multicast_address == ff14::5",
                                   "igmp.type == 0x17",
                                   "igmp.maddr == 239.1.2.3",
                                   "igmp.maddr == 239.1.2.5",
                                   "igmp.record_type == 4"})
            QTest::newRow(filter) << "control.pcap" << filter;
        for (const char* filter :
             {"tcp.flags.syn == 1", "tcp.flags.reset == 1", "tcp.analysis.retransmission", "tcp.analysis.zero_window"})
            QTest::newRow(filter) << "tcp.pcap" << filter;
        for (const char* filter : {"ptp.v2.sequenceid == 7", "doip.type == 0x8001", "doip", "dhcp.option.dhcp == 1"})
            QTest::newRow(filter) << "bench.pcap" << filter;
    }
    void aFilterFindsTheSameFramesAsInTshark()
    {
        QFETCH(QString, capture);
        QFETCH(QString, filter);
        const Texts theirs = tshark(scratch(capture), filter, {"frame.number"});
        QVERIFY(!theirs.empty());
        // These frames are hidden unless the filter names their protocol.
        QCOMPARE(Loaded(scratch(capture)).fields(filter.toStdString(), {"frame.number"}), theirs);
    }

    void summariesCanBeRead()
    {
        QCOMPARE(linesOf(Loaded(scratch("control.pcap"))),
                 (Texts{
                     "ARP: Who has 192.0.2.2? Tell 192.0.2.1",
                     "ARP: 192.0.2.2 is at 02:00:00:00:00:02",
                     "ICMP: Echo request",
                     "ICMP: Port unreachable: UDP to 192.0.2.2:30509",
                     "ICMP: Administratively prohibited: UDP to 192.0.2.2:30509",
                     "ICMP: Packet too big: UDP to 192.0.2.2:30509",
                     "ICMP: Time exceeded: UDP to 192.0.2.2:30509",
                     "ICMPv6: Echo request",
                     "ICMPv6: Port unreachable: UDP to [fd00::2]:30509",
                     "ICMPv6: Packet too big: UDP to [fd00::2]:30509",
                     "ICMPv6: Neighbour solicitation for fd00::2",
                     "ICMPv6: Neighbour advertisement for fd00::2",
                     "ICMPv6: Member of ff14::4",
                     "ICMPv6: Join ff14::5",
                     "IGMP: Member of 239.1.2.3",
                     "IGMP: Leave 239.1.2.3",
                     "IGMP: Join 239.1.2.4, Leave 239.1.2.5",
                 }));
        // The segment of one byte is a keep-alive, which is no retransmission.
        QCOMPARE(linesOf(Loaded(scratch("tcp.pcap"))),
                 (Texts{"TCP: SYN", "TCP: SYN [retransmission]", "TCP: SYN, ACK", "TCP: ACK", "TCP: 4 bytes",
                        "TCP: 4 bytes [retransmission]", "TCP: ACK", "TCP: 1 byte", "TCP: 4 bytes", "TCP: Zero window",
                        "TCP: RST"}));
    }

    void benchProtocolsAreNamedAndNotTakenForSomeIp()
    {
        const Loaded capture(scratch("bench.pcap"));
        QCOMPARE(linesOf(capture), (Texts{
                                       "gPTP: Sync 7, domain 0",
                                       "DoIP: Vehicle identification request, 0 bytes",
                                       "DoIP: Diagnostic message, 8 bytes",
                                       "UDP-NM: Network management, header 12 00",
                                       "DHCP: Discover for 02:00:00:00:00:01",
                                       "DLT: Message 5 from ECU1",
                                       "SOME/IP: Request 0x1234 method 0x0421, session 1",
                                   }));
        QCOMPARE(capture.fields("someip", {"frame.number"}), Texts{"7"});
    }
};

QTEST_GUILESS_MAIN(NetworkTest)
#include "network_test.moc"
