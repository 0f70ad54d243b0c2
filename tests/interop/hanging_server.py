"""A SOME/IP server at 127.0.0.1:30509 with a bug. SIGUSR1 resets it, and it ends after two minutes.

It answers each request, until it gets the method 0x21 with the byte 0xEE in its payload, and later the method 0x42.
"""
import signal
import socket

state = set()
signal.signal(signal.SIGUSR1, lambda *_: state.clear())
signal.alarm(120)
server = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
server.bind(("127.0.0.1", 30509))
print("ready", flush=True)
while True:
    data, sender = server.recvfrom(65536)
    method = int.from_bytes(data[2:4], "big")
    if method == 0x21 and 0xEE in data[16:]:
        state.add("armed")
    elif method == 0x42 and "armed" in state:
        state.add("hung")
    if "hung" not in state and len(data) >= 16:
        server.sendto(data[:14] + b"\x80\x00" + data[16:], sender)
