#include "core/analysis/network/reporter.h"

#include "core/analysis/network/findings.h"
#include "core/analysis/network/path.h"

namespace reprowire::analysis::network {

namespace {

template <class Values>
Finding& blame(ReportBuilder& builder, const net::IpAddress& host, Values values, const RecordRef& record,
               const Evidence& evidence, const std::string& variant = {})
{
    Finding& finding = builder.add(std::move(values), record, evidence, host.text() + ' ' + variant);
    finding.subject.host = host;
    if (std::holds_alternative<std::monostate>(record))
        finding.nodeKey = hostKey(host);
    return finding;
}

/// The time of the last RTPS or SOME/IP message that was sent to the host by unicast; 0 if there is none.
Nanoseconds lastUnicastTo(const Coverage& coverage, const net::IpAddress& host,
                          const std::optional<net::IpAddress>& from = {})
{
    Nanoseconds last = 0;
    for (const auto& [flow, time] : coverage.messageFlows) {
        if (flow.destination.address == host && flow.source.address != host && (!from || flow.source.address == from))
            last = std::max(last, time);
    }
    return last;
}

void checkResolutions(ReportBuilder& builder)
{
    for (const auto& [key, open] : builder.network.resolutions) {
        const auto& [target, asker] = key;
        const Evidence& requests = open.unanswered;
        // On a third port of a switch the reply is not seen, but then the asking stops and unicast follows.
        if (requests && builder.coverage.isActiveAfter(target, requests.periods[1].end) &&
            builder.coverage.lastMessages.contains(asker) &&
            lastUnicastTo(builder.coverage, target, asker) < requests.span().begin)
            blame(builder, target, ResolutionUnanswered{asker}, {}, requests, asker.text()).otherHosts = {asker};
    }
}

void checkRejections(ReportBuilder& builder, const std::map<TransportEndpoint, const AnnouncedEndpoint*>& announced)
{
    // Rejections that differ only in the source of the rejected messages are one finding.
    std::map<Rejection, std::vector<Moment>> merged;
    for (const auto& [rejection, moments] : builder.network.rejections) {
        const auto found = announced.find(rejection.destination);
        if (found == announced.end())
            continue;
        std::ranges::copy_if(moments,
                             std::back_inserter(merged[{rejection.destination, rejection.host, rejection.reason}]),
                             [&](const Moment& at) { return anyContains(found->second->confirmed, at.time); });
    }
    for (auto& [rejection, moments] : merged) {
        Evidence evidence = lastingRejections(std::move(moments));
        if (!evidence)
            continue;
        const AnnouncedEndpoint& endpoint = *announced.at(rejection.destination);
        evidence.cite(endpoint.announcement);
        blame(builder, rejection.host, MessagesRejected{rejection.destination, rejection.reason}, endpoint.owner,
              evidence, fmt::format("{} {}", rejection.destination.text(), static_cast<int>(rejection.reason)));
    }
}

void checkRefusals(ReportBuilder& builder, const AnnouncedEndpoint& announced)
{
    const net::Endpoint& endpoint = announced.place.endpoint;
    const auto listener = builder.network.listeners.find(endpoint);
    if (listener == builder.network.listeners.end() || !recordAs<ServiceRecord>(announced.owner))
        return;
    Evidence evidence;
    for (const auto& [syn, reset] : listener->second.refusals) {
        if (anyContains(announced.confirmed, reset.time))
            evidence.add(syn, reset);
    }
    // A server may open its port a little after its first Offer.
    if (evidence && evidence.span().length() > (listener->second.hasAccepted ? 3 : 1) * second) {
        evidence.cite(announced.announcement);
        blame(builder, endpoint.address, ConnectionsRefused{endpoint}, announced.owner, evidence, endpoint.text());
    }
}

void checkZeroWindows(ReportBuilder& builder)
{
    const auto& messageFlows = builder.coverage.messageFlows;
    for (const auto& [flow, periods] : builder.network.zeroWindows) {
        Evidence evidence;
        for (const auto& [from, to] : periods) {
            if (to.time - from.time > second)
                evidence.add(from, to);
        }
        if (evidence && (messageFlows.contains(flow) || messageFlows.contains(flow.reversed())))
            blame(builder, flow.source.address, ZeroWindow{flow}, {}, evidence,
                  fmt::format("{} {}", flow.source.port, flow.destination.text()));
    }
}

void checkChecksums(ReportBuilder& builder, const net::IpAddress& address, const NetworkHost& host)
{
    if (host.wrongChecksums.count < 3 || host.hasAcceptableChecksums || address.isLoopback() ||
        lastUnicastTo(builder.coverage, address) > host.wrongChecksums.span().begin)
        return;
    // A tool that anonymizes addresses leaves the checksums of all hosts wrong.
    const bool hasCorrectPartner = std::ranges::any_of(builder.coverage.lastMessages, [&](const auto& entry) {
        const NetworkHost* other = builder.network.host(entry.first);
        return other && other->hasAcceptableChecksums && !other->wrongChecksums;
    });
    if (hasCorrectPartner)
        blame(builder, address, WrongChecksums{}, {}, host.wrongChecksums);
}

void checkHosts(ReportBuilder& builder)
{
    for (const auto& [address, lastMessage] : builder.coverage.lastMessages) {
        if (const NetworkHost* host = builder.network.host(address))
            checkChecksums(builder, address, *host);
        if (const auto rivals = builder.network.rivalsFor(address)) {
            Evidence evidence;
            for (const auto& [mac, sender] : *rivals)
                evidence.add(sender.first, sender.last);
            blame(builder, address, DuplicateAddress{{(*rivals)[0].first, (*rivals)[1].first}}, {}, evidence);
        }
    }
}

void checkMembership(ReportBuilder& builder, const SubscriberRecord& subscriber)
{
    const NetworkHost* host = builder.network.host(subscriber.host);
    const std::vector<Period>& spans = builder.lane(subscriber.lane).spans;
    if (!subscriber.multicast || !subscriber.beginsInCapture || !host || !host->firstJoin || spans.empty() ||
        host->groups.contains(subscriber.multicast->address) || host->firstJoin->time > spans.front().begin + second)
        return;
    for (const auto& [flow, lastEvent] : builder.coverage.messageFlows) {
        if (flow.destination != subscriber.multicast ||
            std::min(lastEvent, spans.back().end) < spans.front().begin + second)
            continue;
        Evidence evidence;
        evidence.add(spans.front(), {host->firstJoin->row});
        builder.lane(subscriber.lane).forEach([&](const Event& event) { evidence.cite(event.row); });
        builder.doubtIfFramesDropped(
            blame(builder, subscriber.host, GroupNotJoined{flow.destination.address}, &subscriber, evidence));
        return;
    }
}

} // namespace

Finding* checkVlans(ReportBuilder& builder, const RecordRef& record, const net::IpAddress& host,
                    const net::IpAddress& otherHost, const Evidence& evidence)
{
    const std::set<u16> own = builder.network.linkOf({host}).vlans;
    const std::set<u16> other = builder.network.linkOf({otherHost}).vlans;
    // The capturing host's own frames often appear without their tag.
    if (own.empty() || other.empty() || own.contains(0) || other.contains(0) ||
        std::ranges::find_first_of(own, other) != own.end() || builder.coverage.sawUnicast(host, otherHost) ||
        builder.coverage.sawUnicast(otherHost, host))
        return nullptr;
    Finding& finding =
        blame(builder, host, VlanMismatch{otherHost, *own.begin(), *other.begin()}, record, evidence, otherHost.text());
    finding.otherHosts = {otherHost};
    return &finding;
}

void report(ReportBuilder& builder)
{
    std::map<TransportEndpoint, const AnnouncedEndpoint*> announced;
    for (const AnnouncedEndpoint& endpoint : builder.announcedEndpoints) {
        if (announced.emplace(endpoint.place, &endpoint).second && endpoint.place.transport == net::Transport::Tcp)
            checkRefusals(builder, endpoint);
    }
    checkResolutions(builder);
    checkRejections(builder, announced);
    checkZeroWindows(builder);
    checkHosts(builder);
    for (const SubscriberRecord& subscriber : builder.records().subscribers)
        checkMembership(builder, subscriber);
}

} // namespace reprowire::analysis::network
