"""Does the work of a VLAN device, which not every kernel has. It ends with its standard input, or after five minutes.

usage: vlan_device.py TRUNK ID ACCESS DEVICE

Frames of that VLAN pass from TRUNK to ACCESS without their tag, and frames from ACCESS get the tag. DEVICE is the other
end of ACCESS. The script prints each new pair of a sender and its priority.
"""
import ctypes
import fcntl
import select
import socket
import struct
import sys
import time

SOL_PACKET, PACKET_AUXDATA, TP_STATUS_VLAN_VALID, ETH_P_ALL = 263, 8, 0x10, 3
SIOCETHTOOL, ETHTOOL_STXCSUM = 0x8946, 0x17
trunk_name, vlan, access_name, device_name = sys.argv[1], int(sys.argv[2]), sys.argv[3], sys.argv[4]


def port(name):
    one = socket.socket(socket.AF_PACKET, socket.SOCK_RAW)
    one.setsockopt(SOL_PACKET, PACKET_AUXDATA, 1)
    one.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 8 << 20)
    one.bind((name, ETH_P_ALL))
    return one


trunk, access = port(trunk_name), port(access_name)
# With offloading, the device would leave its checksums open and send frames of 64 kB.
setting = ctypes.create_string_buffer(struct.pack("II", ETHTOOL_STXCSUM, 0))
fcntl.ioctl(trunk, SIOCETHTOOL, struct.pack("16sP16x", device_name.encode(), ctypes.addressof(setting)))
print("ready", flush=True)

seen, deadline = set(), time.monotonic() + 300
while time.monotonic() < deadline:
    for one in select.select([trunk, access, sys.stdin], [], [], 1)[0]:
        if one is sys.stdin:
            sys.exit()
        frame, ancillary, _, address = one.recvmsg(65536, 64)
        if address[2] == socket.PACKET_OUTGOING:
            continue
        # The kernel takes the tag off, and reports it beside the frame.
        status, _, _, _, _, tag, _ = struct.unpack("IIIHHHH", ancillary[0][2])
        if one is access:
            trunk.send(frame[:12] + struct.pack("!HH", 0x8100, vlan) + frame[12:])
        elif status & TP_STATUS_VLAN_VALID and tag & 0xFFF == vlan:
            if (sender := f"{frame[6:12].hex(':')} priority {tag >> 13}") not in seen:
                seen.add(sender)
                print(sender, flush=True)
            access.send(frame)
