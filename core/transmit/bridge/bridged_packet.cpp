#include "core/transmit/bridge/bridged_packet.h"

#include "core/compose/step_settings.h"
#include "core/net/dissector.h"

namespace reprowire::transmit {

namespace {

constexpr std::size_t ipv6HeaderSize = 40;
constexpr std::size_t ipv6NextHeaderOffset = 6;
constexpr std::size_t fragmentHeaderSize = 8;
constexpr std::size_t ipv4FlagsOffset = 6;

Bytes concatenated(ByteView first, ByteView rest)
{
    Bytes bytes;
    bytes.reserve(first.size() + rest.size());
    append(bytes, first);
    append(bytes, rest);
    return bytes;
}

void swapFields(Bytes& frame, std::size_t offset, std::size_t size)
{
    std::swap_ranges(&frame[offset], &frame[offset + size], &frame[offset + size]);
}

} // namespace

BridgedPacket::BridgedPacket(const BridgeSide& from, ByteView frame)
    : m_from(from), m_frame(frame.begin(), frame.end()), m_layout(frame), m_payloadOffset(frame.size())
{
    const std::size_t size = std::exchange(m_layout.packet.payload, {}).size();
    if (m_layout.hasTransport()) {
        m_payloadOffset = m_layout.payload;
        m_payloadSize = size;
    } else if (m_layout.transport != 0) {
        m_payloadOffset = m_layout.transport + size;
    }
}

std::shared_ptr<const BridgedPacket> BridgedPacket::reassembled(const BridgeSide& from, std::vector<Bytes> fragments,
                                                                ByteView ipPayload)
{
    const auto first = std::ranges::find_if(fragments, [](const Bytes& frame) {
        return FrameLayout(frame).packet.fragment.value_or(net::Fragment()).offset == 0;
    });
    if (first == fragments.end())
        return nullptr;
    FrameLayout layout(*first);
    if (layout.transport == 0 || layout.transport - layout.ip + ipPayload.size() > UINT16_MAX ||
        (!layout.isV4() && layout.transport != layout.ip + ipv6HeaderSize + fragmentHeaderSize))
        return nullptr;
    layout.transport -= layout.isV4() ? 0 : fragmentHeaderSize;
    Bytes whole = concatenated(clip(*first, 0, layout.transport), ipPayload);
    if (layout.isV4())
        storeBigEndian(whole, layout.ip + ipv4FlagsOffset, u16{0});
    else
        whole[layout.ip + ipv6NextHeaderOffset] = layout.packet.ipProtocol;
    layout.updateIpHeader(whole);

    auto packet = std::make_shared<BridgedPacket>(from, whole);
    packet->m_fragmentSize = layout.packet.payload.size();
    packet->m_fragmentId = layout.packet.fragment.value_or(net::Fragment()).id;
    packet->m_fragments = std::move(fragments);
    return packet;
}

const BridgedPacket& BridgedPacket::of(const peers::FaultMessage& message)
{
    return static_cast<const BridgedPacket&>(*message.headers);
}

Bytes BridgedPacket::frameWith(ByteView newPayload) const
{
    const ByteView headers = clip(m_frame, 0, m_payloadOffset);
    Bytes frame = concatenated(headers, newPayload);
    if (std::ranges::equal(newPayload, payload()))
        return frame;
    m_layout.updateHeaders(frame);
    // A field that is not what the old payload gives is wrong on purpose, or is the UDP checksum 0. It is pinned.
    Bytes computed = concatenated(headers, payload());
    m_layout.updateHeaders(computed);
    for (std::size_t i = 0; i + 1 < headers.size(); i += 2) {
        if (!std::ranges::equal(headers.subspan(i, 2), clip(computed, i, 2)))
            std::copy_n(&headers[i], 2, &frame[i]);
    }
    return frame;
}

std::vector<Bytes> BridgedPacket::framesWith(ByteView newPayload, std::size_t mtu) const
{
    const bool isSame = std::ranges::equal(newPayload, payload());
    if (isSame && !m_fragments.empty())
        return m_fragments;
    if (isSame && m_fragmentSize == 0)
        return {m_frame};
    Bytes frame = frameWith(newPayload);
    const std::size_t headerSize = m_layout.transport - m_layout.ip + (m_layout.isV4() ? 0 : fragmentHeaderSize);
    const bool outgrowsMtu = newPayload.size() > m_payloadSize && frame.size() - m_layout.ip > mtu &&
                             (m_layout.isV4() || headerSize == ipv6HeaderSize + fragmentHeaderSize);
    std::size_t size = m_fragmentSize;
    if (size == 0 && outgrowsMtu && mtu > headerSize)
        size = mtu - headerSize;
    if (size < 8 || frame.size() - m_layout.transport <= size)
        return {std::move(frame)};
    return fragmentsOf(frame, size / 8 * 8);
}

std::vector<Bytes> BridgedPacket::fragmentsOf(ByteView frame, std::size_t size) const
{
    constexpr u16 moreFragments = 0x2000;
    constexpr u8 fragmentHeader = 44;
    const ByteView carried = clip(frame, m_layout.transport);
    // An IPv6 packet that was whole has no id. Its checksum tells it from the sender's other packets well enough.
    const u32 id = m_fragmentSize != 0 ? m_fragmentId : internetChecksum(carried);
    std::vector<Bytes> frames;
    for (std::size_t offset = 0; offset < carried.size(); offset += size) {
        const bool hasMore = offset + size < carried.size();
        Bytes& fragment = frames.emplace_back(concatenated(frame.first(m_layout.transport), {}));
        if (m_layout.isV4()) {
            storeBigEndian(fragment, m_layout.ip + ipv4FlagsOffset,
                           static_cast<u16>(offset / 8 | (hasMore ? moreFragments : 0U)));
        } else {
            const u8 protocol = std::exchange(fragment[m_layout.ip + ipv6NextHeaderOffset], fragmentHeader);
            appendNumber(fragment, u64{protocol} << 56 | u64{offset | (hasMore ? 1U : 0U)} << 32 | id,
                         fragmentHeaderSize, ByteOrder::Big);
        }
        append(fragment, clip(carried, offset, size));
        m_layout.updateIpHeader(fragment);
    }
    return frames;
}

Bytes BridgedPacket::resetFrame(bool isForSender) const
{
    constexpr std::size_t tcpHeaderSize = 20;
    constexpr u32 fiveWordsResetAndAck = 0x5014'0000;
    const std::size_t tcp = m_layout.transport;
    Bytes frame = concatenated(clip(m_frame, 0, tcp + tcpHeaderSize), {});
    if (isForSender) {
        const net::TcpHeader& header = headers().tcp;
        swapFields(frame, 0, 6);
        swapFields(frame, m_layout.ip + (m_layout.isV4() ? 12U : 8U), m_layout.isV4() ? 4U : 16U);
        swapFields(frame, tcp, 2);
        swapFields(frame, tcp + 4, 4);
        storeBigEndian(frame, tcp + 8, static_cast<u32>(header.sequence + m_payloadSize + (header.syn ? 1U : 0U)));
    }
    storeBigEndian(frame, tcp + 12, fiveWordsResetAndAck);
    m_layout.updateHeaders(frame);
    return frame;
}

void BridgedPacket::walk(wire::Listener& listener) const
{
    net::Packet packet;
    wire::Cursor network(m_frame, &listener);
    net::walkFrame(network, net::ethernetLink, packet);
    if (packet.fragment)
        return;
    if (wire::Cursor transport(packet.payload, &listener); packet.isIp)
        net::walkTransport(transport, packet);
    packet.dissector = net::boundDissector(packet);
    if (wire::Cursor rest(packet.payload, &listener); packet.dissector && !packet.dissector->encapsulation)
        packet.dissector->walk(rest, packet);
}

std::shared_ptr<const peers::MessageHeaders> BridgedPacket::edited(ByteView newPayload, const Edit& edit) const
{
    const Bytes before = frameWith(newPayload);
    const compose::Draft after = edit(compose::orThrow(compose::Draft::decode(compose::Format::Headers, before)));
    if (after.bytes().size() != before.size())
        throw compose::StepError{phrase("set: the new value must not change the size of a header")};
    if (after.bytes() == before)
        return nullptr;
    auto packet = std::make_shared<BridgedPacket>(*this);
    packet->m_frame = after.bytes();
    packet->m_payloadSize = newPayload.size();
    packet->m_fragments.clear();
    if (m_fragmentSize == 0 && newPayload.size() == m_payloadSize)
        append(packet->m_frame, clip(m_frame, before.size()));
    return packet;
}

} // namespace reprowire::transmit
