#include "core/index/row_reader.h"

#include "core/index/first_copy_index.h"
#include "core/index/loaded_definitions.h"
#include "core/index/row_fields.h"
#include "core/util/text.h"
#include "core/wire/as_generated.h"
#include "core/wire/tree_builder.h"

namespace reprowire::index {
namespace {

using namespace wire;

const Octets otherData{"data", "Data", 0, FieldType::Blob, {.alias = "data.data"}};
const GeneratedField udpStream{"udp.stream", "UDP stream", FieldType::Unsigned};
const GeneratedField tcpStream{"tcp.stream", "TCP stream", FieldType::Unsigned};

const GeneratedField protocolsField{"frame.protocols", "Protocols in the frame", FieldType::Text};
const GeneratedField sinceDisplayedField{"frame.time_delta_displayed", "Since the previous displayed row",
                                         FieldType::Interval};

std::atomic<u64> readerCount = 0;

std::string titleOf(const Store& store, AssemblyId id)
{
    constexpr std::array<std::string_view, 5> kinds{"IP datagram", "TCP stream", "TP message", "Sample", "Frame"};
    return fmt::format("{} from {}", kinds[static_cast<std::size_t>(store.assemblies[id].kind)],
                       counted(store.framesOf(id).size(), "frame"));
}

} // namespace

RowReader::RowReader(Snapshot snapshot)
    : m_serialNumber(++readerCount),
      m_snapshot(std::move(snapshot)),
      m_typeResolver(*m_snapshot.discoveryDatabase,
                     LoadedDefinitions::ddsTypesOf(m_snapshot.settings->loadedDefinitions),
                     m_snapshot.settings->bindings),
      m_frames(m_snapshot.store->source->file()),
      m_pieces(m_snapshot.store->source->file())
{
}

ByteView RowReader::frame(RowId id)
{
    const Store& store = *m_snapshot.store;
    if (const AssemblyId segments =
            m_snapshot.row(id).encapsulated ? store.encapsulatedFrameOf(id).origin.segments : 0) {
        if (std::exchange(m_joinedSegments, segments) != segments) {
            m_joinedFrame.clear();
            loadExtents(m_pieces, store.extentsOf(segments), m_joinedFrame);
        }
        return m_joinedFrame;
    }
    const StoredFrame& stored = m_snapshot.frameOf(id);
    return m_frames.view(stored.offset, stored.size);
}

ByteView RowReader::message(RowId id)
{
    const Row& row = m_snapshot.row(id);
    const ByteView framedMessage = clip(buffer(id, row.assembly).bytes, row.offset, row.size);
    return row.framed ? clip(framedMessage, recordOf(row.protocol)->framingSize) : framedMessage;
}

RowReader::Buffer RowReader::buffer(RowId id, AssemblyId assembly)
{
    if (m_loadedRow != id && !m_loaded.empty())
        m_loaded.clear();
    m_loadedRow = id;
    if (assembly == 0)
        return {0, frame(id)};
    auto found = std::find_if(m_loaded.begin(), m_loaded.end(),
                              [&](const LoadedAssembly& loaded) { return loaded.id == assembly; });
    if (found == m_loaded.end()) {
        found = m_loaded.insert(found, {assembly, {}});
        loadExtents(m_pieces, m_snapshot.store->extentsOf(assembly), found->bytes);
        if (m_snapshot.store->assemblies[assembly].kind == Assembly::Kind::Segments)
            recordOf(m_snapshot.row(id).protocol)->makeWhole(found->bytes);
    }
    return {static_cast<u8>(std::min<std::ptrdiff_t>(found - m_loaded.begin() + 1, UINT8_MAX)), found->bytes};
}

void RowReader::walk(RowId id, Listener& listener, const Layers& layers)
{
    const Row& row = m_snapshot.row(id);
    if (layers.frame || layers.malformed || layers.summary) {
        listener.place(0, 0);
        Cursor cursor(frame(id), &listener);
        addFrameFields(cursor, m_snapshot, id);
        if (cursor.asksFor(protocolsField))
            cursor.addGenerated(protocolsField, asBytes(protocolsOf(id)));
        if (cursor.asksFor(sinceDisplayedField)) {
            const RowId previous = displayedBefore ? displayedBefore(id).value_or(id) : std::max(id, 1U) - 1;
            cursor.addGenerated(sinceDisplayedField,
                                static_cast<u64>(m_snapshot.frameOf(id).time - m_snapshot.frameOf(previous).time));
        }
        if (layers.summary)
            cursor.addGenerated(summaryField, asBytes(summary(id)));
    }
    if (layers.firstCopy)
        m_snapshot.store->firstCopies->addFields(*this, id, listener);
    if (layers.encapsulation && row.encapsulated)
        walkEncapsulation(id, listener);
    if (layers.network) {
        net::Packet packet = walkNetwork(id, &listener);
        if (row.protocol == Protocol::Other)
            walkOtherPayload(id, packet, listener);
    }
    if (row.protocol != Protocol::Other && layers.covers(row.protocol))
        walkMessage(id, listener, layers.values);
}

void RowReader::walkEncapsulation(RowId id, Listener& listener)
{
    const EncapsulatedFrame& inner = m_snapshot.store->encapsulatedFrameOf(id);
    listener.place(0, 0);
    AsGenerated generated(listener, frame(id));
    Cursor cursor(m_pieces.view(inner.frame.offset - inner.origin.distance, inner.origin.distance), &generated);
    inner.origin.encapsulation->walkHeaders(cursor);
}

net::Packet RowReader::walkNetwork(RowId id, Listener* listener)
{
    const StoredFrame& stored = m_snapshot.frameOf(id);
    const Store& store = *m_snapshot.store;
    const ByteView data = frame(id);
    net::Packet packet{.isRetransmission = m_snapshot.row(id).retransmitted};
    if (listener)
        listener->place(0, 0);
    Cursor network(data, listener, stored.originalSize - stored.size);
    net::walkFrame(network, m_snapshot.linkTypeOf(id), packet);
    if (packet.isIp && packet.fragment && stored.datagram == 0)
        return packet;

    if (packet.isIp) {
        const Buffer carrier = buffer(id, stored.datagram);
        if (stored.datagram != 0) {
            packet.payload = carrier.bytes;
            packet.missing = store.assemblies[stored.datagram].missing;
        }
        if (listener)
            listener->place(carrier.source, net::Located{carrier.bytes}.part(packet.payload).skip);
        Cursor transport(packet.payload, listener, packet.missing);
        net::walkTransport(transport, packet);
        if (packet.flow.transport != net::Transport::None)
            transport.addGenerated(packet.flow.transport == net::Transport::Udp ? udpStream : tcpStream,
                                   store.conversations[m_snapshot.row(id).flow]);
    }
    if (m_snapshot.row(id).protocol == Protocol::Other) {
        const net::Dissector* bound = net::boundDissector(packet);
        packet.dissector = bound ? bound : net::heuristicDissector(packet);
    }
    return packet;
}

void RowReader::walkOtherPayload(RowId id, net::Packet& packet, Listener& listener)
{
    // UDP and TCP have their own field for the payload.
    if (!packet.dissector && packet.flow.transport != net::Transport::None)
        return;
    const Buffer carrier = buffer(id, m_snapshot.frameOf(id).datagram);
    listener.place(carrier.source, net::Located{carrier.bytes}.part(packet.payload).skip);
    Cursor cursor(packet.payload, &listener, packet.missing);
    if (packet.dissector)
        packet.dissector->walk(cursor, packet);
    if (cursor.remaining() > 0)
        cursor.rest(otherData);
}

[[gnu::flatten]] void RowReader::walkMessage(RowId id, Listener& listener, bool withValues)
{
    const Row& row = m_snapshot.row(id);
    const ProtocolRecord& record = *recordOf(row.protocol);
    const Buffer carrier = buffer(id, row.assembly);
    ByteView bytes = clip(carrier.bytes, row.offset, row.size);
    listener.place(carrier.source, row.offset);
    if (row.framed) {
        Cursor framing(bytes, &listener);
        record.walkFraming(framing);
        bytes = clip(bytes, record.framingSize);
        listener.place(carrier.source, row.offset + record.framingSize);
    }
    Cursor cursor(bytes, &listener, row.missing());
    record.walk(cursor, contextOf(id), withValues);
    if (const std::optional<RowId> request =
            cursor.wants(responseTimeField) ? m_snapshot.store->requestAnsweredBy(id) : std::nullopt)
        cursor.addGenerated(responseTimeField,
                            static_cast<u64>(m_snapshot.frameOf(id).time - m_snapshot.frameOf(*request).time));
    if (row.completesSample)
        record.walkSamples(*this, id, listener, withValues);
}

Details RowReader::details(RowId id, bool folding)
{
    m_loaded.clear();
    // The window folds arrays and takes fewer nodes, because the user waits while the tree is built.
    TreeBuilder builder(folding, folding ? TreeBuilder::mostNodes / 10 : TreeBuilder::mostNodes);
    walk(id, builder, Layers::ofDetails());
    const ByteView data = frame(id);
    Details result{builder.take(), {{"Frame", {data.begin(), data.end()}}}};
    // The number of the conversation is known only after the walk of UDP or TCP, but it belongs into that group.
    std::vector<Node>& layers = result.root.children;
    const auto stream = std::ranges::find_if(
        layers, [](const Node& node) { return node.field == &udpStream || node.field == &tcpStream; });
    if (stream != layers.end() && stream != layers.begin()) {
        stream[-1].children.push_back(std::move(*stream));
        layers.erase(stream);
    }
    for (const LoadedAssembly& loaded : m_loaded)
        result.sources.push_back({titleOf(*m_snapshot.store, loaded.id), loaded.bytes});
    return result;
}

std::string RowReader::summary(RowId id)
{
    const Row& row = m_snapshot.row(id);
    const ProtocolRecord* record = recordOf(row.protocol);
    Cursor cursor = messageCursor(id);
    std::string text = record ? record->summarize(cursor, contextOf(id)) : summarizeOther(id);
    const bool ofSegments =
        row.assembly != 0 && m_snapshot.store->assemblies[row.assembly].kind == Assembly::Kind::Segments;
    if (ofSegments || row.completesSample)
        text += " [reassembled]";
    if (row.malformed)
        text += malformedSuffix(cursor.brokenRule());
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
    if (packet.dissector && packet.dissector->summarize)
        return packet.dissector->summarize(packet);
    return packet.isIp ? net::describeTransport(packet) : counted(stored.originalSize, "byte");
}

std::string RowReader::protocolsOf(RowId id)
{
    TreeBuilder builder(false, TreeBuilder::mostNodes);
    walk(id, builder, {.encapsulation = true, .network = true});
    std::vector<std::string_view> names;
    for (const Node& layer : builder.take().children) {
        const std::string_view name = layer.field->name;
        if (!layer.isGroup())
            continue;
        names.push_back(name);
        // Wireshark lists the step that an EtherType selects as a protocol of its own.
        if (name == "eth" || name == "vlan" || name == "sll")
            names.emplace_back("ethertype");
    }
    if (const ProtocolRecord* record = recordOf(m_snapshot.row(id).protocol))
        names.push_back(record->key);
    return joined(names, ":");
}

std::string RowReader::protocolName(RowId id)
{
    if (const ProtocolRecord* record = recordOf(m_snapshot.row(id).protocol))
        return std::string(record->nameOf ? record->nameOf(message(id)) : record->name);
    const net::Packet packet = walkNetwork(id, nullptr);
    if (packet.dissector)
        return std::string(packet.dissector->name);
    const u16 linkType = m_snapshot.linkTypeOf(id);
    for (const std::string_view name : {packet.isIp ? net::ipProtocolName(packet.ipProtocol) : "",
                                        net::etherTypeName(packet.etherType), net::linkTypeName(linkType)}) {
        if (!name.empty())
            return std::string(name);
    }
    return fmt::format("Link type {}", linkType);
}

} // namespace reprowire::index
