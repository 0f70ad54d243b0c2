#pragma once

#include "core/peers/dds/reader.h"
#include "core/peers/dds/served_types.h"
#include "core/peers/dds/writer.h"
#include "core/rtps/discovery_database.h"

#include <array>

namespace reprowire::peers::dds {

struct RemoteEndpoint {
    rtps::Announcement announcement;
    net::Endpoint locator;
    rtps::VendorId vendor;
    rtps::StackVersion version;
    /// Never null.
    const rtps::TypeIds* typeIds;
};

/// SPDP, SEDP and TypeLookup for one simulated participant.
class ParticipantDiscovery {
public:
    ParticipantDiscovery(const RtpsSender& sender, const Settings& settings);

    /// Announces an endpoint of this participant. Returns the sequence number of the announcement, for `isKnownTo`.
    i64 announce(const rtps::Guid& endpoint, const Bytes& payload);
    /// Announces that the endpoint is gone.
    void withdraw(const rtps::Guid& endpoint);
    /// Whether the remote participant has acknowledged the announcement of our endpoint.
    bool isKnownTo(const rtps::GuidPrefix& participant, const rtps::Guid& endpoint, i64 number) const;
    /// Asks the endpoint's participant for the missing parts of its type. Returns false if nothing can be asked for.
    bool fetchType(const rtps::Guid& endpoint);
    /// Serves the type by TypeLookup from now on. Returns its TypeInformation, as `ServedTypes::add` does.
    Bytes serveType(const types::Type& type, const std::string& announcedName);
    /// Whether there has been time to learn the endpoints that existed when this participant started.
    bool hasSettled() const;
    /// How `serveType` describes enums for the participants that are known now.
    ServedTypes::EnumFlags enumFlags() const;

    /// Takes every submessage, because any submessage renews the lease of its sender.
    void receive(const net::Flow& flow, const rtps::Submessage& submessage, const rtps::Receiver& receiver);
    /// Sends the announcements and HEARTBEATs that are due, and forgets participants whose lease has run out.
    void runPeriodicWork();
    void leave();

    const std::map<rtps::Guid, RemoteEndpoint>& endpoints() const { return m_endpoints; }
    std::size_t participantCount() const { return m_participants.size(); }
    /// Where the remote participants receive discovery data, and where they receive user data.
    std::vector<net::Endpoint> metatrafficLocators() const;
    std::vector<net::Endpoint> defaultLocators() const;
    const rtps::DiscoveryDatabase& database() const { return m_database; }
    /// The revision increases whenever `endpoints` may have changed.
    u64 revision() const { return m_revision; }

private:
    struct RemoteParticipant {
        net::Endpoint metatrafficLocator;
        net::Endpoint defaultLocator;
        rtps::VendorId vendor;
        rtps::StackVersion version;
        Nanoseconds lease;
        Nanoseconds lastSeen;
        bool servesTypes = false;
    };
    /// The index of a built-in writer and of a built-in reader.
    enum BuiltInIndex : u8 { Publications, Subscriptions, TypeRequests, TypeReplies, BuiltInCount };

    static BuiltInIndex indexFor(const rtps::Guid& endpoint);
    void sendSpdp(const net::Endpoint& locator, const rtps::DataValues& data) const;
    void sendSpdpToAll(const rtps::DataValues& data) const;
    void takeParticipant(const net::Flow& flow, const rtps::Submessage& data);
    void takeEndpoint(rtps::Submessage data);
    void answerTypeRequest(const rtps::Submessage& request);
    void fetchAllTypes();
    void forget(rtps::GuidPrefix prefix);

    const RtpsSender& m_sender;
    const u32 m_domain;
    const Nanoseconds m_lease;
    /// The setting `only` gives one of these two.
    std::optional<net::IpAddress> m_onlyAddress;
    std::optional<rtps::GuidPrefix> m_onlyPrefix;
    Bytes m_spdpPayload;
    /// The multicast group, and the ports of the hosts in the setting `discover`.
    std::vector<net::Endpoint> m_initialPeers;
    Nanoseconds m_announceAt = 0;
    int m_announcements = 0;
    std::array<StatefulWriter, BuiltInCount> m_writers;
    std::array<StatefulReader, BuiltInCount> m_readers;
    u32 m_typeRequests = 0;
    const bool m_fetchesAllTypes;
    struct TypeFetch {
        /// The TypeObjects that the latest request has asked for.
        std::vector<std::string> missing{};
        int attempts = 0;
        Nanoseconds retryAt = 0;
    };
    std::map<const rtps::TypeIds*, TypeFetch> m_typeFetches;
    ServedTypes m_servedTypes;
    std::map<rtps::GuidPrefix, RemoteParticipant> m_participants;
    std::map<rtps::Guid, RemoteEndpoint> m_endpoints;
    rtps::DiscoveryDatabase m_database;
    u64 m_revision = 0;
};

} // namespace reprowire::peers::dds
