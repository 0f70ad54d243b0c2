#include "core/index/row_reader.h"

#include "core/index/frame_notes.h"
#include "core/index/loaded_definitions.h"
#include "core/rtps/payload.h"
#include "core/rtps/summary.h"
#include "core/rtps/tcp_framing.h"
#include "core/someip/summary.h"
#include "core/util/text.h"
#include "core/wire/tree_builder.h"

namespace reprowire::index {
namespace {

using namespace wire;

const GeneratedField summaryNote{"summary", "Summary", Type::Text, {.alias = "_ws.col.info"}};
const Group sampleGroup{"rtps.reassembled", "Reassembled sample"};
const GeneratedField sampleSize{"rtps.reassembled.length", "Length", Type::Unsigned};
const GeneratedField sampleFrame{"rtps.reassembled.frame", "From frame", Type::Unsigned};
const Octets otherData{"data", "Data", 0, Type::Blob, {.alias = "data.data"}};

std::vector<FrameId> framesOf(const net::Extents& extents)
{
    std::set<FrameId> frames;
    for (const net::Extent& extent : extents)
        frames.insert(extent.frame);
    return {frames.begin(), frames.end()};
}

std::string titleOf(const Store& store, AssemblyId id)
{
    constexpr std::array<std::string_view, 4> kinds{"IP datagram", "TCP stream", "TP message", "Sample"};
    return fmt::format("{} from {}", kinds[static_cast<std::size_t>(store.assemblies[id].kind)],
                       counted(framesOf(store.extentsOf(id)).size(), "frame"));
}

} // namespace

Layers Layers::holding(const std::vector<const FieldName*>& names)
{
    Layers layers{false, false, false, false, false, false};
    for (const FieldName* entry : names) {
        const std::string_view name = entry->first().name;
        if (name.starts_with("bytes."))
            layers.network = layers.rtps = layers.someIp = true;
        else if (name.starts_with("rtps") || name == "topic")
            layers.rtps = true;
        else if (name.starts_with("dds."))
            layers.rtps = layers.values = true;
        else if (isValueName(name))
            layers.rtps = layers.someIp = layers.values = true;
        else if (name.starts_with("someip"))
            layers.someIp = true;
        else if (name.starts_with("frame") || name.starts_with("tecmp") || name == "malformed")
            layers.frame = true;
        else
            (name == summaryNote.name ? layers.summary : layers.network) = true;
    }
    return layers;
}

RowReader::RowReader(Snapshot snapshot)
    : m_snapshot(std::move(snapshot)),
      m_typeResolver(*m_snapshot.discoveryDatabase,
                     LoadedDefinitions::ddsTypesOf(m_snapshot.settings->loadedDefinitions),
                     m_snapshot.settings->bindings),
      m_frames(m_snapshot.store->source->file()),
      m_pieces(m_snapshot.store->source->file())
{
}

ByteView RowReader::frame(RowId id)
{
    const StoredFrame& stored = m_snapshot.frameOf(id);
    return m_frames.view(stored.offset, stored.size);
}

ByteView RowReader::message(RowId id)
{
    const Row& row = m_snapshot.row(id);
    return clip(clip(buffer(id, row.assembly).buffer, row.offset, row.size), row.framed ? rtps::fastDdsHeaderSize : 0);
}

std::optional<ByteView> RowReader::sample(RowId id, std::size_t submessageOffset)
{
    const auto& samples = m_snapshot.store->samples;
    const u32 index = samples.partitionPoint([&](const Sample& known) {
        return std::pair(known.row, std::size_t{known.submessageOffset}) < std::pair(id, submessageOffset);
    });
    if (index == samples.size() || samples[index].row != id || samples[index].submessageOffset != submessageOffset)
        return std::nullopt;
    return buffer(id, samples[index].assembly).buffer;
}

void RowReader::forEachSample(RowId id, const std::function<void(const rtps::Submessage&, ByteView)>& visit)
{
    rtps::Visit visitor([&](const rtps::Submessage& data, const rtps::Receiver&) {
        if (!data.isData() || !data.addressed)
            return;
        if (const std::optional<ByteView> payload =
                data.kind == rtps::Kind::Data ? data.payload : sample(id, data.offset))
            visit(data, *payload);
    });
    Cursor cursor(message(id), nullptr, m_snapshot.row(id).missing());
    if (m_snapshot.row(id).protocol == Protocol::Rtps)
        rtps::walkMessage(cursor, &visitor);
}

RowReader::Placed RowReader::buffer(RowId id, AssemblyId assembly)
{
    if (std::exchange(m_loadedRow, id) != id && !m_loaded.empty())
        m_loaded.clear();
    if (assembly == 0)
        return {0, frame(id)};
    auto found =
        std::find_if(m_loaded.begin(), m_loaded.end(), [&](const Loaded& loaded) { return loaded.id == assembly; });
    if (found == m_loaded.end()) {
        found = m_loaded.insert(found, {assembly, {}});
        loadExtents(m_pieces, m_snapshot.store->extentsOf(assembly), found->bytes);
        if (m_snapshot.store->assemblies[assembly].kind == Assembly::Kind::Segments)
            someip::makeWhole(found->bytes);
    }
    return {static_cast<u8>(std::min<std::ptrdiff_t>(found - m_loaded.begin() + 1, UINT8_MAX)), found->bytes};
}

void RowReader::walk(RowId id, Listener& listener, Layers layers)
{
    const Row& row = m_snapshot.row(id);
    if (layers.frame || layers.summary) {
        listener.place(0, 0);
        Cursor cursor(frame(id), &listener);
        noteFrame(cursor, m_snapshot, id);
        if (row.tapped)
            net::tecmp::note(cursor, m_snapshot.store->tappedFrameOf(id).origin);
        if (layers.summary)
            cursor.addGenerated(summaryNote, asBytes(summary(id)));
    }
    if (layers.network) {
        const net::Packet packet = walkNetwork(id, &listener);
        if (row.protocol == Protocol::Other && packet.flow.transport == net::Transport::None && !packet.payload.empty())
            walkRest(id, packet.payload, listener);
    }
    if (row.protocol == Protocol::Rtps && layers.rtps) {
        walkRtps(id, listener, layers.values);
    } else if (row.protocol == Protocol::SomeIp && layers.someIp) {
        listener.place(buffer(id, row.assembly).source, row.offset);
        Cursor cursor(message(id), &listener, row.missing());
        someip::walkMessage(cursor, m_snapshot.settings->loadedDefinitions.get());
    }
}

net::Packet RowReader::walkNetwork(RowId id, Listener* listener)
{
    const StoredFrame& stored = m_snapshot.frameOf(id);
    const Store& store = *m_snapshot.store;
    const ByteView data = frame(id);
    net::Packet packet;
    if (listener)
        listener->place(0, 0);
    Cursor network(data, listener, stored.originalSize - stored.size);
    net::walkFrame(network, m_snapshot.linkTypeOf(id), packet);
    if (!packet.isIp || (packet.fragment && stored.datagram == 0))
        return packet;

    const Placed carrier = buffer(id, stored.datagram);
    if (stored.datagram != 0) {
        packet.payload = carrier.buffer;
        packet.missing = store.assemblies[stored.datagram].missing;
    }
    if (listener)
        listener->place(carrier.source, net::Located{carrier.buffer}.part(packet.payload).skip);
    Cursor transport(packet.payload, listener, packet.missing);
    net::walkTransport(transport, packet);
    return packet;
}

void RowReader::walkRest(RowId id, ByteView rest, Listener& listener)
{
    const Placed carrier = buffer(id, m_snapshot.frameOf(id).datagram);
    listener.place(carrier.source, net::Located{carrier.buffer}.part(rest).skip);
    Cursor(rest, &listener).rest(otherData);
}

void RowReader::walkRtps(RowId id, Listener& listener, bool withValues)
{
    const Row& row = m_snapshot.row(id);
    const Placed carrier = buffer(id, row.assembly);
    if (row.framed) {
        listener.place(carrier.source, row.offset);
        Cursor header(clip(carrier.buffer, row.offset, row.size), &listener);
        rtps::walkFastDdsHeader(header);
    }

    std::vector<rtps::Submessage> completing;
    rtps::Visit keep([&](const rtps::Submessage& submessage, const rtps::Receiver&) {
        if (submessage.kind == rtps::Kind::DataFrag && sample(id, submessage.offset))
            completing.push_back(submessage);
    });
    listener.place(carrier.source, row.offset + (row.framed ? rtps::fastDdsHeaderSize : 0));
    Cursor cursor(message(id), &listener, row.missing());
    const rtps::DecodeContext decodeContext{m_snapshot.discoveryDatabase.get(), m_snapshot.flowOf(id).destination,
                                            withValues ? &m_typeResolver : nullptr};
    cursor.allowOverlays(withValues);
    rtps::walkMessage(cursor, row.completesSample ? &keep : nullptr, decodeContext);

    const auto& samples = m_snapshot.store->samples;
    u32 next = completing.empty() ? 0 : samples.partitionPoint([&](const Sample& known) { return known.row < id; });
    for (const rtps::Submessage& submessage : completing) {
        const AssemblyId assembly = samples[next++].assembly;
        const Placed whole = buffer(id, assembly);
        listener.place(whole.source, 0);
        Cursor content(whole.buffer, &listener);
        content.allowOverlays(withValues);
        const auto group = content.group(sampleGroup);
        content.addGenerated(sampleSize, whole.buffer.size());
        std::optional<rtps::Announcement> announcement;
        if (submessage.standardPayload)
            rtps::walkPayload(content, submessage, announcement, decodeContext);
        content.finish();
        if (content.wants(sampleFrame)) {
            for (const FrameId part : framesOf(m_snapshot.store->extentsOf(assembly)))
                content.addGenerated(sampleFrame, u64{part} + 1);
        }
    }
}

Details RowReader::details(RowId id, bool folding)
{
    m_loaded.clear();
    // The window builds it while the user waits.
    TreeBuilder builder(folding, folding ? TreeBuilder::mostNodes / 10 : TreeBuilder::mostNodes);
    walk(id, builder, {});
    const ByteView data = frame(id);
    Details result{builder.take(), {{"Frame", {data.begin(), data.end()}}}};
    for (const Loaded& loaded : m_loaded)
        result.sources.push_back({titleOf(*m_snapshot.store, loaded.id), loaded.bytes});
    return result;
}

std::string RowReader::summary(RowId id)
{
    const Row& row = m_snapshot.row(id);
    Cursor cursor(message(id), nullptr, row.missing());
    std::string text;
    if (row.protocol == Protocol::Rtps) {
        rtps::Summary line(*m_snapshot.discoveryDatabase);
        rtps::walkMessage(cursor, &line);
        text = line.take();
    } else if (row.protocol == Protocol::SomeIp) {
        text = someip::summarize(someip::walkMessage(cursor), m_snapshot.settings->services,
                                 m_snapshot.settings->loadedDefinitions.get());
    } else {
        text = summarizeOther(id);
    }
    const bool ofSegments =
        row.assembly != 0 && m_snapshot.store->assemblies[row.assembly].kind == Assembly::Kind::Segments;
    if (ofSegments || row.completesSample)
        text += " [reassembled]";
    if (row.malformed)
        text += cursor.brokenRule().empty() ? " [malformed]" : fmt::format(" [malformed: {}]", cursor.brokenRule());
    else if (row.cutOff > 0)
        text += " [cut by the snap length]";
    return text;
}

std::string RowReader::summarizeOther(RowId id)
{
    const net::Packet packet = walkNetwork(id, nullptr);
    const StoredFrame& stored = m_snapshot.frameOf(id);
    if (packet.fragment && stored.datagram == 0) {
        return fmt::format("Fragment {}..{} of datagram 0x{:04x}", packet.fragment->offset,
                           packet.fragment->offset + packet.payload.size() + packet.missing, packet.fragment->id);
    }
    return packet.isIp ? net::describeTransport(packet) : counted(stored.originalSize, "byte");
}

std::string RowReader::protocolName(RowId id)
{
    const Protocol protocol = m_snapshot.row(id).protocol;
    if (protocol == Protocol::Rtps)
        return "RTPS";
    if (protocol == Protocol::SomeIp) {
        const someip::Header header = someip::readHeader(message(id));
        return header.isDiscovery()                          ? "SOME/IP-SD"
               : header.isSegment() && header.hasKnownType() ? "SOME/IP-TP"
                                                             : "SOME/IP";
    }
    const net::Packet packet = walkNetwork(id, nullptr);
    const u16 linkType = m_snapshot.linkTypeOf(id);
    for (const std::string_view name : {packet.isIp ? net::ipProtocolName(packet.ipProtocol) : "",
                                        net::etherTypeName(packet.etherType), net::linkTypeName(linkType)}) {
        if (!name.empty())
            return std::string(name);
    }
    return fmt::format("Link type {}", linkType);
}

} // namespace reprowire::index
