#include "core/analysis/report_builder.h"

#include "core/util/time_text.h"

namespace reprowire::analysis {

SystemNodeId ReportBuilder::add(SystemNodeId parent, SystemNode item)
{
    const auto [entry, added] =
        m_analysisResult.itemsByKey.try_emplace(item.key, static_cast<SystemNodeId>(m_analysisResult.items.size()));
    if (added) {
        item.parent = parent;
        m_analysisResult.items.push_back(std::move(item));
        m_analysisResult.items[parent].children.push_back(entry->second);
    }
    return entry->second;
}

SystemNodeId ReportBuilder::group(SystemNodeId parent, std::string title, std::string filter)
{
    std::string key = item(parent).key + "/" + title;
    return add(parent, {.key = std::move(key), .title = std::move(title), .filter = std::move(filter)});
}

LaneId ReportBuilder::add(Lane lane)
{
    m_analysisResult.lanes.push_back(std::move(lane));
    return static_cast<LaneId>(m_analysisResult.lanes.size() - 1);
}

std::string ReportBuilder::at(Nanoseconds time) const
{
    return phrase("at {} s", secondsText(time - coverage.origin, 3));
}

std::string ReportBuilder::dropCaveat() const
{
    return coverage.drops > 0 ? translated(" The capture dropped frames, so the fault may be its own.") : "";
}

AnalysisResult ReportBuilder::finish() &&
{
    std::vector<Finding>& findings = m_analysisResult.findings;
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
            m_analysisResult.citations.emplace_back(row, i);
        const auto about = m_analysisResult.itemsByKey.find(findings[i].about);
        if (about == m_analysisResult.itemsByKey.end())
            continue;
        findings[i].lanes = lanesOf(about->second);
        for (const LaneId id : findings[i].lanes)
            lane(id).worst = std::max(lane(id).worst, std::optional(findings[i].severity));
        for (SystemNodeId id = about->second; id != AnalysisResult::root && !item(id).worst; id = item(id).parent)
            item(id).worst = findings[i].severity;
    }
    std::sort(m_analysisResult.citations.begin(), m_analysisResult.citations.end());
    m_analysisResult.origin = coverage.origin;
    m_analysisResult.period = coverage.period;
    return std::move(m_analysisResult);
}

std::string hostFilter(const net::IpAddress& address)
{
    return fmt::format("{}.addr == {}", address.isV4() ? "ip" : "ipv6", address.text());
}

} // namespace reprowire::analysis
