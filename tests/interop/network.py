"""Writes the protocols below and beside RTPS and SOME/IP with Scapy, into control.pcap, tcp.pcap and bench.pcap."""
import sys

from scapy.contrib.igmp import IGMP
from scapy.contrib.igmpv3 import IGMPv3, IGMPv3gr, IGMPv3mr
from scapy.layers.dhcp import BOOTP, DHCP
from scapy.layers.inet import ICMP, IP, TCP, UDP
from scapy.layers.inet6 import (ICMPv6DestUnreach, ICMPv6EchoRequest, ICMPv6MLDMultAddrRec, ICMPv6MLReport, ICMPv6MLReport2,
                                ICMPv6ND_NA, ICMPv6ND_NS, ICMPv6NDOptSrcLLAddr, ICMPv6PacketTooBig, IPv6)
from scapy.layers.l2 import ARP, Ether
from scapy.utils import wrpcap

ONE, TWO = "02:00:00:00:00:01", "02:00:00:00:00:02"
V4, BACK4 = IP(src="192.0.2.1", dst="192.0.2.2"), IP(src="192.0.2.2", dst="192.0.2.1")
V6, BACK6 = IPv6(src="fd00::1", dst="fd00::2"), IPv6(src="fd00::2", dst="fd00::1")
REQUEST = bytes.fromhex("1234 0421 00000008 0013 0001 01010000")


def write(name: str, packets: list) -> None:
    frames = [packet if Ether in packet else Ether(src=ONE, dst=TWO) / packet for packet in packets]
    for index, frame in enumerate(frames):
        frame.time = 1_700_000_000 + index / 2
    wrpcap(f"{sys.argv[1]}/{name}.pcap", frames)


quoted = UDP(sport=4000, dport=30509) / REQUEST
write("control", [
    ARP(op=1, hwsrc=ONE, psrc=V4.src, hwdst="00:00:00:00:00:00", pdst=V4.dst),
    ARP(op=2, hwsrc=TWO, psrc=V4.dst, hwdst=ONE, pdst=V4.src),
    V4 / ICMP(type=8, id=7, seq=9),
    BACK4 / ICMP(type=3, code=3) / V4 / quoted,
    BACK4 / ICMP(type=3, code=13) / V4 / quoted,
    BACK4 / ICMP(type=3, code=4, nexthopmtu=1400) / V4 / quoted,
    BACK4 / ICMP(type=11) / V4 / quoted,
    V6 / ICMPv6EchoRequest(id=7, seq=9),
    BACK6 / ICMPv6DestUnreach(code=4) / V6 / quoted,
    BACK6 / ICMPv6PacketTooBig(mtu=1300) / V6 / quoted,
    V6 / ICMPv6ND_NS(tgt=V6.dst) / ICMPv6NDOptSrcLLAddr(lladdr=ONE),
    BACK6 / ICMPv6ND_NA(tgt=V6.dst),
    V6 / ICMPv6MLReport(mladdr="ff14::4"),
    V6 / ICMPv6MLReport2(records_number=1, records=[ICMPv6MLDMultAddrRec(rtype=4, dst="ff14::5")]),
    V4 / IGMP(type=0x16, gaddr="239.1.2.3"),
    V4 / IGMP(type=0x17, gaddr="239.1.2.3"),
    V4 / IGMPv3(type=0x22) / IGMPv3mr(records=[IGMPv3gr(rtype=4, maddr="239.1.2.4"), IGMPv3gr(rtype=3, maddr="239.1.2.5")]),
])


def segment(flags: str, sequence: int, data: bytes = b"") -> IP:
    return V4 / TCP(sport=4000, dport=5000, flags=flags, seq=sequence, ack=501 if "A" in flags else 0) / data


def answer(flags: str, acknowledged: int, window: int = 8192) -> IP:
    return BACK4 / TCP(sport=5000, dport=4000, flags=flags, seq=500 if "S" in flags else 501, ack=acknowledged, window=window)


write("tcp", [segment("S", 100), segment("S", 100), answer("SA", 101), segment("A", 101), segment("PA", 101, b"abcd"),
              segment("PA", 101, b"abcd"), answer("A", 105), segment("A", 104, b"\0"), segment("PA", 105, b"efgh"),
              answer("A", 109, window=0), answer("R", 109, window=0)])

sync = bytes.fromhex("10 02 002c 00 00 0208") + bytes(22) + bytes.fromhex("0007 00 fd") + bytes(10)
write("bench", [
    Ether(src=ONE, dst="01:80:c2:00:00:0e", type=0x88F7) / sync,
    V4 / UDP(sport=50000, dport=13400) / bytes.fromhex("02fd 0001 00000000"),
    V4 / TCP(sport=50000, dport=13400, flags="PA") / bytes.fromhex("02fd 8001 00000008 0e80 1000 01010000"),
    IP(src=V4.src, dst="239.0.0.1") / UDP(sport=30500, dport=30500) / bytes.fromhex("12 00 0000 00000000"),
    IP(src="0.0.0.0", dst="255.255.255.255") / UDP(sport=68, dport=67) / BOOTP(chaddr=bytes.fromhex("020000000001"))
    / DHCP(options=[("message-type", "discover"), "end"]),
    V4 / UDP(sport=3490, dport=3490) / (bytes.fromhex("24 05 000c") + b"ECU1" + bytes(4)),
    V4 / UDP(sport=30500, dport=30500) / REQUEST,
])
