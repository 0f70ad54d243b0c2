#include "core/analysis/analysis_result.h"

namespace reprowire::analysis {

const SystemNode* AnalysisResult::find(const std::string& key) const
{
    const auto found = itemsByKey.find(key);
    return found == itemsByKey.end() ? nullptr : &items[found->second];
}

const SystemNode* AnalysisResult::ownerOf(LaneId lane) const
{
    // Others borrow it: a participant or a host from what it has, and a pair or a reader from the writer.
    const SystemNode* owner = nullptr;
    for (const SystemNode& item : items) {
        const bool borrows = item.kind == SystemNode::Kind::Pair || item.kind == SystemNode::Kind::Reader;
        if (!borrows && std::find(item.lanes.begin(), item.lanes.end(), lane) != item.lanes.end() &&
            (!owner || owner->kind == SystemNode::Kind::Participant || owner->kind == SystemNode::Kind::Host))
            owner = &item;
    }
    return owner;
}

const Finding* AnalysisResult::finding(const std::string& key) const
{
    if (key.empty())
        return nullptr;
    const auto found =
        std::find_if(findings.begin(), findings.end(), [&](const Finding& one) { return one.key() == key; });
    return found == findings.end() ? nullptr : &*found;
}

void AnalysisResult::forEachItem(const std::function<void(const SystemNode&, std::size_t)>& visit) const
{
    for (std::vector<std::pair<SystemNodeId, std::size_t>> open{{root, 0}}; !open.empty();) {
        const auto [id, depth] = open.back();
        open.pop_back();
        if (id != root)
            visit(items[id], depth - 1);
        for (auto child = items[id].children.rbegin(); child != items[id].children.rend(); ++child)
            open.emplace_back(*child, depth + 1);
    }
}

std::vector<LaneId> AnalysisResult::lanesOf(const SystemNode& item) const
{
    std::vector<LaneId> found;
    std::vector<bool> taken(lanes.size());
    for (std::vector<const SystemNode*> open{&item}; !open.empty();) {
        const SystemNode* next = open.back();
        open.pop_back();
        for (const LaneId lane : next->lanes) {
            if (!taken[lane])
                found.push_back(lane);
            taken[lane] = true;
        }
        for (auto child = next->children.rbegin(); child != next->children.rend(); ++child)
            open.push_back(&items[*child]);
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
    // They are in the order of their answers, and an answer follows its request.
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
