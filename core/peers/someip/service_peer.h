#pragma once

#include "core/index/loaded_definitions.h"
#include "core/net/received_bytes.h"
#include "core/peers/content.h"
#include "core/someip/reboot_detector.h"
#include "core/someip/segmented_message.h"

namespace reprowire::peers {

/// What a SOME/IP client and a server share: discovery's port and phases, TCP's framing, and TP.
class ServicePeer : public Peer {
public:
    ServicePeer(const Context& context, const Settings& settings);

    void receive(const net::Flow& flow, ByteView bytes) final;
    void connected(const net::Flow& flow, bool open) override;

protected:
    struct Port {
        net::Endpoint place;
        net::Transport transport;
    };

    virtual void onEntry(const net::Flow& flow, const someip::Entry& entry,
                         const std::vector<const someip::Option*>& options) = 0;
    /// A message that is cut short comes too, since it has an answer.
    virtual void onMessage(const net::Flow& flow, const someip::Message& message) = 0;
    virtual void onReboot(const net::IpAddress& host) = 0;

    /// In segments if a datagram is too small.
    void send(const net::Flow& flow, Bytes message);
    /// One entry, in a scenario's keys without its service. With no destination it goes to the group.
    void sendEntry(std::string_view kind, const std::string& keys, const std::vector<Port>& ports,
                   std::optional<net::Endpoint> to = {});
    void sendDiscovery(wire::Node tree, std::optional<net::Endpoint> to = {});
    /// Whether the first message or one of its repetitions is due.
    bool repeatsNow();
    void endRepetitions() { m_repetitionsLeft = 0; }
    bool isRepeating() const { return m_repetitionsLeft > 0; }

    /// Of a method or an event, by number or by name.
    u16 memberId(const std::string& name, std::string_view key) const;
    u16 eventgroupId(std::string_view name) const;
    const types::Operation* operation(u16 id) const;
    const types::Service* definition() const;
    /// From the settings `value`, `payload` and `e2e`.
    Content contentOf(const Settings& settings, u16 member, someip::MessageType type, u8 major,
                      const std::string& code = "0") const;
    void deliver(const someip::Message& message) const;
    net::Flow flowFrom(u16 port, const net::Endpoint& to) const
    {
        return {{network().address(), port}, to, net::Transport::Udp};
    }

    static void setField(wire::Node& tree, std::string_view name, u64 value);
    /// From 1 to 0xFFFF, and round again.
    static u16 nextSession(u64& count) { return static_cast<u16>(count++ % UINT16_MAX + 1); }

    const u16 m_service;
    const std::optional<net::Endpoint> m_group;
    const u32 m_ttl;

private:
    struct Transfer {
        someip::SegmentedMessage message{};
        net::ReceivedBytes bytes{};
        Nanoseconds lastTime = 0;
    };

    void takeMessages(const net::Flow& flow, ByteView bytes);
    void takeDiscovery(const net::Flow& flow, const someip::Message& message, const someip::Discovery& discovery);
    void takeSegment(const net::Flow& flow, const someip::Message& message);

    Nanoseconds m_repeatAt;
    Nanoseconds m_repetitionDelay;
    u32 m_repetitionsLeft;
    std::map<net::Flow, Bytes> m_streams;
    net::Pending<std::pair<net::Flow, someip::SegmentedMessage::Key>, Transfer> m_transfers{64};
    someip::RebootDetector m_rebootDetector;
};

} // namespace reprowire::peers
