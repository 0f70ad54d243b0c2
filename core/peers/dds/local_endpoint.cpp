#include "core/peers/dds/local_endpoint.h"

#include "core/analysis/dds/policies.h"
#include "core/index/loaded_definitions.h"
#include "core/rtps/qos_matching.h"
#include "core/rtps/ros.h"
#include "core/util/text.h"

#include <QRandomGenerator>

#include <algorithm>
#include <utility>

namespace reprowire::peers::dds {

namespace {

rtps::GuidPrefix guidPrefixOf(const Settings& settings)
{
    if (!settings.has("prefix"))
        return {QRandomGenerator::global()->generate64() >> 16, QRandomGenerator::global()->generate()};
    const Bytes bytes = orThrow(parseHex(settings.text("prefix")), "prefix");
    if (bytes.size() != 12)
        throw StepError{phrase("prefix: a GUID prefix has 12 bytes")};
    return rtps::GuidPrefix::from(bytes);
}

/// The last byte of the entity id of a user's endpoint.
u32 entityKindOf(bool isWriter, bool keyed)
{
    if (isWriter)
        return keyed ? 0x02 : 0x03;
    return keyed ? 0x07 : 0x04;
}

} // namespace

ParticipantState::ParticipantState(const PeerContext& peerContext, const Settings& settings)
    : context(peerContext),
      sender(context.network, guidPrefixOf(settings), context.network.openUdp(0)),
      discovery(sender, settings),
      fragmentSize(settings.number<u16>("fragment_size").value_or(0))
{
    if (fragmentSize < 4 || fragmentSize % 4 != 0 || fragmentSize > 65'000)
        throw StepError{phrase("fragment_size: give a multiple of 4, up to 65,000")};
}

const rtps::DdsTypeRegistry* ParticipantState::ddsTypes() const
{
    return index::LoadedDefinitions::ddsTypesOf(context.scenario.loadedDefinitions);
}

LocalEndpoint::LocalEndpoint(ParticipantState& participant, const Settings& settings, bool isWriter)
    : m_participant(participant),
      m_settings(settings),
      m_types(settings.has("type") ? findTypes(participant.ddsTypes(), settings.text("type")) : rtps::SampleTypes()),
      m_isWriter(isWriter),
      m_topic(settings.text("topic")),
      m_number(++participant.endpointCount)
{
}

std::optional<bool> LocalEndpoint::isKeyed() const
{
    if (m_settings.has("keyed"))
        return m_settings.isOn("keyed");
    return m_types.empty() ? std::nullopt : std::optional(m_types.front()->layout().isKeyed);
}

std::string LocalEndpoint::wireTopic() const
{
    const std::vector<std::string> rosTopics = rtps::ros::topicsNamed(m_topic);
    if (rosTopics.empty())
        return m_topic;
    // With a type in the spelling of DDS, the name is taken as it is, so that a missing prefix can be reproduced.
    const bool isRos = m_settings.has("type")
                           ? m_settings.text("type").find('/') != std::string::npos
                           : std::ranges::none_of(m_participant.discovery.endpoints(), [&](const auto& entry) {
                                 return entry.second.announcement.topic == m_topic;
                             });
    return isRos ? rosTopics.front() : m_topic;
}

std::vector<std::pair<rtps::Guid, const RemoteEndpoint*>> LocalEndpoint::partners() const
{
    const std::string topic = isAnnounced() ? m_announcement.topic : wireTopic();
    std::vector<std::pair<rtps::Guid, const RemoteEndpoint*>> found;
    for (const auto& [guid, remote] : m_participant.discovery.endpoints()) {
        if (remote.announcement.topic == topic && rtps::entity::isWriter(guid.entity) != m_isWriter)
            found.emplace_back(guid, &remote);
    }
    return found;
}

rtps::Guid LocalEndpoint::nextGuid(bool keyed) const
{
    const u32 kind = entityKindOf(m_isWriter, keyed);
    const u32 entity = m_settings.number<u32>("entity").value_or(m_number << 8 | kind);
    if (!rtps::entity::isUser(entity) || rtps::entity::isWriter(entity) != m_isWriter)
        throw StepError{phrase("entity: the id of such an endpoint ends in 0x{:02x}", kind)};
    return {m_participant.sender.prefix, entity};
}

rtps::Announcement LocalEndpoint::announcementOf(const rtps::Guid& guid, const EndpointDescription& description) const
{
    const Bytes payload = endpointPayload(guid, wireTopic(), m_settings, description);
    return announcementIn({.writer = {{}, rtps::entity::publicationsWriter}, .payload = payload})
        .value_or(rtps::Announcement());
}

void LocalEndpoint::validate(const EndpointDescription& description) const
{
    announcementOf(nextGuid(description.keyed), description);
}

std::string LocalEndpoint::conflictOf(const rtps::Announcement& own, const rtps::Guid& guid,
                                      const RemoteEndpoint& remote) const
{
    const auto numberOf = [](const rtps::TypeIds& ids) {
        return ids.minimal.empty() ? 0 : std::hash<std::string>()(ids.minimal);
    };
    const rtps::EndpointQos ours{own, own.endpoint.value_or(m_guid), 0,
                                 numberOf(m_participant.ownTypes.idsOf(own.typeInformation))};
    const rtps::EndpointQos theirs{remote.announcement, guid, remote.vendor, numberOf(*remote.typeIds), remote.version};
    const rtps::EndpointQos& writer = m_isWriter ? ours : theirs;
    const rtps::EndpointQos& reader = m_isWriter ? theirs : ours;
    // Only the other stack knows whether it takes a type that differs. Without TypeInformation, the names decide.
    const rtps::ObservedMatch observed{.visible = !m_settings.has("type_information")};
    // A difference in the types' descriptions is often overcome by leaving ours out, so any other conflict comes first.
    std::vector<rtps::QosConflict> conflicts = conflictsOf(writer, reader, observed);
    std::ranges::stable_partition(
        conflicts, [](const rtps::QosConflict& conflict) { return conflict.criterion != rtps::MatchCriterion::Type; });
    for (const rtps::QosConflict& conflict : conflicts) {
        if (conflict.writerRefuses || conflict.readerRefuses)
            return analysis::describeConflict(conflict, writer, reader);
    }
    return {};
}

std::size_t LocalEndpoint::matchCountOf(const rtps::Announcement& own) const
{
    return static_cast<std::size_t>(std::ranges::count_if(
        partners(), [&](const auto& partner) { return conflictOf(own, partner.first, *partner.second).empty(); }));
}

void LocalEndpoint::announceBestDescription()
{
    std::optional<std::size_t> most;
    if (isAnnounced()) {
        most = matchCountOf(m_announcement);
        // A stack takes no change of QoS or type under the same GUID.
        if (most == partners().size() || m_settings.has("entity") || !mayRestart())
            return;
    }
    std::optional<EndpointDescription> best;
    for (EndpointDescription& description : descriptions()) {
        if (const std::size_t count = matchCountOf(announcementOf(nextGuid(description.keyed), description));
            count > most) {
            most = count;
            best = std::move(description);
        }
    }
    if (!best)
        return;
    if (isAnnounced()) {
        m_participant.discovery.withdraw(m_guid);
        m_number = ++m_participant.endpointCount;
    }
    m_guid = nextGuid(best->keyed);
    m_announcement = announcementOf(m_guid, *best);
    m_announcementNumber =
        m_participant.discovery.announce(m_guid, endpointPayload(m_guid, wireTopic(), m_settings, *best));
    m_matches.clear();
    restartProtocol();
}

void LocalEndpoint::updateMatches()
{
    announceBestDescription();
    if (!isAnnounced())
        return;
    std::map<rtps::Guid, std::optional<Nanoseconds>> matches;
    std::string refusal;
    for (const auto& [guid, remote] : partners()) {
        if (std::string conflict = conflictOf(m_announcement, guid, *remote); !conflict.empty()) {
            refusal = std::move(conflict);
            continue;
        }
        match(guid, *remote);
        matches[guid] = m_matches[guid];
    }
    m_matches = std::move(matches);
    if (!refusal.empty() || !m_matches.empty())
        m_refusal = std::move(refusal);
    finishUpdate([&](const rtps::Guid& guid) { return !m_matches.contains(guid); });
}

void LocalEndpoint::runPeriodicWork()
{
    // The endpoint may be waiting for a better moment to announce itself.
    if (!isAnnounced() || !m_refusal.empty())
        updateMatches();
    for (auto& [guid, knownSince] : m_matches) {
        if (!knownSince && m_participant.discovery.isKnownTo(guid.prefix, m_guid, m_announcementNumber))
            knownSince = m_participant.context.network.now();
    }
}

std::vector<rtps::Guid> LocalEndpoint::confirmedMatches() const
{
    // A stack may acknowledge our announcement a little before it acts on it, so a match counts one period later.
    const Nanoseconds limit = m_participant.context.network.now() - heartbeatPeriod;
    std::vector<rtps::Guid> confirmed;
    for (const auto& [guid, knownSince] : m_matches) {
        if (knownSince && *knownSince <= limit && hasHeardFrom(guid))
            confirmed.push_back(guid);
    }
    return confirmed;
}

std::string LocalEndpoint::refusalText() const
{
    return m_refusal.empty() ? ""
                             : phrase("on {}, the other endpoint does not match. {}", printable(m_topic), m_refusal);
}

std::string LocalEndpoint::problemText() const
{
    if (std::string refusal = refusalText(); !refusal.empty())
        return refusal;
    if (!m_matches.empty())
        return !confirmedMatches().empty()
                   ? ""
                   : phrase("on {}, the other endpoint should match, but it has not answered", printable(m_topic));
    return m_isWriter ? phrase("on {}, no reader is announced", printable(m_topic))
                      : phrase("on {}, no writer is announced", printable(m_topic));
}

} // namespace reprowire::peers::dds
