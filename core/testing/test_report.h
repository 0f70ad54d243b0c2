#pragma once

#include "core/testing/test_run.h"

namespace reprowire::testing {

/// What a report of tests is made from. The names are printable.
struct TestReport {
    /// The name of the scenario or the suite.
    std::string name;
    /// The whole scenario, for its note and its variables.
    const compose::Scenario& scenario;
    const TestCases& cases;
    /// One for each case. A case without a verdict was not run. JSON and JUnit call it skipped.
    const std::vector<TestResult>& results;
};

/// "48 passed, 2 failed, 3 skipped", or "1 passed, 0 failed, 0 skipped, 52 not run"
std::string tally(const std::vector<TestResult>& results);
/// The word for a verdict, in the user's language.
std::string verdictText(const std::optional<Verdict>& verdict);
/// One line with the verdict and the name. A case that has not passed also gets its reason.
std::string textOf(const TestCase& test, const TestResult& result);
std::string junitOf(const TestReport& report);
/// The page draws its diagrams from the capture of the run, which must have been written already.
Result<> writeHtml(const TestReport& report, const std::string& capturePath, const std::string& path);
/// The path of the capture that belongs beside an HTML report: report.pcapng for report.html.
std::string capturePathBeside(const std::string& htmlPath);

} // namespace reprowire::testing
