#include "core/rtps/discovery_database.h"
#include "core/rtps/port_mapping.h"
#include "core/rtps/wire_types.h"
#include "core/rtps/xtypes.h"

namespace reprowire::rtps {
namespace {

std::string nameOf(const Announcement& participant)
{
    // By default, Fast DDS and ROS 2 give every participant the same name, which identifies nothing.
    if (!participant.name.empty() && participant.name != "RTPSParticipant" && participant.name != "/" &&
        participant.name != "[ENTITY]")
        return participant.name;
    for (const auto& [key, value] : participant.properties) {
        if (key == "__ProcessName" || key == "dds.sys_info.executable_filepath")
            return value.substr(value.find_last_of("/\\") + 1);
    }
    return {};
}

std::optional<u32> domainOf(const Announcement& participant, const net::Endpoint& destination)
{
    if (participant.domain)
        return participant.domain;
    for (const auto* locators : {&participant.discoveryMulticast, &participant.discoveryUnicast}) {
        for (const Locator& locator : *locators) {
            const std::optional<net::Endpoint> address = locator.endpoint(participant.vendor);
            if (const std::optional<u32> domain = address && locator.isUdp() ? domainOfPort(*address) : std::nullopt)
                return domain;
        }
    }
    return domainOfPort(destination);
}

template <class Map>
bool update(Map& map, const typename Map::key_type& key, typename Map::mapped_type value)
{
    const auto [entry, added] = map.try_emplace(key);
    const bool changed = added || entry->second != value;
    entry->second = std::move(value);
    return changed;
}

} // namespace

DiscoveryDatabase::DiscoveryDatabase() : m_types(std::make_shared<WireTypes>()) {}

bool DiscoveryDatabase::learn(const Submessage& data, const net::Endpoint& destination)
{
    const bool changed =
        data.writer.entity == xtypes::replyWriter ? m_types->learn(data.payload) : learnAnnouncement(data, destination);
    m_revision += changed ? 1 : 0;
    return changed;
}

bool DiscoveryDatabase::learnAnnouncement(const Submessage& data, const net::Endpoint& destination)
{
    const std::optional<Guid> subject = data.subject();
    if (!data.announcement || !subject || data.content != Submessage::Content::Sample || data.removes())
        return false;
    const Announcement& announcement = *data.announcement;
    if (entity::roleOf(data.writer.entity) != entity::BuiltInTopic::Participants) {
        const bool changed = !announcement.topic.empty() && update(m_endpoints, *subject,
                                                                   {announcement.topic, announcement.type,
                                                                    &m_types->idsOf(announcement.typeInformation)});
        // Looking the type up registers its fields if it is a built-in type, so that filters can name its members.
        if (changed)
            m_types->installed(announcement.type);
        return changed;
    }
    const std::optional<u32> domain = domainOf(announcement, destination);
    const Participant* known = participant(subject->prefix);
    return update(m_participants, subject->prefix,
                  {nameOf(announcement), domain || !known ? domain : known->domain, announcement.secure});
}

const DiscoveryDatabase::Participant* DiscoveryDatabase::participant(const GuidPrefix& prefix) const
{
    const auto found = m_participants.find(prefix);
    return found == m_participants.end() ? nullptr : &found->second;
}

const DiscoveryDatabase::DiscoveredEndpoint* DiscoveryDatabase::endpoint(const Guid& guid) const
{
    const auto found = m_endpoints.find(guid);
    return found == m_endpoints.end() ? nullptr : &found->second;
}

const DiscoveryDatabase::DiscoveredEndpoint* DiscoveryDatabase::endpointOf(const Submessage& submessage) const
{
    const DiscoveredEndpoint* writer = endpoint(submessage.writer);
    return writer ? writer : endpoint(submessage.reader);
}

std::optional<u32> domainOfPort(const net::Endpoint& destination)
{
    constexpr u32 firstEphemeralPort = 32768;
    const u32 port = destination.port;
    if (port < portBase ||
        (destination.address.isMulticast() ? (port - portBase) % domainIdGain > 1 : port >= firstEphemeralPort))
        return std::nullopt;
    return (port - portBase) / domainIdGain;
}

} // namespace reprowire::rtps
