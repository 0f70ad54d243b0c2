#include "core/testing/service_suite_choice.h"

#include "core/index/loaded_definitions.h"
#include "core/index/row_reader.h"
#include "core/someip/message.h"
#include "core/util/text.h"

#include <algorithm>

namespace reprowire::testing {

namespace {

using someip::MessageType;

std::string idSetting(const std::optional<u16>& id)
{
    return id ? fmt::format("0x{:04x}", *id) : "unset";
}

/// What a capture shows of one service. The suite repeats only calls that the capture or the definitions have, because
/// a guessed method could make the device do something.
class ServiceUse {
public:
    struct Call {
        u16 method = 0;
        Bytes request{};
        Bytes response{};
    };

    ServiceUse(const analysis::ServiceRecord& service, const std::optional<net::IpAddress>& client)
        : m_service(service), m_client(client)
    {
    }

    void add(const net::Flow& flow, const someip::Message& message)
    {
        const bool isFromServer = flow.source.address == m_service.host;
        const net::IpAddress& other = isFromServer ? flow.destination.address : flow.source.address;
        if (message.discovery && flow.destination.address.isMulticast() && (isFromServer || !sdGroup))
            sdGroup = flow.destination;
        if ((!isFromServer && flow.destination.address != m_service.host) ||
            (m_client.value_or(other) != other && !other.isMulticast()))
            return;
        if (message.discovery)
            addDiscovery(*message.discovery);
        else if (message.header.service == m_service.id && !message.cut && !message.header.isSegment())
            addMessage(flow, message, isFromServer);
    }

    std::optional<net::Endpoint> sdGroup;
    /// The first call that was answered with E_OK.
    std::optional<Call> call;
    std::optional<u16> fireAndForget;
    /// Those to which a client has subscribed over UDP alone.
    std::set<u16> eventgroups;
    /// How often each event was sent over UDP.
    std::map<u16, u64> eventCounts;

private:
    void addDiscovery(const someip::Discovery& discovery)
    {
        for (const someip::Entry& entry : discovery.entries) {
            const bool namesTcp = std::ranges::any_of(discovery.optionsOf(entry), [](const someip::Option* option) {
                return option->transport == net::Transport::Tcp;
            });
            if (entry.service != m_service.id || entry.instance != m_service.instance.value_or(entry.instance))
                continue;
            if (entry.action() == someip::EntryAction::Subscribe && !namesTcp)
                eventgroups.insert(entry.eventgroup);
            else if (entry.action() == someip::EntryAction::Nack && !m_client)
                eventgroups.erase(entry.eventgroup);
        }
    }

    void addMessage(const net::Flow& flow, const someip::Message& message, bool isFromServer)
    {
        constexpr std::size_t largestPayload = 1400;
        const someip::Header& header = message.header;
        if (header.kind() == MessageType::Notification && isFromServer && flow.transport == net::Transport::Udp)
            ++eventCounts[header.method];
        if (header.kind() == MessageType::FireAndForget && !fireAndForget)
            fireAndForget = header.method;
        if (call || message.payload.size() > largestPayload)
            return;
        const std::tuple key(header.method, header.client, header.session);
        if (header.kind() == MessageType::Request)
            m_requests[key].assign(message.payload.begin(), message.payload.end());
        else if (header.kind() == MessageType::Response && header.returnCode == 0 && m_requests.contains(key))
            call = {header.method, m_requests[key], {message.payload.begin(), message.payload.end()}};
    }

    const analysis::ServiceRecord& m_service;
    const std::optional<net::IpAddress> m_client;
    std::map<std::tuple<u16, u16, u16>, Bytes> m_requests;
};

std::span<const types::Operation> operationsOf(u16 service, const index::Snapshot& snapshot)
{
    const index::LoadedDefinitionsPtr& loaded = snapshot.settings->loadedDefinitions;
    for (const types::Service& defined :
         loaded ? std::span(loaded->definitions().services) : std::span<const types::Service>()) {
        if (defined.id == service)
            return defined.operations;
    }
    return {};
}

/// An eventgroup, and an event that is known to be in it. The wire does not say which events an eventgroup has.
std::pair<std::optional<u16>, std::optional<u16>> eventgroupAndEvent(const ServiceUse& use,
                                                                     std::span<const types::Operation> operations)
{
    constexpr u64 fewestCyclic = 3;
    const auto isCyclic = [&](u16 event) {
        return use.eventCounts.contains(event) && use.eventCounts.at(event) >= fewestCyclic;
    };
    for (const types::Operation& operation : operations) {
        const bool comesByItself =
            operation.cycle || operation.kind == types::Operation::Kind::Notifier || isCyclic(operation.id);
        for (const u16 eventgroup : comesByItself ? operation.eventgroups : std::set<u16>()) {
            if (use.eventgroups.empty() || use.eventgroups.contains(eventgroup))
                return {eventgroup, operation.id};
        }
    }
    if (use.eventgroups.empty())
        return {};
    const auto busiest = std::ranges::max_element(use.eventCounts, {}, [](const auto& entry) { return entry.second; });
    const bool isKnown = use.eventgroups.size() == 1 && busiest != use.eventCounts.end() && isCyclic(busiest->first);
    return {*use.eventgroups.begin(), isKnown ? std::optional(busiest->first) : std::nullopt};
}

} // namespace

SuiteChoice serviceSuiteFor(const analysis::ServiceRecord& service, const std::optional<net::IpAddress>& client,
                            const index::Snapshot& snapshot, const std::atomic<bool>& cancel)
{
    ServiceUse use(service, client);
    index::RowReader reader(snapshot);
    for (index::RowId id = 0; id < snapshot.rowCount && !cancel; ++id) {
        if (snapshot.row(id).protocol != index::Protocol::SomeIp)
            continue;
        wire::Cursor cursor(reader.message(id));
        use.add(snapshot.flowOf(id), someip::walkMessage(cursor));
    }
    const std::span<const types::Operation> operations = operationsOf(service.id, snapshot);
    // A getter changes nothing, so it is the best method to call many times.
    if (const auto getter = std::ranges::find(operations, types::Operation::Kind::Getter, &types::Operation::kind);
        getter != operations.end() && !client)
        use.call = {getter->id};
    const auto [eventgroup, event] = eventgroupAndEvent(use, operations);

    const std::string id = idSetting(service.id);
    SuiteChoice choice{client ? "someip-client" : "someip-server",
                       {{"service", id},
                        {"instance", idSetting(service.instance.value_or(1))},
                        {"major", std::to_string(service.major)}},
                       client ? phrase("the client of {} at {}", id, client->text())
                              : phrase("the server of {} at {}", id, service.host.text())};
    const auto add = [&](const char* name, std::string value) { choice.settings.emplace_back(name, std::move(value)); };
    add("sd", use.sdGroup ? use.sdGroup->text() : service.host.isV4() ? "224.244.224.245:30490" : "[ff14::4:0]:30490");
    add("method", idSetting(use.call ? std::optional(use.call->method) : std::nullopt));
    add("payload", use.call ? toHex(client ? use.call->response : use.call->request) : "");
    add("eventgroup", idSetting(eventgroup));
    if (client)
        return choice;
    add("event", idSetting(event));
    add("fire_and_forget", idSetting(use.fireAndForget));
    add("tp_method", "unset");
    return choice;
}

} // namespace reprowire::testing
