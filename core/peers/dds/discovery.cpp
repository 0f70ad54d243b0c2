#include "core/peers/dds/discovery.h"

#include "core/rtps/wire_types.h"
#include "core/rtps/xtypes.h"
#include "core/util/text.h"
#include "core/util/time_text.h"

namespace reprowire::peers::dds {

namespace entity = rtps::entity;

namespace {

constexpr u32 mostDomain = 232;
constexpr u32 leaving = rtps::Announcement::disposed | rtps::Announcement::unregistered;

rtps::EntityId readerOf(rtps::EntityId writer)
{
    return entity::findBuiltIn(writer)->reader;
}

/// The locator at the address that the announcement came from, or else the first that UDP over IPv4 reaches.
std::optional<net::Endpoint> placeAmong(const std::vector<rtps::Locator>& locators, rtps::VendorId vendor,
                                        const net::IpAddress& source)
{
    std::optional<net::Endpoint> first;
    for (const rtps::Locator& locator : locators) {
        const std::optional<net::Endpoint> place = locator.isUdp() ? locator.endpoint(vendor) : std::nullopt;
        if (place && place->address.isV4() && (!first || (place->address == source && first->address != source)))
            first = place;
    }
    return first;
}

net::IpAddress addressOf(std::string_view text, std::string_view key)
{
    const std::optional<net::IpAddress> address = net::IpAddress::parse(text);
    if (!address || !address->isV4())
        throw StepError{fmt::format("{}: \"{}\" is not an IPv4 address", key, printable(text))};
    return *address;
}

} // namespace

Discovery::Discovery(const Outlet& outlet, const Settings& settings)
    : m_outlet(outlet),
      m_domain(settings.number<u32>("domain").value_or(0)),
      m_lease(settings.pause("lease")),
      m_writers{Writer(outlet, entity::publicationsWriter, {true}), Writer(outlet, entity::subscriptionsWriter, {true}),
                Writer(outlet, rtps::xtypes::requestWriter, {})},
      m_readers{
          Reader(outlet, readerOf(entity::publicationsWriter), true, std::bind_front(&Discovery::takeEndpoint, this)),
          Reader(outlet, readerOf(entity::subscriptionsWriter), true, std::bind_front(&Discovery::takeEndpoint, this)),
          Reader(outlet, readerOf(rtps::xtypes::replyWriter), true,
                 [this](const rtps::Submessage& reply) { m_discoveryDatabase.learn(reply, {}); })}
{
    // SPDP and SEDP both ways, and TypeLookup's request writer and reply reader.
    constexpr u32 builtIns = 0x3F | 1 << 12 | 1 << 15;
    constexpr u32 participantsPerHost = 10;
    if (m_domain > mostDomain)
        throw StepError{fmt::format("domain: it is at most {}", mostDomain)};
    const auto port = static_cast<u16>(7400 + 250 * m_domain);
    if (!settings.is("group", "none")) {
        m_onReceive.push_back({addressOf(settings.text("group"), "group"), port});
        outlet.network().join(m_onReceive.back());
    }
    const std::string hosts = settings.text("discover");
    for (const std::string_view host : split(hosts, ',')) {
        for (u32 index = 0; index < participantsPerHost; ++index)
            m_onReceive.push_back({addressOf(host, "discover"), static_cast<u16>(port + 10 + 2 * index)});
    }
    m_self =
        dds::announce(keysOf(fmt::format("[PID_PROTOCOL_VERSION, PID_VENDOR_ID, PID_PARTICIPANT_GUID: \"{0}\", "
                                         "PID_DOMAIN_ID: {1}, PID_ENTITY_NAME: {2}, PID_BUILTIN_ENDPOINT_SET: {3}, "
                                         "PID_METATRAFFIC_UNICAST_LOCATOR: \"{4}\", PID_DEFAULT_UNICAST_LOCATOR: "
                                         "\"{4}\", PID_PARTICIPANT_LEASE_DURATION: {5}]",
                                         rtps::Guid{outlet.prefix, entity::participant}.text(), m_domain,
                                         yamlString(settings.text("name")), builtIns, outlet.locator().text(),
                                         exactDurationText(m_lease))))
            .payload;
}

i64 Discovery::announce(const rtps::Guid& endpoint, const Bytes& payload)
{
    return m_writers[entity::isWriter(endpoint.entity) ? 0 : 1].write({payload, endpoint});
}

bool Discovery::isKnownTo(const rtps::GuidPrefix& participant, const rtps::Guid& endpoint, i64 number) const
{
    const Writer& writer = m_writers[entity::isWriter(endpoint.entity) ? 0 : 1];
    return writer.hasAcknowledged({participant, readerOf(writer.entity)}, number);
}

bool Discovery::fetchType(const rtps::Guid& endpoint)
{
    const rtps::DiscoveryDatabase::Endpoint* listed = m_discoveryDatabase.endpoint(endpoint);
    const std::vector<std::string> missing =
        listed ? m_discoveryDatabase.types().missing(*listed->typeIds) : std::vector<std::string>();
    if (missing.empty())
        return false;
    const std::string request =
        fmt::format("{{payload: {{type: {}, value: {{request: {{writer: \"{}\", number_low: {}}}, instance: "
                    "dds.builtin.TOS.{}, call: {{get_types: {{type_ids: [{}]}}}}}}}}}}",
                    rtps::xtypes::requestTypeName, rtps::Guid{m_outlet.prefix, rtps::xtypes::requestWriter}.text(),
                    ++m_requests, rtps::Guid{endpoint.prefix, entity::participant}.text(), joined(missing, ", "));
    wire::Node tree = dataDraft(compose::Format::Rtps, keysOf(request)).tree();
    m_writers[2].write({payloadIn(tree)});
    return true;
}

void Discovery::receive(const net::Flow& flow, const rtps::Submessage& submessage, const rtps::Receiver& receiver)
{
    if (const auto known = m_participants.find(receiver.source); known != m_participants.end())
        known->second.heard = m_outlet.network().now();
    if (!submessage.addressed || entity::isUser(submessage.writer.entity))
        return;
    if (submessage.writer.entity == entity::participantWriter) {
        if (submessage.kind == rtps::Kind::Data)
            takeParticipant(flow, submessage);
    } else if (submessage.kind == rtps::Kind::AckNack || submessage.kind == rtps::Kind::NackFrag) {
        for (Writer& writer : m_writers) {
            if (writer.entity == submessage.writer.entity)
                writer.receive(submessage);
        }
    } else {
        for (Reader& reader : m_readers)
            reader.receive(submessage);
    }
}

void Discovery::takeParticipant(const net::Flow& flow, const rtps::Submessage& data)
{
    const rtps::GuidPrefix prefix = data.subject().value_or(data.writer).prefix;
    if (data.removes())
        return forget(prefix);
    const rtps::Announcement* said = data.announcement;
    const std::optional<net::Endpoint> place =
        said ? placeAmong(said->discoveryUnicast, said->vendor, flow.source.address) : std::nullopt;
    if (!place || prefix == m_outlet.prefix || said->domain.value_or(m_domain) != m_domain ||
        !said->domainTag.empty() || m_participants.contains(prefix))
        return;
    m_participants[prefix] = {*place, placeAmong(said->unicast, said->vendor, flow.source.address).value_or(*place),
                              said->vendor, said->lease.value_or(100 * second), m_outlet.network().now()};
    sendSelf(*place);
    // By our endpoint, the bit of its counterpart in BUILTIN_ENDPOINT_SET.
    constexpr std::array readerBits{3, 5, 13};
    constexpr std::array writerBits{2, 4, 14};
    constexpr std::array writers{entity::publicationsWriter, entity::subscriptionsWriter, rtps::xtypes::replyWriter};
    for (std::size_t i = 0; i < m_writers.size(); ++i) {
        if (said->builtInEndpoints.value_or(0) >> readerBits[i] & 1)
            m_writers[i].match({prefix, readerOf(m_writers[i].entity)}, *place, true, true);
        if (said->builtInEndpoints.value_or(0) >> writerBits[i] & 1)
            m_readers[i].match({prefix, writers[i]}, *place, said->vendor);
    }
}

void Discovery::takeEndpoint(rtps::Submessage data)
{
    const std::optional<rtps::Announcement> said = announcementIn(data);
    data.announcement = said ? &*said : nullptr;
    const std::optional<rtps::Guid> subject = data.subject();
    const auto owner = subject ? m_participants.find(subject->prefix) : m_participants.end();
    if (!subject || owner == m_participants.end())
        return;
    ++m_revision;
    m_discoveryDatabase.learn(data, {});
    if (data.removes() || !said)
        m_endpoints.erase(*subject);
    else
        m_endpoints.insert_or_assign(*subject,
                                     Remote{*said,
                                            placeAmong(said->unicast, said->vendor, owner->second.forUsers.address)
                                                .value_or(owner->second.forUsers),
                                            owner->second.vendor});
}

void Discovery::forget(const rtps::GuidPrefix& prefix)
{
    const auto isOfIt = [prefix](const rtps::Guid& guid) { return guid.prefix == prefix; };
    for (std::size_t i = 0; i < m_writers.size(); ++i) {
        m_writers[i].unmatch(isOfIt);
        m_readers[i].unmatch(isOfIt);
    }
    std::erase_if(m_endpoints, [&](const auto& entry) { return isOfIt(entry.first); });
    m_participants.erase(rtps::GuidPrefix(prefix));
    ++m_revision;
}

void Discovery::remind()
{
    constexpr int eagerAnnouncements = 5;
    const Nanoseconds now = m_outlet.network().now();
    if (now >= m_announceAt) {
        m_announceAt =
            now + std::min(++m_announcements < eagerAnnouncements ? 100 * millisecond : 3 * second, m_lease / 4);
        for (const net::Endpoint& place : m_onReceive)
            sendSelf(place);
        // Multicast may not get through to them.
        for (const net::Endpoint& place : places(false))
            sendSelf(place);
    }
    const auto expired = std::find_if(m_participants.begin(), m_participants.end(),
                                      [&](const auto& entry) { return now - entry.second.heard > entry.second.lease; });
    if (expired != m_participants.end())
        forget(expired->first);
    for (std::size_t i = 0; i < m_writers.size(); ++i) {
        m_writers[i].remind();
        m_readers[i].remind();
    }
}

void Discovery::leave()
{
    for (const std::vector<net::Endpoint>& some : {m_onReceive, places(false)}) {
        for (const net::Endpoint& place : m_announcements > 0 ? some : std::vector<net::Endpoint>())
            sendSelf(place, true);
    }
}

void Discovery::sendSelf(const net::Endpoint& place, bool leaves) const
{
    const std::string guid = rtps::Guid{m_outlet.prefix, entity::participant}.text();
    const std::string start =
        fmt::format("INFO_TS: {{timestamp: \"{}\"}}, DATA: {{{}", dateText(m_outlet.network().wallTime()),
                    between(entity::participantWriter, readerOf(entity::participantWriter)));
    if (!leaves)
        return m_outlet.send(place, {}, start + '}', m_self);
    m_outlet.send(place, {},
                  fmt::format("{}, sequence_number: 2, flags: {{inline_qos: true, data: false, key: true}}, "
                              "inline_qos: [PID_KEY_HASH: \"{}\", PID_STATUS_INFO: {}]}}",
                              start, guid, leaving),
                  dds::announce(keysOf(fmt::format("[PID_PARTICIPANT_GUID: \"{}\"]", guid))).payload);
}

std::vector<net::Endpoint> Discovery::places(bool ofUsers) const
{
    std::vector<net::Endpoint> all;
    for (const auto& [prefix, participant] : m_participants)
        all.push_back(ofUsers ? participant.forUsers : participant.forDiscovery);
    return all;
}

} // namespace reprowire::peers::dds
