#pragma once

#include "core/index/protocol.h"
#include "core/index/row_writer.h"
#include "core/someip/recognition.h"

#include <QHash>

namespace reprowire::index {

/// Indexes SOME/IP messages: learns from service discovery, and reassembles SOME/IP-TP. `ProtocolRows` describes the
/// public members.
class SomeIpRows {
public:
    using Part = someip::Message;

    static constexpr Protocol protocol = Protocol::SomeIp;
    static ProtocolRecord record();
    static Confidence recognize(ByteView datagram, std::size_t missing);
    static bool walkAhead(ByteView datagram, std::vector<Part>& parts, bool keepsAll);
    static net::Framer::Probe probeStream(ByteView head, bool lenient) { return someip::probeStream(head, lenient); }
    static bool mayStartMessage(ByteView bytes) { return someip::mayStartHeader(bytes); }

    explicit SomeIpRows(RowWriter& writer) : m_writer(writer) {}

    /// Adds a row for each message in the bytes.
    void add(const net::Located& messages, std::size_t missing);
    void addWalked(const net::Located& datagram, std::span<const Part> messages);
    void expire(Nanoseconds now);

private:
    /// The flow and the message.
    using Key = std::pair<u32, someip::SegmentedMessage::Key>;
    struct Transfer {
        someip::SegmentedMessage message{};
        BrokenMessage record{};
        /// The message has been completed, so any further segments are second copies.
        bool wasCompleted = false;
        /// The snap length cut a segment, so a hole in the message is no sign of loss.
        bool hasCutSegment = false;
    };

    /// Adds the first of the messages, and returns its size.
    std::size_t addFirst(const net::Located& messages, std::size_t missing);
    void addMessage(const someip::Message& message, const net::Located& located, std::size_t missing,
                    std::string_view brokenRule);
    /// Call this just before the message's row is added.
    void pairWithRequest(const someip::Header& header);
    void announceEndpoints(const someip::Discovery& discovery);
    void addSegment(const someip::Message& message, const net::Located& located);
    void addWhole(const net::Extents& extents);
    bool contradicts(const Transfer& transfer, net::ByteRange range, ByteView bytes);
    void abandon(const Key& key, Transfer& transfer) const;

    RowWriter& m_writer;
    net::Pending<Key, Transfer> m_transfers{4096};
    struct CallId {
        u32 conversation = 0;
        /// The message id and the request id.
        u64 ids = 0;

        friend std::size_t qHash(const CallId& call, std::size_t seed)
        {
            return mixHash(call.ids, seed + call.conversation);
        }
        bool operator==(const CallId&) const = default;
    };
    /// The latest request is kept apart, since it is usually answered before the next one is sent.
    std::optional<std::pair<CallId, RowId>> m_latestRequest;
    QHash<CallId, RowId> m_earlierRequests;
    Bytes m_buffer;
};

} // namespace reprowire::index
