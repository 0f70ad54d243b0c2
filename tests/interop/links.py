"""Writes the same two messages over every link type and kind of fragmentation, with Scapy."""
import random
import struct
import sys

from scapy.contrib.automotive.someip import SOMEIP
from scapy.layers.inet import IP, UDP, IPOption_NOP, fragment
from scapy.layers.inet6 import IPv6, IPv6ExtHdrDestOpt, IPv6ExtHdrFragment, IPv6ExtHdrHopByHop, fragment6
from scapy.layers.l2 import CookedLinux, CookedLinuxV2, Dot1AD, Dot1Q, Ether
from scapy.utils import RawPcapWriter
from scapy_versions import method_fields

ETHERNET = Ether(src="02:00:00:00:00:01", dst="02:00:00:00:00:02")
V4 = IP(src="192.0.2.1", dst="192.0.2.2")
V6 = IPv6(src="fd00::1", dst="fd00::2")


def message(size: int) -> UDP:
    return UDP(sport=4000, dport=5000) / SOMEIP(srv_id=0x1234, **method_fields(size)) / (bytes(range(250)) * 20)[:size]


def write(name: str, link_type: int, frames: list) -> None:
    with RawPcapWriter(f"{sys.argv[1]}/{name}.pcap") as file:
        # The constructor of Scapy 2.6 would ignore link type 0.
        file.linktype = link_type
        for frame in frames:
            file.write(bytes(frame))


def shuffled(packets: list) -> list:
    random.Random(1).shuffle(packets)
    return [ETHERNET / packet for packet in packets]


both = [V4 / message(1), V6 / message(2)]
write("ethernet-padded", 1, [bytes(ETHERNET / packet) + bytes(6) for packet in both])
write("vlan-stack", 1, [ETHERNET / Dot1AD(vlan=1) / Dot1Q(vlan=2) / Dot1Q(vlan=3) / packet for packet in both])
write("cooked", 113, [CookedLinux() / packet for packet in both])
write("cooked2", 276, [CookedLinuxV2() / packet for packet in both])
write("null", 0, [struct.pack("<I", family) + bytes(packet) for family, packet in zip((2, 30), both)])
write("loop", 108, [struct.pack(">I", family) + bytes(packet) for family, packet in zip((2, 24), both)])
write("raw", 101, both)
write("ppi", 192, [struct.pack("<BBHI", 0, 0, 8, 1) + bytes(ETHERNET / packet) for packet in both])
write("options", 1, [ETHERNET / IP(src=V4.src, dst=V4.dst, options=[IPOption_NOP()] * 8) / message(1),
                     ETHERNET / V6 / IPv6ExtHdrHopByHop() / IPv6ExtHdrDestOpt() / message(2)])
write("fragments", 1, shuffled(fragment(V4 / message(4000), 600) + fragment6(V6 / IPv6ExtHdrFragment(id=7) / message(4001), 1280)))
