#pragma once

#include "core/anonymize/message_rewriter.h"

#include <deque>

namespace reprowire::anonymize {

/// Rewrites the headers of frames, and the protocols that have no rows. The messages in them must be rewritten first,
/// because the checksums cover them. A checksum that was wrong stays wrong, and every other one is right.
class PacketRewriter {
public:
    /// What is known about the bytes after the headers.
    enum class Payload : u8 {
        /// Rows have written them, or they stay blank.
        Written,
        /// The rest of the datagram is missing, so no row has its messages.
        Start,
        /// The same, inside an ICMP error.
        Quote,
        /// It is of an unknown protocol, and the user wants it unchanged.
        Copied,
    };

    PacketRewriter(Pseudonyms& pseudonyms, MessageRewriter& messages) : m_pseudonyms(pseudonyms), m_messages(messages)
    {
    }

    /// The link layer and IP. The packet's views are those of `frame.in`.
    net::Packet rewriteHeaders(const Rewrite& frame, u16 linkType, std::size_t missing);
    /// `bytes` are the payload of those headers, or the whole datagram if the frame has completed one. Frames must be
    /// given in capture order.
    void rewritePayload(net::Packet packet, const Rewrite& bytes, Payload payload);
    static void updateCheckSequence(const Rewrite& frame);

    /// Whether the frames of this protocol have only fields that are understood.
    static bool understands(const net::Dissector& dissector);

private:
    struct Segment {
        u32 sequence = 0;
        Bytes bytes{};
    };
    struct TcpHistory {
        std::deque<Segment> segments{};
        std::size_t size = 0;
        u32 end = 0;
    };

    static void updateIpChecksum(const FieldRewriter& rewriter, const Rewrite& headers);
    void updateChecksum(const net::Packet& packet, const Rewrite& segment, std::size_t offset);
    /// Returns the checksum, if the protocol has one.
    std::optional<FieldRewriter::PlacedField> rewriteOtherProtocol(const net::Dissector& dissector, net::Packet packet,
                                                                   const Rewrite& bytes);
    void rewriteQuote(u16 etherType, const Rewrite& quote);
    /// Fills in the bytes of a TCP segment that are in no row.
    void completeSegment(const net::Packet& packet, const Rewrite& payload);

    Pseudonyms& m_pseudonyms;
    MessageRewriter& m_messages;
    std::map<net::Flow, TcpHistory> m_histories;
};

} // namespace reprowire::anonymize
