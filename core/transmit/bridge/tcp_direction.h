#pragma once

#include "core/util/bytes.h"

#include <deque>
#include <optional>

namespace reprowire::transmit {

/// What the faults of a bridge remember about one direction of a TCP connection. The segments pass one by one, as they
/// arrive; nothing is reassembled.
class TcpDirection {
public:
    /// The part of a SOME/IP message that starts in a segment.
    struct MessageStart {
        std::size_t offset = 0;
        std::size_t size = 0;
        /// The bytes that later segments carry.
        std::size_t missing = 0;
    };

    /// Takes the next segment. Returns how many of its first bytes are a retransmission, and changes these as they
    /// were changed before. A fault therefore counts each message once, and the receiver gets one version of it.
    std::size_t repeatChanges(u32 sequence, Bytes& payload) const;
    /// Finds the messages that start at or after `offset`. Call it once for each segment, before its bytes are changed.
    std::vector<MessageStart> findMessages(u32 sequence, ByteView payload, std::size_t offset);
    void rememberChange(u32 sequence, ByteView bytes);

    /// No segment may leave before this time. One that overtook a delayed segment would make the sender repeat that.
    Nanoseconds notBefore = 0;

private:
    /// Moves `m_nextMessage` past the message with this header, and returns its size. It is 0 if the header is invalid.
    std::size_t skipMessage(ByteView header);

    /// The sequence number after the last byte that has been seen.
    std::optional<u32> m_end;
    /// It is absent while the stream is not known to carry SOME/IP.
    std::optional<u32> m_nextMessage;
    /// The start of the header at `m_nextMessage`, if a segment has ended within it.
    Bytes m_header;
    std::deque<std::pair<u32, Bytes>> m_changes;
};

} // namespace reprowire::transmit
