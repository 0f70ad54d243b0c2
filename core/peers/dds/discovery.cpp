#include "core/peers/dds/discovery.h"

#include "core/peers/dds/announcing.h"
#include "core/peers/dds/serializing.h"
#include "core/rtps/port_mapping.h"
#include "core/rtps/wire_types.h"
#include "core/rtps/xtypes.h"
#include "core/util/text.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace reprowire::peers::dds {

namespace entity = rtps::entity;
namespace bit = rtps::built_in_bit;

namespace {

/// The remote partners of our built-in writer and reader, with their bits in PID_BUILTIN_ENDPOINT_SET.
struct BuiltInPartners {
    u32 readerBit;
    u32 writerBit;
    rtps::EntityId writer;
};

constexpr std::array<BuiltInPartners, 4> builtInPartners{{
    {bit::publicationsReader, bit::publicationsWriter, entity::publicationsWriter},
    {bit::subscriptionsReader, bit::subscriptionsWriter, entity::subscriptionsWriter},
    {bit::typeRequestReader, bit::typeRequestWriter, rtps::xtypes::requestWriter},
    {bit::typeReplyReader, bit::typeReplyWriter, rtps::xtypes::replyWriter},
}};

constexpr u32 ownBuiltInEndpoints = bit::spdpWriter | bit::spdpReader | bit::publicationsWriter |
                                    bit::publicationsReader | bit::subscriptionsWriter | bit::subscriptionsReader |
                                    bit::typeRequestWriter | bit::typeRequestReader | bit::typeReplyWriter |
                                    bit::typeReplyReader;

/// The first announcements of the participant follow each other quickly.
constexpr int initialAnnouncements = 5;

rtps::EntityId builtInReaderOf(rtps::EntityId writer)
{
    return entity::findBuiltIn(writer)->reader;
}

/// Chooses the locator at the address that the announcement came from, or else the first one for UDP with that IP
/// version.
std::optional<net::Endpoint> chooseLocator(const std::vector<rtps::Locator>& locators, rtps::VendorId vendor,
                                           const net::IpAddress& source)
{
    std::optional<net::Endpoint> first;
    for (const rtps::Locator& locator : locators) {
        const std::optional<net::Endpoint> udp = locator.isUdp() ? locator.endpoint(vendor) : std::nullopt;
        if (!udp || udp->address.isV4() != source.isV4())
            continue;
        if (udp->address == source)
            return udp;
        if (!first)
            first = udp;
    }
    return first;
}

/// Whether an endpoint's announcement has a parameter that a receiver must understand. We know no such parameter
/// of endpoints, so the announcement must be rejected.
bool demandsUnknownParameter(ByteView payload)
{
    constexpr u16 sentinel = 0x0001;
    constexpr u16 vendorBit = 0x8000;
    constexpr u16 mustUnderstandBit = 0x4000;
    constexpr std::size_t headerSize = 4;
    for (std::size_t at = headerSize; at + headerSize <= payload.size();) {
        const ByteOrder order = (payload[1] & 1) != 0 ? ByteOrder::Little : ByteOrder::Big;
        const u16 id = load<u16>(&payload[at], order);
        if (id == sentinel || (id & (vendorBit | mustUnderstandBit)) == mustUnderstandBit)
            return id != sentinel;
        at += headerSize + load<u16>(&payload[at + 2], order);
    }
    return false;
}

/// Reads a list of addresses that are separated by commas.
std::vector<net::IpAddress> addressesIn(std::string_view list, std::string_view key, const Network& network)
{
    std::vector<net::IpAddress> addresses;
    for (const std::string_view text : split(list, ',')) {
        const std::optional<net::IpAddress> address = net::IpAddress::parse(text);
        if (!address)
            throw StepError{phrase("{}: \"{}\" is not an IP address", key, printable(text))};
        network.requireReach(*address, key);
        addresses.push_back(*address);
    }
    return addresses;
}

std::vector<net::IpAddress> discoveryGroups(const Settings& settings, const Network& network)
{
    if (settings.is("group", "none"))
        return {};
    // The standard gives no group for IPv6. The first is that of Cyclone DDS, and the second is that of Fast DDS.
    const bool takesIpv6Groups = !network.address().isV4() && !settings.tree("group");
    return addressesIn(takesIpv6Groups ? "ff02::ffff:efff:1, ff1e::ffff:efff:1" : settings.text("group"), "group",
                       network);
}

} // namespace

ParticipantDiscovery::ParticipantDiscovery(const RtpsSender& sender, const Settings& settings)
    : m_sender(sender),
      m_domain(settings.number<u32>("domain").value_or(0)),
      m_lease(settings.pause("lease")),
      m_writers{StatefulWriter(sender, entity::publicationsWriter, {.durable = true}),
                StatefulWriter(sender, entity::subscriptionsWriter, {.durable = true}),
                StatefulWriter(sender, rtps::xtypes::requestWriter, {}),
                StatefulWriter(sender, rtps::xtypes::replyWriter, {.fragmentSize = 60'000})},
      m_readers{StatefulReader(sender, builtInReaderOf(entity::publicationsWriter), true,
                               std::bind_front(&ParticipantDiscovery::takeEndpoint, this)),
                StatefulReader(sender, builtInReaderOf(entity::subscriptionsWriter), true,
                               std::bind_front(&ParticipantDiscovery::takeEndpoint, this)),
                StatefulReader(sender, builtInReaderOf(rtps::xtypes::requestWriter), true,
                               std::bind_front(&ParticipantDiscovery::answerTypeRequest, this)),
                StatefulReader(sender, builtInReaderOf(rtps::xtypes::replyWriter), true,
                               [this](const rtps::Submessage& reply) { m_database.learn(reply, {}); })},
      m_fetchesAllTypes(settings.isOn("fetch_types"))
{
    constexpr u32 highestDomain = 232;
    constexpr u32 participantsPerHost = 10;
    if (m_domain > highestDomain)
        throw StepError{phrase("domain: the highest domain id is {}", highestDomain)};
    if (settings.has("only")) {
        m_onlyAddress = net::IpAddress::parse(settings.text("only"));
        const Bytes prefix = m_onlyAddress ? Bytes() : parseHex(settings.text("only")).value_or(Bytes());
        if (prefix.size() == 12)
            m_onlyPrefix = rtps::GuidPrefix::from(prefix);
        else if (!m_onlyAddress)
            throw StepError{phrase("only: give an IP address, or a GUID prefix of 12 bytes")};
    }
    // These are the default ports of the RTPS standard.
    const u16 port = rtps::spdpMulticastPortOf(m_domain);
    for (const net::IpAddress& group : discoveryGroups(settings, sender.network())) {
        m_initialPeers.push_back({group, port});
        sender.network().join(m_initialPeers.back());
    }
    for (const net::IpAddress& host : addressesIn(settings.text("discover"), "discover", sender.network())) {
        for (u32 index = 0; index < participantsPerHost; ++index)
            m_initialPeers.push_back({host, static_cast<u16>(port + 10 + 2 * index)});
    }
    m_spdpPayload = orThrow(
        rtps::makeDiscoveryPayload(rtps::makeParticipantParameters({.guid = {sender.prefix, entity::participant},
                                                                    .domain = m_domain,
                                                                    .name = settings.text("name"),
                                                                    .builtInEndpoints = ownBuiltInEndpoints,
                                                                    .locator = sender.ownLocator(),
                                                                    .lease = m_lease})));
}

ParticipantDiscovery::BuiltInIndex ParticipantDiscovery::indexFor(const rtps::Guid& endpoint)
{
    return entity::isWriter(endpoint.entity) ? Publications : Subscriptions;
}

i64 ParticipantDiscovery::announce(const rtps::Guid& endpoint, const Bytes& payload)
{
    return m_writers[indexFor(endpoint)].write({payload, endpoint});
}

void ParticipantDiscovery::withdraw(const rtps::Guid& endpoint)
{
    m_writers[indexFor(endpoint)].write({orThrow(rtps::makeDiscoveryPayload({rtps::makeEndpointGuid(endpoint)})),
                                         endpoint, rtps::Announcement::disposed | rtps::Announcement::unregistered});
}

bool ParticipantDiscovery::hasSettled() const
{
    return m_announcements >= initialAnnouncements - 1;
}

bool ParticipantDiscovery::isKnownTo(const rtps::GuidPrefix& participant, const rtps::Guid& endpoint, i64 number) const
{
    const StatefulWriter& writer = m_writers[indexFor(endpoint)];
    return writer.hasAcknowledged({participant, builtInReaderOf(writer.entity)}, number);
}

bool ParticipantDiscovery::fetchType(const rtps::Guid& endpoint)
{
    const auto* listed = m_database.endpoint(endpoint);
    const std::vector<std::string> missing =
        listed ? m_database.types().missing(*listed->typeIds) : std::vector<std::string>();
    if (missing.empty())
        return false;
    nlohmann::ordered_json request{
        {"request",
         {{"writer", rtps::Guid{m_sender.prefix, rtps::xtypes::requestWriter}.octets()},
          {"number_low", ++m_typeRequests}}},
        {"instance", "dds.builtin.TOS." + rtps::Guid{endpoint.prefix, entity::participant}.text()}};
    for (const std::string& id : missing)
        request["call"]["get_types"]["type_ids"].push_back(nlohmann::ordered_json::parse(id));
    m_writers[TypeRequests].write({serializedPayload(rtps::xtypes::Structure::Request, request)});
    return true;
}

/// A request goes to all participants, so each type is asked for once, however many endpoints have it.
void ParticipantDiscovery::fetchAllTypes()
{
    constexpr int mostAttempts = 12;
    constexpr int mostRequestsAtOnce = 25;
    const Nanoseconds now = m_sender.network().now();
    std::map<const rtps::TypeIds*, std::vector<rtps::Guid>> users;
    for (const auto& [guid, endpoint] : m_endpoints) {
        if (m_participants.at(guid.prefix).servesTypes)
            users[endpoint.typeIds].push_back(guid);
    }
    int requests = 0;
    for (const auto& [ids, endpoints] : users) {
        TypeFetch& fetch = m_typeFetches[ids];
        if (std::vector<std::string> missing = m_database.types().missing(*ids); missing != fetch.missing)
            fetch = {std::move(missing)};
        if (fetch.missing.empty() || fetch.attempts == mostAttempts || now < fetch.retryAt)
            continue;
        // Another participant with the same type may answer if this one does not.
        fetchType(endpoints[static_cast<std::size_t>(fetch.attempts++) % endpoints.size()]);
        fetch.retryAt = now + 200 * millisecond;
        if (++requests == mostRequestsAtOnce)
            return;
    }
}

Bytes ParticipantDiscovery::serveType(const types::Type& type, const std::string& announcedName)
{
    return m_servedTypes.add(type, announcedName, enumFlags());
}

ServedTypes::EnumFlags ParticipantDiscovery::enumFlags() const
{
    const auto knows = [&](rtps::VendorId vendor) {
        return std::ranges::any_of(m_participants, [&](const auto& entry) { return entry.second.vendor == vendor; });
    };
    // A Fast DDS reader also matches a writer that describes no type, so Cyclone DDS comes first.
    return knows(rtps::vendor::fastDds) && !knows(rtps::vendor::cyclone) ? ServedTypes::EnumFlags::None
                                                                         : ServedTypes::EnumFlags::Final;
}

void ParticipantDiscovery::answerTypeRequest(const rtps::Submessage& request)
{
    if (Bytes reply = m_servedTypes.replyTo(request.payload); !reply.empty())
        m_writers[TypeReplies].write({std::move(reply)});
}

void ParticipantDiscovery::receive(const net::Flow& flow, const rtps::Submessage& submessage,
                                   const rtps::Receiver& receiver)
{
    if (const auto known = m_participants.find(receiver.source); known != m_participants.end())
        known->second.lastSeen = m_sender.network().now();
    if (!submessage.addressed || entity::isUser(submessage.writer.entity))
        return;
    if (submessage.writer.entity == entity::participantWriter) {
        if (submessage.kind == rtps::Kind::Data)
            takeParticipant(flow, submessage);
    } else if (isSentByReader(submessage.kind)) {
        for (StatefulWriter& writer : m_writers) {
            if (writer.entity == submessage.writer.entity)
                writer.receive(submessage);
        }
    } else {
        for (StatefulReader& reader : m_readers)
            reader.receive(submessage);
    }
}

void ParticipantDiscovery::takeParticipant(const net::Flow& flow, const rtps::Submessage& data)
{
    constexpr Nanoseconds defaultLease = 100 * second;
    const rtps::GuidPrefix prefix = data.subject().value_or(data.writer).prefix;
    if (data.removes())
        return forget(prefix);
    if (!data.announcement || prefix == m_sender.prefix || m_participants.contains(prefix))
        return;
    const rtps::Announcement& remote = *data.announcement;
    const std::optional<net::Endpoint> locator =
        chooseLocator(remote.discoveryUnicast, remote.vendor, flow.source.address);
    if (!locator || remote.domain.value_or(m_domain) != m_domain || !remote.domainTag.empty())
        return;
    if (m_onlyPrefix.value_or(prefix) != prefix ||
        (m_onlyAddress && m_onlyAddress != flow.source.address && m_onlyAddress != locator->address))
        return;
    m_participants[prefix] = {*locator,
                              chooseLocator(remote.unicast, remote.vendor, flow.source.address).value_or(*locator),
                              remote.vendor,
                              remote.version,
                              remote.lease.value_or(defaultLease),
                              m_sender.network().now()};
    sendSpdp(*locator, {.payload = m_spdpPayload});
    const u32 available = remote.builtInEndpoints.value_or(0);
    m_participants[prefix].servesTypes = (available & bit::typeRequestReader) != 0;
    for (std::size_t i = 0; i < BuiltInCount; ++i) {
        if ((available & builtInPartners[i].readerBit) != 0)
            m_writers[i].match({prefix, builtInReaderOf(m_writers[i].entity)}, *locator, true, true);
        if ((available & builtInPartners[i].writerBit) != 0)
            m_readers[i].match({prefix, builtInPartners[i].writer}, *locator, remote.vendor);
    }
}

void ParticipantDiscovery::takeEndpoint(rtps::Submessage data)
{
    const std::optional<rtps::Announcement> announcement = announcementIn(data);
    data.announcement = announcement ? &*announcement : nullptr;
    const std::optional<rtps::Guid> guid = data.subject();
    const auto found = guid ? m_participants.find(guid->prefix) : m_participants.end();
    if (!guid || found == m_participants.end() || demandsUnknownParameter(data.payload))
        return;
    ++m_revision;
    m_database.learn(data, {});
    const auto* listed = m_database.endpoint(*guid);
    if (data.removes() || !announcement || !listed) {
        m_endpoints.erase(*guid);
        return;
    }
    const RemoteParticipant& owner = found->second;
    const net::Endpoint locator =
        chooseLocator(announcement->unicast, announcement->vendor, owner.defaultLocator.address)
            .value_or(owner.defaultLocator);
    m_endpoints.insert_or_assign(*guid,
                                 RemoteEndpoint{*announcement, locator, owner.vendor, owner.version, listed->typeIds});
}

void ParticipantDiscovery::forget(rtps::GuidPrefix prefix)
{
    const auto belongsToIt = [prefix](const rtps::Guid& guid) { return guid.prefix == prefix; };
    for (std::size_t i = 0; i < BuiltInCount; ++i) {
        m_writers[i].unmatch(belongsToIt);
        m_readers[i].unmatch(belongsToIt);
    }
    std::erase_if(m_endpoints, [&](const auto& entry) { return belongsToIt(entry.first); });
    m_participants.erase(prefix);
    ++m_revision;
}

void ParticipantDiscovery::runPeriodicWork()
{
    const Nanoseconds now = m_sender.network().now();
    if (now >= m_announceAt) {
        const Nanoseconds period = ++m_announcements < initialAnnouncements ? 100 * millisecond : 3 * second;
        m_announceAt = now + std::min(period, m_lease / 4);
        sendSpdpToAll({.payload = m_spdpPayload});
    }
    const auto expired = std::find_if(m_participants.begin(), m_participants.end(), [&](const auto& entry) {
        return now - entry.second.lastSeen > entry.second.lease;
    });
    if (expired != m_participants.end())
        forget(expired->first);
    for (std::size_t i = 0; i < BuiltInCount; ++i) {
        m_writers[i].sendHeartbeats();
        m_readers[i].requestHeartbeats();
    }
    if (m_fetchesAllTypes)
        fetchAllTypes();
}

void ParticipantDiscovery::leave()
{
    if (m_announcements == 0)
        return;
    const rtps::Guid guid{m_sender.prefix, entity::participant};
    const Bytes key = orThrow(rtps::makeDiscoveryPayload({rtps::makeParticipantGuid(guid)}));
    sendSpdpToAll({2, key, guid, rtps::Announcement::disposed | rtps::Announcement::unregistered});
}

void ParticipantDiscovery::sendSpdp(const net::Endpoint& locator, const rtps::DataValues& data) const
{
    m_sender.send(locator, {},
                  {rtps::makeInfoTimestamp(m_sender.network().wallTime()),
                   rtps::makeData({entity::participantWriter, builtInReaderOf(entity::participantWriter)}, data)});
}

void ParticipantDiscovery::sendSpdpToAll(const rtps::DataValues& data) const
{
    for (const net::Endpoint& locator : m_initialPeers)
        sendSpdp(locator, data);
    // The known participants also get a unicast copy, because multicast may not reach them.
    for (const net::Endpoint& locator : metatrafficLocators())
        sendSpdp(locator, data);
}

std::vector<net::Endpoint> ParticipantDiscovery::metatrafficLocators() const
{
    std::vector<net::Endpoint> all;
    for (const auto& [prefix, participant] : m_participants)
        all.push_back(participant.metatrafficLocator);
    return all;
}

std::vector<net::Endpoint> ParticipantDiscovery::defaultLocators() const
{
    std::vector<net::Endpoint> all;
    for (const auto& [prefix, participant] : m_participants)
        all.push_back(participant.defaultLocator);
    return all;
}

} // namespace reprowire::peers::dds
