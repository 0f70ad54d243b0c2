#include "core/session/capture_points.h"

#include "core/capture/before_fault.h"
#include "core/index/indexer.h"
#include "core/session/merging.h"

namespace reprowire::session {

namespace {

constexpr u32 framesOfTrial = 20'000;

/// Indexes the capture without the analysis. It stops after `mostFrames`, and at once if there can be only one point.
std::shared_ptr<const index::Store> indexAhead(const std::shared_ptr<capture::Source>& source,
                                               const index::DecodeRules& rules, u32 mostFrames, bool isMerged,
                                               const std::atomic<bool>& cancelled)
{
    const auto store = std::make_shared<index::Store>(source);
    const Result<std::unique_ptr<capture::Container>> container = capture::Container::open(*source, cancelled);
    index::Observer nobody;
    index::Indexer indexer(*store, rules, index::Overlap::Last, nobody);
    const auto mayHavePoints = [&] {
        // The two forms of a frame that a bridge has changed are no hop of a path.
        for (u32 i = 0; !isMerged && i < store->interfaces.size(); ++i) {
            if (capture::isBeforeFaults(store->interfaces[i]))
                return false;
        }
        return isMerged || store->interfaces.size() > 1 || store->encapsulated.size() > 0;
    };
    if (container)
        index::readBatches(**container, *store, false, mostFrames > framesOfTrial, [&](const index::Batch& batch) {
            indexer.add(batch);
            // A pcapng file may declare an interface just before its first frame.
            return !cancelled && (mayHavePoints() || (*container)->isPcapng()) &&
                   std::max(store->frames.size(), store->rows.size()) < mostFrames;
        });
    return mayHavePoints() ? store : nullptr;
}

} // namespace

std::optional<CapturePoints> CapturePoints::in(const std::shared_ptr<capture::Source>& source,
                                               const index::DecodeRules& rules, const MergePlan* plan,
                                               const std::atomic<bool>& cancelled)
{
    if (source->isOpenEnded() || (plan && plan->points.empty()))
        return std::nullopt;
    CapturePoints found;
    found.m_plan = plan;
    // Most files with several interfaces have different traffic on each, and their start is enough to show that.
    for (const u32 mostFrames : {framesOfTrial, index::Indexer::mostRows}) {
        if (plan && mostFrames == framesOfTrial)
            continue;
        const std::shared_ptr<const index::Store> store =
            indexAhead(source, rules, mostFrames, plan != nullptr, cancelled);
        const std::vector<trace::Point> points = store ? found.pointsOf(store) : std::vector<trace::Point>();
        if (points.size() < 2 || points.size() > trace::mostPoints)
            return std::nullopt;
        const trace::Topology topology = trace::Topology::of(points, cancelled);
        if (!topology.hasHops())
            return std::nullopt;
        found.receivers = trace::ReceiverPoints::of(points, topology);
        if (std::max(store->frames.size(), store->rows.size()) < mostFrames)
            break;
    }
    return found;
}

std::vector<trace::Point> CapturePoints::pointsOf(const std::shared_ptr<const index::Store>& store) const
{
    const index::Snapshot snapshot{store, store->rows.size(), store->discoveryDatabase(),
                                   std::make_shared<index::Annotations>(), std::make_shared<index::DecodeSettings>()};
    return m_plan ? trace::pointsIn(snapshot, m_plan->points) : trace::pointsIn(snapshot);
}

Result<trace::Trace> CapturePoints::traceOf(const std::shared_ptr<const index::Store>& store, u64 drops, bool timelines,
                                            const std::atomic<bool>& cancelled) const
{
    std::vector<trace::Point> points = pointsOf(store);
    for (std::size_t i = 0; i < points.size(); ++i)
        points[i].drops = m_plan ? m_plan->drops[i] : drops;
    return trace::Trace::of(points, timelines, cancelled).map([&](trace::Trace trace) {
        trace.wasCorrected = m_plan != nullptr;
        for (std::size_t i = 0; m_plan && i < points.size(); ++i)
            trace.points[i].clock = m_plan->clocks[i];
        return trace;
    });
}

} // namespace reprowire::session
