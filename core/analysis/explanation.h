#pragma once

#include "core/analysis/delivery.h"
#include "core/analysis/extract.h"
#include "core/analysis/rules.h"

namespace reprowire::analysis {

/// A step of a delivery has failed, and no specific rule says why.
struct DeliveryFailed {
    static constexpr const FindingRule& rule = ruleWithId("delivery.failed");
    Sentences describe(const Finding& finding, const DisplayNames& names) const;
    std::string distinction(const RecordRef& /*record*/) const { return delivery.steps.front().wording; }

    /// It has only the failed step.
    Delivery delivery{};
};

/// Lets the findings decide the steps that they are about, and adds `delivery.failed` for each delivery whose first
/// failed step has no finding. `extract` is null unless the capture is an extract.
void explainDeliveries(std::vector<Delivery>& deliveries, std::vector<Finding>& findings, const ExtractNote* extract,
                       bool framesWereDropped);
/// Lets findings that were made later decide the steps that they are about, and that no other finding decides.
void explainDeliveriesBy(std::vector<Delivery>& deliveries, std::vector<Finding>& findings);

} // namespace reprowire::analysis
