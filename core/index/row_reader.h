#pragma once

#include "core/index/snapshot.h"
#include "core/rtps/type_resolver.h"
#include "core/wire/collector.h"
#include "core/wire/tree.h"

namespace reprowire::index {

/// The parts of a row that a walk covers.
struct Layers {
    bool frame = true;
    bool network = true;
    bool rtps = true;
    bool someIp = true;
    bool summary = false;
    /// Those of DDS samples.
    bool values = true;

    /// The fewest that hold those fields.
    static Layers holding(const std::vector<const wire::FieldName*>& names);
};

/// Every field of a row, with the buffers that its ranges count in.
struct Details {
    struct Source {
        std::string title;
        Bytes bytes;
    };
    wire::Node root{};
    std::vector<Source> sources{};
};

/// Reads rows back from the capture file. One thread uses it, and its views last until another row is read.
class RowReader {
public:
    explicit RowReader(Snapshot snapshot);

    const Snapshot& snapshot() const { return m_snapshot; }
    ByteView frame(RowId id);
    /// The message without its transport's framing, or else the whole frame.
    ByteView message(RowId id);
    /// The sample that the DATA_FRAG at that offset in the message completes, if it does.
    std::optional<ByteView> sample(RowId id, std::size_t submessageOffset);

    /// Each DATA, and each DATA_FRAG that completes a sample, with the whole payload.
    void forEachSample(RowId id, const std::function<void(const rtps::Submessage&, ByteView payload)>& visit);

    void walk(RowId id, wire::Listener& listener, Layers layers);
    /// With `folding`, long arrays have folds.
    Details details(RowId id, bool folding = false);
    rtps::TypeResolver& typeResolver() { return m_typeResolver; }
    /// One line of printable text.
    std::string summary(RowId id);
    /// "RTPS", "SOME/IP-SD", "ARP"
    std::string protocolName(RowId id);

private:
    struct Loaded {
        AssemblyId id;
        Bytes bytes;
    };
    struct Placed {
        u8 source;
        ByteView buffer;
    };

    /// The frame if the assembly is 0.
    Placed buffer(RowId id, AssemblyId assembly);
    net::Packet walkNetwork(RowId id, wire::Listener* listener);
    void walkRtps(RowId id, wire::Listener& listener, bool withValues);
    void walkRest(RowId id, ByteView rest, wire::Listener& listener);
    std::string summarizeOther(RowId id);

    Snapshot m_snapshot;
    rtps::TypeResolver m_typeResolver;
    capture::FileWindow m_frames;
    capture::FileWindow m_pieces;
    /// The assemblies of one row, which are its byte sources from 1 on.
    std::deque<Loaded> m_loaded;
    RowId m_loadedRow = 0;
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
