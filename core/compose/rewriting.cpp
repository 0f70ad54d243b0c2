#include "core/compose/rewriting.h"

#include "core/compose/framing.h"
#include "core/util/text.h"

namespace reprowire::compose {

using net::IpAddress;

namespace {

/// A field keeps its address if the replacement is of the other IP version, because the field has a fixed size.
Draft rewritten(const Draft& draft, const Rewrite& rewrite)
{
    wire::Node tree = draft.tree();
    bool changed = false;
    forAll(tree, [&](wire::Node& node) {
        if (!node.field || (node.field->type != wire::FieldType::Ipv4 && node.field->type != wire::FieldType::Ipv6))
            return;
        const bool v4 = node.field->type == wire::FieldType::Ipv4;
        const auto found =
            rewrite.hosts.find(v4 ? IpAddress::v4(static_cast<u32>(node.bits)) : IpAddress::v6(node.bytes));
        if (found == rewrite.hosts.end() || found->second.isV4() != v4)
            return;
        wire::assign(node, nullptr,
                     v4 ? wire::OwnedValue{found->second.low & UINT32_MAX}
                        : wire::OwnedValue{0, found->second.octets()});
        changed = true;
    });
    return changed ? Draft(draft.messageFormat(), std::move(tree)).compacted() : draft;
}

/// The destination or the source of a link. A source may be an address alone, which gives port 0.
std::optional<net::Endpoint> endpointIn(const Scenario& scenario, const std::string& text)
{
    const std::string expanded(trimmed(scenario.expand(text).value_or(text)));
    if (const std::optional<IpAddress> address = IpAddress::parse(expanded))
        return net::Endpoint{*address};
    const Result<net::Endpoint> endpoint = net::Endpoint::parse(expanded);
    return endpoint ? std::optional(*endpoint) : std::nullopt;
}

} // namespace

Result<> Rewrite::set(std::string_view assignment)
{
    const std::vector<std::string_view> sides = split(assignment, '=');
    const std::optional<IpAddress> from = sides.size() == 2 ? IpAddress::parse(sides[0]) : std::nullopt;
    const std::optional<IpAddress> to = from ? IpAddress::parse(sides[1]) : std::nullopt;
    if (!from || !to)
        return failure("\"{}\" is not a pair of addresses such as 192.0.2.1=127.0.0.1", printable(assignment));
    hosts[*from] = *to;
    return {};
}

std::set<IpAddress> hostsOf(const Scenario& scenario)
{
    std::set<IpAddress> hosts;
    for (const Link& link : scenario.links) {
        const net::Flow raw = flowOf(link.headers);
        const bool isRaw = link.kind == Link::Kind::Raw;
        for (const std::string& text :
             {isRaw ? raw.source.text() : link.from, isRaw ? raw.destination.text() : link.address}) {
            if (const std::optional<net::Endpoint> endpoint = endpointIn(scenario, text))
                hosts.insert(endpoint->address);
        }
    }
    return hosts;
}

Scenario rewritten(Scenario scenario, const Rewrite& rewrite)
{
    for (Link& link : scenario.links) {
        link.headers = rewritten(link.headers, rewrite);
        for (std::string* text : {&link.address, &link.from}) {
            const std::optional<net::Endpoint> endpoint = endpointIn(scenario, *text);
            if (!endpoint || !rewrite.hosts.contains(endpoint->address))
                continue;
            const IpAddress& address = rewrite.hosts.at(endpoint->address);
            *text = endpoint->port == 0 ? address.text() : net::Endpoint{address, endpoint->port}.text();
        }
    }
    if (!rewrite.inMessages || rewrite.hosts.empty())
        return scenario;
    for (std::shared_ptr<const Step>& step : scenario.steps) {
        auto changed = std::make_shared<Step>(*step);
        changed->message = rewritten(step->message, rewrite);
        step = std::move(changed);
    }
    return scenario;
}

} // namespace reprowire::compose
