#include "core/analysis/dds/findings.h"
#include "core/analysis/dds/reporter.h"
#include "core/analysis/network/reporter.h"
#include "core/analysis/period_index.h"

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
                                    const TrackedParticipant& right, const TrackedParticipant::Contact* forward,
                                    const TrackedParticipant::Contact* backward)
{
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

/// Finds the earlier members of a domain about which there may be a finding together with a later member. Unless two
/// participants address each other, that depends only on their settings, so one participant stands for all equal ones.
class EarlierPeers {
public:
    EarlierPeers(const DdsReporter& reporter, const DomainMembers& members)
        : m_reporter(reporter), m_members(members), m_lives(livesOf(members)), m_contacts(members.size())
    {
        std::unordered_map<rtps::GuidPrefix, u32, net::Hash> positions;
        for (u32 i = 0; i < members.size(); ++i)
            positions.emplace(members[i]->prefix, i);
        for (u32 i = 0; i < members.size(); ++i) {
            for (const auto& [prefix, contact] : members[i]->contacts) {
                if (const auto other = positions.find(prefix); other != positions.end() && other->second != i)
                    m_contacts[std::max(i, other->second)].push_back(std::min(i, other->second));
            }
        }
    }

    /// Call this for one member after the other. The result has sorted positions in the list of members.
    std::vector<u32> of(u32 position)
    {
        const TrackedParticipant& later = *m_members[position];
        const Period life = later.life(m_reporter.builder.end());
        std::optional<std::vector<u32>> found = findByGroups(position, m_lives.count(life));
        if (!found) {
            found = m_lives.overlapping(life);
            found->erase(std::ranges::lower_bound(*found, position), found->end());
        }
        Group& own = m_groups[settingsOf(later)];
        own.positions.push_back(position);
        if (!own.youngest || own.youngest->first.time < later.first.time)
            own.youngest = &later;
        return std::move(*found);
    }

private:
    struct Group {
        std::vector<u32> positions{};
        /// The capture is the most likely to show the arrival of this one.
        const TrackedParticipant* youngest = nullptr;
    };
    using Settings = std::tuple<net::IpAddress, std::set<net::Endpoint>, std::set<u16>, std::string_view, Nanoseconds,
                                bool, bool, bool, std::optional<u32>>;

    static Settings settingsOf(const TrackedParticipant& member)
    {
        return {member.announcedFrom,
                member.multicastGroups,
                member.vlans,
                member.announcement->domainTag,
                member.lease,
                member.announcement->isCut,
                usesDiscoveryServer(member),
                expectsEndpointDiscovery(member),
                sharedMemoryHostOf(member)};
    }

    PeriodIndex livesOf(const DomainMembers& members) const
    {
        std::vector<Period> lives;
        for (const TrackedParticipant* member : members)
            lives.push_back(member->life(m_reporter.builder.end()));
        return PeriodIndex(lives);
    }

    /// Returns nothing if it would have to look at more than `limit` groups or members.
    std::optional<std::vector<u32>> findByGroups(u32 position, std::size_t limit) const
    {
        if (m_groups.size() > limit)
            return std::nullopt;
        const TrackedParticipant& later = *m_members[position];
        const std::optional<u32> host = sharedMemoryHostOf(later);
        std::vector<u32> found = m_contacts[position];
        for (const auto& [settings, group] : m_groups) {
            const bool sharesHostId = host && host == std::get<std::optional<u32>>(settings) &&
                                      later.announcedFrom != group.youngest->announcedFrom;
            if (!sharesHostId && !obstaclesBetween(m_reporter, *group.youngest, later, nullptr, nullptr).any())
                continue;
            if (found.size() + group.positions.size() > limit)
                return std::nullopt;
            found.insert(found.end(), group.positions.begin(), group.positions.end());
        }
        std::ranges::sort(found);
        found.erase(std::unique(found.begin(), found.end()), found.end());
        return found;
    }

    const DdsReporter& m_reporter;
    const DomainMembers& m_members;
    const PeriodIndex m_lives;
    /// For each member, the earlier ones that it addresses or that address it.
    std::vector<std::vector<u32>> m_contacts;
    std::map<Settings, Group> m_groups;
};

void checkMutualDiscovery(DdsReporter& reporter, u32 domain, const DomainMembers& members)
{
    ReportBuilder& builder = reporter.builder;
    EarlierPeers peers(reporter, members);
    for (u32 position = 0; position < members.size(); ++position) {
        builder.throwIfCancelled();
        const TrackedParticipant& later = *members[position];
        DiscoveryFailed failed;
        Evidence evidence;
        for (const u32 other : peers.of(position)) {
            const TrackedParticipant& earlier = *members[other];
            const Period together = earlier.life(builder.end()).overlap(later.life(builder.end()));
            if (together.length() <= discoveryTime)
                continue;
            checkPeers(reporter, earlier, later);
            DiscoveryObstacles obstacles =
                obstaclesBetween(reporter, earlier, later, contactOf(earlier, later), contactOf(later, earlier));
            if (!obstacles.any())
                continue;
            if (!evidence)
                failed = {&reporter.recordOf(earlier), domain, std::move(obstacles)};
            evidence.add(together, {earlier.announced.row, later.announced.row});
        }
        if (evidence)
            reportFailure(builder, failed, reporter.recordOf(later), evidence);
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
