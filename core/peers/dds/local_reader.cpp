#include "core/peers/dds/local_endpoint.h"
#include "core/rtps/qos_matching.h"

#include <utility>

namespace reprowire::peers::dds {

LocalReader::LocalReader(ParticipantState& participant, const Settings& settings,
                         StatefulReader::SampleCallback onSample)
    : LocalEndpoint(participant, settings, false), m_onSample(std::move(onSample))
{
    validate({settings.text("type"), isKeyed().value_or(false), ownQos()});
}

std::vector<EndpointDescription> LocalReader::descriptions()
{
    const bool followsAll = m_settings.isOn("follow_writers");
    if (!lacksType() && !followsAll)
        return {{m_settings.text("type"), isKeyed().value_or(false), ownQos()}};
    const auto writers = partners();
    if (writers.empty() || (lacksType() && !m_hasFetchedType) || (isAnnounced() && !followsAll))
        return {};
    const auto& [guid, first] = writers.front();
    return {{m_settings.has("type") ? m_settings.text("type") : first->announcement.type,
             isKeyed().value_or(rtps::entity::isKeyed(guid.entity)),
             qosFollowing(std::span(writers).first(followsAll ? writers.size() : 1))}};
}

void LocalReader::restartProtocol()
{
    m_protocol.emplace(m_participant.sender, entity(), m_announcement.qos.reliability == rtps::Qos::reliable,
                       m_onSample);
}

void LocalReader::fetchTypeOfFirstWriter()
{
    constexpr int mostTypeRequests = 40;
    const auto writers = partners();
    if (writers.empty())
        return;
    const auto& [guid, first] = writers.front();
    const std::string& type = first->announcement.type;
    const bool isDefined = !type.empty() && !findTypes(m_participant.ddsTypes(), type).empty();
    m_hasFetchedType = isDefined || ++m_typeRequests >= mostTypeRequests || !m_participant.discovery.fetchType(guid);
}

rtps::Qos LocalReader::ownQos() const
{
    rtps::Qos qos = qosOfSettings(m_settings);
    qos.representations = {rtps::Qos::xcdr1, rtps::Qos::xcdr2};
    if (m_settings.has("representation"))
        qos.representations = {m_settings.is("representation", "xcdr2") ? rtps::Qos::xcdr2 : rtps::Qos::xcdr1};
    return qos;
}

/// Where the step leaves a policy open, the reader asks for the most that all of these writers offer.
rtps::Qos LocalReader::qosFollowing(std::span<const std::pair<rtps::Guid, const RemoteEndpoint*>> writers) const
{
    constexpr u32 transientLocal = 1;
    rtps::Qos qos = ownQos();
    const bool followsDurability = !m_settings.tree("durability") && m_settings.isOn("follow_writers");
    if (followsDurability)
        qos.durability = transientLocal;
    std::set<std::string> partitions;
    for (const auto& [guid, remote] : writers) {
        const rtps::Qos& offered = remote->announcement.qos;
        if (!m_settings.has("reliability") && !rtps::isReliable(remote->announcement, true))
            qos.reliability = rtps::Qos::bestEffort;
        if (followsDurability)
            qos.durability = std::min(qos.durability.value_or(0), offered.durability.value_or(0));
        if (!qos.ownership && offered.ownership.value_or(0) != 0)
            qos.ownership = offered.ownership;
        if (!m_settings.has("latency_budget") && offered.latencyBudget.value_or(0) > qos.latencyBudget.value_or(0))
            qos.latencyBudget = offered.latencyBudget;
        for (std::string& name : rtps::partitionsOf(offered))
            partitions.insert(std::move(name));
    }
    if (!m_settings.has("partitions") && partitions != std::set<std::string>{""})
        qos.partitions.emplace(partitions.begin(), partitions.end());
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
    m_protocol->withholdsAcknowledgements = m_participant.withholds(Withheld::Acknowledgements);
}

void LocalReader::receive(const rtps::Submessage& submessage)
{
    if (m_protocol && !isSentByReader(submessage.kind))
        m_protocol->receive(submessage);
}

void LocalReader::runPeriodicWork()
{
    if (lacksType() && !m_hasFetchedType)
        fetchTypeOfFirstWriter();
    LocalEndpoint::runPeriodicWork();
    if (m_protocol)
        m_protocol->requestHeartbeats();
}

} // namespace reprowire::peers::dds
