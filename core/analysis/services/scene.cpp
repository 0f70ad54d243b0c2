#include "core/analysis/services/scene.h"

#include <fmt/core.h>

namespace reprowire::analysis::services {

namespace {

ItemId describeUnoffered(Scene& scene, const Provider& provider)
{
    const net::Endpoint& place = provider.port.endpoint;
    return scene.survey.add(
        scene.hostItem(place.address),
        {.kind = Item::Kind::Service,
         .key = fmt::format("service {} at {}", provider.service, provider.port.text()),
         .title = phrase("{} at port {}", scene.survey.names.service(provider.service), place.port),
         .remark = "no Offer seen",
         .facts = {fact::id("service", "Service", provider.service), fact::number("instance", "Instance", {}),
                   fact::text("host", "Host", place.address.text()),
                   fact::number("major", "Interface version", provider.interfaceVersion),
                   fact::list("endpoints", "Endpoints", {provider.port.text()}),
                   fact::text("state", "State", "not offered")},
         .filter = filterOf(provider.port, provider.service),
         .nameable = fmt::format("0x{:04x}", provider.service)});
}

} // namespace

Scene::Scene(const System& known, Survey& into) : system(known), survey(into)
{
    for (const auto& [key, call] : system.openCalls) {
        if (!call.excused && survey.end() - call.at.time >= survey.thresholds.answerWait)
            call.addTo(silences.try_emplace(call.method, call.method->silence).first->second);
    }
}

std::string Scene::nameOf(u16 service, u16 instance) const
{
    const std::string name = service == someip::anyService ? translated("any service") : survey.names.service(service);
    return instance == someip::anyInstance ? name : fmt::format("{}.{}", name, instance);
}

std::string Scene::nameOf(const Provider& provider, u16 member) const
{
    return fmt::format(
        "{} {} {}", nameOf(provider.service, provider.instance ? provider.instance->key.id : someip::anyInstance),
        provider.events.contains(member) ? "event" : "method", survey.names.operation(provider.service, member));
}

Facts Scene::subjectOf(const Provider& provider, u16 member) const
{
    Facts subject{fact::id("service", "Service", provider.service), fact::id("method", {}, member),
                  fact::text("host", "Server", provider.port.endpoint.address.text())};
    if (provider.instance)
        subject.insert(subject.begin() + 1, fact::number("instance", "Instance", provider.instance->key.id));
    return subject;
}

ItemId Scene::hostItem(const net::IpAddress& address)
{
    const std::string title = host(address);
    return survey.add(survey.group(Overview::root, "SOME/IP", "someip"),
                      {.kind = Item::Kind::Host,
                       .key = keyOf(address),
                       .title = title,
                       .remark = title == address.text() ? "" : address.text(),
                       .facts = {fact::text("host", "Address", address.text())},
                       .filter = hostFilter(address),
                       .nameable = address.text()});
}

Lane Scene::laneOf(std::string title, const Track& track, const net::IpAddress& host) const
{
    Lane lane(std::move(title), track);
    if (const auto known = system.hosts.find(host); known != system.hosts.end())
        Lane({}, known->second.track).forEach([&](const Event& reboot) { lane.inferred.push_back(reboot); });
    return lane;
}

Item Scene::memberItem(const Provider& provider, u16 member) const
{
    const bool isEvent = provider.events.contains(member);
    Item item{
        .kind = isEvent ? Item::Kind::Event : Item::Kind::Method,
        .key = keyOf(provider, member),
        .title = fmt::format("{} {}{}", isEvent ? "Event" : "Method", survey.names.operation(provider.service, member),
                             provider.port.transport == net::Transport::Tcp ? " (TCP)" : ""),
        .facts = subjectOf(provider, member),
        .filter = fmt::format("{} and someip.methodid == 0x{:04x}", filterOf(provider.port, provider.service), member)};
    item.facts.push_back(fact::text("endpoint", "Endpoint", provider.port.text()));
    return item;
}

Lane Scene::memberLane(const Provider& provider, u16 member, const Track& track) const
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

Facts subjectOf(const Instance& instance)
{
    return {fact::id("service", "Service", instance.key.service), fact::number("instance", "Instance", instance.key.id),
            fact::text("host", "Host", instance.key.host.text())};
}

std::string filterOf(const Port& port, u16 service)
{
    return fmt::format("someip.serviceid == 0x{:04x} and {} and {}.port == {}", service,
                       hostFilter(port.endpoint.address), port.transport == net::Transport::Tcp ? "tcp" : "udp",
                       port.endpoint.port);
}

void describe(const System& system, Survey& survey)
{
    Scene scene(system, survey);
    for (const auto& [key, instance] : system.instances)
        describeSubscriptions(scene, instance, describeInstance(scene, instance));
    for (const auto& [key, provider] : system.providers) {
        if (provider.methods.empty() && provider.events.empty())
            continue;
        const ItemId parent =
            provider.instance ? survey.idOf(keyOf(*provider.instance)) : describeUnoffered(scene, provider);
        for (const auto& [id, source] : provider.events)
            describeEvent(scene, provider, id, parent);
        for (const auto& [id, method] : provider.methods)
            describeMethod(scene, provider, id, parent);
    }
    describeSearches(scene);
    judgeHosts(scene);
    judgeMessages(scene);
}

} // namespace reprowire::analysis::services
