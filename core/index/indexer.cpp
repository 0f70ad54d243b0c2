#include "core/index/indexer.h"

#include "core/capture/before_fault.h"
#include "core/index/prefetch.h"

namespace reprowire::index {

Indexer::Indexer(Store& store, DecodeRules rules, Overlap overlap, Observer& observer, UpstreamTest isUpstream)
    : m_writer(store, observer, rules, overlap),
      m_fragments(std::bind_front(&Indexer::reportLost, this)),
      m_isUpstream(std::move(isUpstream)),
      m_rules(std::move(rules))
{
}

void Indexer::finish()
{
    expire(INT64_MAX);
}

[[gnu::flatten]] void Indexer::add(const Batch& batch)
{
    Store& store = m_writer.store;
    while (store.interfaces.size() < batch.interfaces.size()) {
        const capture::Interface& interface = batch.interfaces[store.interfaces.size()];
        store.interfaces.push(interface);
        // Only with a test does a frame reach `addUpstream`, which knows these interfaces itself.
        if (capture::isBeforeFaults(interface) && !m_isUpstream)
            m_isUpstream = [](const CapturePort&, const net::Flow&, Nanoseconds) { return std::nullopt; };
    }
    m_batch = &batch;
    for (const ParsedFrame& parsed : batch.records) {
        prefetchLater(parsed);
        if (const ParsedFrame* current = &parsed; &batch.records.back() - current >= 4) {
            // A real system has more flows than the cache of the processor holds.
            m_recentFlows.prefetchSlot(current[4].flowHash);
            m_recentFlows.prefetchValue(current[2].flowHash);
            // The analysis looks at the GUID prefix in each payload, which is in the cache of the other core. Its
            // start and its end can be in different cache lines.
            constexpr std::size_t prefixStart = 8;
            constexpr std::size_t prefixEnd = 20;
            __builtin_prefetch(clip(current[4].packet.payload, prefixStart).data());
            __builtin_prefetch(clip(current[4].packet.payload, prefixEnd).data());
        }
        if (parsed.onlyNumbered)
            store.frames.push({.time = m_writer.context.time});
        else
            addFrame(parsed);
    }
}

void Indexer::addFrame(const ParsedFrame& parsed)
{
    Store& store = m_writer.store;
    if (parsed.comment)
        store.comments.push({store.frames.size(), *parsed.comment});
    m_writer.context.frame = store.frames.size();
    const net::Dissector* dissector = parsed.packet.dissector;
    const net::Extent whole{parsed.frame.offset, parsed.frame.size, m_writer.context.frame};
    if (!dissector || !dissector->encapsulation || !addInnerFrames(parsed))
        addContent(parsed, {&whole, 1});
}

[[gnu::noinline]] bool Indexer::addInnerFrames(const ParsedFrame& carrier)
{
    const net::Dissector& dissector = *carrier.packet.dissector;
    FrameContext& context = m_writer.context;
    if (dissector.encapsulation->statusOf) {
        const net::ModuleStatus status = dissector.encapsulation->statusOf(carrier.packet);
        context.time = carrier.frame.time;
        m_writer.observer.onModuleStatus(context, status);
        m_segments.notePacket(status);
    }
    const std::vector<net::InnerFrame> frames = dissector.encapsulation->framesIn(carrier.packet);
    if (frames.empty())
        return false;
    const Nanoseconds shift = m_clocks.shiftFor(dissector, frames.back(), carrier.frame.time);
    for (const net::InnerFrame& inner : frames) {
        const net::Extent place{carrier.frame.offset + net::Located{carrier.data}.part(inner.data).skip,
                                static_cast<u32>(inner.data.size()), context.frame};
        const std::optional<net::SegmentedFrames::JoinedFrame> joined = m_segments.add(inner, place);
        if (!joined)
            continue;
        if (!std::exchange(context.encapsulated, true))
            m_writer.store.frames.push(carrier.frame);
        addInnerFrame(carrier, inner, *joined, shift);
    }
    return std::exchange(context.encapsulated, false);
}

void Indexer::addInnerFrame(const ParsedFrame& carrier, const net::InnerFrame& inner,
                            const net::SegmentedFrames::JoinedFrame& joined, Nanoseconds shift)
{
    const bool isSegmented = joined.extents.front().frame != m_writer.context.frame || joined.extents.size() > 1;
    if (isSegmented)
        m_writer.load(joined.extents, m_joinedFrame);
    const ByteView data = net::withoutCheckSequence(isSegmented ? ByteView(m_joinedFrame) : inner.data);
    const net::Extents extents = net::slice(joined.extents, 0, data.size());
    ParsedFrame parsed{.frame = {.offset = carrier.frame.offset + net::Located{carrier.data}.part(inner.data).skip,
                                 .time = std::clamp<Nanoseconds>(inner.time + shift, 0, INT64_MAX / 2),
                                 .size = static_cast<u32>(data.size()),
                                 .originalSize = static_cast<u32>(data.size() + joined.missing),
                                 .interface = carrier.frame.interface},
                       .data = data};
    parseFrame(parsed, inner.linkType);
    parsed.digest = digestOf(parsed.packet);
    m_origin = {&*carrier.packet.dissector->encapsulation,
                static_cast<u32>(net::Located{carrier.packet.payload}.part(inner.data).skip),
                inner.linkType,
                isSegmented ? m_writer.assemble(Assembly::Kind::Frame, extents) : 0,
                inner.device,
                inner.interface};
    addContent(parsed, extents);
}

void Indexer::addContent(const ParsedFrame& parsed, net::ExtentView extents)
{
    const StoredFrame& frame = parsed.frame;
    if (frame.time / second != m_lastExpiry / second)
        expire(frame.time);
    if (m_isUpstream && addUpstream(parsed, extents)) [[unlikely]]
        return;
    if (parsed.packet.isIp && parsed.packet.fragment)
        return addFragment(parsed, extents);
    addRows(parsed, {parsed.data, extents});
}

[[gnu::noinline]] bool Indexer::addUpstream(const ParsedFrame& parsed, net::ExtentView extents)
{
    FrameContext& context = m_writer.context;
    std::optional<std::size_t> point;
    if (capture::isBeforeFaults(m_writer.store.interfaces[parsed.frame.interface]))
        point = SIZE_MAX - parsed.frame.interface;
    else if (parsed.packet.isIp)
        point = m_isUpstream(CapturePort::of(parsed.frame, context.encapsulated ? &m_origin : nullptr),
                             parsed.packet.flow, parsed.frame.time);
    if (!point)
        return false;
    std::unique_ptr<Indexer>& upstream = m_upstream[*point];
    if (!upstream)
        upstream =
            std::make_unique<Indexer>(m_writer.store, m_rules, m_writer.overlap, m_writer.observer.upstreamObserver());
    upstream->m_owner = this;
    upstream->m_batch = m_batch;
    upstream->m_origin = m_origin;
    upstream->m_writer.context = context;
    upstream->m_writer.context.isUpstream = true;
    upstream->addContent(parsed, extents);
    context.row = upstream->m_writer.context.row;
    return true;
}

[[gnu::noinline]] Indexer::FlowState& Indexer::stateOf(const net::Flow& flow)
{
    Store& store = m_writer.store;
    const auto [entry, added] = m_flows.try_emplace(flow);
    if (added && m_owner) {
        entry->second.id = m_owner->stateOf(flow).id;
    } else if (added) {
        const auto reverse = m_flows.find(flow.reversed());
        u32& count = m_conversationCounts[flow.transport];
        store.conversations.push(
            reverse == m_flows.end() || reverse == entry ? count++ : store.conversations[reverse->second.id]);
        entry->second.id = store.flows.push(flow);
    }
    return entry->second;
}

[[gnu::noinline]] void Indexer::addFragment(const ParsedFrame& fragment, net::ExtentView extents)
{
    const StoredFrame& frame = fragment.frame;
    const std::optional<net::Fragments::Datagram> datagram =
        m_fragments.add(fragment.packet, net::Located{fragment.data, extents}.part(fragment.packet.payload).where(),
                        frame.interface, frame.time);
    if (!datagram)
        return addRows(fragment, {});
    ParsedFrame whole = fragment;
    whole.frame.datagram = m_writer.assemble(Assembly::Kind::IpDatagram, datagram->extents, datagram->missing);
    m_writer.load(datagram->extents, m_datagram);
    whole.packet.payload = m_datagram;
    whole.packet.missing = datagram->missing;
    parsePayload(whole);
    whole.digest = digestOf(whole.packet);
    addRows(whole, {m_datagram, datagram->extents});
}

void Indexer::addRows(const ParsedFrame& parsed, const net::Located& carrier)
{
    Store& store = m_writer.store;
    FrameContext& context = m_writer.context;
    const net::Flow& flow = parsed.packet.flow;
    m_flow = &m_recentFlows.at(flow, parsed.flowHash, [&]() -> FlowState& { return stateOf(flow); });
    context.time = parsed.frame.time;
    context.flowId = m_flow->id;
    context.packet = parsed.packet;
    context.digest = parsed.digest;
    if (flow.transport == net::Transport::Tcp)
        context.packet.isRetransmission = m_flow->tcp.add(parsed.packet, context.time);
    if (context.encapsulated)
        store.encapsulated.push({context.frame, context.row, parsed.frame, m_origin});
    else
        store.frames.push(parsed.frame);
    m_writer.observer.onFrame(context);
    const RowId firstRow = context.row;
    if (flow.transport != net::Transport::None)
        addTransport(parsed, carrier.part(parsed.packet.payload));
    if (context.row == firstRow)
        m_writer.add({.frame = context.frame, .flow = context.flowId, .size = parsed.frame.size}, parsed.brokenRule);
}

void Indexer::addTransport(const ParsedFrame& parsed, const net::Located& payload)
{
    const net::Packet& packet = parsed.packet;
    if (packet.flow.transport == net::Transport::Tcp)
        return m_streams.add(payload);
    const Protocol protocol = m_writer.recognizer.protocolOfDatagram(packet, parsed.recognition, m_flow->proven);
    if (parsed.parts && protocol == parsed.recognition.protocol)
        m_protocols.addWalked(protocol, payload, m_batch->parts, *parsed.parts);
    else
        m_protocols.add(protocol, payload, packet.missing);
}

[[gnu::noinline]] void Indexer::expire(Nanoseconds now)
{
    m_lastExpiry = now;
    m_fragments.expire(now);
    m_protocols.expire(now);
}

void Indexer::reportLost(const net::LostDatagram& datagram)
{
    const std::vector<net::ByteRange> holes = datagram.pieces.holes();
    // With a snap length, the bytes of the second fragment do not follow those of the first.
    net::Extents first = datagram.pieces.extents({0, holes.empty() ? 0 : holes.front().begin});
    first.resize(std::min<std::size_t>(first.size(), 1));
    Bytes head;
    m_writer.load(first, head);
    m_writer.observer.onLostDatagram(datagram, head);
}

} // namespace reprowire::index
