#include "core/chart/choice.h"

namespace reprowire::chart {

using analysis::Lane;

std::vector<LaneId> lanesFor(const analysis::AnalysisResult& analysisResult, std::vector<LaneId> lanes, View view)
{
    if (view != View::Overview)
        std::erase_if(lanes, [&](LaneId id) {
            return analysisResult.lanes[id].numbers == Lane::Numbers::None || analysisResult.lanes[id].eventCount == 0;
        });
    const auto rank = [&](LaneId id) {
        const Lane& lane = analysisResult.lanes[id];
        if (lane.worst > analysis::Severity::Info)
            return -static_cast<int>(*lane.worst);
        if (lane.eventCount == 0)
            return 2;
        return lane.worst ? 0 : 1;
    };
    std::stable_sort(lanes.begin(), lanes.end(), [&](LaneId left, LaneId right) { return rank(left) < rank(right); });
    return lanes;
}

View viewFor(const analysis::AnalysisResult& analysisResult, const std::vector<LaneId>& lanes)
{
    return !lanes.empty() && lanesFor(analysisResult, lanes, View::Sequence).size() == lanes.size() ? View::Sequence
                                                                                                    : View::Overview;
}

View viewFor(const analysis::AnalysisResult& analysisResult, const analysis::Finding& finding)
{
    if (finding.rule->illustration == analysis::FindingRule::Illustration::Latency)
        return View::Latency;
    return viewFor(analysisResult, finding.lanes);
}

Period wholeOf(const analysis::AnalysisResult& analysisResult)
{
    const Nanoseconds margin = std::max(analysisResult.period.length() / 60, millisecond);
    return {analysisResult.period.begin - margin, analysisResult.period.end + margin};
}

Period windowFor(const analysis::AnalysisResult& analysisResult, const analysis::Finding& finding)
{
    constexpr i64 legible = 300;
    const Period whole = wholeOf(analysisResult);
    if (finding.lanes.empty() || finding.evidence.periods.empty() || viewFor(analysisResult, finding) == View::Overview)
        return whole;
    const Lane& lane = analysisResult.lanes[finding.lanes.front()];
    if (lane.eventCount < legible / 10)
        return whole;
    const Period& first = finding.evidence.periods.front();
    const auto near = [&](Nanoseconds time, i64 shift) {
        const i64 at = lane.events->partitionPoint([&](const analysis::Event& event) { return event.time < time; });
        const i64 reach = lane.eventCount <= 3 * legible ? 3 * shift * legible : shift * legible / 3;
        return (*lane.events)[static_cast<u32>(std::clamp<i64>(at + reach, 0, lane.eventCount - 1))].time;
    };
    const Period around{std::min(near(first.begin, -1), first.begin), std::max(near(first.end, 1), first.end)};
    const Nanoseconds margin = std::max(around.length() / 20, millisecond / 10);
    return {around.begin - margin, around.end + margin};
}

} // namespace reprowire::chart
