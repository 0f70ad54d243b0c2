#pragma once

#include "core/rtps/submessage.h"

#include <memory>
#include <unordered_map>

namespace reprowire::rtps {

class WireTypes;
struct TypeIds;

/// The participant, topic and type names that discovery has announced. They are needed to decode user data, which
/// carries only GUIDs.
class DiscoveryDatabase {
public:
    struct Participant {
        /// The participant's entity name, or else the name of its process. May be empty.
        std::string name;
        std::optional<u32> domain;
        bool secure = false;
        bool operator==(const Participant&) const = default;
    };
    struct DiscoveredEndpoint {
        std::string topic;
        std::string type;
        /// Never null.
        const TypeIds* typeIds = nullptr;
        bool operator==(const DiscoveredEndpoint&) const = default;
    };

    DiscoveryDatabase();

    /// Stores the contents of a discovery DATA or a TypeLookup reply. Returns true if the database changed.
    bool learn(const Submessage& data, const net::Endpoint& destination);

    const Participant* participant(const GuidPrefix& prefix) const;
    const DiscoveredEndpoint* endpoint(const Guid& guid) const;
    const std::unordered_map<Guid, DiscoveredEndpoint, net::Hash>& endpoints() const { return m_endpoints; }
    /// The submessage's writer if it is known, and otherwise its reader. Both have the same topic.
    const DiscoveredEndpoint* endpointOf(const Submessage& submessage) const;

    /// The types that the capture announces. All copies of the database share them.
    const WireTypes& types() const { return *m_types; }
    /// Goes up with each change of the database.
    u64 revision() const { return m_revision; }

private:
    bool learnAnnouncement(const Submessage& data, const net::Endpoint& destination);

    std::shared_ptr<WireTypes> m_types;
    u64 m_revision = 0;
    std::unordered_map<GuidPrefix, Participant, net::Hash> m_participants;
    std::unordered_map<Guid, DiscoveredEndpoint, net::Hash> m_endpoints;
};

/// The domain id that the standard port mapping gives. Returns nothing for a port that does not fit the mapping, and
/// for a unicast port that is probably ephemeral.
std::optional<u32> domainOfPort(const net::Endpoint& destination);

} // namespace reprowire::rtps
