#include "core/peers/part_writer.h"
#include "core/session/values.h"
#include "core/someip/message.h"

#include <nlohmann/json.hpp>

#include <cmath>

namespace reprowire::peers {

namespace {

std::string hexId(i64 id)
{
    return fmt::format("0x{:04x}", id);
}

class ServiceWriter : PartWriter {
public:
    explicit ServiceWriter(PartWriter start) : PartWriter(std::move(start)) {}

    Result<compose::Scenario> ofService()
    {
        const i64 service = property<i64>("service").value_or(0);
        readService(static_cast<u16>(service), net::IpAddress::parse(property<std::string>("host").value_or("")));
        m_peer.add("service", hexId(service));
        for (const char* key : {"instance", "major", "minor"}) {
            if (const std::optional<i64> value = property<i64>(key);
                value && (m_part == Part::StandIn || key != std::string_view("minor")))
                m_peer.add(key, std::to_string(*value));
        }
        if (m_group)
            m_peer.add("sd", m_group->text());
        if (m_part == Part::StandIn)
            return standIn();
        const auto request = m_requests.find(static_cast<u16>(property<i64>("method").value_or(0)));
        if (m_part == Part::Caller && request != m_requests.end()) {
            const auto& [flow, keys] = request->second;
            if (!property<i64>("instance"))
                m_peer.add("server", flow.destination.text());
            add("someip_client", m_peer.add("over", flow.transport == net::Transport::Tcp ? "tcp" : "udp"));
            return until("call", keys);
        }
        if (m_part == Part::Caller)
            return failure("the capture has no whole request to it");
        add("someip_client", m_subscribedOver.empty() ? m_peer : m_peer.add("over", m_subscribedOver));
        const std::optional<i64> chosen = property<i64>("eventgroup");
        for (const std::string& group : chosen ? std::set{hexId(*chosen)} : m_eventgroups)
            add("subscribe", Keys().add("eventgroup", group));
        add("await", Keys().add("state", "subscribed"));
        return until("wait", Keys().add("for", "forever"));
    }

private:
    void readService(u16 service, const std::optional<net::IpAddress>& host)
    {
        std::map<u16, net::Flow> eventFlows;
        for (index::RowId id = 0; id < m_snapshot.rowCount && !m_cancel; ++id) {
            wire::Cursor cursor(m_snapshot.row(id).protocol == index::Protocol::SomeIp ? m_reader.message(id)
                                                                                       : ByteView());
            const someip::Message message = someip::walkMessage(cursor);
            const someip::Header& header = message.header;
            const net::Flow& flow = m_snapshot.flowOf(id);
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
        if (flow.destination.address.isMulticast() && flow.destination.address.isV4())
            m_group = flow.destination;
        for (const someip::Entry& entry : discovery.entries) {
            const someip::Action action = entry.service == service ? entry.action() : someip::Action::Unknown;
            if (action == someip::Action::Offer && fromServer && flow.destination.address.isMulticast())
                m_offers.add(time, {});
            if (action == someip::Action::Subscribe)
                m_eventgroups.insert(hexId(entry.eventgroup));
            const bool chosen = action == someip::Action::Subscribe &&
                                property<i64>("eventgroup").value_or(entry.eventgroup) == entry.eventgroup;
            for (const someip::Option* option : discovery.optionsOf(entry)) {
                const bool isEndpoint = option->role == someip::Option::Role::Endpoint;
                if (isEndpoint && action == someip::Action::Offer && fromServer &&
                    entry.instance == property<i64>("instance"))
                    m_ports[option->transport] = option->endpoint.port;
                if (isEndpoint && chosen && option->transport == net::Transport::Tcp)
                    m_subscribedOver = "both";
            }
        }
    }

    Result<compose::Scenario> standIn()
    {
        for (const auto& [key, transport] : {std::pair("udp", net::Transport::Udp), {"tcp", net::Transport::Tcp}}) {
            if (!m_ports.empty())
                m_peer.add(key, m_ports.contains(transport) ? std::to_string(m_ports[transport]) : "none");
        }
        if (const std::optional<double> ttl = property<double>("ttl"))
            m_peer.add("ttl", std::to_string(std::llround(*ttl)));
        add("someip_server", m_offers.isCyclic() ? m_peer.add("offer_cycle", m_offers.period()) : m_peer);
        for (const auto& [method, keys] : m_answers)
            add("answer", keys);
        // The wire does not say which eventgroups have an event.
        for (const auto& [id, recording] : m_events) {
            Keys keys = Keys()
                            .add("event", hexId(id))
                            .add("eventgroups", m_eventgroups.empty() ? "1" : joined(m_eventgroups, ", "));
            add("notify", recording.addTo(recording.isCyclic() ? keys : keys.add("field", "true")));
        }
        return until("wait", Keys().add("for", "forever"));
    }

    std::optional<net::Endpoint> m_group;
    Recording m_offers;
    std::map<net::Transport, u16> m_ports;
    std::set<std::string> m_eventgroups;
    std::string m_subscribedOver;
    std::map<u16, Recording> m_events;
    std::map<u16, Keys> m_answers;
    std::map<u16, std::pair<net::Flow, Keys>> m_requests;
};

} // namespace

Result<compose::Scenario> stepsForService(PartWriter start)
{
    return ServiceWriter(std::move(start)).ofService();
}

} // namespace reprowire::peers
