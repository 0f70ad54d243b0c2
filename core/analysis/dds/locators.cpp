#include "core/analysis/dds/findings.h"
#include "core/analysis/dds/reporter.h"

namespace reprowire::analysis::dds {
namespace {

/// Returns true if it adds a finding.
bool checkUnanswered(DdsReporter& reporter, const TrackedParticipant& owner, const std::vector<rtps::Locator>& locators)
{
    ReportBuilder& builder = reporter.builder;
    const std::vector<net::Endpoint> addresses = addressesOf(locators, owner.vendor);
    if (std::any_of(addresses.begin(), addresses.end(),
                    [&](const net::Endpoint& locator) { return builder.coverage.sawFramesFrom(locator.address); }))
        return false;
    UnreachableLocator unreachable;
    Evidence evidence;
    for (const FlowTraffic* flow : reporter.flowsTo(addresses)) {
        if (owner.last.time <= flow->first.time || flow->last.time < owner.first.time)
            continue;
        evidence.add(flow->first, flow->last);
        unreachable.messages += flow->count;
        unreachable.locator = flow->destination;
    }
    if (unreachable.messages < 2)
        return false;
    evidence.cite(owner.announced.row);
    builder.add(unreachable, &reporter.recordOf(owner), evidence);
    return true;
}

void checkReachability(DdsReporter& reporter, const TrackedParticipant& owner)
{
    const rtps::Announcement& announcement = *owner.announcement;
    // Behind NAT, an address works although no frame comes from it. The owner's acknowledgements show that it works.
    const bool reached = std::any_of(owner.contacts.begin(), owner.contacts.end(),
                                     [](const auto& entry) { return entry.second.confirms; });
    if (!reached && checkUnanswered(reporter, owner, announcement.discoveryUnicast))
        return;
    const auto sameHost = [](const rtps::Locator& left, const rtps::Locator& right) {
        return left.address == right.address;
    };
    const std::vector<rtps::Locator>& data = announcement.unicast;
    const std::vector<rtps::Locator>& discovery = announcement.discoveryUnicast;
    const bool dataGoesElsewhere =
        std::find_first_of(data.begin(), data.end(), discovery.begin(), discovery.end(), sameHost) == data.end();
    if (dataGoesElsewhere && !owner.receivesUserData)
        checkUnanswered(reporter, owner, data);
}

/// Nothing can be sent to an address on the link for which ARP gets no reply, so the requests are the only sign.
void checkResolution(DdsReporter& reporter, const TrackedParticipant& owner)
{
    ReportBuilder& builder = reporter.builder;
    const auto isInUse = [&](const net::Endpoint& locator) { return builder.coverage.sawFramesFrom(locator.address); };
    std::map<net::IpAddress, bool> isOnlyOneOfItsKind;
    for (const auto* locators : {&owner.announcement->discoveryUnicast, &owner.announcement->unicast}) {
        const std::vector<net::Endpoint> all = addressesOf(*locators, owner.vendor);
        for (const net::Endpoint& locator : all) {
            if (!isInUse(locator))
                isOnlyOneOfItsKind[locator.address] |= std::ranges::none_of(all, isInUse);
        }
    }
    for (const auto& [address, hasNoAlternative] : isOnlyOneOfItsKind) {
        Evidence requests = builder.network.unansweredRequestsFor(address);
        if (!requests)
            continue;
        requests.cite(owner.announced.row);
        Finding& finding =
            builder.add(LocatorNotResolved{address}, &reporter.recordOf(owner), requests, address.text());
        if (!hasNoAlternative)
            finding.addCaveat(otherLocatorWorks);
    }
}

} // namespace

void checkLocators(DdsReporter& reporter, const TrackedParticipant& owner)
{
    // The locator that works may be in the part that is cut off.
    if (owner.announcement->isCut)
        return;
    checkReachability(reporter, owner);
    checkResolution(reporter, owner);
    for (const auto* locators : {&owner.announcement->discoveryUnicast, &owner.announcement->unicast}) {
        for (const rtps::Locator& locator : *locators) {
            // A host may also announce addresses in networks that its peers need not reach.
            const std::optional<net::Endpoint> endpoint = locator.endpoint(owner.vendor);
            if (endpoint && locator.isUdp() && std::ranges::count(owner.addresses, endpoint->address) > 0)
                reporter.builder.announcedEndpoints.push_back(
                    {{*endpoint, net::Transport::Udp},
                     &reporter.recordOf(owner),
                     spansOf({owner.first.time, owner.goodbye.value_or(owner.last).time}, owner.absences),
                     owner.announced.row});
        }
    }
}

} // namespace reprowire::analysis::dds
