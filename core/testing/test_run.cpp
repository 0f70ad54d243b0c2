#include "core/testing/test_run.h"

#include "core/transmit/clock.h"
#include "core/transmit/schedule.h"
#include "core/transmit/step_runner.h"
#include "core/util/text.h"

#include <algorithm>

namespace reprowire::testing {

using transmit::Transmitter;

namespace {

std::vector<TestResult::StepResult> stepResultsOf(const TestCase& test, const Transmitter::RunStatus& end)
{
    // The values of kept variables exist only in the run, so their names stay.
    wire::Variables known = test.scenario.variables;
    for (const std::string& name : test.scenario.keptVariables())
        known.erase(name);
    std::vector<TestResult::StepResult> results;
    for (std::size_t i = 0; i < test.scenario.steps.size(); ++i) {
        const std::optional<compose::Outcome> outcome = end.outcomeOf(test.scenario, i);
        if (!outcome || outcome->text.empty())
            continue;
        const compose::Step step = withVariables(*test.scenario.steps[i], known);
        const std::string what = step.comment.empty() ? step.summary() : printable(step.comment);
        results.push_back({test.wholeIndexOf(i), test.scenario.placeOf(i) + ", " + what, *outcome});
    }
    return results;
}

} // namespace

std::string TestResult::evidenceText() const
{
    std::string text;
    for (const StepResult& step : steps) {
        const std::string word = step.outcome.passed  ? phrase("passed")
                                 : step.outcome.skips ? phrase("skipped")
                                                      : phrase("FAILED");
        text += fmt::format("{} {}: {}\n", word, step.title, step.outcome.text);
    }
    return text;
}

TestRun::TestRun(TestCases cases, std::string interface)
    : m_cases(std::move(cases)), m_interface(std::move(interface)), m_results(m_cases.size())
{
}

Result<TestRun> TestRun::plan(TestCases cases, std::string interface)
{
    for (const TestCase& test : cases) {
        if (!test.skipReason.empty())
            continue;
        const Result<> tried = transmit::Schedule::plan(test.scenario, interface).and_then([&](const auto& schedule) {
            return transmit::StepRunner::dryRun(schedule->scenario(), interface);
        });
        if (!tried)
            return failure("test \"{}\": {}", test.name, tried.error());
    }
    return TestRun(std::move(cases), std::move(interface));
}

bool TestRun::advance(Transmitter& transmitter, std::chrono::milliseconds timeout)
{
    if (m_isCaseRunning) {
        const Transmitter::RunStatus status = transmitter.status(timeout);
        if (status.running)
            return true;
        finishCase(status);
    }
    for (; !isOver(); ++m_endedCount) {
        const TestCase& test = m_cases[m_endedCount];
        TestResult& result = m_results[m_endedCount];
        if (test.skipReason.empty() && m_reasonToSkipRest.empty()) {
            const Nanoseconds now = transmit::wallNow();
            result.period = {now, now};
            transmitter.start(test.scenario, m_interface, Transmitter::Links::Reopen);
            m_isCaseRunning = true;
            return true;
        }
        result.verdict = Verdict::Skipped;
        result.reason = test.skipReason.empty() ? m_reasonToSkipRest : test.skipReason;
    }
    transmitter.closeLinks();
    return false;
}

void TestRun::stop(Transmitter& transmitter)
{
    if (isOver())
        return;
    m_wasStopped = true;
    m_reasonToSkipRest = phrase("the run was stopped");
    transmitter.stop();
}

void TestRun::finishCase(const Transmitter::RunStatus& end)
{
    constexpr int mostFailedSetUps = 3;
    const TestCase& test = m_cases[m_endedCount];
    TestResult& result = m_results[m_endedCount++];
    m_isCaseRunning = false;
    const bool isFirst = !std::exchange(m_hasRunCase, true);
    const Nanoseconds start = result.period.value_or(analysis::Period()).begin;
    result.period = {start, transmit::wallNow()};
    result.steps = stepResultsOf(test, end);

    const bool wasSetUp = end.completed || end.step >= test.setUpStepCount;
    result.afterSetUp = start;
    for (const auto& [step, outcome] : end.outcomes) {
        if (wasSetUp && step < test.setUpStepCount)
            result.afterSetUp = std::max(result.afterSetUp, outcome.time);
    }
    const compose::Outcome* failure = end.failure();
    const std::string cause = !end.error.empty() ? end.error : failure ? failure->text : "";
    if (end.stopped && !end.completed) {
        result.verdict = Verdict::Skipped;
        result.reason = m_reasonToSkipRest;
    } else if (end.error.empty() && (!failure || failure->skips)) {
        result.verdict = failure ? Verdict::Skipped : Verdict::Passed;
        result.reason = cause;
    } else {
        result.verdict = Verdict::Failed;
        result.reason = wasSetUp ? cause : phrase("the set-up failed: {}", cause);
    }

    m_failedSetUpsInARow = !wasSetUp && result.verdict == Verdict::Failed ? m_failedSetUpsInARow + 1 : 0;
    if (isFirst && !wasSetUp && !end.error.empty()) {
        m_error = end.error;
        m_reasonToSkipRest = phrase("the run could not start");
    } else if (m_failedSetUpsInARow == mostFailedSetUps) {
        m_reasonToSkipRest = phrase("the set-up has failed in {} tests in a row", mostFailedSetUps);
    }
}

std::size_t TestRun::countOf(Verdict verdict) const
{
    return static_cast<std::size_t>(std::ranges::count(m_results, verdict, &TestResult::verdict));
}

bool TestRun::hasPassed() const
{
    return isOver() && !m_wasStopped && countOf(Verdict::Failed) == 0 && countOf(Verdict::Passed) > 0;
}

} // namespace reprowire::testing
