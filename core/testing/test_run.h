#pragma once

#include "core/analysis/analysis_result.h"
#include "core/report/junit.h"
#include "core/testing/test_cases.h"
#include "core/transmit/transmitter.h"

namespace reprowire::testing {

using Verdict = report::TestCase::Verdict;

/// How one test case went. All its texts are printable.
struct TestResult {
    /// A step that has said something about its result.
    struct StepResult {
        /// The index in the whole scenario.
        std::size_t step = 0;
        /// "line 12, expect someip.messagetype == ERROR"
        std::string title{};
        compose::Outcome outcome{};
    };

    /// One line for each step.
    std::string evidenceText() const;

    /// Absent until the case has ended.
    std::optional<Verdict> verdict{};
    /// Why the case has failed or was skipped.
    std::string reason{};
    std::vector<StepResult> steps{};
    /// In wall time, as the frames of the traffic log. It is absent if the case has not run.
    std::optional<analysis::Period> period{};
    /// When the set-up had ended. It is the start of the period if the set-up failed.
    Nanoseconds afterSetUp = 0;
};

/// Runs test cases one after the other, each with new peers and links. Its owner must call `advance` until it is over.
class TestRun {
public:
    /// Tries every case without sockets, so that a mistake is found before anything is sent. If `interface` is not
    /// empty, it replaces the interface of every link and peer.
    static Result<TestRun> plan(TestCases cases, std::string interface);

    /// Waits up to that long for the running case, and starts the next one. Returns false once the run is over.
    bool advance(transmit::Transmitter& transmitter, std::chrono::milliseconds timeout = {});
    /// Ends the running case. It and all later cases count as skipped.
    void stop(transmit::Transmitter& transmitter);

    const TestCases& cases() const { return m_cases; }
    /// One for each case.
    const std::vector<TestResult>& results() const { return m_results; }
    /// The number of cases that have a verdict. The next one is running.
    std::size_t endedCount() const { return m_endedCount; }
    bool isOver() const { return m_endedCount == m_cases.size(); }
    /// A failure of ours that ended the run before anything was tested, such as a port that is in use. Usually empty.
    const std::string& error() const { return m_error; }
    /// No case has failed, at least one has passed, and the run was not stopped.
    bool hasPassed() const;

private:
    TestRun(TestCases cases, std::string interface);
    void finishCase(const transmit::Transmitter::RunStatus& end);
    std::size_t countOf(Verdict verdict) const;

    TestCases m_cases;
    std::string m_interface;
    std::vector<TestResult> m_results;
    std::size_t m_endedCount = 0;
    bool m_isCaseRunning = false;
    bool m_hasRunCase = false;
    bool m_wasStopped = false;
    int m_failedSetUpsInARow = 0;
    /// If it is not empty, the remaining cases are skipped for this reason.
    std::string m_reasonToSkipRest;
    std::string m_error;
};

} // namespace reprowire::testing
