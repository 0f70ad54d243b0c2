#include "core/peers/dds/local_endpoint.h"

#include "core/analysis/dds/policies.h"
#include "core/index/loaded_definitions.h"
#include "core/peers/dds/announcing.h"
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
      m_topic(settings.text("topic"))
{
}

std::optional<bool> LocalEndpoint::isKeyed() const
{
    if (m_settings.has("keyed"))
        return m_settings.isOn("keyed");
    return m_types.empty() ? std::nullopt : std::optional(m_types.front()->layout().isKeyed);
}

void LocalEndpoint::announce(std::string_view type, bool keyed, const rtps::Qos& qos)
{
    const u32 kind = entityKindOf(m_isWriter, keyed);
    const rtps::Guid guid{m_participant.sender.prefix,
                          m_settings.number<u32>("entity").value_or(++m_participant.endpointCount << 8 | kind)};
    if (!rtps::entity::isUser(guid.entity) || rtps::entity::isWriter(guid.entity) != m_isWriter)
        throw StepError{phrase("entity: the id of such an endpoint ends in 0x{:02x}", kind)};
    const Bytes payload = endpointPayload(guid, m_settings, rtps::ros::announcedName(std::string(type)), qos);
    m_guid = guid;
    m_announcement = announcementIn({.writer = {{}, rtps::entity::publicationsWriter}, .payload = payload})
                         .value_or(rtps::Announcement());
    m_announcementNumber = m_participant.discovery.announce(guid, payload);
}

void LocalEndpoint::updateMatches()
{
    if (!isAnnounced())
        return;
    std::map<rtps::Guid, std::optional<Nanoseconds>> matches;
    for (const auto& [guid, remote] : m_participant.discovery.endpoints()) {
        if (remote.announcement.topic != m_announcement.topic || rtps::entity::isWriter(guid.entity) == m_isWriter ||
            !accepts(guid, remote))
            continue;
        match(guid, remote);
        matches[guid] = m_matches[guid];
    }
    m_matches = std::move(matches);
    finishUpdate([&](const rtps::Guid& guid) { return !m_matches.contains(guid); });
}

bool LocalEndpoint::accepts(const rtps::Guid& guid, const RemoteEndpoint& remote)
{
    const rtps::EndpointQos own{m_announcement, m_guid};
    const rtps::EndpointQos other{remote.announcement, guid, remote.vendor};
    const rtps::EndpointQos& writer = m_isWriter ? own : other;
    const rtps::EndpointQos& reader = m_isWriter ? other : own;
    for (const rtps::QosConflict& conflict : conflictsOf(writer, reader)) {
        if (m_isWriter ? conflict.writerRefuses : conflict.readerRefuses) {
            m_refusal = analysis::describeConflict(conflict, writer, reader);
            return false;
        }
    }
    return true;
}

void LocalEndpoint::runPeriodicWork()
{
    for (auto& [guid, knownSince] : m_matches) {
        if (!knownSince && m_participant.discovery.isKnownTo(guid.prefix, m_guid, m_announcementNumber))
            knownSince = m_participant.context.network.now();
    }
}

u64 LocalEndpoint::confirmedMatchCount() const
{
    // A stack may acknowledge our announcement a little before it acts on it, so a match counts one period later.
    const Nanoseconds limit = m_participant.context.network.now() - heartbeatPeriod;
    return static_cast<u64>(std::count_if(m_matches.begin(), m_matches.end(), [&](const auto& entry) {
        return entry.second && *entry.second <= limit && hasHeardFrom(entry.first);
    }));
}

std::string LocalEndpoint::problemText() const
{
    if (!m_matches.empty())
        return {};
    if (!m_refusal.empty())
        return phrase("on {}, the other endpoint does not match. {}", printable(m_topic), m_refusal);
    return m_isWriter ? phrase("on {}, no reader is announced", printable(m_topic))
                      : phrase("on {}, no writer is announced", printable(m_topic));
}

} // namespace reprowire::peers::dds
