#pragma once

#include "core/net/address.h"
#include "core/transmit/structure_bytes.h"

/// The records that pass between a run and `reprowire-stack`, the program that runs lwIP for one host. The run writes
/// requests and an `End`. The program then answers with all events since its last answer, and an `End`.
namespace reprowire::transmit {

/// The addresses of a host of its own.
struct HostAddresses {
    net::IpAddress address{};
    u32 prefixLength = 0;
    /// Unspecified if the host has none.
    net::IpAddress gateway{};
    u64 mac = 0;

    bool operator==(const HostAddresses&) const = default;
};

enum class StackError : u8 { OutsideSubnet, PortInUse, TooLarge, Other };

/// In each flow, the source is the host's own end, unless the comment says otherwise.
struct StackRecord {
    enum class Kind : u8 {
        End,
        /// In both directions: an Ethernet frame without a tag.
        Frame,

        // Requests:
        /// The bytes are the `HostAddresses`, and the number is the MTU. This is the first request.
        Configure,
        /// Asks whether another host has the address.
        Probe,
        /// The host takes its address.
        Start,
        /// The payload of a reassembled IP datagram. The source is the sender, and the number is the IP protocol.
        Datagram,
        /// With the port 0, the stack chooses one. The answer is `Bound`.
        OpenUdp,
        CloseUdp,
        /// The group is the flow's destination.
        Join,
        Leave,
        Listen,
        StopListening,
        /// The answer is `Bound`. `Opened` or `Closed` follows later.
        Connect,
        Disconnect,
        Send,

        // Events:
        /// The number is the port.
        Bound,
        /// The number is a `StackError`.
        Failed,
        Opened,
        Closed,
        /// The source is the sender.
        Received,
        /// Packets on the flow wait for the destination's MAC address. The number says for how many milliseconds.
        Resolving,
        /// The destination has not given its MAC address, and the packets for it are discarded.
        Unresolved,
        /// Bytes on the TCP connection are not acknowledged yet.
        Unacknowledged,
    };

    Kind kind = Kind::End;
    net::Flow flow{};
    u32 number = 0;
    /// The number of bytes that follow the record. `appendRecord` sets it.
    u32 size = 0;
};

inline void appendRecord(Bytes& out, StackRecord record, ByteView bytes = {})
{
    record.size = static_cast<u32>(bytes.size());
    append(out, bytesOf(record));
    append(out, bytes);
}

} // namespace reprowire::transmit
