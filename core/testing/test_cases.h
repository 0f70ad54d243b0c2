#pragma once

#include "core/compose/scenario.h"

/// Test cases: running them, their reports, the suites that ship with the product, and shrinking.
namespace reprowire::testing {

/// One case of a `test` step. A step with a list of values has several. All its texts are printable.
struct TestCase {
    /// The name of the step, with the values of this case.
    std::string name{};
    std::string purpose{};
    std::string rule{};
    /// Why the case cannot run. It is empty if it can.
    std::string skipReason{};
    /// The set-up followed by the test's own steps. It runs like any other scenario.
    compose::Scenario scenario{};
    std::size_t setUpStepCount = 0;
    /// The index of the `test` step in the whole scenario.
    std::size_t testStep = 0;

    /// The index in the whole scenario of one of this case's steps.
    std::size_t wholeIndexOf(std::size_t step) const
    {
        return step < setUpStepCount ? step : testStep + 1 + step - setUpStepCount;
    }
};
using TestCases = std::vector<TestCase>;

/// Replaces these variables in the step's settings, and leaves all others.
compose::Step withVariables(compose::Step step, const wire::Variables& variables);
/// It is empty for a scenario without a `test` step. An error starts with the step's place.
Result<TestCases> testCasesOf(const compose::Scenario& scenario);
/// Keeps the cases that have one of the names, in any letter case. The name of a step chooses all its cases.
Result<TestCases> casesNamed(TestCases cases, const compose::Scenario& scenario, const std::vector<std::string>& names);

} // namespace reprowire::testing
