"""A SOME/IP server or client in Scapy. It is as strict as vsomeip, and prints what it sees.

usage: service_peer.py server|client udp|tcp|multicast [ADDRESS INTERFACE]

The default address is 127.0.0.50.
"""
import select
import socket
import struct
import sys
import time

from scapy.contrib.automotive import someip
from scapy.contrib.automotive.someip import SD, SOMEIP, SDEntry_EventGroup, SDEntry_Service
from scapy_versions import OFFSET_UNIT, method_fields, method_of

role, way, HOST, INTERFACE = (sys.argv[1:] + ["127.0.0.50", "lo"])[:4]
SERVICE, MAJOR, PORT = 0x1234, 2, 30600
if ":" in HOST:
    FAMILY, SD_GROUP, EVENT_GROUP = socket.AF_INET6, ("ff14::4:0", 30490), ("ff14::4:1", 32344)
    EndpointOption, MulticastOption = someip.SDOption_IP6_EndPoint, someip.SDOption_IP6_Multicast
else:
    FAMILY, SD_GROUP, EVENT_GROUP = socket.AF_INET, ("224.244.224.245", 30490), ("224.225.226.233", 32344)
    EndpointOption, MulticastOption = someip.SDOption_IP4_EndPoint, someip.SDOption_IP4_Multicast
deadline = time.monotonic() + 10
sent_sessions, seen_sessions, segments = {}, {}, {}


def say(*words):
    print(*words, flush=True)


def udp(place):
    one = socket.socket(FAMILY, socket.SOCK_DGRAM)
    one.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    if FAMILY == socket.AF_INET:
        level, choose, join, interface = socket.IPPROTO_IP, socket.IP_MULTICAST_IF, socket.IP_ADD_MEMBERSHIP, socket.inet_aton(HOST)
    else:
        level, choose, join = socket.IPPROTO_IPV6, socket.IPV6_MULTICAST_IF, socket.IPV6_JOIN_GROUP
        interface = struct.pack("I", socket.if_nametoindex(INTERFACE))
    one.setsockopt(level, choose, interface)
    one.bind(place)
    if place[0] != HOST:
        one.setsockopt(level, join, socket.inet_pton(FAMILY, place[0]) + interface)
    return one


sd_unicast, sd_multicast, data_port = udp((HOST, 30490)), udp(SD_GROUP), udp((HOST, PORT))


def ready(*sockets):
    found = select.select([one for one in sockets if one], [], [], max(0, deadline - time.monotonic()))[0]
    assert found, "nothing more comes"
    return found[0]


def message(method, kind, payload=b"", **fields):
    fields = {"srv_id": SERVICE, "iface_ver": MAJOR, "client_id": 0x77, "session_id": 1, **fields}
    return bytes(SOMEIP(msg_type=kind, **method_fields(method), **fields) / payload)


def send_sd(to, entry, options=()):
    sent_sessions[to[0]] = sent_sessions.get(to[0], 0) + 1
    entry.srv_id, entry.n_opt_1 = SERVICE, len(options)
    body = bytes(SD(flags=0xC0, entry_array=[entry], option_array=list(options)))
    sd_unicast.sendto(message(0x8100, 2, body, srv_id=0xFFFF, iface_ver=1, client_id=0, session_id=sent_sessions[to[0]]), to)


def receive_sd(one):
    """Returns the entry, its options and the sender."""
    data, sender = one.recvfrom(65536)
    packet = SOMEIP(data)
    if sender[0] == HOST:
        return None, None, None
    assert sender[1] == 30490, "SD comes from another port"
    assert packet[SD].flags == 0xC0, "the reboot or the unicast flag is clear"
    assert packet.session_id == seen_sessions.get(one, 0) + 1, "an SD session id is repeated or left out"
    seen_sessions[one] = packet.session_id
    entry = packet[SD].entry_array[0]
    return entry, packet[SD].option_array[entry.index_1 : entry.index_1 + entry.n_opt_1], sender


def receive(one):
    """Returns a whole message and its sender, or nothing for a TP segment that is not the last one."""
    if one.type == socket.SOCK_STREAM:
        data = one.recv(8, socket.MSG_WAITALL)
        return data and data + one.recv(struct.unpack("!I", data[4:])[0], socket.MSG_WAITALL), one.getpeername()
    data, sender = one.recvfrom(65536)
    assert len(data) <= 1416, "a datagram is too large"
    if not data[14] & 0x20:
        return data, sender
    packet = SOMEIP(data)
    whole = segments.setdefault(packet.session_id, bytearray())
    assert packet.offset * OFFSET_UNIT == len(whole), "a segment is out of place"
    whole += data[20:]
    return None if packet.more_seg else data[:14] + bytes([data[14] & ~0x20, data[15]]) + segments.pop(packet.session_id), sender


def send(one, to, method, kind, payload, **fields):
    if one.type == socket.SOCK_STREAM:
        return one.sendall(message(method, kind, payload, **fields))
    if len(payload) <= 1400:
        return one.sendto(message(method, kind, payload, **fields), to)
    for start in range(0, len(payload), 1024):
        one.sendto(message(method, kind | 0x20, payload[start : start + 1024], offset=start // OFFSET_UNIT, more_seg=start + 1024 < len(payload), **fields), to)


def endpoint(place):
    return EndpointOption(addr=place[0], port=place[1], l4_proto=6 if way == "tcp" else 17)


def serve():
    listener, stream, subscriptions = socket.create_server((HOST, PORT), family=FAMILY), None, 0
    say("ready")
    while True:
        one = ready(listener, stream, data_port, sd_unicast, sd_multicast)
        if one is listener:
            stream = listener.accept()[0]
        elif one in (stream, data_port):
            data, sender = receive(one)
            if data:
                request = SOMEIP(data[:16])
                assert request.iface_ver == MAJOR and request.client_id not in (0, 0x77), "wrong version or client id"
                say("request", method_of(request), "type", request.msg_type, "session", request.session_id, len(data) - 16)
                if request.msg_type == 0:
                    send(one, sender, method_of(request), 0x80, data[:15:-1], client_id=request.client_id, session_id=request.session_id)
            elif one is stream:
                stream = None
        else:
            entry, options, sender = receive_sd(one)
            if entry and entry.type == 0:
                send_sd(sender, SDEntry_Service(type=1, inst_id=7, major_ver=MAJOR, ttl=9), [endpoint((HOST, PORT))])
            elif entry:
                assert one is sd_unicast, "a Subscribe comes by multicast"
                assert (entry.inst_id, entry.major_ver) == (7, MAJOR), "wrong instance or version"
                assert len(options) == 1 and options[0].port and options[0].addr == sender[0], "wrong endpoints"
                assert options[0].l4_proto == endpoint((HOST, 0)).l4_proto, "wrong transport"
                to = (options[0].addr, options[0].port)
                if entry.ttl == 0:
                    return say("stopped", "after a renewal" if subscriptions > 1 else "")
                assert way != "tcp" or (stream and stream.getpeername()[:2] == to), "the TCP endpoint is not connected"
                group = [MulticastOption(addr=EVENT_GROUP[0], port=EVENT_GROUP[1], l4_proto=17)] * (way == "multicast")
                send_sd(sender, SDEntry_EventGroup(type=7, inst_id=7, major_ver=MAJOR, ttl=entry.ttl, eventgroup_id=5), group)
                subscriptions += 1
                time.sleep(0.05)
                send(stream or data_port, EVENT_GROUP if group else to, 0x8001, 2, bytes([subscriptions]), client_id=0, session_id=subscriptions)


def use():
    events = udp(EVENT_GROUP)
    say("ready")

    def next_entry(one):
        while True:
            entry, options, sender = receive_sd(ready(one))
            if entry:
                return entry, options, sender

    times = [next_entry(sd_multicast) and time.monotonic() for _ in range(4)]
    assert times[3] - times[2] > times[1] - times[0], "the delay of repetitions does not grow"
    send_sd(SD_GROUP, SDEntry_Service(type=0, inst_id=0xFFFF, major_ver=0xFF, minor_ver=0xFFFFFFFF, ttl=3))
    offer, options, sd_place = next_entry(sd_unicast)
    server = next((one.addr, one.port) for one in options if one.l4_proto == endpoint((HOST, 0)).l4_proto)
    own = socket.create_connection(server, source_address=(HOST, 0)) if way == "tcp" else data_port
    say("offer", offer.inst_id, offer.major_ver, offer.minor_ver)

    def next_message(*sockets):
        while True:
            data, sender = receive(ready(*sockets))
            assert sender[:2] == server, "it comes from a port that is not offered"
            if data:
                return f"{data[2:4].hex()} type {data[14]:02x} code {data[15]} {data[16:20].hex()} {len(data) - 16}"

    time.sleep(0.05)
    for group, major in ((6, MAJOR), (5, 0xFF), (5, MAJOR)):
        send_sd(sd_place, SDEntry_EventGroup(type=6, inst_id=7, major_ver=major, ttl=9, eventgroup_id=group), [endpoint(own.getsockname())])
        answer, options, _ = next_entry(sd_unicast)
        say("ack" if answer.ttl else "nack", *[one.addr for one in options])
    say("initial", next_message(own))
    wrong = {"proto_ver": 2, "srv_id": 1, "iface_ver": 9}
    calls = [(9, b"", dict(list(wrong.items())[first:])) for first in range(4)]
    for method, payload, fields in calls + [(1, b"", {}), (3, bytes(range(200)) * 25, {}), (0x11, b"\x09", {}), (0x10, b"", {})]:
        send(own, server, method, 0, payload, **fields)
        say(next_message(own))
        if method == 0x11:
            say("changed", next_message(events if way == "multicast" else own))
    while next_entry(sd_multicast)[0].ttl:
        pass
    say("stop offer")


serve() if role == "server" else use()
