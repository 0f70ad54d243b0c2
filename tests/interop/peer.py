"""A peer that parses with Scapy what Reprowire sends, and prints a line for each message. It answers requests.

usage: peer.py udp|tcp-server|tcp-client|sniff ADDRESS-OR-INTERFACE PORT COUNT
"""
import socket
import struct
import sys

from scapy.contrib.automotive.someip import SD, SOMEIP
from scapy.contrib.rtps import RTPS, RTPSMessage
from scapy.layers.inet import IP, UDP, defragment
from scapy.layers.l2 import Dot1Q, Ether

mode, place, port, count = sys.argv[1], sys.argv[2], int(sys.argv[3]), int(sys.argv[4])
socket.setdefaulttimeout(10)
IP_RECVTTL = 12


def say(*words):
    print(*words, flush=True)


def describe(data):
    if data.startswith(b"RTPS"):
        heartbeat = RTPS(data)[RTPSMessage].submessages[0]
        return f"{type(heartbeat).__name__} writer {heartbeat.writer_id.hex()}"
    message = SOMEIP(data)
    if SD in message:
        return f"SD {message[SD].entry_array[0].srv_id:#x} at {message[SD].option_array[0].port}"
    return f"{message.srv_id:#x} session {message.session_id:#x} {len(bytes(message.payload))} bytes"


def answer_to(data):
    if data[14] != 0 or data.startswith(b"RTPS"):
        return b""
    answer = SOMEIP(data)
    answer.msg_type = SOMEIP.TYPE_RESPONSE
    return bytes(answer)


def serve_datagrams():
    v6 = ":" in place
    peer = socket.socket(socket.AF_INET6 if v6 else socket.AF_INET, socket.SOCK_DGRAM)
    peer.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    peer.setsockopt(*((socket.IPPROTO_IPV6, socket.IPV6_RECVHOPLIMIT) if v6 else (socket.IPPROTO_IP, IP_RECVTTL)), 1)
    peer.bind(("", port))
    index = socket.if_nametoindex("near")
    if place.startswith("ff"):
        peer.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_JOIN_GROUP, socket.inet_pton(socket.AF_INET6, place) + struct.pack("i", index))
    elif place.startswith("224"):
        peer.setsockopt(socket.IPPROTO_IP, socket.IP_ADD_MEMBERSHIP, socket.inet_aton(place) + struct.pack("ii", 0, index))
    say("ready")
    for _ in range(count):
        data, extras, _, sender = peer.recvmsg(65536, 64)
        say(describe(data), "from", sender[1], "ttl", extras[0][2][0])
        if answer_to(data):
            peer.sendto(answer_to(data), sender)


def serve_stream(connection):
    stream = connection.makefile("rb")
    for _ in range(count):
        data = stream.read(8)
        data += stream.read(struct.unpack("!I", data[4:])[0])
        say(describe(data))
        connection.sendall(answer_to(data))


def sniff():
    tap = socket.socket(socket.AF_PACKET, socket.SOCK_RAW, socket.htons(3))
    tap.bind((place, 0))
    say("ready")
    frames = []
    while len(frames) < count:
        frame = Ether(tap.recv(65536))
        if frame.src.startswith("02:00"):
            frames.append(frame)
    # Scapy 2.6 joins fragments only if they are in order.
    for frame in defragment(sorted(frames, key=lambda frame: frame[IP].frag)):
        again = frame.copy()
        del again[UDP].chksum
        right = Ether(bytes(again))[UDP].chksum == frame[UDP].chksum
        data = bytes(frame[UDP].payload)
        # The kernel removes the outer VLAN tag.
        say(describe(data), frame.src, "vlan", frame[Dot1Q].vlan, frame[IP].src, "checksum", right)
        tap.send(bytes(Ether(src=frame.dst, dst=frame.src) / IP(src=frame[IP].dst, dst=frame[IP].src) / UDP(sport=port, dport=frame[UDP].sport) / answer_to(data)))


if mode == "udp":
    serve_datagrams()
elif mode == "sniff":
    sniff()
elif mode == "tcp-server":
    server = socket.create_server((place, port))
    say("ready")
    serve_stream(server.accept()[0])
else:
    say("ready")
    serve_stream(socket.create_connection((place, port)))
