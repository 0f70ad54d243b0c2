#include "core/peers/stand_in.h"

#include "core/peers/captured_host.h"
#include "core/peers/scenario_generator.h"
#include "core/rtps/port_mapping.h"
#include "core/wire/value_text.h"

namespace reprowire::peers {

namespace {

using analysis::recordAs;
using NodeKind = analysis::SystemNode::Kind;

template <class Record>
void addOnce(std::vector<const Record*>& records, const Record& record)
{
    if (std::ranges::count(records, &record) == 0)
        records.push_back(&record);
}

bool isNamed(const analysis::SystemNode& node, const std::string& name, const analysis::AnalysisResult& result)
{
    const std::optional<net::IpAddress> address = net::IpAddress::parse(name);
    const auto isHost = [&](const net::IpAddress& host) {
        return address == host || equalIgnoringCase(result.settings.host(host), name);
    };
    if (const auto* host = recordAs<analysis::HostRecord>(node.record))
        return isHost(host->address);
    if (const auto* service = recordAs<analysis::ServiceRecord>(node.record))
        return wire::parseUnsigned(name).value_or(UINT64_MAX) == service->id ||
               equalIgnoringCase(result.settings.serviceName(service->id), name);
    const auto* participant = recordAs<analysis::ParticipantRecord>(node.record);
    return participant && (std::ranges::any_of(participant->addresses, isHost) || participant->label == name ||
                           participant->prefix.text() == name || std::ranges::count(participant->rosNodes, name) > 0);
}

} // namespace

class StandIn::Builder {
public:
    Builder(const analysis::AnalysisResult& result, const index::Snapshot& snapshot, const std::atomic<bool>& cancel)
        : m_result(result), m_records(*result.records), m_snapshot(snapshot), m_cancel(cancel), m_hosts(snapshot)
    {
    }

    void choose(const analysis::SystemNode& node)
    {
        if (const auto* host = recordAs<analysis::HostRecord>(node.record))
            chooseHost(host->address);
        else if (const auto* service = recordAs<analysis::ServiceRecord>(node.record))
            addOnce(m_services, *service);
        else if (const auto* participant = recordAs<analysis::ParticipantRecord>(node.record))
            addOnce(m_participants, *participant);
        else if (const auto* writer = recordAs<analysis::EndpointRecord>(node.record))
            addOnce(m_writers, *writer);
        else
            for (const analysis::SystemNodeId child : node.children)
                choose(m_result.nodes[child]);
    }

    Result<StandIn> build()
    {
        for (const analysis::ServiceRecord* service : m_services)
            addServer(*service);
        for (const analysis::SubscriberRecord* subscriber : m_subscribers)
            append(serviceScenario(generator(PeerRole::Subscriber, "client", m_hosts.settingsOf(subscriber->host)),
                                   subscriber));
        for (const analysis::ParticipantRecord& participant : m_records.participants)
            addParticipant(participant);
        if (m_cancel)
            return failure("reading the capture was cancelled");
        if (m_standIn.m_scenario.steps.empty())
            return m_failure.empty()
                       ? failure("the capture shows no service, subscription or announced endpoint of the selection")
                       : failure("{}", m_failure);
        m_standIn.m_scenario.add("wait", yaml::Item().add("for", "forever"));
        m_standIn.hosts = m_hosts.descriptions;
        m_standIn.notesOnHosts = m_hosts.notes;
        if (!m_standIn.hosts.empty())
            m_standIn.notesOnHosts.emplace_back(translated("A capture has no netmask, so check the prefix length."));
        if (m_unannounced > 0)
            m_standIn.omissions.push_back(
                phrase("Left out: {} whose announcement the capture lacks. Discover can fetch it.",
                       counted(m_unannounced, "endpoint")));
        if (m_isWhole)
            m_standIn.omissions.emplace_back(
                translated("The peers make no calls of their own, and answer no ROS 2 requests."));
        return std::move(m_standIn);
    }

private:
    void chooseHost(const net::IpAddress& address)
    {
        m_isWhole = true;
        for (const analysis::ServiceRecord& service : m_records.services) {
            // An instance that clients only ask for is not one of the host's.
            if (service.host == address &&
                (service.state != analysis::ServiceRecord::State::NotOffered || !service.instance))
                addOnce(m_services, service);
        }
        for (const analysis::SubscriberRecord& subscriber : m_records.subscribers) {
            // One client takes all eventgroups of a service.
            if (subscriber.host == address &&
                std::ranges::none_of(m_subscribers, [&](const analysis::SubscriberRecord* one) {
                    return one->host == address && one->eventgroup->service == subscriber.eventgroup->service;
                }))
                m_subscribers.push_back(&subscriber);
        }
        for (const analysis::ParticipantRecord& participant : m_records.participants) {
            if (std::ranges::count(participant.addresses, address) > 0)
                addOnce(m_participants, participant);
        }
    }

    ScenarioGenerator generator(PeerRole role, const std::string& kind, yaml::Item settings)
    {
        if (const int number = ++m_peerCounts[kind]; number > 1)
            settings.add("name", fmt::format("{}_{}", kind, number));
        return {role, m_snapshot, {}, std::move(settings), m_cancel};
    }

    /// Leaves out the wait with which each part ends.
    void append(Result<compose::Scenario> part)
    {
        if (!part) {
            m_failure = part.error();
            return;
        }
        part->steps.pop_back();
        m_standIn.m_scenario.insert(m_standIn.m_scenario.steps.size(), *part);
    }

    void addServer(const analysis::ServiceRecord& service)
    {
        yaml::Item settings = m_hosts.settingsOf(service.host, service.endpoints);
        for (const analysis::TransportEndpoint& offered : service.endpoints) {
            if (offered.transport != net::Transport::Tcp)
                continue;
            u16 port = offered.endpoint.port;
            if (m_tcpPorts.insert({service.host, port}).second)
                continue;
            while (isOffered({service.host, port}) || !m_tcpPorts.insert({service.host, port}).second)
                ++port;
            settings.add("tcp", std::to_string(port));
            m_standIn.omissions.push_back(phrase("Two servers cannot share TCP port {}, so {} is offered at port {}.",
                                                 offered.endpoint.port, m_result.names().service(service), port));
        }
        append(serviceScenario(generator(PeerRole::StandIn, "server", std::move(settings)), &service));
    }

    bool isOffered(const net::Endpoint& endpoint) const
    {
        return std::ranges::any_of(m_services, [&](const analysis::ServiceRecord* service) {
            return std::ranges::count(service->endpoints, analysis::TransportEndpoint{endpoint, net::Transport::Tcp}) >
                   0;
        });
    }

    void addParticipant(const analysis::ParticipantRecord& participant)
    {
        const bool isWhole = std::ranges::count(m_participants, &participant) > 0;
        if (!isWhole && std::ranges::count(m_writers, &participant, &analysis::EndpointRecord::participant) == 0)
            return;
        m_isWhole = m_isWhole || isWhole;
        std::vector<const analysis::EndpointRecord*> endpoints;
        for (const analysis::EndpointRecord& endpoint : m_records.endpoints) {
            if (endpoint.participant != &participant || (!isWhole && std::ranges::count(m_writers, &endpoint) == 0))
                continue;
            endpoints.push_back(&endpoint);
            m_unannounced += !endpoint.announcement || endpoint.announcement->isCut ? 1U : 0U;
        }
        if (endpoints.empty())
            return;
        yaml::Item settings;
        if (const auto address = std::ranges::find(participant.addresses, false, &net::IpAddress::isLoopback);
            address != participant.addresses.end()) {
            settings = m_hosts.settingsOf(*address);
            std::vector<std::string> groups;
            for (const net::IpAddress& group :
                 m_hosts.groupsOf(*address, rtps::spdpMulticastPortOf(participant.domain.value_or(0))))
                groups.push_back(group.text());
            if (!groups.empty() &&
                joined(groups, ", ") != compose::actionNamed("participant").setting("group")->fallback)
                settings.add("group", joined(groups, ", "));
        }
        append(
            participantScenario(generator(PeerRole::StandIn, "participant", std::move(settings)), endpoints, isWhole));
    }

    const analysis::AnalysisResult& m_result;
    const analysis::SystemRecords& m_records;
    const index::Snapshot& m_snapshot;
    const std::atomic<bool>& m_cancel;
    CapturedHosts m_hosts;
    std::vector<const analysis::ServiceRecord*> m_services;
    std::vector<const analysis::SubscriberRecord*> m_subscribers;
    std::vector<const analysis::ParticipantRecord*> m_participants;
    std::vector<const analysis::EndpointRecord*> m_writers;
    /// A whole host or participant is chosen.
    bool m_isWhole = false;
    std::map<std::string, int> m_peerCounts;
    std::set<net::Endpoint> m_tcpPorts;
    u64 m_unannounced = 0;
    std::string m_failure;
    StandIn m_standIn;
};

bool StandIn::suits(const Nodes& nodes)
{
    return !nodes.empty() && std::ranges::all_of(nodes, [](const analysis::SystemNode* node) {
        return node->kind == NodeKind::Ecu || node->kind == NodeKind::Host || node->kind == NodeKind::Participant ||
               peers::suits(PeerRole::StandIn, node->record);
    });
}

Result<StandIn::Nodes> StandIn::nodesNamed(const analysis::AnalysisResult& result, const std::string& name)
{
    Nodes nodes;
    for (const analysis::SystemNode& node : result.nodes) {
        if (!name.empty() && node.sameAs.empty() && isNamed(node, name, result))
            nodes.push_back(&node);
    }
    if (nodes.empty())
        return failure("the capture has no host, service, participant or node \"{}\"", printable(name));
    return nodes;
}

Result<StandIn> StandIn::of(const Nodes& nodes, const analysis::AnalysisResult& result, const index::Snapshot& snapshot,
                            const std::atomic<bool>& cancel)
{
    if (!suits(nodes))
        return failure("a peer cannot take this role for the selection");
    Builder builder(result, snapshot, cancel);
    for (const analysis::SystemNode* node : nodes)
        builder.choose(*node);
    return builder.build();
}

compose::Scenario StandIn::scenarioOn(const std::string& interface) const
{
    constexpr auto ofHost = std::to_array<std::string_view>({"address", "mac", "vlan", "priority"});
    const bool isLoopback = interface == "lo";
    compose::Scenario scenario = m_scenario;
    for (std::shared_ptr<const compose::Step>& step : scenario.steps) {
        if (!step->action->traits.startsPeer)
            continue;
        auto placed = std::make_shared<compose::Step>(*step);
        const yaml::Item* address = compose::valueIn(step->settings, "address");
        const bool hasIpv6Groups = address && address->text.find(':') != std::string::npos;
        std::erase_if(placed->settings.children, [&](const yaml::Item& setting) {
            const bool isGroup = setting.key == "sd" || setting.key == "group";
            return setting.key == "interface" ||
                   (isLoopback && (std::ranges::count(ofHost, setting.key) > 0 || (isGroup && hasIpv6Groups)));
        });
        placed->settings.add("interface", interface);
        if (isLoopback && step->action->setting("discover"))
            placed->settings.add("discover", "127.0.0.1");
        step = std::move(placed);
    }
    std::vector<std::string> notes = omissions;
    if (!isLoopback)
        notes.insert(notes.end(), notesOnHosts.begin(), notesOnHosts.end());
    scenario.comment = joined(notes, " ");
    return scenario;
}

} // namespace reprowire::peers
