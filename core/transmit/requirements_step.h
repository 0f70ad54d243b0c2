#pragma once

#include "core/compose/step_settings.h"
#include "core/requirements/requirement.h"
#include "core/transmit/run_traffic.h"

namespace reprowire::transmit {

/// The `check` step: it applies requirements to all traffic of the run, as the command `check` does to a capture.
class RequirementsStep {
public:
    /// A wrong setting throws a `StepError`.
    explicit RequirementsStep(const compose::StepSettings& settings);

    /// The outcome is absent while the step is still waiting.
    std::optional<compose::Outcome> poll(RunTraffic& traffic);

private:
    requirements::Requirements m_requirements;
    Nanoseconds m_wait;
    /// It is set by the first `poll`.
    std::optional<RunTraffic::Deadline> m_deadline;
};

} // namespace reprowire::transmit
