#include "core/analysis/network/findings.h"

#include "core/util/text.h"
#include "core/util/time_text.h"

namespace reprowire::analysis::network {

namespace {

std::string blamedHost(const Finding& finding, const DisplayNames& names)
{
    return names.host(finding.subject.host.value_or(net::IpAddress()));
}

} // namespace

Sentences ResolutionUnanswered::describe(const Finding& finding, const DisplayNames& names) const
{
    return {phrase("{} asked {} for the MAC address of {}, and got no reply.", names.host(asker),
                   times(finding.evidence.count), blamedHost(finding, names)),
            translated("That host keeps sending, but no unicast can be sent to it.")};
}

Sentences MessagesRejected::describe(const Finding& finding, const DisplayNames& names) const
{
    Sentences text{phrase("{} rejected messages to {} with ICMP {}, although that endpoint was still announced.",
                          blamedHost(finding, names), destination.text(), times(finding.evidence.count))};
    switch (reason) {
    case net::Unreachable::Reason::Port:
        text.emplace_back(translated("No program listens on that port, or a firewall rejects it."));
        break;
    case net::Unreachable::Reason::Prohibited:
        text.emplace_back(translated("The code is \"prohibited\", which a firewall sends."));
        break;
    case net::Unreachable::Reason::TooBig:
        text.emplace_back(translated("The packets are larger than the MTU of the next link."));
        break;
    case net::Unreachable::Reason::HopLimit:
        text.emplace_back(translated("The TTL or hop limit of the packets is too low for the route."));
        break;
    case net::Unreachable::Reason::Other:
        text.emplace_back(translated("The host or its network cannot be reached."));
        break;
    }
    return text;
}

Sentences WrongChecksums::describe(const Finding& finding, const DisplayNames& names)
{
    return {phrase("The UDP checksums of {} are wrong, and no other host reacts to its messages.",
                   blamedHost(finding, names)),
            translated(
                "They are not the partial sums that checksum offloading leaves, so receivers drop these datagrams.")};
}

Sentences DuplicateAddress::describe(const Finding& finding, const DisplayNames& names) const
{
    return {phrase("The address {} is used in turn by {} and {}.", blamedHost(finding, names), net::macText(macs[0]),
                   net::macText(macs[1]))};
}

Sentences VlanMismatch::describe(const Finding& finding, const DisplayNames& names) const
{
    return {phrase("{} sends in VLAN {}, but {} sends in VLAN {}, and no unicast passes between them.",
                   blamedHost(finding, names), vlan, names.host(otherHost), otherVlan)};
}

Sentences GroupNotJoined::describe(const Finding& finding, const DisplayNames& names) const
{
    const auto& subscriber = finding.about<SubscriberRecord>();
    return {phrase("{}: the events go to the multicast group {}, but the subscriber {} never joins that group.",
                   names.service(*subscriber.eventgroup->service), group.text(), names.host(subscriber.host)),
            translated("The capture has its membership reports for other groups.")};
}

Sentences ConnectionsRefused::describe(const Finding& finding, const DisplayNames& names) const
{
    return {phrase("{}: {} offers TCP port {}, but it refused {} in {}.", names.service(finding.about<ServiceRecord>()),
                   blamedHost(finding, names), endpoint.port, counted(finding.evidence.count, "connection"),
                   durationText(finding.evidence.span().length()))};
}

Sentences ZeroWindow::describe(const Finding& finding, const DisplayNames& names) const
{
    return {phrase("{} stopped reading its TCP connection to {} at {}.", blamedHost(finding, names),
                   flow.destination.text(), names.time(finding.evidence.span().begin)),
            phrase("Its receive window stayed at zero for at least {}.", durationText(finding.evidence.longest))};
}

} // namespace reprowire::analysis::network
