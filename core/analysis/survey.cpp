#include "core/analysis/survey.h"

#include "core/wire/time_text.h"

namespace reprowire::analysis {

ItemId Survey::add(ItemId parent, Item item)
{
    const auto [entry, added] =
        m_overview.itemsByKey.try_emplace(item.key, static_cast<ItemId>(m_overview.items.size()));
    if (added) {
        item.parent = parent;
        m_overview.items.push_back(std::move(item));
        m_overview.items[parent].children.push_back(entry->second);
    }
    return entry->second;
}

ItemId Survey::group(ItemId parent, std::string title, std::string filter)
{
    std::string key = item(parent).key + "/" + title;
    return add(parent, {.key = std::move(key), .title = std::move(title), .filter = std::move(filter)});
}

LaneId Survey::add(Lane lane)
{
    m_overview.lanes.push_back(std::move(lane));
    return static_cast<LaneId>(m_overview.lanes.size() - 1);
}

std::string Survey::at(Nanoseconds time) const
{
    return phrase("at {} s", secondsText(time - coverage.origin, 3));
}

std::string Survey::dropCaveat() const
{
    return coverage.drops > 0 ? translated(" The capture dropped frames, so the fault may be its own.") : "";
}

Overview Survey::finish() &&
{
    std::vector<Finding>& findings = m_overview.findings;
    const auto rank = [](const Finding& finding) {
        const std::vector<Period>& periods = finding.evidence.periods;
        return std::pair(-static_cast<int>(finding.severity), periods.empty() ? never : periods.front().begin);
    };
    std::stable_sort(findings.begin(), findings.end(),
                     [&](const Finding& left, const Finding& right) { return rank(left) < rank(right); });
    for (u32 i = 0; i < findings.size(); ++i) {
        std::vector<RowId>& rows = findings[i].evidence.rows;
        std::sort(rows.begin(), rows.end());
        rows.erase(std::unique(rows.begin(), rows.end()), rows.end());
        for (const RowId row : rows)
            m_overview.citations.emplace_back(row, i);
        const auto about = m_overview.itemsByKey.find(findings[i].about);
        if (about == m_overview.itemsByKey.end())
            continue;
        findings[i].lanes = lanesOf(about->second);
        for (const LaneId id : findings[i].lanes)
            lane(id).worst = std::max(lane(id).worst, std::optional(findings[i].severity));
        for (ItemId id = about->second; id != Overview::root && !item(id).worst; id = item(id).parent)
            item(id).worst = findings[i].severity;
    }
    std::sort(m_overview.citations.begin(), m_overview.citations.end());
    m_overview.origin = coverage.origin;
    m_overview.period = coverage.period;
    return std::move(m_overview);
}

std::string hostFilter(const net::IpAddress& address)
{
    return fmt::format("{}.addr == {}", address.isV4() ? "ip" : "ipv6", address.text());
}

} // namespace reprowire::analysis
