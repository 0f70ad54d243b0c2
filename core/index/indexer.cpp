#include "core/index/indexer.h"

namespace reprowire::index {

Indexer::Indexer(Store& store, DecodeRules rules, Overlap overlap, Observer& observer)
    : m_writer(store, observer),
      m_recognizer(std::move(rules)),
      m_someIp(m_writer, m_recognizer, overlap),
      m_fragments(std::bind_front(&Indexer::reportLost, this))
{
}

[[gnu::flatten]] void Indexer::add(const Batch& batch)
{
    Store& store = m_writer.store;
    while (store.interfaces.size() < batch.interfaces.size())
        store.interfaces.push(batch.interfaces[store.interfaces.size()]);
    for (const ParsedFrame& record : batch.records) {
        m_submessages.reset();
        m_messages = {};
        if (record.walkedAs == Protocol::Rtps)
            m_submessages = std::span(batch.submessages).subspan(record.firstPart, record.partCount);
        else if (record.walkedAs == Protocol::SomeIp)
            m_messages = std::span(batch.messages).subspan(record.firstPart, record.partCount);
        if (record.onlyNumbered)
            store.frames.push({.time = m_writer.place.time});
        else
            addFrame(record);
    }
}

void Indexer::addFrame(const ParsedFrame& record)
{
    Store& store = m_writer.store;
    FrameContext& place = m_writer.place;
    if (!record.comment.empty())
        store.comments.push({store.frames.size(), record.comment});
    place.frame = store.frames.size();
    if (!net::tecmp::isCarrier(record.packet) || !addTapped(record))
        addContent(record);
}

[[gnu::noinline]] bool Indexer::addTapped(const ParsedFrame& carrier)
{
    const std::vector<net::tecmp::Tapped> frames = net::tecmp::framesIn(carrier.packet.payload);
    if (frames.empty())
        return false;
    const Nanoseconds shift = m_clocks.shiftFor(frames.back().origin, carrier.frame.time);
    m_writer.store.frames.push(carrier.frame);
    m_writer.place.tapped = true;
    for (const auto& [origin, data, missing] : frames) {
        ParsedFrame record{.frame = {carrier.frame.offset + net::Located{carrier.data}.part(data).skip,
                                     std::clamp<Nanoseconds>(origin.time + shift, 0, INT64_MAX / 2),
                                     static_cast<u32>(data.size()), static_cast<u32>(data.size() + missing),
                                     carrier.frame.interface},
                           .data = data};
        parseFrame(record, net::ethernetLink);
        record.digest = digestOf(record.packet);
        m_origin = origin;
        addContent(record);
    }
    m_writer.place.tapped = false;
    return true;
}

void Indexer::addContent(const ParsedFrame& record)
{
    FrameContext& place = m_writer.place;
    const StoredFrame& frame = record.frame;
    if (frame.time / second != m_lastExpiry / second)
        expire(frame.time);
    place.time = frame.time;
    place.packet = record.packet;
    place.digest = record.digest;
    if (record.packet.isIp && record.packet.fragment)
        return addFragment(record);
    const net::Extent whole{frame.offset, frame.size, place.frame};
    addRows(frame, {record.data, {&whole, 1}}, record.flowHash, record.brokenRule);
}

[[gnu::noinline]] void Indexer::addFragment(const ParsedFrame& record)
{
    net::Packet& packet = m_writer.place.packet;
    StoredFrame frame = record.frame;
    const net::Extent piece{frame.offset + net::Located{record.data}.part(packet.payload).skip,
                            static_cast<u32>(packet.payload.size()), m_writer.place.frame};
    const std::optional<net::Fragments::Datagram> datagram =
        m_fragments.add(packet, piece, frame.interface, frame.time);
    if (!datagram)
        return addRows(frame, {}, record.flowHash, record.brokenRule);
    frame.datagram = m_writer.assemble(Assembly::Kind::IpDatagram, datagram->extents, datagram->missing);
    m_writer.load(datagram->extents, m_datagram);
    packet.payload = m_datagram;
    packet.missing = datagram->missing;
    wire::Cursor transport(packet.payload, nullptr, packet.missing);
    net::walkTransport(transport, packet);
    m_writer.place.digest = digestOf(packet);
    addRows(frame, {m_datagram, datagram->extents}, packet.flow.hash(),
            record.brokenRule.empty() ? transport.brokenRule() : record.brokenRule);
}

void Indexer::addRows(const StoredFrame& frame, const net::Located& carrier, u64 flowHash, std::string_view brokenRule)
{
    Store& store = m_writer.store;
    FrameContext& place = m_writer.place;
    m_flow = &m_recentFlows.at(place.flow(), flowHash, [&]() -> FlowState& {
        const auto [entry, added] = m_flows.try_emplace(place.flow());
        if (added)
            entry->second.id = store.flows.push(place.flow());
        return entry->second;
    });
    place.flowId = m_flow->id;
    if (place.tapped)
        store.tapped.push({place.frame, place.row, frame, m_origin});
    else
        store.frames.push(frame);
    m_writer.observer.onFrame(place);
    const RowId firstRow = place.row;
    if (place.flow().transport != net::Transport::None)
        addTransport(carrier.part(place.packet.payload));
    if (place.row == firstRow)
        m_writer.add({.frame = place.frame, .flow = place.flowId, .size = frame.size}, brokenRule);
}

void Indexer::addTransport(const net::Located& payload)
{
    const net::Packet& packet = m_writer.place.packet;
    if (packet.flow.transport == net::Transport::Tcp) {
        m_streams.add(payload);
        return;
    }
    const Protocol protocol = m_recognizer.judgeDatagram(packet.flow, payload.bytes, packet.missing,
                                                         !m_messages.empty(), m_flow->provenSomeIp);
    if (protocol == Protocol::Rtps)
        m_rtps.add(payload, packet.missing, m_submessages);
    else if (protocol == Protocol::SomeIp && !m_messages.empty())
        m_someIp.addWalked(payload, m_messages);
    else if (protocol == Protocol::SomeIp)
        m_someIp.add(payload, packet.missing);
}

[[gnu::noinline]] void Indexer::expire(Nanoseconds now)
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
