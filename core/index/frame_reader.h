#pragma once

#include "core/capture/container.h"
#include "core/index/protocol_table.h"

#include <list>

namespace reprowire::index {

/// A frame, with the results of those walks that do not depend on earlier frames.
struct alignas(64) ParsedFrame {
    StoredFrame frame{};
    ByteView data{};
    /// An IP fragment is walked only up to its IP header.
    net::Packet packet{};
    u64 flowHash = 0;
    /// The first validity rule that a header or the packet's dissector found broken; empty if there is none.
    std::string_view brokenRule{};
    u64 digest = 0;
    /// The record is not a frame, but Wireshark gives it a frame number.
    bool onlyNumbered = false;
    /// For a UDP datagram.
    Recognition recognition{};
    /// Set if the datagram has been walked ahead, so that the indexer need not walk it.
    std::optional<ProtocolTable::PartRange> parts{};
    /// The text is in the batch. It is null if there is none.
    const std::string* comment = nullptr;
};
static_assert(sizeof(ParsedFrame) <= 256, "Each further cache line makes reading a capture slower");

/// Fills in `packet` and what follows from it, given `frame` and `data`.
void parseFrame(ParsedFrame& parsed, u16 linkType);
/// The second half of `parseFrame`, from the payload of the link layer or of IP. For an IP fragment, this is left until
/// the payload has been reassembled.
void parsePayload(ParsedFrame& parsed);
/// A hash that is equal for a packet and its copy, and seldom for two other packets of a flow.
u64 digestOf(const net::Packet& packet);

/// Consecutive records of a capture file.
struct Batch {
    std::vector<ParsedFrame> records;
    ProtocolTable::Parts parts;
    /// These hold the frames' bytes. The views in `records` and `parts` point into them.
    std::vector<capture::SharedWindow::Buffer> buffers;
    std::list<std::string> comments;
    u64 frames = 0;
    /// The state of the container after the last record.
    std::vector<capture::Interface> interfaces;
    u64 drops = 0;
    u64 offset = 0;
};

/// Passes the container's batches to `take` in order, one at a time, until `take` returns false.
///
/// The calling thread takes them all, so that what it builds stays in one core's cache. A second thread reads and
/// unpacks ahead, and the first does so too while no batch is ready. Live and piped input is read on one thread,
/// because a read can block. An exception on either thread reaches the caller.
void readBatches(capture::Container& container, const Store& store, bool analyses, bool usesSecondThread,
                 const std::function<bool(const Batch&)>& take);

} // namespace reprowire::index
