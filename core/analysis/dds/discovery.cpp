#include "core/analysis/dds/findings.h"
#include "core/analysis/dds/reporter.h"
#include "core/analysis/network/reporter.h"

namespace reprowire::analysis::dds {
namespace {

using DomainMembers = std::vector<const TrackedParticipant*>;

/// Stacks answer a new participant within this time.
constexpr Nanoseconds discoveryTime = second;

void checkLoneParticipants(DdsReporter& reporter, const std::map<u32, DomainMembers>& domains)
{
    AloneInDomain alone;
    Evidence evidence;
    for (const auto& [domain, members] : domains) {
        if (members.size() > 1 || !members.front()->contacts.empty())
            continue;
        alone.participants.push_back(&reporter.recordOf(*members.front()));
        evidence.add(members.front()->announced);
    }
    if (!evidence || domains.size() < 2)
        return;
    // The first participant can change as the capture grows, so it must not be part of the finding's key.
    Finding& finding = reporter.builder.add(alone, {}, evidence);
    finding.record = alone.participants.front();
    finding.subject = subjectOf(finding.record);
}

/// The first value of each set, if the sets have no value in common.
template <class Value>
std::optional<std::pair<Value, Value>> disjointValues(const std::set<Value>& left, const std::set<Value>& right)
{
    if (left.empty() || right.empty() ||
        std::find_first_of(left.begin(), left.end(), right.begin(), right.end()) != left.end())
        return std::nullopt;
    return std::pair(*left.begin(), *right.begin());
}

/// Participants with static discovery or with security may be meant to stay apart.
bool expectsEndpointDiscovery(const TrackedParticipant& participant)
{
    constexpr u32 endpointDiscovery = 0x3C;
    return (participant.announcement->builtInEndpoints.value_or(endpointDiscovery) & endpointDiscovery) != 0 &&
           !participant.announcement->secure && !participant.unreadable;
}

/// Whether the callee had time to answer, and the capture would show its answer.
bool answerIsOverdue(const Coverage& coverage, const TrackedParticipant& caller, const TrackedParticipant& callee)
{
    const Nanoseconds end = std::min(callee.life(coverage.period.end).end, caller.life(coverage.period.end).end);
    return end - contactOf(caller, callee)->first.time > discoveryTime &&
           (!callee.multicastGroups.empty() || coverage.sawUnicast(callee.announcedFrom, caller.announcedFrom));
}

bool wouldSeeDiscovery(const Coverage& coverage, const TrackedParticipant& left, const TrackedParticipant& right)
{
    // Two participants that were present from the start may have discovered each other before the capture began.
    const bool sawArrival =
        std::max(left.first.time, right.first.time) - coverage.period.begin > std::min(left.lease, right.lease);
    const bool sawUnicast = coverage.sawUnicast(left.announcedFrom, right.announcedFrom) ||
                            coverage.sawUnicast(right.announcedFrom, left.announcedFrom);
    return sawArrival && sawUnicast && !left.multicastGroups.empty() && !right.multicastGroups.empty();
}

/// There is no obstacle if the two have discovered each other, or if the capture cannot tell.
DiscoveryObstacles obstaclesBetween(const DdsReporter& reporter, const TrackedParticipant& left,
                                    const TrackedParticipant& right)
{
    const TrackedParticipant::Contact* forward = contactOf(left, right);
    const TrackedParticipant::Contact* backward = contactOf(right, left);
    const auto isServed = [](const TrackedParticipant::Contact* contact) {
        return contact && (contact->confirms || contact->knowsEndpoint);
    };
    if ((forward && backward) || isServed(forward) || isServed(backward) || left.announcement->isCut ||
        right.announcement->isCut)
        return {};
    DiscoveryObstacles obstacles{.multicastGroups = disjointValues(left.multicastGroups, right.multicastGroups),
                                 .vlans = disjointValues(left.vlans, right.vlans)};
    if (left.announcement->domainTag != right.announcement->domainTag)
        obstacles.domainTags = {left.announcement->domainTag, right.announcement->domainTag};
    if (usesDiscoveryServer(left) != usesDiscoveryServer(right))
        obstacles.serverUser = &reporter.recordOf(usesDiscoveryServer(left) ? left : right);
    // Participants on one host may use shared memory, which the capture does not see.
    if (obstacles.any() || !expectsEndpointDiscovery(left) || !expectsEndpointDiscovery(right) ||
        left.announcedFrom == right.announcedFrom)
        return obstacles;
    const Coverage& coverage = reporter.builder.coverage;
    if (forward && answerIsOverdue(coverage, left, right))
        obstacles.unansweredCaller = &reporter.recordOf(left);
    if (backward && answerIsOverdue(coverage, right, left))
        obstacles.unansweredCaller = &reporter.recordOf(right);
    obstacles.neitherCalls = !forward && !backward && wouldSeeDiscovery(coverage, left, right);
    return obstacles;
}

void reportFailure(ReportBuilder& builder, const DiscoveryFailed& failed, const ParticipantRecord& record,
                   const Evidence& evidence)
{
    if (failed.obstacles.vlans)
        network::checkVlans(builder, &record, record.addresses.front(), failed.peer->addresses.front(), evidence);
    Finding& finding = builder.add(failed, &record, evidence);
    finding.otherHosts = failed.peer->addresses;
    if (failed.obstacles.serverUser)
        finding.addCaveat(serverMayBeIntended);
}

void checkMutualDiscovery(DdsReporter& reporter, u32 domain, const DomainMembers& members)
{
    ReportBuilder& builder = reporter.builder;
    for (auto later = members.begin(); later != members.end(); ++later) {
        DiscoveryFailed failed;
        Evidence evidence;
        for (auto earlier = members.begin(); earlier != later; ++earlier) {
            const Period together = (*earlier)->life(builder.end()).overlap((*later)->life(builder.end()));
            if (together.length() <= discoveryTime)
                continue;
            checkPeers(reporter, **earlier, **later);
            DiscoveryObstacles obstacles = obstaclesBetween(reporter, **earlier, **later);
            if (!obstacles.any())
                continue;
            if (!evidence)
                failed = {&reporter.recordOf(**earlier), domain, std::move(obstacles)};
            evidence.add(together, {(*earlier)->announced.row, (*later)->announced.row});
        }
        if (evidence)
            reportFailure(builder, failed, reporter.recordOf(**later), evidence);
    }
}

void checkLateStart(DdsReporter& reporter)
{
    Evidence unannounced;
    for (const TrackedEndpoint& endpoint : reporter.state.endpoints) {
        if (!endpoint.announcement && !endpoint.streams.empty() && !endpoint.owner->unreadable)
            unannounced.add(endpoint.first);
    }
    if (unannounced)
        reporter.builder.add(WritersNotAnnounced{}, {}, unannounced, "late start");
}

} // namespace

void checkDiscovery(DdsReporter& reporter)
{
    std::map<u32, DomainMembers> domains;
    for (const TrackedParticipant& participant : reporter.state.participants) {
        if (!participant.announcement || !participant.seenOnWire)
            continue;
        if (const std::optional<u32> domain = reporter.recordOf(participant).domain)
            domains[*domain].push_back(&participant);
        checkLocators(reporter, participant);
    }
    checkLoneParticipants(reporter, domains);
    for (const auto& [domain, members] : domains)
        checkMutualDiscovery(reporter, domain, members);
    checkLateStart(reporter);
}

} // namespace reprowire::analysis::dds
