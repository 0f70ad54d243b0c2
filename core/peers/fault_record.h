#pragma once

#include "core/compose/scenario.h"

namespace reprowire::peers {

/// What one `fault`, `cut`, `silence` or `withhold` step has done during a run. A fault that never fires has tested
/// nothing, so its step fails.
struct FaultRecord {
    bool isOptional = false;
    /// The user has suspended the fault in the window.
    bool isSwitchedOff = false;
    /// How often the step has run, and how many of these runs ended without firing.
    u64 activations = 0;
    u64 missedActivations = 0;
    /// How many of these runs have not ended.
    u64 openActivations = 0;
    /// The messages that were tested against `match`, and those that passed.
    u64 examined = 0;
    u64 matched = 0;
    /// The messages on which the fault had an effect.
    u64 fired = 0;
    /// The messages that the fault chose but did not affect, for example because `set` gave a field its old value.
    u64 ineffective = 0;
    /// The delayed messages that have not been sent.
    u64 unsent = 0;
    /// The matching messages to which the fault cannot be applied, and the reason for the first of them.
    u64 refused = 0;
    std::string refusal{};
    /// The pieces of larger messages that lack the fields which would decide whether the fault applies.
    u64 undecided = 0;
    /// The DDS samples whose topic and values were unknown, because their discovery has not been seen.
    u64 undiscovered = 0;
    /// A field of `set` that a matching message did not have.
    std::string missingField{};
    /// The mistake that has ended the fault on a bridge.
    std::string error{};

    void refuse(const std::string& reason);
    /// What the fault has done so far, and what it could not do.
    std::string describe() const;
    /// The outcome is absent while a fault that has not fired can still do so.
    std::optional<compose::Outcome> outcome(bool runHasEnded) const;
};

/// One run of such a step. It lasts until the fault is used up or cleared, or the run ends.
class FaultActivation {
public:
    explicit FaultActivation(FaultRecord& record) : m_record(record)
    {
        ++m_record.activations;
        ++m_record.openActivations;
    }
    FaultActivation(const FaultActivation&) = delete;
    ~FaultActivation()
    {
        m_record.missedActivations += m_hasFired ? 0U : 1U;
        --m_record.openActivations;
    }

    FaultRecord& record() const { return m_record; }
    void fire(u64 times = 1)
    {
        m_record.fired += times;
        m_hasFired = m_hasFired || times > 0;
    }

private:
    FaultRecord& m_record;
    bool m_hasFired = false;
};

} // namespace reprowire::peers
