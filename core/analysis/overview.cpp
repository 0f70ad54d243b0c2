#include "core/analysis/overview.h"

namespace reprowire::analysis {

const Item* Overview::find(const std::string& key) const
{
    const auto found = itemsByKey.find(key);
    return found == itemsByKey.end() ? nullptr : &items[found->second];
}

const Item* Overview::ownerOf(LaneId lane) const
{
    // Others borrow it: a participant or a host from what it has, and a pair or a reader from the writer.
    const Item* owner = nullptr;
    for (const Item& item : items) {
        const bool borrows = item.kind == Item::Kind::Pair || item.kind == Item::Kind::Reader;
        if (!borrows && std::find(item.lanes.begin(), item.lanes.end(), lane) != item.lanes.end() &&
            (!owner || owner->kind == Item::Kind::Participant || owner->kind == Item::Kind::Host))
            owner = &item;
    }
    return owner;
}

const Finding* Overview::finding(const std::string& key) const
{
    if (key.empty())
        return nullptr;
    const auto found =
        std::find_if(findings.begin(), findings.end(), [&](const Finding& one) { return one.key() == key; });
    return found == findings.end() ? nullptr : &*found;
}

void Overview::forEachItem(const std::function<void(const Item&, std::size_t)>& visit) const
{
    for (std::vector<std::pair<ItemId, std::size_t>> open{{root, 0}}; !open.empty();) {
        const auto [id, depth] = open.back();
        open.pop_back();
        if (id != root)
            visit(items[id], depth - 1);
        for (auto child = items[id].children.rbegin(); child != items[id].children.rend(); ++child)
            open.emplace_back(*child, depth + 1);
    }
}

std::vector<LaneId> Overview::lanesOf(const Item& item) const
{
    std::vector<LaneId> found;
    std::vector<bool> taken(lanes.size());
    for (std::vector<const Item*> open{&item}; !open.empty();) {
        const Item* next = open.back();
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

std::vector<const Finding*> Overview::findingsOn(RowId row) const
{
    std::vector<const Finding*> found;
    for (auto citation = std::lower_bound(citations.begin(), citations.end(), std::pair(row, 0U));
         citation != citations.end() && citation->first == row; ++citation)
        found.push_back(&findings[citation->second]);
    return found;
}

std::optional<RowId> Overview::counterpartOf(RowId row) const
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

std::size_t Overview::countOf(Severity severity) const
{
    return static_cast<std::size_t>(std::count_if(
        findings.begin(), findings.end(), [&](const Finding& finding) { return finding.severity == severity; }));
}

} // namespace reprowire::analysis
