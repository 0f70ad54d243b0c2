"""Pings a host through the kernel's own stack, with one small and one fragmented request. It prints each answer's size.

usage: ping.py ADDRESS
"""
import socket
import struct
import sys
import time

from scapy.utils import checksum

address = sys.argv[1]
is_v6 = ":" in address
raw = socket.socket(socket.AF_INET6 if is_v6 else socket.AF_INET, socket.SOCK_RAW, 58 if is_v6 else 1)
raw.settimeout(0.2)
request_type, reply_type = (128, 129) if is_v6 else (8, 0)
for number, size in enumerate((32, 40_000)):
    body = struct.pack("!HH", 77, number) + bytes(index % 251 for index in range(size))
    request = struct.pack("!BBH", request_type, 0, checksum(bytes([request_type, 0, 0, 0]) + body)) + body
    deadline = time.monotonic() + 5
    while time.monotonic() < deadline:
        try:
            raw.sendto(request, (address, 0))
            while (reply := raw.recv(65536)[0 if is_v6 else 20 :])[0] != reply_type or reply[4:] != body:
                pass
        except TimeoutError:
            continue
        print(size)
        break
