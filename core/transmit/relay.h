#pragma once

#include "core/transmit/structure_bytes.h"
#include "core/util/bytes.h"

namespace reprowire::transmit {

// The format in which frames pass to and from the helper that injects them: a size, a time and the bytes.
// - To the helper, the time says when to send the frame, on the steady clock.
// - From the helper, the time says when the frame arrived.
// - In a record from the helper that has no bytes, the time field holds the number of frames sent so far.

constexpr std::size_t relayHeaderSize = 12;

inline void appendRelayed(Bytes& out, Nanoseconds time, ByteView frame, ByteView prefix = {})
{
    appendNumber(out, prefix.size() + frame.size(), 4, ByteOrder::Little);
    appendNumber(out, static_cast<u64>(time), 8, ByteOrder::Little);
    append(out, prefix);
    append(out, frame);
}

/// Calls `visit(time, frame)` for each whole frame, and removes these frames from the buffer.
template <class Visit>
void takeRelayed(Bytes& buffer, const Visit& visit)
{
    ByteView rest = buffer;
    while (rest.size() >= relayHeaderSize) {
        const std::size_t size = load<u32>(rest.data(), ByteOrder::Little);
        if (rest.size() - relayHeaderSize < size)
            break;
        visit(load<i64>(&rest[4], ByteOrder::Little), rest.subspan(relayHeaderSize, size));
        rest = rest.subspan(relayHeaderSize + size);
    }
    buffer.erase(buffer.begin(), buffer.end() - std::ssize(rest));
}

/// Bytes that wait for a socket. Taking some from the front does not move all the others.
class RelayQueue {
public:
    Bytes& back() { return m_bytes; }
    ByteView waiting() const { return clip(m_bytes, m_taken); }
    void take(std::size_t count)
    {
        m_taken += count;
        if (m_taken < m_bytes.size() / 2)
            return;
        m_bytes.erase(m_bytes.begin(), m_bytes.begin() + static_cast<std::ptrdiff_t>(m_taken));
        m_taken = 0;
    }

private:
    Bytes m_bytes;
    std::size_t m_taken = 0;
};

// With `--port`, the records are the same, but their contents differ:
// - To the helper, the time is not used. A record without bytes asks for the status.
// - From the helper, the bytes are an `OffloadInfo` and a frame. If the time is `portStatusTime`, they are a
//   `PortStatus`.

/// What the kernel has taken out of a frame, or has left for the hardware to do.
struct OffloadInfo {
    /// The first ten bytes are `virtio_net_hdr`, in the machine's byte order.
    u8 flags = 0;
    u8 gsoType = 0;
    u16 headerLength = 0;
    u16 gsoSize = 0;
    u16 checksumStart = 0;
    u16 checksumOffset = 0;
    /// The outermost VLAN tag. The TPID is 0 if no tag was taken out.
    u16 vlanTpid = 0;
    u16 vlanTci = 0;
};
constexpr std::size_t virtioHeaderSize = 10;

constexpr Nanoseconds portStatusTime = -1;
struct PortStatus {
    u64 mtu = 0;
    /// Arriving frames for which the kernel had no room.
    u64 dropped = 0;
    /// Frames that the kernel refused to send, and the `errno` of the first one.
    u64 unsent = 0;
    i64 firstSendError = 0;
    /// Frames that were sent while the interface had no link.
    u64 withoutLink = 0;
    u64 answeredRequests = 0;

    bool operator==(const PortStatus&) const = default;
};

} // namespace reprowire::transmit
