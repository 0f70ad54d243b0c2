#include "core/analysis/system_tree.h"

#include "core/analysis/analysis_result.h"
#include "core/util/text.h"

namespace reprowire::analysis {

namespace {

/// A pair in a wide topic and the only stream of an event have no node under their own key.
RecordRef fallbackFor(const RecordRef& record)
{
    if (const auto* pair = recordAs<PairRecord>(record))
        return pair->writer;
    if (const MemberRecord* member = memberOf(record))
        return member;
    return record;
}

void raiseSeverity(AnalysisResult& result, SystemNodeId id, std::optional<Severity> severity)
{
    for (; id != AnalysisResult::root && result.nodes[id].worst < severity; id = result.nodes[id].parent)
        result.nodes[id].worst = severity;
}

std::string messageCountText(const StreamRecord& stream)
{
    switch (stream.kind) {
    case StreamRecord::Kind::Writer: return counted(stream.figures.count, "sample");
    case StreamRecord::Kind::Method: return counted(stream.figures.count, "call");
    case StreamRecord::Kind::Event: break;
    }
    return counted(stream.figures.count, "event");
}

} // namespace

void attachToNode(AnalysisResult& result, Finding& finding)
{
    const SystemNode* node = result.find(finding.nodeKey.empty() ? keyOf(finding.record) : finding.nodeKey);
    if (!node)
        node = result.find(keyOf(fallbackFor(finding.record)));
    finding.nodeKey = node ? node->key : "";
    if (!node)
        return;
    finding.lanes = result.lanesOf(*node);
    for (const LaneId id : finding.lanes)
        result.lanes[id].worst = std::max(result.lanes[id].worst, std::optional(finding.severity));
    raiseSeverity(result, result.nodesByKey.at(node->key), finding.severity);
}

void buildSystemTree(AnalysisResult& result)
{
    dds::addNodes(result);
    someip::addNodes(result);
    for (Finding& finding : result.findings)
        attachToNode(result, finding);
    for (SystemNodeId id = 0; id < result.nodes.size(); ++id) {
        if (const SystemNode* original = result.find(result.nodes[id].sameAs))
            raiseSeverity(result, id, original->worst);
    }
}

SystemNodeId addNode(AnalysisResult& result, SystemNodeId parent, SystemNode node)
{
    if (node.key.empty())
        node.key = keyOf(node.record);
    const auto [entry, added] = result.nodesByKey.try_emplace(node.key, static_cast<SystemNodeId>(result.nodes.size()));
    if (added) {
        node.parent = parent;
        result.nodes.push_back(std::move(node));
        result.nodes[parent].children.push_back(entry->second);
    }
    return entry->second;
}

void addRepeat(AnalysisResult& result, SystemNodeId parent, const std::string& key, std::string title)
{
    const SystemNode* original = result.find(key);
    if (original)
        addNode(result, parent,
                {.kind = original->kind,
                 .record = original->record,
                 .key = fmt::format("{} {}", result.nodes[parent].key, key),
                 .title = std::move(title),
                 .remark = original->remark,
                 .nameable = original->nameable,
                 .sameAs = key});
}

SystemNodeId addGroup(AnalysisResult& result, SystemNodeId parent, std::string_view name, bool startsFolded)
{
    return addNode(result, parent,
                   {.key = fmt::format("{}/{}", result.nodes[parent].key, name),
                    .title = std::string(translated(name)),
                    .startsFolded = startsFolded});
}

std::string hostFilter(const net::IpAddress& address)
{
    return fmt::format("{}.addr == {}", address.isV4() ? "ip" : "ipv6", address.text());
}

std::string remarkFor(const StreamRecord& stream)
{
    const StreamFigures& figures = stream.figures;
    return messageCountText(stream) +
           (figures.rate && figures.count > 2 ? ", " + quantityText(*figures.rate, "Hz") : "");
}

} // namespace reprowire::analysis
