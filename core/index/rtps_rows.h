#pragma once

#include "core/index/protocol.h"
#include "core/index/row_writer.h"
#include "core/rtps/fragmented_sample.h"
#include "core/rtps/received_submessage.h"

namespace reprowire::index {

/// Indexes RTPS messages: learns from discovery, and reassembles DATA_FRAG. `ProtocolRows` describes the public
/// members.
class RtpsRows {
public:
    using Part = rtps::ReceivedSubmessage;

    static constexpr Protocol protocol = Protocol::Rtps;
    static ProtocolRecord record();
    static Confidence recognize(ByteView datagram, std::size_t missing);
    static bool walkAhead(ByteView datagram, std::vector<Part>& parts, bool keepsAll);
    static net::Framer::Probe probeStream(ByteView head, bool lenient);
    static bool mayStartMessage(ByteView bytes) { return bytes.front() == 'R'; }

    explicit RtpsRows(RowWriter& writer) : m_writer(writer) {}

    /// Over TCP, `unit` may start with Fast DDS's header.
    void add(const net::Located& unit, std::size_t missing);
    void addWalked(const net::Located& datagram, std::span<const Part> parts);
    /// A writer may repair a sample at any later time, so incomplete samples do not expire.
    void expire(Nanoseconds /*now*/) {}

private:
    struct Key {
        rtps::Guid writer;
        rtps::SequenceNumber number;
        u32 size;
        auto operator<=>(const Key&) const = default;
    };
    /// Both return whether the submessage is a DATA_FRAG that completes its sample.
    bool addSubmessage(const rtps::Submessage& submessage, const rtps::Receiver& receiver, const net::Located& unit);
    bool addFragments(const rtps::Submessage& submessage, const rtps::Receiver& receiver, const net::Located& unit);

    RowWriter& m_writer;
    net::Pending<Key, rtps::FragmentedSample> m_samples{4096};
    Bytes m_buffer;
};

} // namespace reprowire::index
