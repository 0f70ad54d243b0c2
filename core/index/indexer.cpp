#include "core/index/indexer.h"

namespace reprowire::index {

Indexer::Indexer(Store& store, DecodeRules rules, Overlap overlap, Observer& observer)
    : m_writer(store, observer),
      m_recognizer(std::move(rules)),
      m_someIp(m_writer, m_recognizer, overlap),
      m_fragments(std::bind_front(&Indexer::reportLost, this))
{
}

void Indexer::add(const capture::Record& record, const std::vector<capture::Interface>& interfaces)
{
    Store& store = m_writer.store;
    while (store.interfaces.size() < interfaces.size())
        store.interfaces.push(interfaces[store.interfaces.size()]);
    if (record.kind == capture::Record::Kind::Numbered)
        store.frames.push({.time = m_writer.place.time});
    if (record.kind != capture::Record::Kind::Frame)
        return;
    if (!record.comment.empty())
        store.comments.push({store.frames.size(), record.comment});
    const capture::Frame& frame = record.frame;
    if (frame.time / second != m_lastExpiry / second)
        expire(frame.time);
    addFrame({frame.offset, frame.time, frame.size, frame.originalSize, frame.interface}, record.data);
}

void Indexer::addFrame(StoredFrame frame, ByteView data)
{
    Store& store = m_writer.store;
    Place& place = m_writer.place;
    place.frame = store.frames.size();
    place.time = frame.time;
    net::Packet& packet = place.packet = {};
    wire::Cursor network(data, nullptr, frame.originalSize - frame.size);
    net::walkFrame(network, store.interfaces[frame.interface].linkType, packet);

    const net::Extent whole{frame.offset, frame.size, place.frame};
    net::Located carrier{data, {&whole, 1}};
    std::optional<net::Fragments::Datagram> datagram;
    if (packet.isIp && packet.fragment) {
        const net::Extent piece{frame.offset + carrier.part(packet.payload).skip,
                                static_cast<u32>(packet.payload.size()), place.frame};
        datagram = m_fragments.add(packet, piece, frame.interface, frame.time);
    }
    if (datagram) {
        frame.datagram = m_writer.assemble(Assembly::Kind::IpDatagram, datagram->extents, datagram->missing);
        m_writer.load(datagram->extents, m_datagram);
        carrier = {m_datagram, datagram->extents};
        packet.payload = m_datagram;
        packet.missing = datagram->missing;
    }
    wire::Cursor transport(packet.payload, nullptr, packet.missing);
    if (packet.isIp && (!packet.fragment || datagram))
        net::walkTransport(transport, packet);

    findFlow();
    store.frames.push(frame);
    m_writer.observer.onFrame(place, frame, data);
    const RowId firstRow = place.row;
    if (packet.flow.transport != net::Transport::None)
        addTransport(carrier.part(packet.payload));
    if (place.row == firstRow)
        m_writer.add({.frame = place.frame, .flow = place.flowId, .size = frame.size},
                     network.errorCount() ? network.brokenRule() : transport.brokenRule());
}

void Indexer::addTransport(const net::Located& payload)
{
    const net::Packet& packet = m_writer.place.packet;
    if (packet.flow.transport == net::Transport::Tcp) {
        m_streams.add(payload);
        return;
    }
    const Protocol protocol =
        m_recognizer.judgeDatagram(packet.flow, payload.bytes, packet.missing, m_flow->provenSomeIp);
    if (protocol == Protocol::Rtps)
        m_rtps.add(payload, packet.missing);
    else if (protocol == Protocol::SomeIp)
        m_someIp.add(payload, packet.missing);
}

void Indexer::findFlow()
{
    Place& place = m_writer.place;
    if (m_writer.store.flows[m_flow->id] != place.flow()) {
        const auto [entry, added] = m_flows.try_emplace(place.flow());
        m_flow = &entry->second;
        if (added)
            m_flow->id = m_writer.store.flows.push(place.flow());
    }
    place.flowId = m_flow->id;
}

void Indexer::expire(Nanoseconds now)
{
    m_lastExpiry = now;
    m_fragments.expire(now);
    m_someIp.expire(now);
}

void Indexer::reportLost(const net::LostDatagram& datagram)
{
    const std::vector<net::ByteRange> holes = datagram.pieces.holes();
    Bytes head;
    m_writer.load(datagram.pieces.extents({0, holes.empty() ? 0 : holes.front().begin}), head);
    m_writer.observer.onLostDatagram(datagram, head);
}

} // namespace reprowire::index
