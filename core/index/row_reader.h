#pragma once

#include "core/index/layers.h"
#include "core/index/protocol.h"
#include "core/wire/collector.h"
#include "core/wire/tree.h"

#include <deque>

namespace reprowire::index {

/// Every field of a row, with the buffers that the fields' offsets refer to.
struct Details {
    struct ByteSource {
        std::string title;
        Bytes bytes;
    };
    wire::Node root{};
    std::vector<ByteSource> sources{};
};

/// Reads rows back from the capture file. Only one thread may use it. Its views last until another row is read.
class RowReader {
public:
    explicit RowReader(Snapshot snapshot);

    const Snapshot& snapshot() const { return m_snapshot; }
    /// No two readers have the same number, so a cache can tell whether it was filled from this snapshot.
    u64 serialNumber() const { return m_serialNumber; }
    rtps::TypeResolver& typeResolver() { return m_typeResolver; }
    MessageContext contextOf(RowId id)
    {
        return {*m_snapshot.settings, *m_snapshot.discoveryDatabase, m_typeResolver, m_snapshot.flowOf(id)};
    }

    ByteView frame(RowId id);
    /// The message without its TCP framing. For a row that has no message, this is the whole frame.
    ByteView message(RowId id);
    /// A cursor over `message` that knows how many bytes the snap length cut off.
    wire::Cursor messageCursor(RowId id, wire::Listener* listener = nullptr)
    {
        return wire::Cursor(message(id), listener, m_snapshot.row(id).missing());
    }

    struct Buffer {
        /// The index in `Details::sources`.
        u8 source;
        ByteView bytes;
    };
    /// The bytes of one of the row's assemblies, or the frame if `assembly` is 0.
    Buffer buffer(RowId id, AssemblyId assembly);

    /// The headers up to UDP or TCP. For the fragment that completes a datagram, the payload is the whole one.
    net::Packet packet(RowId id) { return walkNetwork(id, nullptr); }
    void walk(RowId id, wire::Listener& listener, const Layers& layers);
    /// With `folding`, the later elements of a long array are walked only when the user unfolds them.
    Details details(RowId id, bool folding = false);
    /// One line of printable text.
    std::string summary(RowId id);
    /// "RTPS", "SOME/IP-SD", "ARP"
    std::string protocolName(RowId id);

    /// Gives the row that is listed before a row, for `frame.time_delta_displayed`. Without it, all rows count as
    /// listed.
    std::function<std::optional<RowId>(RowId)> displayedBefore;

private:
    struct LoadedAssembly {
        AssemblyId id;
        Bytes bytes;
    };

    void walkEncapsulation(RowId id, wire::Listener& listener);
    /// Walks the headers up to UDP or TCP. For a row that has no message, it also finds the dissector.
    net::Packet walkNetwork(RowId id, wire::Listener* listener);
    void walkMessage(RowId id, wire::Listener& listener, bool withValues);
    void walkOtherPayload(RowId id, net::Packet& packet, wire::Listener& listener);
    std::string summarizeOther(RowId id);
    /// "eth:ethertype:ip:udp:rtps"
    std::string protocolsOf(RowId id);

    u64 m_serialNumber;
    Snapshot m_snapshot;
    rtps::TypeResolver m_typeResolver;
    capture::FileWindow m_frames;
    capture::FileWindow m_pieces;
    /// The assemblies of one row. They are its byte sources from number 1 on.
    std::deque<LoadedAssembly> m_loaded;
    RowId m_loadedRow = 0;
    /// The latest frame that was joined from segments.
    AssemblyId m_joinedSegments = 0;
    Bytes m_joinedFrame;
};

/// Gets the values of chosen fields from rows.
class FieldReader {
public:
    explicit FieldReader(const std::vector<const wire::FieldName*>& names)
        : m_collector(names), m_layers(Layers::holding(names))
    {
    }

    const wire::Collector& read(RowReader& reader, RowId id)
    {
        m_collector.clear();
        reader.walk(id, m_collector, m_layers);
        return m_collector;
    }

    /// Walks a message that is in no capture; see `walkSingleMessage`.
    using Walk = std::function<void(wire::Listener&, const Layers&)>;
    const wire::Collector& read(const Walk& walk)
    {
        m_collector.clear();
        walk(m_collector, m_layers);
        return m_collector;
    }

private:
    wire::Collector m_collector;
    Layers m_layers;
};

} // namespace reprowire::index
