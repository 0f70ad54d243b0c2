#pragma once

#include "core/index/decode_rule.h"
#include "core/trace/receiver_points.h"
#include "core/trace/trace.h"

namespace reprowire::session {

struct MergePlan;

/// The points of a capture that show the same traffic. Finding them takes a pass of its own, before indexing.
class CapturePoints {
public:
    /// It is absent for most captures, and then takes no time worth noting. `plan` is null unless files were merged.
    static std::optional<CapturePoints> in(const std::shared_ptr<capture::Source>& source,
                                           const index::DecodeRules& rules, const MergePlan* plan,
                                           const std::atomic<bool>& cancelled);

    /// The store must hold the whole capture.
    Result<trace::Trace> traceOf(const std::shared_ptr<const index::Store>& store, u64 drops, bool timelines,
                                 const std::atomic<bool>& cancelled) const;

    std::optional<trace::ReceiverPoints> receivers{};

private:
    std::vector<trace::Point> pointsOf(const std::shared_ptr<const index::Store>& store) const;

    const MergePlan* m_plan = nullptr;
};

} // namespace reprowire::session
