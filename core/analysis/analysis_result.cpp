#include "core/analysis/analysis_result.h"

#include "core/util/text.h"

namespace reprowire::analysis {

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
    if (key.empty())
        return nullptr;
    const auto found =
        std::find_if(findings.begin(), findings.end(), [&](const Finding& one) { return one.key == key; });
    return found == findings.end() ? nullptr : &*found;
}

std::string AnalysisResult::textOf(const Finding& finding) const
{
    return joined(finding.sentences(names()), " ");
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
    std::vector<bool> taken(lanes.size());
    for (std::vector<const SystemNode*> open{&node}; !open.empty();) {
        const SystemNode* next = open.back();
        open.pop_back();
        for (const LaneId lane : next->lanes) {
            if (!taken[lane])
                found.push_back(lane);
            taken[lane] = true;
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

} // namespace reprowire::analysis
