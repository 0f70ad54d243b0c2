#pragma once

#include "core/peers/dds/announcing.h"
#include "core/peers/dds/reader.h"
#include "core/peers/dds/writer.h"
#include "core/rtps/discovery_database.h"

namespace reprowire::peers::dds {

/// SPDP, SEDP and TypeLookup for one participant.
class Discovery {
public:
    struct Remote {
        rtps::Announcement said;
        net::Endpoint place;
        rtps::VendorId vendor;
    };

    Discovery(const Outlet& outlet, const Settings& settings);

    /// Gives the number by which `isKnownTo` asks.
    i64 announce(const rtps::Guid& endpoint, const Bytes& payload);
    bool isKnownTo(const rtps::GuidPrefix& participant, const rtps::Guid& endpoint, i64 number) const;
    /// Asks the endpoint's participant for what is missing of its type. False if there is nothing to ask for.
    bool fetchType(const rtps::Guid& endpoint);

    /// Takes any submessage, which is a sign of life too.
    void receive(const net::Flow& flow, const rtps::Submessage& submessage, const rtps::Receiver& receiver);
    /// For each beat of the participant.
    void remind();
    void leave();

    const std::map<rtps::Guid, Remote>& endpoints() const { return m_endpoints; }
    std::size_t participantCount() const { return m_participants.size(); }
    /// Where those take discovery, or user data.
    std::vector<net::Endpoint> places(bool ofUsers) const;
    const rtps::DiscoveryDatabase& discoveryDatabase() const { return m_discoveryDatabase; }
    /// Counts the changes to `endpoints`.
    u64 revision() const { return m_revision; }

private:
    struct Participant {
        net::Endpoint forDiscovery;
        net::Endpoint forUsers;
        rtps::VendorId vendor;
        Nanoseconds lease;
        Nanoseconds heard;
    };

    void sendSelf(const net::Endpoint& place, bool leaves = false) const;
    void takeParticipant(const net::Flow& flow, const rtps::Submessage& data);
    void takeEndpoint(rtps::Submessage data);
    void forget(const rtps::GuidPrefix& prefix);

    const Outlet& m_outlet;
    const u32 m_domain;
    const Nanoseconds m_lease;
    Bytes m_self;
    /// The group, and the hosts that it is to look at.
    std::vector<net::Endpoint> m_onReceive;
    Nanoseconds m_announceAt = 0;
    int m_announcements = 0;
    /// Publications, subscriptions and TypeLookup.
    std::array<Writer, 3> m_writers;
    std::array<Reader, 3> m_readers;
    i64 m_requests = 0;
    std::map<rtps::GuidPrefix, Participant> m_participants;
    std::map<rtps::Guid, Remote> m_endpoints;
    rtps::DiscoveryDatabase m_discoveryDatabase;
    u64 m_revision = 0;
};

} // namespace reprowire::peers::dds
