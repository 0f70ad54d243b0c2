"""Hides the frames of a capture with Scapy. Usage: undecoded.py CAPTURE FOLDER. Each way gives FOLDER/NAME.pcap."""
import ipaddress
import itertools
import random
import struct
import sys

from scapy.contrib.erspan import ERSPAN_II
from scapy.contrib.geneve import GENEVE
from scapy.contrib.mpls import MPLS
from scapy.layers.inet import IP, TCP, UDP, fragment
from scapy.layers.inet6 import IPv6
from scapy.layers.l2 import GRE, Ether
from scapy.layers.vxlan import VXLAN
from scapy.packet import Packet, Raw
from scapy.utils import PcapWriter, rdpcap

MACS = {"src": "02:00:00:00:00:0a", "dst": "02:00:00:00:00:0b"}
HOSTS = {"src": "203.0.113.1", "dst": "203.0.113.2"}
FRAMES = [frame for frame in rdpcap(sys.argv[1]) if IP in frame]
noise = random.Random(1).randbytes
ip_ids = itertools.count(1)


def write(name: str, change, link_type: int = 1) -> None:
    """`change` turns a frame into another, or into a list of frames."""
    with PcapWriter(f"{sys.argv[2]}/{name}.pcap", linktype=link_type) as writer:
        writer.write_header(None)
        for frame in FRAMES:
            changed = change(frame.copy())
            for part in changed if isinstance(changed, list) else [changed]:
                writer.write_packet(bytes(part), sec=int(frame.time), usec=int(frame.time % 1 * 1_000_000))


def outer() -> Packet:
    return Ether(**MACS) / IP(**HOSTS, id=next(ip_ids))


def tagged(frame: Packet, tag: str) -> bytes:
    return bytes(frame)[:12] + bytes.fromhex(tag) + bytes(frame)[12:]


def vxlan(frame: Packet) -> Packet:
    return outer() / UDP(sport=50000, dport=4789) / VXLAN(flags=8, vni=7) / bytes(frame)


def authenticated(frame: Packet) -> Packet:
    header = struct.pack(">BBHII", frame[IP].proto, 4, 0, 5, 1) + noise(12)
    return Ether(**MACS) / IP(src=frame[IP].src, dst=frame[IP].dst, proto=51) / (header + bytes(frame[IP].payload))


def secured(frame: Packet) -> Packet:
    """Service discovery and multicast events stay plain text, because DTLS has only two parties."""
    is_plain = ipaddress.ip_address(frame[IP].dst).is_multicast or (UDP in frame and frame[UDP].dport == 30490)
    if is_plain or Raw not in frame or len(frame[Raw].load) < 16:
        return frame
    size = len(frame[Raw].load)
    if TCP in frame:
        frame[Raw].load = struct.pack(">BHH", 23, 0x0303, size - 5) + noise(size - 5)
        del frame[TCP].chksum
    elif UDP in frame:
        frame[Raw].load = struct.pack(">BHH6sH", 23, 0xFEFD, 1, bytes(6), size - 13) + noise(size - 13)
        del frame[UDP].chksum
    return frame


write("vxlan", vxlan)
write("vxlan-in-fragments", lambda frame: fragment(vxlan(frame), 64))
write("vxlan-and-plain", lambda frame: [vxlan(frame), frame])
write("geneve", lambda frame: Ether(**MACS) / IPv6(src="fd00::1", dst="fd00::2") / UDP(sport=50000, dport=6081)
      / GENEVE(proto=0x6558) / bytes(frame))
write("erspan", lambda frame: outer() / GRE(proto=0x88BE, seqnum_present=1) / ERSPAN_II(ver=1) / bytes(frame))
write("ip-in-ip", lambda frame: outer() / frame[IP])
write("authenticated", authenticated)
write("mpls", lambda frame: Ether(**MACS) / MPLS(label=100) / frame[IP])
write("redundancy-tag", lambda frame: tagged(frame, "f1c1 0000 0001"))
write("macsec", lambda frame: tagged(frame, "88e5 0000 00000001") + noise(16))
write("ppi-around-ppp", lambda frame: struct.pack("<BBHI", 0, 0, 8, 9) + b"\xff\x03\x00\x21" + bytes(frame[IP]), 192)
write("macsec-encrypted", lambda frame: bytes(frame)[:12] + bytes.fromhex("88e5 0c00 00000001") + noise(len(frame)))
write("esp", lambda frame: Ether(**MACS) / IP(**HOSTS, proto=50) / (struct.pack(">II", 5, 1) + noise(len(frame))))
write("secured", secured)
write("with-unrelated", lambda frame: [
    frame, outer() / UDP(sport=5004, dport=5004) / noise(1400), vxlan(outer() / UDP(sport=53, dport=53) / noise(100)),
    outer() / UDP(sport=514, dport=514) / b"A line of a log that names RTPS and nothing else",
    outer() / TCP(sport=50000, dport=443, flags="PA") / (struct.pack(">BHH", 23, 0x0303, 100) + noise(100))])
