#include "core/analysis/dds/reporter.h"
#include "core/analysis/rules.h"
#include "core/util/text.h"

namespace reprowire::analysis::dds {
namespace {

using Members = std::vector<const Participant*>;

/// Stacks answer a new participant within this time.
constexpr Nanoseconds discoveryTime = second;

void judgeLoners(DdsReporter& reporter, const std::map<u32, Members>& domains)
{
    std::vector<std::string> loners;
    Evidence evidence;
    const Participant* first = nullptr;
    for (const auto& [domain, members] : domains) {
        if (members.size() > 1 || !members.front()->contacts.empty())
            continue;
        loners.push_back(phrase("{} is alone in domain {}", reporter.nameOf(*members.front()), domain));
        evidence.add(members.front()->announced);
        first = first ? first : members.front();
    }
    if (first && domains.size() > 1)
        reporter.builder.add({&rule::domainMismatch,
                              listed(loners, "; ") + translated(". Participants in different domains never talk."),
                              evidence, keyOf(*first), subjectOf(*first)});
}

template <class Set>
bool areApart(const Set& left, const Set& right)
{
    return !left.empty() && !right.empty() &&
           std::find_first_of(left.begin(), left.end(), right.begin(), right.end()) == left.end();
}

std::vector<std::string> differencesOf(const Participant& left, const Participant& right)
{
    std::vector<std::string> differences;
    if (areApart(left.groups, right.groups))
        differences.push_back(phrase("they announce to different groups, {} and {}", left.groups.begin()->text(),
                                     right.groups.begin()->text()));
    if (left.said->domainTag != right.said->domainTag)
        differences.push_back(fmt::format(R"(their domain tags are "{}" and "{}")", printable(left.said->domainTag),
                                          printable(right.said->domainTag)));
    const auto vlan = [](const Participant& one) {
        return *one.vlans.begin() ? fmt::format("VLAN {}", *one.vlans.begin()) : translated("no VLAN");
    };
    if (areApart(left.vlans, right.vlans))
        differences.push_back(phrase("one uses {}, the other {}", vlan(left), vlan(right)));
    return differences;
}

const Participant::Contact* contactOf(const Participant& from, const Participant& to)
{
    const auto found = from.contacts.find(to.prefix);
    return found == from.contacts.end() ? nullptr : &found->second;
}

bool discoversEndpoints(const Participant& participant)
{
    constexpr u32 endpointDiscovery = 0x3C;
    return (participant.said->builtInEndpoints.value_or(endpointDiscovery) & endpointDiscovery) != 0;
}

/// Why two participants that never exchange endpoints are at fault. Empty if the capture cannot tell.
std::string failureOf(const DdsReporter& reporter, const Participant& left, const Participant& right)
{
    const Participant::Contact* there = contactOf(left, right);
    const Participant::Contact* back = contactOf(right, left);
    if ((there && (back || there->confirms)) || (back && back->confirms))
        return {};
    if (const std::vector<std::string> differences = differencesOf(left, right); !differences.empty())
        return joined(differences, "; ");
    // Static discovery and secure participants may be meant to stay apart, and one host has shared memory.
    if (!discoversEndpoints(left) || !discoversEndpoints(right) || left.said->secure || right.said->secure ||
        left.hidden || right.hidden || left.announcedFrom == right.announcedFrom)
        return {};
    const Coverage& coverage = reporter.builder.coverage;
    if (there || back) {
        const Participant& caller = there ? left : right;
        const Participant& callee = there ? right : left;
        const bool waited = std::min(callee.life(coverage.period.end).end, caller.life(coverage.period.end).end) -
                                (there ? there : back)->first.time >
                            discoveryTime;
        const bool audible = !callee.groups.empty() || coverage.sawUnicast(callee.announcedFrom, caller.announcedFrom);
        return waited && audible ? phrase("{} addresses the other, which never answers", reporter.nameOf(caller)) : "";
    }
    // Two that were there from the start may have met before it.
    const bool witnessed =
        std::max(left.first.time, right.first.time) - coverage.period.begin > std::min(left.lease(), right.lease());
    const bool visible = coverage.sawUnicast(left.announcedFrom, right.announcedFrom) ||
                         coverage.sawUnicast(right.announcedFrom, left.announcedFrom);
    return witnessed && visible && !left.groups.empty() && !right.groups.empty()
               ? translated("neither addresses the other, although unicast between their hosts is seen")
               : "";
}

void judgeMeetings(DdsReporter& reporter, u32 domain, const Members& members)
{
    ReportBuilder& builder = reporter.builder;
    for (auto later = members.begin(); later != members.end(); ++later) {
        Finding finding{&rule::discoveryFailed};
        for (auto earlier = members.begin(); earlier != later; ++earlier) {
            const Period together = (*earlier)->life(builder.end()).overlap((*later)->life(builder.end()));
            const std::string failure =
                together.length() > discoveryTime ? failureOf(reporter, **earlier, **later) : "";
            if (failure.empty())
                continue;
            if (!finding.evidence)
                finding.text = phrase("{} and {} are both in domain {}, but never exchange endpoints: {}.",
                                      reporter.nameOf(**earlier), reporter.nameOf(**later), domain, failure);
            finding.evidence.add(together, {(*earlier)->announced.row, (*later)->announced.row});
        }
        if (!finding.evidence)
            continue;
        if (finding.evidence.count > 1)
            finding.text +=
                phrase(" The latter also fails with {}.", counted(finding.evidence.count - 1, "other participant"));
        finding.about = keyOf(**later);
        finding.subject = subjectOf(**later);
        builder.add(std::move(finding));
    }
}

/// True if it adds a finding.
bool judgeLocators(DdsReporter& reporter, const Participant& owner, const std::vector<rtps::Locator>& locators)
{
    ReportBuilder& builder = reporter.builder;
    const std::vector<net::Endpoint> places = placesOf(locators, owner.vendor);
    if (std::any_of(places.begin(), places.end(),
                    [&](const net::Endpoint& place) { return builder.coverage.hasSpoken(place.address); }))
        return false;
    Evidence evidence;
    u64 messages = 0;
    net::Endpoint target;
    for (const Delivery& delivery : reporter.system.deliveries) {
        if (delivery.count == 0 || std::find(places.begin(), places.end(), delivery.destination) == places.end() ||
            owner.last.time <= delivery.first.time || delivery.last.time < owner.first.time)
            continue;
        evidence.add(delivery.first, delivery.last);
        messages += delivery.count;
        target = delivery.destination;
    }
    if (messages < 2)
        return false;
    evidence.cite(owner.announced.row);
    builder.add({&rule::unreachableLocator,
                 phrase("{} announces {}, where nothing ever speaks or answers. Its peers sent {} there.",
                        reporter.nameOf(owner), target.text(), counted(messages, "message")),
                 evidence, keyOf(owner), subjectOf(owner)});
    return true;
}

void judgeReach(DdsReporter& reporter, const Participant& owner)
{
    const rtps::Announcement& said = *owner.said;
    // Behind NAT an address works without ever speaking, which shows in what its owner acknowledges.
    const bool reached = std::any_of(owner.contacts.begin(), owner.contacts.end(),
                                     [](const auto& entry) { return entry.second.confirms; });
    if (!reached && judgeLocators(reporter, owner, said.discoveryUnicast))
        return;
    const auto sameHost = [](const rtps::Locator& left, const rtps::Locator& right) {
        return left.address == right.address;
    };
    const bool elsewhere = std::find_first_of(said.unicast.begin(), said.unicast.end(), said.discoveryUnicast.begin(),
                                              said.discoveryUnicast.end(), sameHost) == said.unicast.end();
    if (elsewhere && !owner.receives)
        judgeLocators(reporter, owner, said.unicast);
}

void noteLateStart(DdsReporter& reporter)
{
    Evidence unnamed;
    for (const Endpoint& endpoint : reporter.system.endpoints) {
        if (!endpoint.said && !endpoint.streams.empty() && !endpoint.owner->hidden)
            unnamed.add(endpoint.first);
    }
    if (unnamed)
        reporter.builder.add({&rule::partialView,
                              phrase("The capture lacks the announcement of {}, as when it starts after discovery. "
                                     "Their topics, types and QoS cannot be known.",
                                     counted(unnamed.count, "writer")),
                              unnamed});
}

} // namespace

void judgeDiscovery(DdsReporter& reporter)
{
    std::map<u32, Members> domains;
    for (const Participant& participant : reporter.system.participants) {
        if (!participant.said || !participant.heard)
            continue;
        if (const std::optional<u32> domain = reporter.domainOf(participant))
            domains[*domain].push_back(&participant);
        judgeReach(reporter, participant);
    }
    judgeLoners(reporter, domains);
    for (const auto& [domain, members] : domains)
        judgeMeetings(reporter, domain, members);
    noteLateStart(reporter);
}

} // namespace reprowire::analysis::dds
