#pragma once

#include "core/index/store.h"
#include "core/net/fragments.h"
#include "core/someip/message.h"

namespace reprowire::index {

/// The frame that is being indexed.
struct FrameContext {
    FrameId frame = 0;
    /// The id that the next row will get.
    RowId row = 0;
    Nanoseconds time = 0;
    u32 flowId = 0;
    net::Packet packet{};
    /// The result of `digestOf`, by which copies of a UDP packet are found.
    u64 digest = 0;
    /// The message is put together from SOME/IP-TP segments.
    bool reassembled = false;
    /// The frame lies inside the packet of a capture module, whose number `frame` is.
    bool encapsulated = false;
    /// See `Row::isUpstream`.
    bool isUpstream = false;

    const net::Flow& flow() const { return packet.flow; }
};

/// A SOME/IP-TP message that was never completed, or whose segments contradict each other.
struct BrokenMessage {
    someip::Header header{};
    u32 flowId = 0;
    std::vector<RowId> rows{};
    Nanoseconds firstTime = 0;
    Nanoseconds lastTime = 0;
    std::vector<net::ByteRange> holes{};
    std::vector<net::ByteRange> conflicts{};
};

/// Is told about the traffic, in capture order, on the thread that indexes it.
class Observer {
public:
    virtual ~Observer() = default;

    /// The observer that gets the upstream frames in place of this one.
    virtual Observer& upstreamObserver() { return *this; }
    /// Is called before the calls for the frame's messages.
    virtual void onFrame(const FrameContext& /*context*/) {}
    virtual void onSubmessage(const FrameContext& /*context*/, const rtps::Submessage& /*submessage*/,
                              const rtps::Receiver& /*receiver*/)
    {
    }
    /// Whether `onReassembledSample` needs the payload of the user sample that this fragment belongs to.
    virtual bool readsSamplesOf(const rtps::Submessage& /*fragment*/) { return false; }
    /// Is called after the DATA_FRAG that completes a sample. The payload in `last` is the whole sample, or is empty if
    /// `readsSamplesOf` said no. Discovery data also has its announcement.
    virtual void onReassembledSample(const FrameContext& /*context*/, const rtps::Submessage& /*last*/,
                                     const rtps::Receiver& /*receiver*/)
    {
    }
    /// Is called after a DATA_FRAG whose bytes differ from those that an earlier fragment has for the same place.
    virtual void onConflictingFragment(const FrameContext& /*context*/, const rtps::Submessage& /*fragment*/) {}
    /// Is called for each packet of a capture module, before its frames. The context has only the time and the ids.
    virtual void onModuleStatus(const FrameContext& /*context*/, const net::ModuleStatus& /*status*/) {}
    virtual void onSomeIp(const FrameContext& /*context*/, const someip::Message& /*message*/, bool /*valid*/) {}
    /// Is called after the calls for the row's message. `brokenRule` is empty unless the row is malformed.
    virtual void onRow(const FrameContext& /*context*/, const Row& /*row*/, std::string_view /*brokenRule*/) {}
    /// `head` holds the datagram's first fragment. It is empty if that one is missing.
    virtual void onLostDatagram(const net::LostDatagram& /*datagram*/, ByteView /*head*/) {}
    virtual void onBrokenMessage(const BrokenMessage& /*message*/) {}
};

} // namespace reprowire::index
