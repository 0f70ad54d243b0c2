#include "core/peers/scenario_generator.h"
#include "core/session/values.h"
#include "core/someip/message.h"

#include <nlohmann/json.hpp>

#include <map>
#include <set>

namespace reprowire::peers {

namespace {

std::string hexId(i64 id)
{
    return fmt::format("0x{:04x}", id);
}

class ServiceScenario : ScenarioGenerator {
public:
    ServiceScenario(ScenarioGenerator generator, const analysis::RecordRef& record)
        : ScenarioGenerator(std::move(generator)),
          m_member(analysis::memberOf(record)),
          m_eventgroup(analysis::recordAs<analysis::EventgroupRecord>(record)),
          m_service(*analysis::serviceOf(record))
    {
        if (const auto* subscriber = analysis::recordAs<analysis::SubscriberRecord>(record))
            m_subscriber = subscriber->host;
    }

    Result<compose::Scenario> generate()
    {
        readService(m_service.id, m_member ? m_member->server.endpoint.address : m_service.host);
        m_peerSettings.add("service", hexId(m_service.id));
        if (m_service.instance)
            m_peerSettings.add("instance", hexId(*m_service.instance));
        m_peerSettings.add("major", std::to_string(m_service.major));
        if (m_service.minor && m_role == PeerRole::StandIn)
            m_peerSettings.add("minor", std::to_string(*m_service.minor));
        if (m_sdGroup)
            m_peerSettings.add("sd", m_sdGroup->text());
        if (m_role == PeerRole::StandIn)
            return standIn();
        return m_role == PeerRole::Caller ? caller() : subscriber();
    }

private:
    bool mayConcern(const net::Flow& flow, const net::IpAddress& host) const
    {
        return flow.destination.address.isMulticast() ||
               std::ranges::any_of(std::array{flow.source.address, flow.destination.address},
                                   [&](const net::IpAddress& end) { return end == host || end == m_service.host; });
    }

    void readService(u16 service, const net::IpAddress& host)
    {
        std::map<u16, net::Flow> eventFlows;
        for (index::RowId id = 0; id < m_snapshot.rowCount && !m_cancel; ++id) {
            const net::Flow& flow = m_snapshot.flowOf(id);
            if (m_snapshot.row(id).protocol != index::Protocol::SomeIp || !mayConcern(flow, host))
                continue;
            wire::Cursor cursor(m_reader.message(id));
            const someip::Message message = someip::walkMessage(cursor);
            const someip::Header& header = message.header;
            const bool fromServer = flow.source.address == host;
            if (message.discovery)
                readDiscovery(*message.discovery, service, flow, fromServer, m_snapshot.frameOf(id).time);
            if (header.service != service || !message.hasWholeHeader || message.cut || header.isSegment())
                continue;
            if (header.kind() == someip::MessageType::Notification && fromServer &&
                eventFlows.try_emplace(header.method, flow).first->second == flow)
                m_events[header.method].add(m_snapshot.frameOf(id).time, message.payload);
            if (header.kind() != someip::MessageType::Notification && (fromServer || flow.destination.address == host))
                readCall(id, message, flow);
        }
    }

    void readCall(index::RowId id, const someip::Message& message, const net::Flow& flow)
    {
        const someip::Header& header = message.header;
        if (header.isAnswer() ? header.returnCode != 0 || m_answers.contains(header.method)
                              : m_requests.contains(header.method))
            return;
        const nlohmann::ordered_json value = session::valueOf(m_reader, id);
        Keys keys = Keys().add("method", hexId(header.method));
        if (header.kind() == someip::MessageType::FireAndForget)
            m_answers.try_emplace(header.method, keys.add("fire_and_forget", "true"));
        keys.add(value.is_null() ? "payload" : "value",
                 value.is_null() ? Keys::of(toHex(message.payload)) : itemOf(value));
        if (header.isAnswer())
            m_answers.emplace(header.method, keys);
        else
            m_requests.emplace(header.method, std::pair(flow, keys));
        m_ports.try_emplace(flow.transport, (header.isAnswer() ? flow.source : flow.destination).port);
    }

    void readDiscovery(const someip::Discovery& discovery, u16 service, const net::Flow& flow, bool fromServer,
                       Nanoseconds time)
    {
        // The server's own group counts more than that of other hosts, which may be in another VLAN.
        if (flow.destination.address.isMulticast() && flow.destination.address.isV4() == speaksIpv4() &&
            (fromServer || !m_sdGroup))
            m_sdGroup = flow.destination;
        for (const someip::Entry& entry : discovery.entries) {
            const someip::EntryAction action = entry.service == service ? entry.action() : someip::EntryAction::Unknown;
            if (action == someip::EntryAction::Offer && fromServer && flow.destination.address.isMulticast())
                m_offers.add(time, {});
            if (action == someip::EntryAction::Subscribe &&
                m_subscriber.value_or(flow.source.address) == flow.source.address)
                m_eventgroups.insert(hexId(entry.eventgroup));
            if (fromServer && (action == someip::EntryAction::Ack || action == someip::EntryAction::Nack))
                m_wasGranted[hexId(entry.eventgroup)] |= action == someip::EntryAction::Ack;
            const bool chosen =
                action == someip::EntryAction::Subscribe && (!m_eventgroup || m_eventgroup->id == entry.eventgroup);
            for (const someip::Option* option : discovery.optionsOf(entry)) {
                const bool isEndpoint = option->role == someip::Option::Role::Endpoint;
                if (isEndpoint && action == someip::EntryAction::Offer && fromServer &&
                    entry.instance == m_service.instance)
                    m_ports[option->transport] = option->endpoint.port;
                if (isEndpoint && chosen && option->transport == net::Transport::Tcp)
                    m_subscribesOverTcp = true;
            }
        }
    }

    const types::Service* definition() const
    {
        if (!m_scenario.loadedDefinitions)
            return nullptr;
        const std::vector<types::Service>& all = m_scenario.loadedDefinitions->definitions().services;
        const auto found = std::ranges::find(all, m_service.id, &types::Service::id);
        return found == all.end() ? nullptr : &*found;
    }

    /// An Offer names no method. A guessed id could make the device do something, so the user must choose one.
    Result<compose::Scenario> callerOfAnyMethod()
    {
        std::set<std::string> methods;
        for (const auto& [id, request] : m_requests)
            methods.insert(m_snapshot.settings->operation(m_service.id, id));
        if (const types::Service* defined = definition()) {
            for (const types::Operation& operation : defined->operations) {
                if (!operation.isEvent())
                    methods.insert(m_snapshot.settings->operation(m_service.id, operation.id));
            }
        }
        addPeer("someip_client");
        addWithNote("call", {},
                    methods.empty() ? phrase("Enter the id of a method. An Offer does not list the methods.")
                                    : phrase("Enter one of the methods: {}", joined(methods, ", ")));
        return m_scenario;
    }

    Result<compose::Scenario> caller()
    {
        if (!m_member)
            return callerOfAnyMethod();
        const auto request = m_requests.find(m_member->id);
        if (request == m_requests.end())
            return failure("the capture has no complete request to this method");
        const auto& [flow, keys] = request->second;
        if (!m_service.instance)
            m_peerSettings.add("server", flow.destination.text());
        m_peerSettings.add("over", flow.transport == net::Transport::Tcp ? "tcp" : "udp");
        addPeer("someip_client");
        return finishWith("call", keys);
    }

    Result<compose::Scenario> subscriber()
    {
        if (m_subscribesOverTcp)
            m_peerSettings.add("over", "both");
        addPeer("someip_client");
        if (const types::Service* defined = definition(); defined && m_eventgroups.empty()) {
            for (const auto& [id, name] : defined->eventgroups)
                m_eventgroups.insert(hexId(id));
        }
        if (m_eventgroups.empty() && !m_eventgroup)
            addWithNote("subscribe", Keys().add("eventgroup", hexId(1)),
                        phrase("Check the id. An Offer does not list the eventgroups, so this one is a guess."));
        for (const std::string& group : m_eventgroup ? std::set{hexId(m_eventgroup->id)} : m_eventgroups)
            add("subscribe", Keys().add("eventgroup", group));
        // A stand-in must go on even if a service that it uses is missing.
        if (!m_subscriber)
            add("await", Keys().add("state", "subscribed"));
        return finishWith("wait", Keys().add("for", "forever"));
    }

    Result<compose::Scenario> standIn()
    {
        for (const auto& [key, transport] : {std::pair("udp", net::Transport::Udp), {"tcp", net::Transport::Tcp}}) {
            if (!m_ports.empty())
                m_peerSettings.add(key, m_ports.contains(transport) ? std::to_string(m_ports[transport]) : "none");
        }
        if (m_service.ttl)
            m_peerSettings.add("ttl", std::to_string(*m_service.ttl == analysis::never ? someip::untilReboot
                                                                                       : *m_service.ttl / second));
        if (m_offers.isCyclic())
            m_peerSettings.add("offer_cycle", m_offers.period());
        addPeer("someip_server");
        // An eventgroup that the real server has always refused must be refused by its stand-in too.
        const auto wasRefused = [&](const std::string& id) { return m_wasGranted.contains(id) && !m_wasGranted[id]; };
        if (std::erase_if(m_eventgroups, wasRefused) > 0)
            add("accept", Keys().add("eventgroups", m_eventgroups.empty() ? "none" : joined(m_eventgroups, ", ")));
        for (const auto& [method, keys] : m_answers)
            add("answer", keys);
        // The messages do not say which eventgroups contain an event, so each event is put in all of them.
        for (const auto& [id, recording] : m_events) {
            Keys keys = Keys()
                            .add("event", hexId(id))
                            .add("eventgroups", m_eventgroups.empty() ? "1" : joined(m_eventgroups, ", "));
            add("notify", recording.addTo(recording.isCyclic() ? keys : keys.add("field", "true")));
        }
        return finishWith("wait", Keys().add("for", "forever"));
    }

    /// At most one of these two is set.
    const analysis::MemberRecord* m_member;
    const analysis::EventgroupRecord* m_eventgroup;
    const analysis::ServiceRecord& m_service;
    /// The client whose subscriptions are taken over.
    std::optional<net::IpAddress> m_subscriber;
    std::optional<net::Endpoint> m_sdGroup;
    RecordedStream m_offers;
    std::map<net::Transport, u16> m_ports;
    std::set<std::string> m_eventgroups;
    /// For each eventgroup whose Subscribe the server has answered: whether any answer was an Ack.
    std::map<std::string, bool> m_wasGranted;
    bool m_subscribesOverTcp = false;
    std::map<u16, RecordedStream> m_events;
    std::map<u16, Keys> m_answers;
    std::map<u16, std::pair<net::Flow, Keys>> m_requests;
};

} // namespace

Result<compose::Scenario> serviceScenario(ScenarioGenerator generator, const analysis::RecordRef& record)
{
    return ServiceScenario(std::move(generator), record).generate();
}

} // namespace reprowire::peers
