#pragma once

#include "core/analysis/overview.h"
#include "core/session/listing.h"

namespace reprowire::session {

/// What the user is looking at: items of the system, a finding, or with neither everything. It holds keys, so that it
/// outlasts an overview.
struct Focus {
    std::vector<std::string> items{};
    std::string finding{};
    /// Of a finding.
    bool onlyEvidence = false;

    static Focus on(const analysis::Finding& finding) { return {{finding.about}, finding.key()}; }

    bool isEmpty() const { return items.empty() && finding.empty(); }
    std::vector<const analysis::Item*> itemsIn(const analysis::Overview& overview) const;
    std::vector<analysis::LaneId> lanesIn(const analysis::Overview& overview) const;
    Scope scopeIn(const analysis::Overview& overview) const;
    /// "WheelState › Writer in sensor"
    std::string titleIn(const analysis::Overview& overview) const;
    bool operator==(const Focus&) const = default;
};

} // namespace reprowire::session
