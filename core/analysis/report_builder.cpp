#include "core/analysis/report_builder.h"

#include "core/analysis/capture_findings.h"
#include "core/analysis/causes.h"
#include "core/analysis/explanation.h"

namespace reprowire::analysis {

ReportBuilder::ReportBuilder(const index::DecodeSettings& userSettings, const Thresholds& limits, Coverage seen,
                             const network::NetworkState& lowerLayers, const std::atomic<bool>& cancelled)
    : thresholds(limits),
      coverage(std::move(seen)),
      network(lowerLayers),
      m_cancelled(cancelled),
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
    throwIfCancelled();
    m_result.lanes.push_back(std::move(lane));
    return static_cast<LaneId>(m_result.lanes.size() - 1);
}

bool ReportBuilder::missesDirection(const net::IpAddress& from, const net::IpAddress& to) const
{
    if (coverage.sawUnicast(from, to) || !coverage.sawUnicast(to, from))
        return false;
    bool hasConnection = false;
    for (auto entry = coverage.messageFlows.lower_bound({.source = {to}});
         !hasConnection && entry != coverage.messageFlows.end() && entry->first.source.address == to; ++entry)
        hasConnection = entry->first.transport == net::Transport::Tcp && entry->first.destination.address == from;
    // Either the other host got a reply that is not in the capture, or this host asked because it had something to
    // send.
    const auto asked = network.resolutions.find({from, to});
    return hasConnection || (asked != network.resolutions.end() && !asked->second.unanswered) ||
           network.resolved.contains({to, from});
}

void ReportBuilder::addDelivery(Delivery delivery, bool dispensable)
{
    throwIfCancelled();
    if ((dispensable || m_result.deliveries.size() >= mostDeliveries) && delivery.verdict() != Verdict::Failed)
        omitDeliveries(delivery.subject, 1);
    else
        m_result.deliveries.push_back(std::move(delivery));
}

void ReportBuilder::omitDeliveries(const FindingSubject& subject, u64 count)
{
    m_result.omittedDeliveries[{subject.topic, subject.service}] += count;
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
    throwIfCancelled();
    arrangeFindings(findings);
    if (m_result.isExtract)
        m_result.onlyInOriginal = extract->identitiesMissingIn(findings);
    indexFindings(m_result);
    throwIfCancelled();
    buildSystemTree(m_result);
    return std::move(m_result);
}

} // namespace reprowire::analysis
