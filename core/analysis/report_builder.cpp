#include "core/analysis/report_builder.h"

#include "core/analysis/capture_findings.h"
#include "core/analysis/causes.h"
#include "core/analysis/explanation.h"

namespace reprowire::analysis {

ReportBuilder::ReportBuilder(const index::DecodeSettings& userSettings, const Thresholds& limits, Coverage seen,
                             const network::NetworkState& lowerLayers)
    : thresholds(limits),
      coverage(std::move(seen)),
      network(lowerLayers),
      m_result{.origin = coverage.origin, .period = coverage.period, .settings = userSettings, .records = m_records}
{
}

Finding& ReportBuilder::doubtIfFramesDropped(Finding& finding) const
{
    const auto hasDrop = [&](const Period& period) {
        return std::ranges::any_of(coverage.moduleDrops, [&](const Period& drop) {
            return drop.begin <= period.end && period.begin <= drop.end;
        });
    };
    if (!finding.evidence.periods.empty() && std::ranges::all_of(finding.evidence.periods, hasDrop))
        finding.addCaveat(moduleDroppedFramesThen);
    else if (coverage.lacksFrames)
        finding.addCaveat(captureDroppedFrames);
    // The DDS findings know which participants are cut.
    if (finding.subject.service &&
        std::ranges::any_of(finding.hosts(), std::bind_front(&Coverage::cutsMessagesOf, &coverage)))
        finding.addCaveat(messagesMayBeCutOff);
    return finding;
}

LaneId ReportBuilder::addLane(Lane lane)
{
    m_result.lanes.push_back(std::move(lane));
    return static_cast<LaneId>(m_result.lanes.size() - 1);
}

bool ReportBuilder::missesDirection(const net::IpAddress& from, const net::IpAddress& to) const
{
    if (coverage.sawUnicast(from, to) || !coverage.sawUnicast(to, from))
        return false;
    const bool hasConnection = std::ranges::any_of(coverage.messageFlows, [&](const auto& entry) {
        const net::Flow& flow = entry.first;
        return flow.transport == net::Transport::Tcp && flow.source.address == to && flow.destination.address == from;
    });
    // Either the other host got a reply that is not in the capture, or this host asked because it had something to
    // send.
    const auto asked = network.resolutions.find({from, to});
    return hasConnection || (asked != network.resolutions.end() && !asked->second.unanswered) ||
           network.resolved.contains({to, from});
}

bool ReportBuilder::admitDelivery()
{
    constexpr std::size_t mostDeliveries = 100'000;
    const bool hasRoom = m_result.deliveries.size() < mostDeliveries;
    m_result.omittedDeliveries += hasRoom ? 0 : 1;
    return hasRoom;
}

AnalysisResult ReportBuilder::finish(const ExtractNote* extract) &&
{
    std::vector<Finding>& findings = m_result.findings;
    if (extract) {
        m_result.isExtract = !extract->isOfRuns();
        std::vector<Finding> admitted;
        for (Finding& finding : findings) {
            if (extract->admit(finding))
                admitted.push_back(std::move(finding));
        }
        findings = std::move(admitted);
    }
    explainDeliveries(m_result.deliveries, findings, extract, coverage.lacksFrames);
    arrangeFindings(findings);
    indexFindings(m_result);
    buildSystemTree(m_result);
    return std::move(m_result);
}

} // namespace reprowire::analysis
