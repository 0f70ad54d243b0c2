#include "core/transmit/requirements_step.h"

#include "core/requirements/checker.h"
#include "core/util/text.h"

#include <algorithm>

namespace reprowire::transmit {

namespace {

Result<requirements::Requirements> requirementsIn(const yaml::Item& setting)
{
    return setting.kind == yaml::Item::Kind::Text ? requirements::load(setting.text) : requirements::parseList(setting);
}

} // namespace

RequirementsStep::RequirementsStep(const compose::StepSettings& settings)
    : m_requirements(compose::orThrow(requirementsIn(*settings.tree("requirements")), "requirements")),
      m_wait(settings.pause("for"))
{
}

std::optional<compose::Outcome> RequirementsStep::poll(RunTraffic& traffic)
{
    if (!m_deadline)
        m_deadline = {traffic.nextTime() + m_wait};
    traffic.poll(*m_deadline);
    const session::Session& session = traffic.session();
    if (const index::Snapshot read = session.snapshot();
        !m_deadline->marker || read.rowCount == 0 || read.frameOf(read.rowCount - 1).time < *m_deadline->marker)
        return std::nullopt;
    if (traffic.droppedCount() > 0)
        return compose::Outcome{false,
                                phrase("the requirements cannot be checked, because the system dropped datagrams "
                                       "before they could be read")};

    const analysis::AnalysisResult result = session.analysisResult(*session.options().names);
    const index::Snapshot snapshot = session.snapshot();
    CancelToken token;
    const requirements::Outcomes outcomes = requirements::Checker(m_requirements).check(snapshot, result, true, token);
    const analysis::DisplayNames names = result.names();
    std::vector<std::string> parts{tally(outcomes) + '.'};
    for (const requirements::Outcome& outcome : outcomes) {
        if (outcome.verdict() != requirements::Verdict::Passed)
            parts.push_back(printable(outcome.requirement.name) + ": " + outcome.text(names));
    }
    return compose::Outcome{parts.size() == 1, joined(parts, " ")};
}

} // namespace reprowire::transmit
