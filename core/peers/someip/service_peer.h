#pragma once

#include "core/peers/someip/message_assembler.h"
#include "core/peers/someip/simulated_service.h"
#include "core/someip/building.h"
#include "core/someip/reboot_detector.h"

namespace reprowire::peers {

using SdOptions = std::vector<const someip::Option*>;

/// The time at which an SD entry that arrives now runs out.
Nanoseconds expiryOf(const someip::Entry& entry, Nanoseconds now);

/// What a SOME/IP client and a server share: sending and receiving messages, and the phases of service discovery.
class ServicePeer : public Peer {
public:
    ServicePeer(const PeerContext& context, const Settings& settings);

    void receive(const net::Flow& flow, ByteView bytes) final;
    void connected(const net::Flow& flow, bool open) override;
    std::set<net::IpAddress> partnerAddresses() const final { return m_partners; }

protected:
    /// Gets each SD entry that concerns the peer's service.
    virtual void onEntry(const net::Flow& flow, const someip::Entry& entry, const SdOptions& options) = 0;
    /// Also gets a message that is cut short, because a server answers that with an error.
    virtual void onMessage(const net::Flow& flow, const someip::Message& message) = 0;
    virtual void onReboot(const net::IpAddress& host) = 0;

    /// Uses SOME/IP-TP if the message is too large for a datagram.
    void send(const net::Flow& flow, Bytes message);
    /// Sends an entry for the peer's service. With no destination, it goes to the SD multicast group.
    void sendEntry(someip::Entry entry, const std::vector<someip::Option>& options,
                   std::optional<net::Endpoint> destination = {});
    /// Fills in the session id and the reboot flag of an SD message, and sends it.
    void sendDiscovery(wire::Node tree, std::optional<net::Endpoint> destination = {});
    /// Whether the first Find or Offer, or one of its repetitions, is due. If so, the caller must send it.
    bool takeRepetition();
    void endRepetitions() { m_repetitionsLeft = 0; }
    bool isRepeating() const { return m_repetitionsLeft > 0; }

    /// Reports a message as received by the application.
    void deliver(const someip::Message& message) const;
    net::Flow udpFlow(u16 ownPort, const net::Endpoint& destination) const
    {
        return {{network().address(), ownPort}, destination, net::Transport::Udp};
    }

    /// It is absent if the setting is left out or is "none".
    std::optional<net::Endpoint> endpointSetting(const Settings& settings, std::string_view key) const;

    /// Session ids run from 1 to 0xFFFF, and then start at 1 again.
    static u16 nextSession(u64& count) { return static_cast<u16>(count++ % UINT16_MAX + 1); }
    /// The header of a message that the user composed. It is all zeros if the message is too short to have one.
    static someip::Header headerOf(const compose::Draft& message);

    const SimulatedService m_service;
    const u32 m_ttl;
    std::set<net::IpAddress> m_partners;

private:
    std::optional<net::Endpoint> sdGroupOf(const Settings& settings) const;
    void refuseSubscribes(const net::Flow& flow, const someip::Discovery& discovery);
    void takeMessage(const net::Flow& flow, const someip::Message& message, bool valid);

    /// Absent if the peer uses no service discovery.
    const std::optional<net::Endpoint> m_sdGroup;
    Nanoseconds m_repeatAt;
    Nanoseconds m_repetitionDelay;
    u32 m_repetitionsLeft;
    MessageAssembler m_assembler;
    /// A simulated peer can reboot within milliseconds, so only an immediate repetition counts as a copy.
    someip::RebootDetector m_rebootDetector{10 * millisecond};
};

} // namespace reprowire::peers
