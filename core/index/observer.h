#pragma once

#include "core/index/store.h"
#include "core/net/fragments.h"
#include "core/someip/message.h"

namespace reprowire::index {

/// Where the indexer is.
struct FrameContext {
    FrameId frame = 0;
    RowId row = 0;
    Nanoseconds time = 0;
    u32 flowId = 0;
    net::Packet packet{};
    /// For UDP, as `digestOf` gives it.
    u64 digest = 0;
    /// The message is put together from SOME/IP-TP segments.
    bool reassembled = false;
    /// The frame lies inside a TECMP packet.
    bool tapped = false;

    const net::Flow& flow() const { return packet.flow; }
};

/// A SOME/IP-TP message that never became whole, or whose segments contradict each other.
struct BrokenMessage {
    someip::Header header{};
    u32 flowId = 0;
    std::vector<RowId> rows{};
    Nanoseconds firstTime = 0;
    Nanoseconds lastTime = 0;
    std::vector<net::ByteRange> holes{};
    std::vector<net::ByteRange> conflicts{};
};

/// Hears the traffic in order while it is indexed, on the indexing thread.
class Observer {
public:
    virtual ~Observer() = default;

    /// Comes before the frame's messages.
    virtual void onFrame(const FrameContext& /*place*/) {}
    virtual void onSubmessage(const FrameContext& /*place*/, const rtps::Submessage& /*submessage*/,
                              const rtps::Receiver& /*receiver*/)
    {
    }
    /// Whether `onReassembledSample` needs the bytes of such a user sample.
    virtual bool readsSamplesOf(const rtps::Submessage& /*fragment*/) { return false; }
    /// Follows the DATA_FRAG that completes a sample. It has the whole payload or none, and its announcement if it is
    /// discovery data.
    virtual void onReassembledSample(const FrameContext& /*place*/, const rtps::Submessage& /*last*/,
                                     const rtps::Receiver& /*receiver*/)
    {
    }
    virtual void onSomeIp(const FrameContext& /*place*/, const someip::Message& /*message*/, bool /*valid*/) {}
    /// Follows what the row holds. `brokenRule` is empty unless it is malformed.
    virtual void onRow(const FrameContext& /*place*/, const Row& /*row*/, std::string_view /*brokenRule*/) {}
    /// `head` is the start of the datagram, as far as it is unbroken.
    virtual void onLostDatagram(const net::LostDatagram& /*datagram*/, ByteView /*head*/) {}
    virtual void onBrokenMessage(const BrokenMessage& /*message*/) {}
};

} // namespace reprowire::index
