#include "core/peers/dds/announcing.h"
#include "core/peers/dds/local_endpoint.h"
#include "core/rtps/qos_matching.h"

#include <utility>

namespace reprowire::peers::dds {

LocalReader::LocalReader(ParticipantState& participant, const Settings& settings,
                         StatefulReader::SampleCallback onSample)
    : LocalEndpoint(participant, settings, false), m_onSample(std::move(onSample))
{
    if (const std::optional<bool> keyed = isKeyed(); keyed && settings.has("type"))
        announceReader(settings.text("type"), *keyed, qosOfSettings(settings));
}

void LocalReader::announceReader(std::string_view type, bool keyed, rtps::Qos qos)
{
    qos.representations = {rtps::Qos::xcdr1, rtps::Qos::xcdr2};
    if (m_settings.has("representation"))
        qos.representations = {m_settings.is("representation", "xcdr2") ? rtps::Qos::xcdr2 : rtps::Qos::xcdr1};
    announce(type, keyed, qos);
    m_protocol.emplace(m_participant.sender, entity(), m_announcement.qos.reliability == rtps::Qos::reliable,
                       m_onSample);
}

/// A reader whose step does not describe its type takes the type of the first writer on its topic. It announces itself
/// when the type's definition has arrived, or when the writer's participant does not supply one.
void LocalReader::followFirstWriter()
{
    constexpr int mostTypeRequests = 40;
    for (const auto& [guid, remote] : m_participant.discovery.endpoints()) {
        const rtps::Announcement& writer = remote.announcement;
        if (writer.topic != topic() || !rtps::entity::isWriter(guid.entity))
            continue;
        const bool isDefined = !writer.type.empty() && !findTypes(m_participant.ddsTypes(), writer.type).empty();
        if (!isDefined && ++m_typeRequests < mostTypeRequests && m_participant.discovery.fetchType(guid))
            return;
        announceReader(m_settings.has("type") ? m_settings.text("type") : writer.type,
                       isKeyed().value_or(rtps::entity::isKeyed(guid.entity)), qosFollowing(writer));
        return updateMatches();
    }
}

/// Where the step leaves a policy open and the default might not match, the reader takes the writer's value.
rtps::Qos LocalReader::qosFollowing(const rtps::Announcement& writer) const
{
    rtps::Qos qos = qosOfSettings(m_settings);
    if (!m_settings.has("reliability") && !rtps::isReliable(writer, true))
        qos.reliability = rtps::Qos::bestEffort;
    if (!qos.ownership && writer.qos.ownership.value_or(0) != 0)
        qos.ownership = writer.qos.ownership;
    if (!m_settings.has("partitions") && writer.qos.partitions && !writer.qos.partitions->empty())
        qos.partitions = writer.qos.partitions;
    if (!qos.latencyBudget && writer.qos.latencyBudget.value_or(0) > 0)
        qos.latencyBudget = writer.qos.latencyBudget;
    return qos;
}

void LocalReader::match(const rtps::Guid& guid, const RemoteEndpoint& remote)
{
    if (m_protocol)
        m_protocol->match(guid, remote.locator, remote.vendor);
}

void LocalReader::finishUpdate(const std::function<bool(const rtps::Guid&)>& isGone)
{
    if (!m_protocol)
        return;
    m_protocol->unmatch(isGone);
    m_protocol->withholdsAcknowledgements = m_participant.withheld == Withheld::Acknowledgements;
}

void LocalReader::receive(const rtps::Submessage& submessage)
{
    if (m_protocol && !isSentByReader(submessage.kind))
        m_protocol->receive(submessage);
}

void LocalReader::runPeriodicWork()
{
    LocalEndpoint::runPeriodicWork();
    if (m_protocol)
        m_protocol->requestHeartbeats();
    else
        followFirstWriter();
}

} // namespace reprowire::peers::dds
