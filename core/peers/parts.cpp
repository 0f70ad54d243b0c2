#include "core/peers/parts.h"

#include "core/index/catalog.h"
#include "core/index/row_reader.h"
#include "core/peers/dds/announcing.h"
#include "core/session/sample_source.h"
#include "core/session/values.h"
#include "core/someip/message.h"
#include "core/wire/text.h"
#include "core/wire/time_text.h"

#include <cmath>
#include <nlohmann/json.hpp>
#include <numeric>

namespace reprowire::peers {

using analysis::Item;
using Keys = yaml::Item;

namespace {

/// The first payloads of a stream, and its period.
class Recording {
public:
    void add(Nanoseconds time, ByteView payload)
    {
        constexpr std::size_t mostPayloads = 100;
        constexpr std::size_t mostBytes = 1 << 20;
        if (m_payloads.children.size() == mostPayloads || m_bytes > mostBytes)
            return;
        m_bytes += payload.size();
        m_payloads.push(Keys::of(toHex(payload)));
        m_times.push_back(time);
    }

    bool empty() const { return m_times.empty(); }
    bool isCyclic() const { return m_times.size() > 2; }
    Keys first() const { return m_payloads.children.front(); }

    /// The median, to a tenth of a millisecond.
    std::string period() const
    {
        constexpr Nanoseconds grain = millisecond / 10;
        std::vector<Nanoseconds> gaps(m_times.size());
        std::adjacent_difference(m_times.begin(), m_times.end(), gaps.begin());
        std::sort(gaps.begin() + 1, gaps.end());
        return exactDurationText(std::max((gaps[(gaps.size() + 1) / 2] + grain / 2) / grain, Nanoseconds{1}) * grain);
    }

    Keys addTo(Keys settings) const
    {
        return isCyclic() ? settings.add("payload", Keys().add("list", m_payloads)).add("cycle", period())
                          : settings.add("payload", m_payloads.children.back());
    }

private:
    Keys m_payloads;
    std::vector<Nanoseconds> m_times;
    std::size_t m_bytes = 0;
};

std::string hexId(i64 id)
{
    return fmt::format("0x{:04x}", id);
}

class Writer {
public:
    Writer(Part part, const analysis::Overview& overview, const Item& item, const index::Snapshot& snapshot,
           const std::string& interface, const std::atomic<bool>& cancel)
        : m_part(part),
          m_overview(overview),
          m_item(item),
          m_snapshot(snapshot),
          m_reader(snapshot),
          m_cancel(cancel),
          m_peer(Keys().add("interface", interface))
    {
        if (const index::CatalogPtr& catalog = snapshot.names->catalog)
            m_scenario = {.types = catalog->definitions().paths, .catalog = catalog};
    }

    Result<compose::Scenario> ofTopic()
    {
        const std::optional<session::SampleSource> source = session::SampleSource::at(m_snapshot, &m_item, {});
        const std::string topic = fact<std::string>("topic").value_or("");
        if (!source || topic.empty())
            return failure("the capture does not announce its topic");
        add("participant", m_peer.add("domain", std::to_string(fact<i64>("domain").value_or(0))));
        if (m_part == Part::Subscriber) {
            add("reader", Keys().add("topic", topic));
            return until("wait", Keys().add("for", "forever"));
        }
        readTopic(topic, source->writer);
        if (m_endpoint.children.empty())
            return failure("the capture has no whole announcement of it");
        if (m_part == Part::StandIn)
            m_endpoint.add("entity", fmt::format("0x{:08x}", source->writer.value_or(rtps::Guid()).entity));
        add("writer", m_endpoint);
        if (m_part == Part::StandIn) {
            if (!m_samples.empty())
                add("publish", m_samples.addTo({}));
            return until("wait", Keys().add("for", "forever"));
        }
        const bool inFiles = source->type && !source->type->origin.file.empty();
        add("await", Keys().add("state", "matched"));
        add("publish", inFiles ? Keys().add("value", m_value)
                               : Keys().add("payload", m_samples.empty() ? Keys::of("00010000") : m_samples.first()));
        return until("await", Keys().add("state", "acknowledged"));
    }

    Result<compose::Scenario> ofService()
    {
        const i64 service = fact<i64>("service").value_or(0);
        readService(static_cast<u16>(service), net::IpAddress::parse(fact<std::string>("host").value_or("")));
        m_peer.add("service", hexId(service));
        for (const char* key : {"instance", "major", "minor"}) {
            if (const std::optional<i64> value = fact<i64>(key);
                value && (m_part == Part::StandIn || key != std::string_view("minor")))
                m_peer.add(key, std::to_string(*value));
        }
        if (m_group)
            m_peer.add("sd", m_group->text());
        if (m_part == Part::StandIn)
            return standIn();
        const auto request = m_requests.find(static_cast<u16>(fact<i64>("method").value_or(0)));
        if (m_part == Part::Caller && request != m_requests.end()) {
            const auto& [flow, keys] = request->second;
            if (!fact<i64>("instance"))
                m_peer.add("server", flow.destination.text());
            add("someip_client", m_peer.add("over", flow.transport == net::Transport::Tcp ? "tcp" : "udp"));
            return until("call", keys);
        }
        if (m_part == Part::Caller)
            return failure("the capture has no whole request to it");
        add("someip_client", m_subscribedOver.empty() ? m_peer : m_peer.add("over", m_subscribedOver));
        const std::optional<i64> chosen = fact<i64>("eventgroup");
        for (const std::string& group : chosen ? std::set{hexId(*chosen)} : m_eventgroups)
            add("subscribe", Keys().add("eventgroup", group));
        add("await", Keys().add("state", "subscribed"));
        return until("wait", Keys().add("for", "forever"));
    }

private:
    /// Of the item, or of the nearest above it that has one.
    template <class T>
    std::optional<T> fact(std::string_view key) const
    {
        for (const Item* item = &m_item; item != m_overview.items.data(); item = &m_overview.items[item->parent]) {
            for (const analysis::Fact& one : item->facts) {
                if (const T* value = std::get_if<T>(&one.value); value && one.key == key)
                    return *value;
            }
        }
        return std::nullopt;
    }

    void add(std::string_view action, Keys settings) { m_scenario.add(action, std::move(settings)); }
    Result<compose::Scenario> until(std::string_view action, Keys settings)
    {
        add(action, std::move(settings));
        return m_cancel ? failure("it was cancelled") : Result<compose::Scenario>(m_scenario);
    }

    /// With no writer, a reader's announcement says what one must offer.
    void readTopic(const std::string& topic, const std::optional<rtps::Guid>& writer)
    {
        i64 latest = 0;
        for (index::RowId id = 0; id < m_snapshot.rowCount && !m_cancel; ++id) {
            m_reader.forEachSample(id, [&](rtps::Submessage data, ByteView payload) {
                data.payload = payload;
                if (data.writer == writer && data.number > latest && !data.removes()) {
                    m_value = std::exchange(latest, data.number) == 0
                                  ? itemOf(session::valueOf(m_reader.typist(), data, payload))
                                  : m_value;
                    m_samples.add(m_snapshot.frameOf(id).time, payload);
                }
                const auto said = rtps::entity::isUser(data.writer.entity) || !m_endpoint.children.empty()
                                      ? std::nullopt
                                      : dds::announcementIn(data);
                if (said && said->endpoint && said->topic == topic &&
                    writer.value_or(*said->endpoint) == said->endpoint)
                    m_endpoint = dds::settingsOf(*said->endpoint, *said);
            });
        }
    }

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
                                fact<i64>("eventgroup").value_or(entry.eventgroup) == entry.eventgroup;
            for (const someip::Option* option : discovery.optionsOf(entry)) {
                const bool isEndpoint = option->role == someip::Option::Role::Endpoint;
                if (isEndpoint && action == someip::Action::Offer && fromServer &&
                    entry.instance == fact<i64>("instance"))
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
        if (const std::optional<double> ttl = fact<double>("ttl"))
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

    const Part m_part;
    const analysis::Overview& m_overview;
    const Item& m_item;
    const index::Snapshot& m_snapshot;
    index::RowReader m_reader;
    const std::atomic<bool>& m_cancel;
    Keys m_peer;
    compose::Scenario m_scenario;

    Keys m_endpoint;
    Keys m_value;
    Recording m_samples;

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

bool suits(Part part, const Item& item)
{
    using enum Item::Kind;
    const bool ofTopic = (item.kind == Topic || item.kind == Writer) && !item.bindable.empty();
    switch (part) {
    case Part::Subscriber: return ofTopic || item.kind == Eventgroup || item.kind == Event;
    case Part::Caller: return item.kind == Method;
    case Part::Publisher: return ofTopic;
    case Part::StandIn: break;
    }
    return item.kind == Writer || item.kind == Service;
}

Result<compose::Scenario> scenarioFor(Part part, const analysis::Overview& overview, const Item& item,
                                      const index::Snapshot& snapshot, const std::string& interface,
                                      const std::atomic<bool>& cancel)
{
    Writer writer(part, overview, item, snapshot, interface, cancel);
    return item.kind == Item::Kind::Topic || item.kind == Item::Kind::Writer ? writer.ofTopic() : writer.ofService();
}

yaml::Item itemOf(const nlohmann::ordered_json& value)
{
    if (!value.is_structured())
        return value.is_null() ? Keys()
                               : Keys::of(value.is_string() ? printable(value.get<std::string>()) : value.dump());
    Keys item{value.is_array() ? Keys::Kind::List : Keys::Kind::Map};
    for (const auto& [key, member] : value.items()) {
        if (value.is_array())
            item.push(itemOf(member));
        else if (!member.is_null())
            item.add(key, itemOf(member));
    }
    return item;
}

} // namespace reprowire::peers
