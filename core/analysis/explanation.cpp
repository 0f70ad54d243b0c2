#include "core/analysis/explanation.h"

#include "core/analysis/capture_findings.h"
#include "core/util/text.h"

#include <map>

namespace reprowire::analysis {

namespace {

/// The rules whose findings belong to one step. The ids are separated by spaces.
struct StepRules {
    Step step;
    /// Such a finding makes the step fail, even if other messages of the delivery have arrived.
    std::string_view failing;
    /// Such a finding may be about other traffic of the same hosts, so it counts only if the delivery is in trouble.
    std::string_view explaining;
};

constexpr std::string_view discoveryRules =
    "rtps.discovery_failed rtps.security_mismatch rtps.authentication_failed rtps.host_id_collision "
    "rtps.unreachable_locator rtps.rediscovery_incomplete net.vlan_mismatch net.bad_checksum net.arp_unanswered "
    "net.rejected net.duplicate_address net.fragments_incomplete message.malformed";
constexpr std::string_view networkRules =
    "net.rejected net.arp_unanswered net.bad_checksum net.duplicate_address net.vlan_mismatch net.tcp_refused "
    "net.tcp_zero_window net.fragments_incomplete rtps.unreachable_locator rtps.multicast_stopped";
constexpr std::string_view serviceDiscoveryRules =
    "sd.offer_not_heard sd.subscription_unanswered sd.bad_endpoint sd.session_id_stuck net.vlan_mismatch "
    "net.bad_checksum net.arp_unanswered net.duplicate_address net.tcp_refused net.rejected message.malformed";

constexpr auto stepRules = std::to_array<StepRules>({
    {Step::Announce, "rtps.lease_expired rtps.lease_too_short rtps.guid_collision", ""},
    {Step::ParticipantDiscovery, "", discoveryRules},
    {Step::EndpointDiscovery, "rtps.topic_near_miss", discoveryRules},
    {Step::Match, "", "rtps.endpoints_incompatible rtps.host_id_collision"},
    {Step::Send, "rtps.written_before_match rtps.history_not_requested rtps.deadline_missed rtps.liveliness_lost",
     "rtps.rediscovery_incomplete rtps.unreachable_locator net.arp_unanswered"},
    {Step::Acknowledge,
     "rtps.samples_lost rtps.request_unanswered rtps.count_went_back rtps.reader_stalled rtps.guid_reused "
     "rtps.sample_incomplete",
     "rtps.fragments_disagree rtps.rediscovery_incomplete message.malformed"},
    {Step::Reply, "rtps.call_unanswered", ""},
    {Step::Offer, "sd.offer_expired sd.ttl_below_cycle", "sd.version_mismatch sd.service_not_offered"},
    {Step::OfferHeard, "", serviceDiscoveryRules},
    {Step::SubscribeAck, "sd.subscription_refused sd.subscriber_outside_subnet", serviceDiscoveryRules},
    {Step::Events, "someip.initial_value_missing", "someip.no_events sd.session_id_stuck"},
    {Step::Continuity,
     "someip.events_stopped someip.events_lost someip.cycle_stall someip.tp_incomplete someip.tp_offset_unit "
     "net.datagrams_lost",
     ""},
    {Step::Renewal, "sd.subscription_expired sd.not_resubscribed", "sd.reboot"},
    {Step::Request, "", "someip.wrong_port"},
    {Step::Response,
     "someip.wrong_port someip.several_responses someip.tp_incomplete someip.tp_offset_unit net.datagrams_lost",
     "someip.no_response someip.call_failed someip.response_late"},
    {Step::Network, "net.multicast_not_joined", networkRules},
    {Step::Accept,
     "rtps.lifespan_expired rtps.encapsulation_unexpected rtps.type_hash_differs rtps.writer_outranked "
     "rtps.fragments_disagree someip.e2e_failed payload.mismatch message.malformed",
     ""},
});

enum class Effect : u8 { Fails, Explains };
using Effects = std::map<std::pair<Step, const FindingRule*>, Effect>;

const Effects& allEffects()
{
    static const Effects effects = [] {
        Effects all;
        for (const StepRules& rules : stepRules) {
            for (const std::string_view id : split(rules.failing, ' '))
                all[{rules.step, &ruleWithId(id)}] = Effect::Fails;
            for (const std::string_view id : split(rules.explaining, ' '))
                all[{rules.step, &ruleWithId(id)}] = Effect::Explains;
        }
        return all;
    }();
    return effects;
}

/// Finds the findings that concern a delivery without looking at all of them.
class FindingIndex {
public:
    explicit FindingIndex(std::vector<Finding>& findings)
    {
        for (Finding& finding : findings) {
            if (const std::optional<Key> key = keyFor(finding.subject))
                m_findings[*key][detailOf(finding)].push_back(&finding);
        }
    }

    /// The gravest come first, and of those the causes.
    std::vector<Finding*> about(const Delivery& delivery) const
    {
        std::vector<Finding*> found;
        if (m_findings.empty())
            return found;
        std::set<Key> keys;
        std::set<net::IpAddress> hosts;
        for (const Party* party : {&delivery.provider, &delivery.consumer}) {
            if (const auto* endpoint = std::get_if<const EndpointRecord*>(party))
                keys.insert((*endpoint)->guid);
            if (const ParticipantRecord* participant = participantOf(*party))
                keys.insert(participant->prefix);
            std::ranges::copy(addressesOf(*party), std::inserter(hosts, hosts.end()));
        }
        keys.insert(hosts.begin(), hosts.end());
        if (delivery.subject.service)
            keys.insert(*delivery.subject.service);
        for (const Key& key : keys) {
            if (const auto listed = m_findings.find(key); listed != m_findings.end())
                std::ranges::copy_if(candidatesIn(listed->second, delivery, hosts), std::back_inserter(found),
                                     [&](const Finding* finding) { return concerns(*finding, delivery, hosts); });
        }
        std::ranges::stable_sort(found, std::greater(), &Finding::severity);
        return found;
    }

private:
    using Key = std::variant<rtps::Guid, rtps::GuidPrefix, u16, net::IpAddress>;

    using Hosts = std::pair<net::IpAddress, net::IpAddress>;
    /// What a delivery must have besides the key: the writer of a pair, or the lowest and the highest host.
    using Detail = std::variant<std::monostate, Hosts, rtps::Guid>;
    using ByDetail = std::map<Detail, std::vector<Finding*>>;

    static Detail detailOf(const Finding& finding)
    {
        if (finding.subject.writer || finding.subject.reader)
            return finding.subject.writer && finding.subject.reader ? Detail(*finding.subject.writer) : Detail();
        std::set<net::IpAddress> hosts = finding.hosts();
        std::erase_if(hosts, [](const net::IpAddress& host) { return host.isMulticast(); });
        return hosts.empty() ? Detail() : Hosts(*hosts.begin(), *hosts.rbegin());
    }

    /// They are in the order in which they were found.
    static std::vector<Finding*> candidatesIn(const ByDetail& listed, const Delivery& delivery,
                                              const std::set<net::IpAddress>& hosts)
    {
        std::vector<Finding*> found;
        const auto take = [&](ByDetail::const_iterator entry) {
            if (entry != listed.end())
                found.insert(found.end(), entry->second.begin(), entry->second.end());
        };
        take(listed.find(Detail()));
        for (auto lowest = hosts.begin(); lowest != hosts.end(); ++lowest) {
            for (auto highest = lowest; highest != hosts.end(); ++highest)
                take(listed.find(Hosts(*lowest, *highest)));
        }
        if (delivery.subject.writer) {
            take(listed.find(*delivery.subject.writer));
        } else {
            for (auto entry = listed.lower_bound(rtps::Guid()); entry != listed.end(); ++entry)
                take(entry);
        }
        std::ranges::sort(found);
        return found;
    }

    static std::optional<Key> keyFor(const FindingSubject& subject)
    {
        if (const std::optional<rtps::Guid> endpoint = subject.reader ? subject.reader : subject.writer)
            return *endpoint;
        if (subject.participant)
            return *subject.participant;
        if (subject.service)
            return *subject.service;
        return subject.host ? std::optional<Key>(*subject.host) : std::nullopt;
    }

    static bool concerns(const Finding& finding, const Delivery& delivery, const std::set<net::IpAddress>& hosts)
    {
        const auto isParty = [&](const net::IpAddress& host) { return host.isMulticast() || hosts.contains(host); };
        if (!finding.subject.agreesWith(delivery.subject))
            return false;
        if (finding.subject.writer || finding.subject.reader)
            return true;
        if (delivery.kind == Delivery::Kind::Events && finding.subject.method && finding.subject.method < 0x8000)
            return false;
        const bool hasProvider = !std::holds_alternative<std::monostate>(delivery.provider);
        return std::ranges::all_of(finding.hosts(), isParty) &&
               (finding.otherHosts.empty() || !hasProvider || std::ranges::any_of(finding.otherHosts, isParty));
    }

    std::map<Key, ByDetail> m_findings;
};

void decide(const Delivery& delivery, DeliveryStep& step, Finding& finding, Effect effect)
{
    // A fault of a host or a participant may be the reason, but need not be, if nothing shows that this delivery
    // suffers.
    const bool isSuspicion = delivery.subject.reader && !finding.subject.reader && !finding.subject.writer &&
                             effect == Effect::Explains && delivery.verdict() != Verdict::Failed &&
                             (!delivery.subject.writer || step.state == Verdict::Ok);
    const bool isCertain = finding.severity > Severity::Info && !isSuspicion;
    if (!isCertain && step.state == Verdict::Failed && !step.hasRule)
        return;
    step.state = isCertain ? Verdict::Failed : Verdict::Unknown;
    step.doubt = Doubt::SeeFinding;
    step.findingKey = finding.key;
    if (isCertain && finding.step.empty())
        finding.step = stepName(step.step);
}

/// Whether a finding with this effect decides the step. A finding that only explains is matched to a step that is not
/// ok. If there is none, the second round matches it to a step before one that fails or has no proof.
bool applies(Effect effect, const Finding& finding, const Delivery& delivery, const DeliveryStep& step,
             bool isSecondRound)
{
    if (!step.findingKey.empty())
        return false;
    // A finding about a whole host says nothing about one delivery.
    if (effect == Effect::Fails && (finding.subject.service || finding.subject.participant || finding.subject.writer))
        return true;
    if (!isSecondRound)
        return step.state == Verdict::Failed || (step.state == Verdict::Unknown && step.doubt != Doubt::NotReached &&
                                                 step.doubt != Doubt::BestEffort && step.doubt != Doubt::SameHost);
    return finding.severity > Severity::Info && !step.isProof &&
           std::any_of(&step, std::to_address(delivery.steps.end()), [](const DeliveryStep& later) {
               return later.state == Verdict::Failed ||
                      (later.state == Verdict::Unknown && later.doubt == Doubt::BestEffort);
           });
}

void applyFindings(Delivery& delivery, std::vector<Finding*> findings)
{
    const Effects& effects = allEffects();
    for (const bool isSecondRound : {false, true}) {
        std::erase_if(findings, [&](Finding* finding) {
            for (DeliveryStep& step : delivery.steps) {
                const auto effect = effects.find({step.step, finding->rule});
                if (effect != effects.end() && applies(effect->second, *finding, delivery, step, isSecondRound)) {
                    decide(delivery, step, *finding, effect->second);
                    return true;
                }
            }
            return false;
        });
    }
}

Finding failureOf(const Delivery& delivery, const DeliveryStep& step)
{
    Evidence evidence{.count = 1, .longest = step.period.length(), .periods = {step.period}, .rows = step.rows};
    Delivery failed = delivery;
    failed.steps = {step};
    Finding finding =
        Finding::of(DeliveryFailed{std::move(failed)}, delivery.record, std::move(evidence), delivery.key());
    const Party& blamed = step.blamed == Role::Provider ? delivery.provider : delivery.consumer;
    finding.subject = delivery.subject;
    if (const std::vector<net::IpAddress> hosts = addressesOf(blamed); !hosts.empty())
        finding.subject.host = hosts.front();
    if (const ParticipantRecord* participant = participantOf(blamed))
        finding.subject.participant = participant->prefix;
    if (step.event)
        finding.subject.method = step.event;
    finding.step = stepName(step.step);
    return finding;
}

} // namespace

Sentences DeliveryFailed::describe(const Finding& /*finding*/, const DisplayNames& names) const
{
    const DeliveryStep& step = delivery.steps.front();
    return {phrase("{}: the step \"{}\" fails.", delivery.title(names), stepTitle(step.step)),
            delivery.describe(step, names)};
}

void explainDeliveriesBy(std::vector<Delivery>& deliveries, std::vector<Finding>& findings)
{
    const FindingIndex index(findings);
    for (Delivery& delivery : deliveries)
        applyFindings(delivery, index.about(delivery));
}

void explainDeliveries(std::vector<Delivery>& deliveries, std::vector<Finding>& findings, const ExtractNote* extract,
                       bool framesWereDropped)
{
    const FindingIndex index(findings);
    std::vector<Finding> added;
    for (Delivery& delivery : deliveries) {
        const std::vector<Finding*> concerning = index.about(delivery);
        applyFindings(delivery, concerning);
        const auto step = std::ranges::find(delivery.steps, Verdict::Failed, &DeliveryStep::state);
        if (step == delivery.steps.end() || !step->findingKey.empty())
            continue;
        Finding failure = failureOf(delivery, *step);
        if (extract && (step->hasRule || !extract->admit(failure))) {
            const Step which = step->step;
            *step = DeliveryStep::unknown(extract->isOfRuns() ? Doubt::OtherRun : Doubt::Extract, step->rows);
            step->step = which;
            continue;
        }
        if (step->hasRule)
            continue;
        if (framesWereDropped)
            failure.addCaveat(captureDroppedFrames);
        for (Finding* finding : concerning) {
            const bool decidesLaterStep = std::any_of(step, delivery.steps.end(), [&](const DeliveryStep& later) {
                return later.findingKey == finding->key;
            });
            if (decidesLaterStep && finding->causeKey.empty())
                finding->causeKey = failure.key;
        }
        added.push_back(std::move(failure));
    }
    std::ranges::move(added, std::back_inserter(findings));
}

} // namespace reprowire::analysis
