#include "core/transmit/bridge/bridge_faults.h"

#include "core/transmit/bridge/datagram_parts.h"

namespace reprowire::transmit {

using peers::addFaultDescriptions;
using peers::FaultMessage;
using peers::FaultUnit;

BridgeFaults::Cut::Cut(peers::FaultRecord& record, const peers::Settings& settings, Nanoseconds now)
    : activation(record),
      fromInterface(settings.text("from")),
      end(now + settings.pause("for")),
      description(peers::descriptionOf(settings))
{
}

BridgeFaults::BridgeFaults(const std::array<BridgeSide, 2>& sides,
                           std::shared_ptr<const index::LoadedDefinitions> definitions, FrameCallback forward,
                           FrameCallback onAffected)
    : m_sides(sides),
      m_forward(std::move(forward)),
      m_onAffected(std::move(onAffected)),
      m_rules(peers::FaultSite::Bridge, std::move(definitions)),
      m_fragments{FragmentBuffer(sides[0], std::bind_front(&BridgeFaults::takeDatagram, this)),
                  FragmentBuffer(sides[1], std::bind_front(&BridgeFaults::takeDatagram, this))}
{
}

void BridgeFaults::add(const peers::Settings& settings, peers::FaultRecord& record, Nanoseconds now)
{
    if (settings.action().key == "cut")
        m_cuts.emplace_back(record, settings, now);
    else
        m_rules.add(settings, record);
}

void BridgeFaults::clear(Nanoseconds now)
{
    m_now = now;
    m_cuts.clear();
    for (const FaultMessage& held : m_rules.clear())
        send(held);
}

void BridgeFaults::discard()
{
    m_cuts.clear();
    m_rules.clear();
}

const std::string* BridgeFaults::cutFor(const BridgeSide& from)
{
    const std::string* description = nullptr;
    for (Cut& cut : m_cuts) {
        if (m_now < cut.end && !cut.activation.record().isSwitchedOff &&
            (cut.fromInterface.empty() || cut.fromInterface == from.interface)) {
            cut.activation.fire();
            description = &cut.description;
        }
    }
    return description;
}

void BridgeFaults::pass(const BridgeSide& from, ByteView frame, Nanoseconds now)
{
    m_now = now;
    forwardDueFrames();
    const FrameLayout layout(frame);
    const net::Packet& packet = layout.packet;
    // Discovery is followed all the time, because a fault can be added later.
    if (packet.flow.transport == net::Transport::Udp)
        m_rules.learn(packet.payload, packet.flow.destination);
    if (const std::string* cut = cutFor(from))
        return m_onAffected(from, frame, *cut);
    const bool examines = m_rules.examines(from.interface) || (layout.isTcp() && now < m_followsTcpUntil);
    if (packet.isIp && packet.fragment) {
        if (!m_fragments[from.index].add(frame, packet, examines, now))
            m_forward(from, frame, {});
    } else if (examines) {
        examine(std::make_shared<BridgedPacket>(from, frame));
    } else {
        m_forward(from, frame, {});
    }
}

void BridgeFaults::takeDatagram(const std::shared_ptr<const BridgedPacket>& packet, bool wasHeld)
{
    if (const net::Flow& flow = packet->headers().flow; flow.transport == net::Transport::Udp)
        m_rules.learn(packet->payload(), flow.destination);
    if (wasHeld)
        examine(packet);
}

FaultMessage BridgeFaults::messageOf(const std::shared_ptr<const BridgedPacket>& packet)
{
    net::Packet headers = packet->headers();
    headers.payload = packet->payload();
    FaultMessage message{
        headers.flow, index::Protocol::Other, {headers.payload.begin(), headers.payload.end()}, packet};
    if (index::Protocol proven = index::Protocol::Other; headers.flow.transport == net::Transport::Udp)
        message.protocol =
            m_recognizer.protocolOfDatagram(headers, index::recognizeDatagram(headers.payload, 0), proven);
    return message;
}

void BridgeFaults::examine(const std::shared_ptr<const BridgedPacket>& packet)
{
    Messages packets;
    std::string faults = m_rules.apply(messageOf(packet), FaultUnit::Packet, packets);
    Messages toSend;
    for (FaultMessage& message : packets) {
        const auto examineParts = message.isOverTcp() ? &BridgeFaults::examineSegment : &BridgeFaults::examineDatagram;
        for (u16 copies = std::exchange(message.copies, u16{1}); copies > 1; --copies)
            addFaultDescriptions(faults, (this->*examineParts)(message, toSend));
        addFaultDescriptions(faults, (this->*examineParts)(std::move(message), toSend));
    }
    if (!faults.empty()) {
        for (const Bytes& frame : packet->framesWith(packet->payload(), 0))
            m_onAffected(packet->from(), frame, faults);
    }
    for (const FaultMessage& message : toSend)
        send(message);
}

std::string BridgeFaults::examineDatagram(FaultMessage datagram, Messages& toSend)
{
    if (!m_rules.examines(datagram, FaultUnit::Message)) {
        toSend.push_back(std::move(datagram));
        return {};
    }
    const DatagramParts parts(datagram);
    Messages left;
    std::string faults;
    for (std::size_t position = 0; position < parts.size(); ++position)
        addFaultDescriptions(faults, m_rules.apply(parts.part(position), FaultUnit::Message, left));
    std::ranges::move(parts.joined(std::move(left)), std::back_inserter(toSend));
    return faults;
}

TcpDirection& BridgeFaults::tcpDirectionOf(const net::Flow& flow)
{
    constexpr std::size_t mostConnections = 4096;
    if (!m_tcpDirections)
        m_tcpDirections.emplace(2 * mostConnections);
    return m_tcpDirections->at(flow, [](const net::Flow&, const TcpDirection&) {});
}

std::string BridgeFaults::examineSegment(FaultMessage segment, Messages& toSend)
{
    const net::TcpHeader header = BridgedPacket::of(segment).headers().tcp;
    TcpDirection& direction = tcpDirectionOf(segment.flow);
    if (header.syn)
        direction = TcpDirection();
    const u32 sequence = header.sequence + (header.syn ? 1U : 0U);
    const std::size_t repeated = direction.repeatChanges(sequence, segment.bytes);
    std::vector<TcpDirection::MessageStart> starts = direction.findMessages(sequence, segment.bytes, repeated);
    const index::Protocol protocol = starts.empty() ? index::Protocol::Other : index::Protocol::SomeIp;
    if (starts.empty())
        starts.emplace_back();

    const Nanoseconds earlierDelay = segment.delay;
    std::string faults;
    for (const TcpDirection::MessageStart& start : starts) {
        if (segment.resetsConnection)
            break;
        const ByteView bytes = clip(segment.bytes, start.offset, start.size);
        // The rules refuse to drop or to hold a message of a stream, so exactly one comes back.
        Messages result;
        addFaultDescriptions(faults, m_rules.apply({.flow = segment.flow,
                                                    .protocol = protocol,
                                                    .bytes = {bytes.begin(), bytes.end()},
                                                    .headers = segment.headers,
                                                    .missing = start.missing,
                                                    .isPiece = start.missing > 0},
                                                   FaultUnit::Message, result));
        const FaultMessage& message = result.at(0);
        if (!std::ranges::equal(message.bytes, bytes)) {
            direction.rememberChange(sequence + static_cast<u32>(start.offset), message.bytes);
            std::ranges::copy(message.bytes, segment.bytes.data() + start.offset);
        }
        segment.headers = message.headers;
        segment.resetsConnection = message.resetsConnection;
        if (earlierDelay + message.delay > segment.delay) {
            segment.delay = earlierDelay + message.delay;
            segment.delayedBy = message.delayedBy;
        }
    }
    addFaultDescriptions(segment.faults, faults);
    toSend.push_back(std::move(segment));
    return faults;
}

void BridgeFaults::send(const FaultMessage& message)
{
    const BridgedPacket& packet = BridgedPacket::of(message);
    const BridgeSide& from = packet.from();
    if (message.resetsConnection) {
        schedule(message, packet.resetFrame(false));
        return m_forward(opposite(from), packet.resetFrame(true), message.faults);
    }
    const bool examinesFrames = m_rules.examines(message, FaultUnit::Frame);
    for (u16 copy = 0; copy < message.copies; ++copy) {
        for (Bytes& frame : packet.framesWith(message.bytes, opposite(from).mtu)) {
            if (!examinesFrames) {
                schedule(message, std::move(frame));
                continue;
            }
            FaultMessage single = messageOf(std::make_shared<BridgedPacket>(from, frame));
            single.delay = message.delay;
            single.delayedBy = message.delayedBy;
            single.faults = message.faults;
            Messages left;
            const std::string faults = m_rules.apply(std::move(single), FaultUnit::Frame, left);
            if (!faults.empty() && message.faults.empty())
                m_onAffected(from, frame, faults);
            std::ranges::for_each(left, std::bind_front(&BridgeFaults::sendFrame, this));
        }
    }
}

void BridgeFaults::sendFrame(const FaultMessage& frame)
{
    const BridgedPacket& packet = BridgedPacket::of(frame);
    if (frame.resetsConnection)
        return send(frame);
    for (u16 copy = 0; copy < frame.copies; ++copy)
        schedule(frame, packet.framesWith(frame.bytes, 0).front());
}

void BridgeFaults::schedule(const FaultMessage& message, Bytes frame)
{
    // Linux repeats a segment after at most this time.
    constexpr Nanoseconds longestRetransmissionTimeout = 120 * second;
    const BridgeSide& from = BridgedPacket::of(message).from();
    Nanoseconds due = m_now + message.delay;
    if (message.isOverTcp()) {
        Nanoseconds& notBefore = tcpDirectionOf(message.flow).notBefore;
        due = notBefore = std::max(notBefore, due);
        if (!message.faults.empty() || due > m_now)
            m_followsTcpUntil = std::max(m_followsTcpUntil, due + longestRetransmissionTimeout);
    }
    if (due <= m_now)
        return m_forward(from, frame, message.faults);
    if (m_delayedBytes + frame.size() > mostDelayedBytes) {
        ++m_overflowedFrames;
        return;
    }
    m_delayedBytes += frame.size();
    m_delayed.emplace(due, DelayedFrame{&from, std::move(frame), message.faults, message.delayedBy});
    if (message.delayedBy)
        ++message.delayedBy->unsent;
}

void BridgeFaults::forwardDueFrames()
{
    while (!m_delayed.empty() && m_delayed.begin()->first <= m_now) {
        const DelayedFrame delayed = std::move(m_delayed.extract(m_delayed.begin()).mapped());
        m_delayedBytes -= delayed.frame.size();
        if (delayed.delayedBy)
            --delayed.delayedBy->unsent;
        if (!cutFor(*delayed.from))
            m_forward(*delayed.from, delayed.frame, delayed.faults);
    }
}

Nanoseconds BridgeFaults::tick(Nanoseconds now)
{
    m_now = now;
    std::erase_if(m_cuts, [&](const Cut& cut) { return cut.end <= now; });
    forwardDueFrames();
    for (const FaultMessage& held : m_rules.releaseSwitchedOff())
        send(held);
    for (FragmentBuffer& fragments : m_fragments)
        fragments.expire(now);
    // The sequence numbers that are remembered would be outdated when the next rule comes.
    if (now >= m_followsTcpUntil && !m_rules.examines(m_sides[0].interface) && !m_rules.examines(m_sides[1].interface))
        m_tcpDirections.reset();
    return m_delayed.empty() ? INT64_MAX : m_delayed.begin()->first;
}

void BridgeFaults::releaseFragments()
{
    for (FragmentBuffer& fragments : m_fragments)
        fragments.expire(INT64_MAX);
}

} // namespace reprowire::transmit
