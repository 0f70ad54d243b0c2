#pragma once

#include "core/peers/fault_message.h"
#include "core/transmit/frame_layout.h"

namespace reprowire::transmit {

/// One of the two interfaces of a bridge.
struct BridgeSide {
    /// 0 or 1.
    std::size_t index = 0;
    std::string interface {
    };
    std::size_t mtu = 0;
};

/// A frame, or an IP datagram that was put together from its fragments, while the faults of a bridge examine it.
class BridgedPacket final : public peers::MessageHeaders {
public:
    /// The side must outlive the packet.
    BridgedPacket(const BridgeSide& from, ByteView frame);
    /// Returns null if no single IP packet can have these headers and this payload.
    static std::shared_ptr<const BridgedPacket> reassembled(const BridgeSide& from, std::vector<Bytes> fragments,
                                                            ByteView ipPayload);
    /// The message must have come through a bridge.
    static const BridgedPacket& of(const peers::FaultMessage& message);

    const BridgeSide& from() const { return m_from; }
    /// The payload of this packet is empty. Use `payload`.
    const net::Packet& headers() const { return m_layout.packet; }
    /// The payload of UDP or TCP. It is empty for any other frame.
    ByteView payload() const { return clip(m_frame, m_payloadOffset, m_payloadSize); }

    /// The frames that carry this payload in place of the packet's own. Lengths and checksums follow, unless they were
    /// wrong already. With the packet's own payload, these are the frames as they have arrived.
    std::vector<Bytes> framesWith(ByteView newPayload, std::size_t mtu) const;
    /// A segment that resets this TCP connection at the packet's receiver, or at its sender.
    Bytes resetFrame(bool isForSender) const;

    std::string_view interface() const override { return m_from.interface; }
    void walk(wire::Listener& listener) const override;
    std::shared_ptr<const MessageHeaders> edited(ByteView newPayload, const Edit& edit) const override;

private:
    /// The frame has no Ethernet padding.
    Bytes frameWith(ByteView newPayload) const;
    std::vector<Bytes> fragmentsOf(ByteView frame, std::size_t size) const;

    const BridgeSide& m_from;
    Bytes m_frame;
    /// The layout on arrival. It stays valid when a fault makes the headers unreadable.
    FrameLayout m_layout;
    std::size_t m_payloadOffset = 0;
    std::size_t m_payloadSize = 0;
    /// The frames that have carried the packet. It is empty if there was only one, or if the headers were changed.
    std::vector<Bytes> m_fragments;
    /// The IP payload of the first fragment; 0 if the packet was not fragmented.
    std::size_t m_fragmentSize = 0;
    u32 m_fragmentId = 0;
};

} // namespace reprowire::transmit
