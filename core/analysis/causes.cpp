#include "core/analysis/causes.h"

#include "core/analysis/rules.h"
#include "core/util/text.h"

#include <map>
#include <numeric>
#include <typeindex>

namespace reprowire::analysis {

namespace {

struct Explanation {
    const FindingRule& cause;
    /// The ids of the rules, separated by spaces.
    std::string_view consequences;
};

constexpr std::string_view lostContact =
    "sd.subscription_unanswered sd.offer_not_heard sd.subscription_expired "
    "sd.not_resubscribed someip.no_response rtps.discovery_failed rtps.call_unanswered";
constexpr std::string_view interruptedEvents =
    "sd.offer_expired sd.subscription_expired someip.cycle_stall someip.events_lost net.rejected";

/// If several causes fit a finding, the earlier one wins.
constexpr auto explanations = std::to_array<Explanation>({
    {ruleWithId("net.duplicate_address"),
     "sd.subscription_refused sd.subscription_unanswered sd.subscription_expired someip.cycle_stall someip.events_lost "
     "someip.events_stopped someip.events_without_subscription someip.no_response net.rejected"},
    {ruleWithId("net.vlan_mismatch"), lostContact},
    {ruleWithId("net.bad_checksum"), lostContact},
    {ruleWithId("net.arp_unanswered"), lostContact},
    {ruleWithId("net.tcp_refused"), "sd.offer_not_heard sd.subscription_refused"},
    {ruleWithId("net.tcp_zero_window"),
     "sd.subscription_refused someip.events_stopped someip.cycle_stall someip.response_late someip.no_response"},
    {ruleWithId("sd.ttl_below_cycle"), interruptedEvents},
    {ruleWithId("sd.session_id_stuck"), "someip.cycle_stall someip.events_lost someip.no_events net.rejected"},
    {ruleWithId("sd.subscriber_outside_subnet"), "sd.subscription_refused"},
    {ruleWithId("someip.wrong_port"), "someip.no_response"},
    {ruleWithId("someip.tp_offset_unit"), "someip.tp_incomplete someip.no_response"},
    {ruleWithId("someip.trailing_bytes"), "message.malformed"},
    {ruleWithId("rtps.guid_reused"), "rtps.count_went_back rtps.reader_stalled net.rejected"},
    {ruleWithId("net.rejected"), "rtps.discovery_failed rtps.reader_stalled someip.no_response"},
    {ruleWithId("rtps.security_mismatch"), "rtps.discovery_failed"},
    {ruleWithId("rtps.authentication_failed"), "rtps.discovery_failed"},
    {ruleWithId("rtps.host_id_collision"), "rtps.discovery_failed"},
    {ruleWithId("rtps.lease_too_short"), "rtps.lease_expired rtps.samples_lost"},
    {ruleWithId("rtps.count_went_back"), "rtps.reader_stalled rtps.request_unanswered"},
    {ruleWithId("rtps.rediscovery_incomplete"), "rtps.reader_stalled"},
    {ruleWithId("rtps.fragments_disagree"), "rtps.sample_incomplete"},
});

using Indexes = std::vector<std::size_t>;

/// Findings by the host that they blame, in order of time.
using ByHost = std::map<std::optional<net::IpAddress>, std::vector<const Finding*>>;

/// The first cause that blames no host or one that takes part in the consequence, and names no different ids.
const Finding* findCause(const ByHost& causes, const Finding& consequence)
{
    std::vector<std::optional<net::IpAddress>> involved{std::nullopt};
    std::ranges::copy(consequence.hosts(), std::back_inserter(involved));
    std::ranges::copy(consequence.otherHosts, std::back_inserter(involved));
    const Finding* first = nullptr;
    for (const std::optional<net::IpAddress>& host : involved) {
        const auto listed = causes.find(host);
        if (listed == causes.end())
            continue;
        const auto found = std::ranges::find_if(
            listed->second, [&](const Finding* cause) { return cause->subject.agreesWith(consequence.subject); });
        if (found != listed->second.end() && (!first || *found < first))
            first = *found;
    }
    return first;
}

void linkCauses(std::vector<Finding>& findings)
{
    std::map<std::string_view, std::vector<Finding*>> byRule;
    for (Finding& finding : findings)
        byRule[finding.rule->id].push_back(&finding);
    for (const Explanation& explanation : explanations) {
        ByHost causes;
        for (const Finding* cause : byRule[explanation.cause.id]) {
            // A note is too uncertain to explain a warning.
            if (cause->severity > Severity::Info)
                causes[cause->subject.host].push_back(cause);
        }
        if (causes.empty())
            continue;
        for (const std::string_view id : split(explanation.consequences, ' ')) {
            for (Finding* consequence : byRule[ruleWithId(id).id]) {
                if (const Finding* cause = consequence->causeKey.empty() ? findCause(causes, *consequence) : nullptr)
                    consequence->causeKey = cause->key;
            }
        }
    }
}

/// Sets `Finding::cause`, and returns for each finding the index of the first finding in its chain of causes.
Indexes resolveCauses(std::vector<Finding>& findings)
{
    std::map<std::string_view, std::size_t> byKey;
    for (std::size_t i = 0; i < findings.size(); ++i)
        byKey.emplace(findings[i].key, i);
    Indexes causes(findings.size());
    std::iota(causes.begin(), causes.end(), 0);
    const auto rootOf = [&](std::size_t index) {
        while (causes[index] != index)
            index = causes[index];
        return index;
    };
    for (std::size_t i = 0; i < findings.size(); ++i) {
        // A link that would close a circle is dropped.
        if (const auto found = byKey.find(findings[i].causeKey); found != byKey.end() && rootOf(found->second) != i) {
            causes[i] = found->second;
            findings[i].cause = findings[found->second].rule;
        } else {
            findings[i].causeKey.clear();
        }
    }
    Indexes roots;
    for (std::size_t i = 0; i < findings.size(); ++i)
        roots.push_back(rootOf(i));
    return roots;
}

/// For each finding, the index of the first finding that differs from it only in its topic or node. Consequences are
/// compared only with those of the same cause.
Indexes findRepeats(const std::vector<Finding>& findings, const Indexes& roots)
{
    constexpr std::size_t fewestFolded = 3;
    using Likeness = std::tuple<std::size_t, std::type_index, Severity, std::string_view, std::vector<const Caveat*>>;
    std::map<Likeness, Indexes> groups;
    for (std::size_t i = 0; i < findings.size(); ++i) {
        const Finding& finding = findings[i];
        groups[{roots[i] == i ? SIZE_MAX : roots[i], finding.values.type(), finding.severity, finding.distinction,
                finding.caveats}]
            .push_back(i);
    }
    Indexes firsts(findings.size());
    for (const auto& [likeness, members] : groups) {
        for (const std::size_t member : members)
            firsts[member] = members.size() < fewestFolded ? member : members.front();
    }
    return firsts;
}

} // namespace

void arrangeFindings(std::vector<Finding>& findings)
{
    std::ranges::stable_sort(findings, {}, [](const Finding& finding) {
        return finding.evidence.periods.empty() ? never : finding.evidence.periods.front().begin;
    });
    linkCauses(findings);
    const Indexes roots = resolveCauses(findings);
    const Indexes firsts = findRepeats(findings, roots);
    // A finding ranks as high as the gravest one that is folded under it.
    std::vector<Severity> gravest(findings.size(), Severity::Info);
    for (std::size_t i = 0; i < findings.size(); ++i) {
        const std::size_t top = firsts[roots[i]];
        gravest[top] = std::max(gravest[top], findings[i].severity);
        findings[roots[i]].consequences += roots[i] != i ? 1U : 0U;
        findings[firsts[i]].repeats += firsts[i] != i ? 1U : 0U;
        if (top != roots[i] || firsts[i] != i)
            findings[i].repeatOf = findings[firsts[i] != i ? firsts[i] : top].key;
    }
    Indexes order(findings.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t i) {
        const std::size_t top = firsts[roots[i]];
        return std::tuple(-static_cast<int>(gravest[top]), top, roots[i], i != roots[i],
                          -static_cast<int>(findings[i].severity), firsts[i]);
    });
    std::vector<Finding> arranged;
    arranged.reserve(findings.size());
    for (const std::size_t index : order)
        arranged.push_back(std::move(findings[index]));
    findings = std::move(arranged);
}

} // namespace reprowire::analysis
