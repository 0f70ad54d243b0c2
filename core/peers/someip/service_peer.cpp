#include "core/peers/someip/service_peer.h"

#include "core/compose/splitting.h"
#include "core/session/values.h"
#include "core/someip/recognition.h"
#include "core/util/text.h"
#include "core/wire/tree_builder.h"
#include "core/wire/value_json.h"
#include "core/wire/value_text.h"

#include <nlohmann/json.hpp>

namespace reprowire::peers {

namespace {

constexpr std::size_t largestMessage = compose::Draft::largestSize;

std::span<const types::Service> servicesOf(const compose::Scenario& scenario)
{
    return scenario.loadedDefinitions ? std::span(scenario.loadedDefinitions->definitions().services)
                                      : std::span<const types::Service>();
}

/// A number, or else the id that goes with a name.
u16 idOf(std::string_view text, const std::vector<std::pair<u16, std::string_view>>& names, std::string_view key)
{
    for (const auto& [id, name] : names) {
        if (equalIgnoringCase(name, text) || equalIgnoringCase(name.substr(name.find_last_of(".:/") + 1), text))
            return id;
    }
    return static_cast<u16>(orThrow(wire::parseUnsigned(text, UINT16_MAX).map_error([](const std::string& error) {
        return error + ", nor a name in the definitions";
    }),
                                    key));
}

u16 serviceIdOf(const compose::Scenario& scenario, const Settings& settings)
{
    std::vector<std::pair<u16, std::string_view>> names;
    for (const types::Service& service : servicesOf(scenario))
        names.emplace_back(service.id, service.name);
    return idOf(settings.text("service"), names, "service");
}

} // namespace

ServicePeer::ServicePeer(const Context& context, const Settings& settings)
    : Peer(context),
      m_service(serviceIdOf(context.scenario, settings)),
      m_group(settings.endpoint("sd")),
      m_ttl(std::clamp(settings.number<u32>("ttl").value_or(1), 1U, someip::untilReboot)),
      m_repeatAt(now() + settings.pause("initial_delay")),
      m_repetitionDelay(settings.pause("repetition_delay")),
      m_repetitionsLeft(std::min(settings.number<u32>("repetitions").value_or(0), 16U) + 1)
{
    if (!m_group)
        return;
    network().openUdp(m_group->port);
    if (m_group->address.isMulticast())
        network().join(*m_group);
}

void ServicePeer::receive(const net::Flow& flow, ByteView bytes)
{
    if (flow.transport == net::Transport::Udp)
        return takeMessages(flow, bytes);
    Bytes waiting = std::move(m_streams[flow]);
    append(waiting, bytes);
    ByteView rest = waiting;
    while (rest.size() >= someip::headerSize) {
        const std::optional<std::size_t> size = someip::framedSize(someip::readHeader(rest));
        if (!size)
            return network().disconnect(flow.reversed());
        if (*size > rest.size())
            break;
        takeMessages(flow, rest.first(*size));
        rest = rest.subspan(*size);
    }
    m_streams[flow].assign(rest.begin(), rest.end());
}

void ServicePeer::connected(const net::Flow& flow, bool /*open*/)
{
    m_streams.erase(flow.reversed());
}

void ServicePeer::takeMessages(const net::Flow& flow, ByteView bytes)
{
    for (wire::Cursor cursor(bytes); cursor.remaining() >= someip::headerSize && !cursor.failed();) {
        const someip::Message message = someip::walkMessage(cursor);
        if (!message.hasWholeHeader || message.header.length < someip::uncountedSize)
            return;
        if (message.discovery && cursor.errorCount() == 0)
            takeDiscovery(flow, message, *message.discovery);
        else if (message.segment && !message.cut && message.header.protocolVersion == 1)
            takeSegment(flow, message);
        else if (!message.header.isDiscovery() && !message.header.isCookie())
            onMessage(flow, message);
    }
}

void ServicePeer::takeDiscovery(const net::Flow& flow, const someip::Message& message,
                                const someip::Discovery& discovery)
{
    const auto reboot = m_rebootDetector.add({flow.source.address, flow.destination.address}, message, now());
    if (reboot && reboot->isNew)
        onReboot(flow.source.address);
    for (const someip::Entry& one : discovery.entries) {
        if (one.service == m_service || (one.service == someip::anyService && one.action() == someip::Action::Find))
            onEntry(flow, one, discovery.optionsOf(one));
    }
}

void ServicePeer::takeSegment(const net::Flow& flow, const someip::Message& message)
{
    if (message.segment.value_or(someip::Segment()).offset + message.payload.size() > largestMessage)
        return;
    const auto giveUp = [](const auto& /*key*/, const Transfer& /*transfer*/) {};
    m_transfers.expire([&](const Transfer& old) { return now() - old.lastTime > someip::SegmentedMessage::timeout; },
                       giveUp);
    const std::pair key(flow, someip::SegmentedMessage::Key(message.header));
    Transfer& transfer = m_transfers.at(key, giveUp);
    transfer.lastTime = now();
    const net::Extent kept = transfer.bytes.keep(message.bytes);
    const std::optional<net::Extents> extents =
        transfer.message.add(message, {message.bytes, {&kept, 1}}, someip::Overlap::Last);
    if (!extents) {
        // Repeated segments must not fill the memory.
        if (transfer.bytes.size() > 2 * largestMessage)
            m_transfers.erase(key);
        return;
    }
    Bytes whole = transfer.bytes.load(*extents);
    m_transfers.erase(key);
    someip::makeWhole(whole);
    wire::Cursor cursor(whole);
    onMessage(flow, someip::walkMessage(cursor));
}

void ServicePeer::send(const net::Flow& flow, Bytes message)
{
    // vsomeip drops a larger datagram.
    constexpr std::size_t largestDatagram = 1416;
    if (flow.transport == net::Transport::Tcp || message.size() <= largestDatagram)
        return network().send(flow, std::move(message));
    for (Bytes& segment : orThrow(compose::splitMessage(
             orThrow(compose::Draft::decode(compose::Format::SomeIp, message)), compose::usualSegment)))
        network().send(flow, std::move(segment));
}

void ServicePeer::sendEntry(std::string_view kind, const std::string& keys, const std::vector<Port>& ports,
                            std::optional<net::Endpoint> to)
{
    std::vector<std::string> options;
    for (const auto& [place, transport] : ports)
        options.push_back(fmt::format("IPv4 {}: {{address: {}, protocol: {}, port: {}}}",
                                      place.address.isMulticast() ? "multicast" : "endpoint", place.address.text(),
                                      static_cast<int>(transport), place.port));
    const std::string message =
        fmt::format("{{service_id: 0xffff, method_id: 0x8100, message_type: NOTIFICATION, service_discovery: "
                    "{{entries: [{}: {{service_id: {}, {}}}], options: [{}]}}}}",
                    kind, m_service, keys, joined(options, ", "));
    sendDiscovery(draftOf(compose::Format::SomeIp, keysOf(message)).tree(), to);
}

void ServicePeer::sendDiscovery(wire::Node tree, std::optional<net::Endpoint> to)
{
    if (!m_group)
        return;
    const net::Endpoint destination = to.value_or(*m_group);
    u64& count = m_context.sessions[destination.address];
    if (wire::Node* flags = findFirst(tree, "someipsd.flags"))
        assign(*flags, findFirst(*flags, "someipsd.flags.reboot")->field, {count < UINT16_MAX});
    setField(tree, "someip.sessionid", nextSession(count));
    network().send(flowFrom(m_group->port, destination), encoded(tree));
}

bool ServicePeer::repeatsNow()
{
    if (m_repetitionsLeft == 0 || !isDue(m_repeatAt))
        return false;
    --m_repetitionsLeft;
    m_repeatAt = now() + std::exchange(m_repetitionDelay, std::min(2 * m_repetitionDelay, 3600 * second));
    return true;
}

const types::Service* ServicePeer::definition() const
{
    const std::span<const types::Service> all = servicesOf(m_context.scenario);
    const auto found = std::find_if(all.begin(), all.end(), [&](const types::Service& one) {
        return one.id == m_service && !one.operations.empty();
    });
    return found == all.end() ? nullptr : &*found;
}

const types::Operation* ServicePeer::operation(u16 id) const
{
    for (const types::Operation& one :
         definition() ? std::span(definition()->operations) : std::span<const types::Operation>()) {
        if (one.id == id)
            return &one;
    }
    return nullptr;
}

u16 ServicePeer::memberId(const std::string& name, std::string_view key) const
{
    std::vector<std::pair<u16, std::string_view>> names;
    for (const types::Operation& one :
         definition() ? std::span(definition()->operations) : std::span<const types::Operation>())
        names.emplace_back(one.id, one.name);
    return idOf(name, names, key);
}

u16 ServicePeer::eventgroupId(std::string_view name) const
{
    const types::Service* service = definition();
    return idOf(name,
                service ? std::vector<std::pair<u16, std::string_view>>(service->eventgroups.begin(),
                                                                        service->eventgroups.end())
                        : std::vector<std::pair<u16, std::string_view>>(),
                "eventgroup");
}

Content ServicePeer::contentOf(const Settings& settings, u16 member, someip::MessageType type, u8 major,
                               const std::string& code) const
{
    yaml::Item keys = keysOf(fmt::format("{{service_id: {}, method_id: {}, interface_version: {}, message_type: {}}}",
                                         m_service, member, major, static_cast<int>(type)));
    keys.add("return_code", code);
    const index::LoadedDefinitionsPtr& loadedDefinitions = m_context.scenario.loadedDefinitions;
    const bool defined =
        loadedDefinitions &&
        loadedDefinitions->choose({m_service, member, 8, 0, 0, 1, major, static_cast<u8>(type)}, {}).layout;
    if (settings.tree("value") && !defined)
        throw StepError{fmt::format(
            "value: no definition describes this message of 0x{:04x}; name its files under types, or give a payload",
            member)};
    if (defined && !settings.tree("value") && !settings.tree("payload"))
        keys.add("value", yaml::Item());
    for (const char* key : {"e2e", "value", "payload"}) {
        if (const yaml::Item* given = settings.tree(key))
            keys.add(key, *given);
    }
    return Content(draftOf({compose::Format::SomeIp, settings.tree("payload") ? nullptr : loadedDefinitions}, keys));
}

void ServicePeer::deliver(const someip::Message& message) const
{
    nlohmann::ordered_json line = session::messageJson(message);
    const wire::Node tree =
        m_context.scenario.loadedDefinitions
            ? compose::decodeTree({compose::Format::SomeIp, m_context.scenario.loadedDefinitions}, message.bytes)
            : wire::Node();
    if (const wire::Node* values = findFirst(tree, "value"); values && !jsonOf(*values).is_null())
        line["value"] = jsonOf(*values);
    network().deliver(line);
}

void ServicePeer::setField(wire::Node& tree, std::string_view name, u64 value)
{
    if (wire::Node* leaf = findFirst(tree, name))
        leaf->bits = value;
}

} // namespace reprowire::peers
