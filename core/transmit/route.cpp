#include "core/transmit/route.h"

#include "core/compose/captured_headers.h"
#include "core/compose/framing.h"
#include "core/compose/value_edits.h"
#include "core/net/computed.h"
#include "core/net/subnet.h"
#include "core/transmit/sockets.h"
#include "core/util/text.h"
#include "core/wire/value_text.h"

#include <QNetworkInterface>

namespace reprowire::transmit {

using Kind = compose::Link::Kind;

namespace {

Result<net::Endpoint> parseSource(std::string_view text)
{
    text = trimmed(text);
    if (text.empty() || equalIgnoringCase(text, "any"))
        return net::Endpoint();
    if (const std::optional<net::IpAddress> address = net::IpAddress::parse(text))
        return net::Endpoint{*address};
    if (text.find(':') != std::string_view::npos)
        return net::Endpoint::parse(text);
    return wire::parseUnsigned(text, UINT16_MAX).map([](u64 port) {
        return net::Endpoint{{}, static_cast<u16>(port)};
    });
}

Target rawTarget(const compose::Link& link, Target target)
{
    const ByteView macs = link.headers.bytes();
    const net::Flow flow = compose::flowOf(link.headers);
    target.address = flow.destination;
    target.from = flow.source;
    target.answerFilter = "ether dst " + toHex(clip(macs, 6, 6), ":");
    if (flow.destination.address.isMulticast())
        target.answerFilter += " or ether dst " + toHex(clip(macs, 0, 6), ":");
    return target;
}

/// The interface by which a packet leaves, if the system has chosen that source address for it.
std::string routedInterface(const net::IpAddress& destination, const net::IpAddress& source)
{
    const bool staysOnHost = !interfaceWith(destination).empty();
    return interfaceWith(staysOnHost ? fromQt(QHostAddress::LocalHost) : source);
}

/// Finding the MAC address of a unicast destination would need ARP, so a broadcast is used, which every host accepts.
u64 macFor(const net::IpAddress& destination)
{
    return destination.isMulticast() ? net::macOfGroup(destination) : 0xFFFF'FFFF'FFFF;
}

/// The captured addresses belong to real devices, so this chooses no interface: the user must do that before sending.
compose::Link asCapturedRaw(compose::Link link, compose::CapturedHeaders headers, const compose::Scenario& scenario)
{
    const Result<net::Endpoint> typed = scenario.expand(link.address).and_then(net::Endpoint::parse);
    net::Endpoint& destination = headers.flow.destination;
    if (typed && link.kind != Kind::TcpServer && !typed->address.isLoopback() &&
        typed->address.isV4() == destination.address.isV4()) {
        if (typed->address != destination.address)
            headers.destinationMac = 0;
        destination = *typed;
    }
    if (headers.destinationMac == 0 && !destination.address.isLoopback())
        headers.destinationMac = macFor(destination.address);
    link.kind = Kind::Raw;
    link.headers = headers.draft();
    link.captured = headers.flow;
    return link;
}

} // namespace

std::string Route::interfaceText() const
{
    if (!interface.empty())
        return printable(interface);
    return source.isUnspecified() ? translated("every interface") : translated("the default route");
}

Result<Target> Target::of(const compose::Link& link, const compose::Scenario& scenario, const std::string& interface)
{
    const Result<std::string> named = interface.empty() ? scenario.expand(trimmed(link.interface)) : interface;
    if (!named)
        return tl::make_unexpected(named.error());
    if (link.kind == Kind::Raw)
        return rawTarget(link, {.kind = link.kind, .interface = *named});
    const Result<net::Endpoint> address = scenario.expand(link.address).and_then(net::Endpoint::parse);
    const Result<net::Endpoint> from = scenario.expand(link.from).and_then(parseSource);
    if (!address)
        return tl::make_unexpected(address.error());
    if (!from)
        return failure("the source: {}", from.error());
    if (address->port == 0)
        return failure("the port must be from 1 to 65535");
    if (link.kind != Kind::Udp && address->address.isMulticast())
        return failure("TCP cannot use a multicast address");
    // A loopback source cannot reach another machine, so only its port applies once the destination has been changed.
    const bool leavesLoopback =
        from->address.isLoopback() && interfaceWith(address->address).empty() && *named != interfaceWith(from->address);
    const bool isUsable =
        from->address.isV4() == address->address.isV4() && !from->address.isUnspecified() && !leavesLoopback;
    return Target{link.kind,
                  *address,
                  {isUsable ? from->address : anyAddressLike(address->address), from->port},
                  *named,
                  link.ttl};
}

Result<Route> routeTo(const Target& target)
{
    const QNetworkInterface chosen = QNetworkInterface::interfaceFromName(QString::fromStdString(target.interface));
    const std::string name = printable(target.interface);
    if (target.kind == Kind::Raw && target.interface.empty())
        return failure("raw Ethernet needs an interface");
    if (!target.interface.empty() && !chosen.flags().testFlag(QNetworkInterface::IsUp))
        return chosen.isValid() ? failure("{} is down", name) : failure("there is no interface named {}", name);
    if (target.kind == Kind::Raw)
        return Route{target.interface, target.from.address};
    const net::IpAddress& address = target.address.address;
    if (chosen.isValid() && address.isLoopback() && !chosen.flags().testFlag(QNetworkInterface::IsLoopBack))
        return failure("{} is reached through the loopback interface, not through {}", address.text(), name);
    if (target.kind == Kind::TcpServer) {
        const std::string holder = interfaceWith(address);
        if (holder.empty() && !address.isUnspecified())
            return failure("this machine has no address {} to listen on", address.text());
        return Route{chosen.isValid() ? target.interface : holder, address};
    }

    Direct<QUdpSocket> probe;
    Target anyPort = target;
    anyPort.from.port = 0;
    return bindTo(probe, anyPort).and_then([&]() -> Result<Route> {
        probe.connectToHost(toQt(address, target.interface), target.address.port);
        if (probe.state() != QAbstractSocket::ConnectedState)
            return chosen.isValid() ? failure("there is no route to {} through {}", address.text(), name)
                                    : failure("there is no route to {}; choose an interface", address.text());
        const net::IpAddress source = fromQt(probe.localAddress());
        return Route{chosen.isValid() ? target.interface : routedInterface(address, source), source};
    });
}

std::vector<std::string> usableInterfaces()
{
    std::vector<std::string> names;
    for (const QNetworkInterface& interface : QNetworkInterface::allInterfaces()) {
        if (interface.flags().testFlag(QNetworkInterface::IsUp))
            names.push_back(interface.name().toStdString());
    }
    return names;
}

Result<net::IpAddress> addressOf(const std::string& interface)
{
    return addressesOf(interface).and_then([&](const std::vector<net::IpAddress>& present) -> Result<net::IpAddress> {
        // Nearly every interface has a link-local IPv6 address, but a bench seldom uses that one.
        const auto usable = std::ranges::find_if(
            present, [](const net::IpAddress& address) { return address.isV4() || !isLinkLocal(address); });
        if (usable != present.end())
            return *usable;
        return failure("{} has no address. To make the peer a host of its own, give it one with a prefix "
                       "length, as in address: 192.0.2.50/24",
                       printable(interface));
    });
}

compose::Link asRaw(compose::Link link, const compose::Scenario& scenario)
{
    link.kind = Kind::Udp;
    const Result<Target> target = Target::of(link, scenario);
    const Route route = target.and_then(routeTo).value_or(Route{link.interface});
    link.kind = Kind::Raw;
    if (!target || link.headers.bytes() != compose::Link().headers.bytes())
        return link;
    link.interface = route.interface;
    const net::IpAddress& to = target->address.address;
    const bool ownSource = target->from.address.isUnspecified() && !route.source.isUnspecified();
    link.headers = compose::headersFor(
        {{ownSource ? route.source : target->from.address, target->from.port ? target->from.port : firstEphemeralPort},
         target->address,
         net::Transport::Udp});
    const QString own = QNetworkInterface::interfaceFromName(QString::fromStdString(route.interface)).hardwareAddress();
    link.headers = withNamed(link.headers, "eth.src", own.toStdString()).value_or(link.headers);
    link.headers = withNamed(link.headers, "eth.dst", net::macText(macFor(to))).value_or(link.headers);
    return link;
}

void switchToRaw(compose::Scenario& scenario, std::size_t step)
{
    const compose::Link link = *scenario.link(scenario.steps[step]->via);
    const auto place = static_cast<std::size_t>(scenario.link(link.name) - scenario.links.data());
    const std::shared_ptr<const compose::CapturedHeaders> own = scenario.steps[step]->capturedHeaders;
    if (!own || link.headers.bytes() != compose::Link().headers.bytes()) {
        scenario.links[place] = asRaw(link, scenario);
        return;
    }
    scenario.links[place] = asCapturedRaw(link, *own, scenario);
    std::map<compose::CapturedHeaders, std::string> names{{*own, link.name}};
    for (std::shared_ptr<const compose::Step>& other : scenario.steps) {
        if (!other->capturedHeaders || !equalIgnoringCase(other->via, link.name))
            continue;
        const auto [name, isNew] = names.try_emplace(*other->capturedHeaders);
        if (isNew)
            name->second = scenario.add(asCapturedRaw(link, name->first, scenario));
        auto moved = std::make_shared<compose::Step>(*other);
        moved->via = name->second;
        other = std::move(moved);
    }
}

std::string describe(const Target& target, const Route& route)
{
    const std::string address = target.address.text();
    switch (target.kind) {
    case Kind::Udp: return phrase("UDP to {} through {}", address, route.interfaceText());
    case Kind::TcpClient: return phrase("TCP to {} through {}", address, route.interfaceText());
    case Kind::TcpServer: return phrase("TCP server at {} through {}", address, route.interfaceText());
    case Kind::Raw: break;
    }
    return phrase("Raw Ethernet to {} through {}", address, route.interfaceText());
}

} // namespace reprowire::transmit
