#include "core/analysis/analysis_result.h"

#include "core/analysis/causes.h"
#include "core/util/text.h"

#include <unordered_set>

namespace reprowire::analysis {

namespace {

/// Finds the subjects that a delivery may be about, because a selection can have thousands.
class SubjectIndex {
public:
    explicit SubjectIndex(const std::vector<FindingSubject>& subjects)
    {
        for (const FindingSubject& subject : subjects)
            m_subjects.emplace(idOf(subject), &subject);
    }

    bool covers(const Delivery& delivery) const
    {
        std::vector<Id> ids{Id(), delivery.subject.service.value_or(0)};
        if (delivery.subject.topic)
            ids.emplace_back(*delivery.subject.topic);
        for (const Party* party : {&delivery.provider, &delivery.consumer}) {
            if (const ParticipantRecord* participant = participantOf(*party))
                ids.emplace_back(participant->prefix);
            std::ranges::copy(addressesOf(*party), std::back_inserter(ids));
        }
        return std::ranges::any_of(ids, [&](const Id& id) {
            const auto [first, last] = m_subjects.equal_range(id);
            return std::any_of(first, last, [&](const auto& entry) { return delivery.isAbout(*entry.second); });
        });
    }

private:
    using Id = std::variant<std::monostate, std::string_view, u16, rtps::GuidPrefix, net::IpAddress>;

    static Id idOf(const FindingSubject& subject)
    {
        if (subject.topic)
            return *subject.topic;
        if (subject.service)
            return *subject.service;
        if (subject.participant)
            return *subject.participant;
        return subject.host ? Id(*subject.host) : Id();
    }

    std::multimap<Id, const FindingSubject*> m_subjects;
};

} // namespace

const SystemNode* AnalysisResult::find(const std::string& key) const
{
    const auto found = nodesByKey.find(key);
    return found == nodesByKey.end() ? nullptr : &nodes[found->second];
}

const SystemNode* AnalysisResult::ownerOf(LaneId lane) const
{
    // Several nodes can show one lane. Pairs, readers, participants and hosts only repeat the lanes of other nodes.
    const SystemNode* owner = nullptr;
    for (const SystemNode& node : nodes) {
        const bool repeats = node.kind == SystemNode::Kind::Pair || node.kind == SystemNode::Kind::Reader;
        if (!repeats && std::find(node.lanes.begin(), node.lanes.end(), lane) != node.lanes.end() &&
            (!owner || owner->kind == SystemNode::Kind::Participant || owner->kind == SystemNode::Kind::Host))
            owner = &node;
    }
    return owner;
}

const Finding* AnalysisResult::finding(const std::string& key) const
{
    const auto found = findingsByKey.find(key);
    return found == findingsByKey.end() ? nullptr : &findings[found->second];
}

std::string AnalysisResult::textOf(const Finding& finding) const
{
    return joined(finding.sentences(names()), " ");
}

std::string AnalysisResult::repeatsOf(const Finding& finding) const
{
    if (finding.repeats == 0)
        return {};
    std::vector<std::string> subjects;
    std::set<std::string> known;
    for (const Finding& later : std::span(findings).subspan(static_cast<std::size_t>(&finding - findings.data()) + 1)) {
        if (!later.isFolded())
            break;
        if (later.repeatOf != finding.key || later.rule != finding.rule)
            continue;
        std::string name = names().of(later.record);
        if (name.empty() && later.subject.topic)
            name = DisplayNames::topic(*later.subject.topic);
        if (name.empty() && later.subject.service)
            name = names().service(*later.subject.service, later.subject.instance);
        if (name.empty() && later.subject.host)
            name = names().host(*later.subject.host);
        if (!name.empty() && known.insert(name).second)
            subjects.push_back(std::move(name));
    }
    const std::string more = counted(finding.repeats, "similar finding");
    return subjects.empty() ? phrase("There are {}.", more) : phrase("There are {}, about {}.", more, listed(subjects));
}

std::string AnalysisResult::foldedUnder(const Finding& finding) const
{
    if (finding.consequences == 0)
        return repeatsOf(finding);
    const std::string explained = phrase("This explains {}.", counted(finding.consequences, "other finding"));
    return finding.repeats == 0 ? explained : explained + ' ' + repeatsOf(finding);
}

const Delivery* AnalysisResult::delivery(const std::string& key) const
{
    const auto found = key.empty()
                           ? deliveries.end()
                           : std::ranges::find_if(deliveries, [&](const Delivery& one) { return one.hasKey(key); });
    return found == deliveries.end() ? nullptr : &*found;
}

std::vector<const Delivery*> AnalysisResult::deliveriesAbout(const std::vector<FindingSubject>& subjects) const
{
    const bool isAboutAll = std::ranges::count(subjects, FindingSubject()) > 0;
    const SubjectIndex index(subjects);
    std::map<Verdict, std::vector<const Delivery*>> byVerdict;
    for (const Delivery& delivery : deliveries) {
        if (isAboutAll || index.covers(delivery))
            byVerdict[delivery.verdict()].push_back(&delivery);
    }
    std::vector<const Delivery*> found;
    for (const Verdict verdict : {Verdict::Failed, Verdict::Unknown, Verdict::Ok})
        found.insert(found.end(), byVerdict[verdict].begin(), byVerdict[verdict].end());
    return found;
}

u64 AnalysisResult::omittedDeliveriesAbout(const std::vector<FindingSubject>& subjects) const
{
    std::set<decltype(omittedDeliveries)::key_type> wanted;
    for (const FindingSubject& subject : subjects)
        wanted.emplace(subject.topic, subject.service);
    u64 all = 0;
    for (const auto& [key, count] : omittedDeliveries)
        all += wanted.contains(key) || wanted.contains({}) ? count : 0;
    return all;
}

std::string AnalysisResult::textOf(const Delivery& delivery, const DeliveryStep& step) const
{
    const Finding* deciding = finding(step.findingKey);
    if (!deciding)
        return delivery.describe(step, names());
    const Finding* cause = finding(deciding->causeKey);
    return cause ? phrase("{} The cause: {}", textOf(*deciding), textOf(*cause)) : textOf(*deciding);
}

const std::vector<RowId>& AnalysisResult::rowsOf(const DeliveryStep& step) const
{
    const Finding* deciding = finding(step.findingKey);
    return deciding ? deciding->evidence.rows : step.rows;
}

void AnalysisResult::forEachNode(const std::function<void(const SystemNode&, std::size_t)>& visit) const
{
    for (std::vector<std::pair<SystemNodeId, std::size_t>> open{{root, 0}}; !open.empty();) {
        const auto [id, depth] = open.back();
        open.pop_back();
        if (id != root)
            visit(nodes[id], depth - 1);
        for (auto child = nodes[id].children.rbegin(); child != nodes[id].children.rend(); ++child)
            open.emplace_back(*child, depth + 1);
    }
}

std::vector<LaneId> AnalysisResult::lanesOf(const SystemNode& node) const
{
    std::vector<LaneId> found;
    std::unordered_set<LaneId> taken;
    for (std::vector<const SystemNode*> open{&node}; !open.empty();) {
        const SystemNode* next = open.back();
        open.pop_back();
        for (const LaneId lane : next->lanes) {
            if (taken.insert(lane).second)
                found.push_back(lane);
        }
        for (auto child = next->children.rbegin(); child != next->children.rend(); ++child)
            open.push_back(&nodes[*child]);
    }
    return found;
}

std::vector<const Finding*> AnalysisResult::findingsOn(RowId row) const
{
    std::vector<const Finding*> found;
    for (auto citation = std::lower_bound(citations.begin(), citations.end(), std::pair(row, 0U));
         citation != citations.end() && citation->first == row; ++citation)
        found.push_back(&findings[citation->second]);
    std::ranges::stable_sort(found, std::greater(), &Finding::severity);
    return found;
}

std::optional<RowId> AnalysisResult::counterpartOf(RowId row) const
{
    if (!exchanges)
        return std::nullopt;
    // The exchanges are sorted by their answers, and an answer comes after its request.
    for (u32 i = exchanges->partitionPoint([&](const Exchange& known) { return known.answer < row; });
         i < exchangeCount; ++i) {
        const Exchange& exchange = (*exchanges)[i];
        if (exchange.answer == row || exchange.request == row)
            return exchange.answer == row ? exchange.request : exchange.answer;
    }
    return std::nullopt;
}

std::size_t AnalysisResult::countOf(Severity severity) const
{
    return static_cast<std::size_t>(std::count_if(
        findings.begin(), findings.end(), [&](const Finding& finding) { return finding.severity == severity; }));
}

void indexFindings(AnalysisResult& result)
{
    result.findingsByKey.clear();
    result.citations.clear();
    for (u32 i = 0; i < result.findings.size(); ++i) {
        result.findingsByKey.emplace(result.findings[i].key, i);
        std::vector<RowId>& rows = result.findings[i].evidence.rows;
        std::sort(rows.begin(), rows.end());
        rows.erase(std::unique(rows.begin(), rows.end()), rows.end());
        for (const RowId row : rows)
            result.citations.emplace_back(row, i);
    }
    std::sort(result.citations.begin(), result.citations.end());
}

void addFindings(AnalysisResult& result, std::vector<Finding> more)
{
    arrangeFindings(more);
    std::vector<Finding> all;
    auto earlier = result.findings.begin();
    for (Finding& finding : more) {
        attachToNode(result, finding);
        // A folded finding stays behind the one that it is folded under.
        while (!finding.isFolded() && earlier != result.findings.end() &&
               (earlier->isFolded() || earlier->severity > finding.severity))
            all.push_back(std::move(*earlier++));
        all.push_back(std::move(finding));
    }
    std::move(earlier, result.findings.end(), std::back_inserter(all));
    result.findings = std::move(all);
    indexFindings(result);
}

} // namespace reprowire::analysis
