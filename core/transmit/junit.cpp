#include "core/transmit/junit.h"

#include "core/report/junit.h"
#include "core/util/text.h"

namespace reprowire::transmit {

std::string junitOf(const std::string& name, const compose::Scenario& scenario, const Transmitter::RunStatus& end)
{
    std::vector<report::TestCase> cases;
    for (std::size_t i = 0; i < scenario.steps.size(); ++i) {
        const compose::Step& step = *scenario.steps[i];
        report::TestCase& one = cases.emplace_back();
        one.name = printable(fmt::format("{}: {}", i + 1, step.comment.empty() ? step.summary() : step.comment));
        const std::optional<compose::Outcome> outcome = end.outcomeOf(scenario, i);
        // Such a step has passed in an earlier round, but the run ended before its next round.
        if (!outcome || (outcome->passed && !end.completed && i >= end.step))
            continue;
        one.verdict = outcome->passed ? report::TestCase::Verdict::Passed : report::TestCase::Verdict::Failed;
        one.message = !outcome->passed && i == end.step && !end.error.empty() ? printable(end.error) : outcome->text;
    }
    return report::junitOf(printable(name), cases);
}

} // namespace reprowire::transmit
