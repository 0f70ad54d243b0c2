#pragma once

#include "core/transmit/expectation.h"
#include "core/transmit/run_traffic.h"

namespace reprowire::transmit {

/// Checks the `expect` steps of a run.
class ExpectationChecker {
public:
    /// Whether a sender outside the run is the device that it tests.
    using DeviceTest = std::function<bool(const net::IpAddress&)>;

    ExpectationChecker(RunTraffic& traffic, const compose::Scenario& scenario, DeviceTest isDevice);

    /// Later expectations see only the traffic from now on.
    void restartWindow();
    /// A wrong setting throws a `StepError`.
    void begin(const compose::StepSettings& settings);
    /// The outcome is absent while the step is still waiting. This also sets the variables that the step keeps.
    std::optional<compose::Outcome> poll(wire::Variables& variables);
    /// Whether the last `poll` has left rows for the next one.
    bool hasBacklog() const { return m_hasBacklog; }

private:
    using OwnFrame = RunTraffic::OwnFrame;
    struct Progress {
        RunTraffic::Deadline deadline{};
        /// The time from which `not_before` counts.
        Nanoseconds cause = 0;
        index::RowId nextRow = 0;
        u32 found = 0;
        u32 foundOwn = 0;
        index::RowId lastFound = 0;
        std::optional<u64> lastCounter{};
        /// The messages that pass the filter, but not the setting `from`.
        u64 fromOtherSenders = 0;
        /// The messages that pass the filter, but came before the one that the previous `expect` matched.
        u64 tooEarly = 0;
        std::vector<index::RowId> unmatched{};
    };

    bool acceptsSender(const Expectation& expectation, const OwnFrame* own, const net::Flow& flow) const;
    /// Returns true if this row is one of the messages that the expectation counts.
    bool examine(Expectation& expectation, index::RowReader& reader, index::RowId row);
    /// Why a message that the expectation counts fails it; empty if it does not.
    std::string faultOf(const Expectation& expectation, index::RowReader& reader, index::RowId row);
    std::string counterFaultOf(const wire::FieldName& counter, index::RowReader& reader, index::RowId row);
    compose::Outcome matchOutcome(const Expectation& expectation, index::RowReader& reader, wire::Variables& variables);
    compose::Outcome deadlineOutcome(const Expectation& expectation, index::RowReader& reader,
                                     wire::Variables& variables);
    compose::Outcome absenceOutcome(const Expectation& expectation);
    compose::Outcome timeoutOutcome(const Expectation& expectation, index::RowReader& reader) const;

    RunTraffic& m_traffic;
    const compose::Scenario& m_scenario;
    const DeviceTest m_isDevice;

    Nanoseconds m_windowStart = 0;
    u64 m_droppedBeforeWindow = 0;
    /// No row before this one needs to be examined again.
    index::RowId m_firstRow = 0;
    /// The row after the latest match. The next expectation starts there.
    index::RowId m_afterMatch = 0;
    Nanoseconds m_matchTime = 0;
    std::set<index::RowId> m_matchedRows;
    std::optional<Expectation> m_expectation;
    Progress m_progress;
    bool m_hasBacklog = false;
};

} // namespace reprowire::transmit
