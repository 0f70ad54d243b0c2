#include "core/analysis/someip/reporter.h"

#include <fmt/core.h>

namespace reprowire::analysis::someip {

namespace {

SystemNodeId describeUnoffered(SomeIpReporter& reporter, const Provider& provider)
{
    const net::Endpoint& place = provider.port.endpoint;
    return reporter.builder.add(
        reporter.hostItem(place.address),
        {.kind = SystemNode::Kind::Service,
         .key = fmt::format("service {} at {}", provider.service, provider.port.text()),
         .title = phrase("{} at port {}", reporter.builder.names.service(provider.service), place.port),
         .remark = "no Offer seen",
         .properties = {property::id("service", "Service", provider.service),
                        property::number("instance", "Instance", {}),
                        property::text("host", "Host", place.address.text()),
                        property::number("major", "Interface version", provider.interfaceVersion),
                        property::list("endpoints", "Endpoints", {provider.port.text()}),
                        property::text("state", "State", "not offered")},
         .filter = filterOf(provider.port, provider.service),
         .nameable = fmt::format("0x{:04x}", provider.service)});
}

} // namespace

SomeIpReporter::SomeIpReporter(const System& known, ReportBuilder& into) : system(known), builder(into)
{
    for (const auto& [key, call] : system.openCalls) {
        if (!call.excused && builder.end() - call.at.time >= builder.thresholds.answerWait)
            call.addTo(silences.try_emplace(call.method, call.method->silence).first->second);
    }
}

std::string SomeIpReporter::nameOf(u16 service, u16 instance) const
{
    const std::string name = service == someip::anyService ? translated("any service") : builder.names.service(service);
    return instance == someip::anyInstance ? name : fmt::format("{}.{}", name, instance);
}

std::string SomeIpReporter::nameOf(const Provider& provider, u16 member) const
{
    return fmt::format(
        "{} {} {}", nameOf(provider.service, provider.instance ? provider.instance->key.id : someip::anyInstance),
        provider.events.contains(member) ? "event" : "method", builder.names.operation(provider.service, member));
}

Properties SomeIpReporter::subjectOf(const Provider& provider, u16 member) const
{
    Properties subject{property::id("service", "Service", provider.service), property::id("method", {}, member),
                       property::text("host", "Server", provider.port.endpoint.address.text())};
    if (provider.instance)
        subject.insert(subject.begin() + 1, property::number("instance", "Instance", provider.instance->key.id));
    return subject;
}

SystemNodeId SomeIpReporter::hostItem(const net::IpAddress& address)
{
    const std::string title = host(address);
    return builder.add(builder.group(AnalysisResult::root, "SOME/IP", "someip"),
                       {.kind = SystemNode::Kind::Host,
                        .key = keyOf(address),
                        .title = title,
                        .remark = title == address.text() ? "" : address.text(),
                        .properties = {property::text("host", "Address", address.text())},
                        .filter = hostFilter(address),
                        .nameable = address.text()});
}

Lane SomeIpReporter::laneOf(std::string title, const Track& track, const net::IpAddress& host) const
{
    Lane lane(std::move(title), track);
    if (const auto known = system.hosts.find(host); known != system.hosts.end())
        Lane({}, known->second.track).forEach([&](const Event& reboot) { lane.inferred.push_back(reboot); });
    return lane;
}

SystemNode SomeIpReporter::memberItem(const Provider& provider, u16 member) const
{
    const bool isEvent = provider.events.contains(member);
    SystemNode item{
        .kind = isEvent ? SystemNode::Kind::Event : SystemNode::Kind::Method,
        .key = keyOf(provider, member),
        .title = fmt::format("{} {}{}", isEvent ? "Event" : "Method", builder.names.operation(provider.service, member),
                             provider.port.transport == net::Transport::Tcp ? " (TCP)" : ""),
        .properties = subjectOf(provider, member),
        .filter = fmt::format("{} and someip.methodid == 0x{:04x}", filterOf(provider.port, provider.service), member)};
    item.properties.push_back(property::text("endpoint", "Endpoint", provider.port.text()));
    return item;
}

Lane SomeIpReporter::memberLane(const Provider& provider, u16 member, const Track& track) const
{
    Lane lane = laneOf(nameOf(provider, member), track, provider.port.endpoint.address);
    lane.numbers = Lane::Numbers::Session;
    if (const auto broken = system.breakages.find({&provider, member}); broken != system.breakages.end())
        lane.inferred.insert(lane.inferred.end(), broken->second.marks.begin(), broken->second.marks.end());
    return lane;
}

std::string keyOf(const net::IpAddress& host)
{
    return "host " + host.text();
}

std::string keyOf(const Instance& instance)
{
    return fmt::format("instance {}.{}.{} on {}", instance.key.service, instance.key.id, instance.key.major,
                       instance.key.host.text());
}

std::string keyOf(const Provider& provider, u16 member)
{
    return keyOf(provider.service, member, provider.port);
}

std::string keyOf(u16 service, u16 member, const Port& port)
{
    return fmt::format("member {}.{} at {}", service, member, port.text());
}

Properties subjectOf(const Instance& instance)
{
    return {property::id("service", "Service", instance.key.service),
            property::number("instance", "Instance", instance.key.id),
            property::text("host", "Host", instance.key.host.text())};
}

std::string filterOf(const Port& port, u16 service)
{
    return fmt::format("someip.serviceid == 0x{:04x} and {} and {}.port == {}", service,
                       hostFilter(port.endpoint.address), port.transport == net::Transport::Tcp ? "tcp" : "udp",
                       port.endpoint.port);
}

void describe(const System& system, ReportBuilder& builder)
{
    SomeIpReporter reporter(system, builder);
    for (const auto& [key, instance] : system.instances)
        describeSubscriptions(reporter, instance, describeInstance(reporter, instance));
    for (const auto& [key, provider] : system.providers) {
        if (provider.methods.empty() && provider.events.empty())
            continue;
        const SystemNodeId parent =
            provider.instance ? builder.idOf(keyOf(*provider.instance)) : describeUnoffered(reporter, provider);
        for (const auto& [id, source] : provider.events)
            describeEvent(reporter, provider, id, parent);
        for (const auto& [id, method] : provider.methods)
            describeMethod(reporter, provider, id, parent);
    }
    describeSearches(reporter);
    judgeHosts(reporter);
    judgeMessages(reporter);
}

} // namespace reprowire::analysis::someip
