#pragma once

#include "core/rtps/submessage.h"

#include <memory>
#include <unordered_map>

namespace reprowire::rtps {

class WireTypes;
struct TypeIds;

/// The names that discovery has given, for decoding user data, which carries only GUIDs.
class DiscoveryDatabase {
public:
    struct Participant {
        /// Its entity name or, failing that, its process's; may be empty.
        std::string name;
        std::optional<u32> domain;
        bool secure = false;
        bool operator==(const Participant&) const = default;
    };
    struct Endpoint {
        std::string topic;
        std::string type;
        /// Never null.
        const TypeIds* typeIds = nullptr;
        bool operator==(const Endpoint&) const = default;
    };

    DiscoveryDatabase();

    /// Takes a discovery DATA or a TypeLookup reply, and says whether it held news.
    bool learn(const Submessage& data, const net::Endpoint& destination);

    const Participant* participant(const GuidPrefix& prefix) const;
    const Endpoint* endpoint(const Guid& guid) const;
    const std::unordered_map<Guid, Endpoint, net::Hash>& endpoints() const { return m_endpoints; }
    /// The writer if it is known, or else the reader; both have the same topic.
    const Endpoint* endpointOf(const Submessage& submessage) const;

    /// Copies share them.
    const WireTypes& types() const { return *m_types; }
    /// Counts what it has learnt.
    u64 revision() const { return m_revision; }

private:
    bool take(const Submessage& data, const net::Endpoint& destination);

    std::shared_ptr<WireTypes> m_types;
    u64 m_revision = 0;
    std::unordered_map<GuidPrefix, Participant, net::Hash> m_participants;
    std::unordered_map<Guid, Endpoint, net::Hash> m_endpoints;
};

/// By the standard port mapping. Absent for a unicast port that is more likely an ephemeral one.
std::optional<u32> domainOfPort(const net::Endpoint& destination);

} // namespace reprowire::rtps
