#pragma once

#include "core/capture/container.h"
#include "core/index/store.h"
#include "core/net/packet.h"
#include "core/someip/message.h"

namespace reprowire::index {

/// A record with all walked that needs no state.
struct ParsedFrame {
    /// Wireshark gives it a frame number, but it is no frame.
    bool onlyNumbered = false;
    StoredFrame frame{};
    ByteView data{};
    /// For a fragment, only up to IP.
    net::Packet packet{};
    u64 flowHash = 0;
    std::string_view brokenRule{};
    u64 digest = 0;
    /// Set for a sound datagram with no discovery data. The batch then has its messages, or the submessages that
    /// matter.
    Protocol walkedAs = Protocol::Other;
    u32 firstPart = 0;
    u32 partCount = 0;
    std::string comment{};
};

/// Walks the layers below the protocols, given the frame and its data.
void parseFrame(ParsedFrame& record, u16 linkType);
/// The same for a packet and its copy, and seldom for any two others of a flow.
u64 digestOf(const net::Packet& packet);

struct WalkedSubmessage {
    rtps::Submessage submessage;
    rtps::Receiver receiver;
};

/// Records that follow each other, with what the container knows after the last.
struct Batch {
    std::vector<ParsedFrame> records;
    std::vector<WalkedSubmessage> submessages;
    std::vector<someip::Message> messages;
    /// What their views point into.
    Bytes bytes;
    u64 frames = 0;
    std::vector<capture::Interface> interfaces;
    u64 drops = 0;
    u64 offset = 0;
};

/// Gives `take` all batches of the container in order, one at a time, until that returns false.
///
/// The calling thread takes them all, so that what it builds stays in one core's cache. A second thread reads and
/// unpacks ahead, and the first does so too while no batch is ready. Live and piped input is read on one thread,
/// because a read can block. An exception on either thread reaches the caller.
void readBatches(capture::Container& container, const Store& store, bool analyses,
                 const std::function<bool(const Batch&)>& take);

} // namespace reprowire::index
