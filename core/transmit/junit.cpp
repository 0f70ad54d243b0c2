#include "core/transmit/junit.h"

#include "core/util/text.h"

#include <QXmlStreamWriter>

#include <algorithm>

namespace reprowire::transmit {

std::string junitOf(const std::string& name, const compose::Scenario& scenario, const Transmitter::RunStatus& end)
{
    std::vector<std::optional<compose::Outcome>> outcomes;
    for (std::size_t i = 0; i < scenario.steps.size(); ++i) {
        std::optional<compose::Outcome> outcome = end.outcomeOf(scenario, i);
        // Such a step has passed in an earlier round, but the run ended before its next round.
        if (outcome && outcome->passed && !end.completed && i >= end.step)
            outcome.reset();
        outcomes.push_back(std::move(outcome));
    }
    const auto failures = std::count_if(outcomes.begin(), outcomes.end(),
                                        [](const auto& outcome) { return outcome && !outcome->passed; });

    const auto escaped = [](const std::string& text) { return QString::fromStdString(printable(text)); };
    QByteArray xml;
    QXmlStreamWriter out(&xml);
    out.setAutoFormatting(true);
    out.writeStartDocument();
    out.writeStartElement("testsuite");
    out.writeAttribute("name", escaped(name));
    out.writeAttribute("tests", QString::number(scenario.steps.size()));
    out.writeAttribute("failures", QString::number(failures));
    for (std::size_t i = 0; i < scenario.steps.size(); ++i) {
        const compose::Step& step = *scenario.steps[i];
        out.writeStartElement("testcase");
        out.writeAttribute("classname", escaped(name));
        out.writeAttribute("name",
                           escaped(fmt::format("{}: {}", i + 1, step.comment.empty() ? step.summary() : step.comment)));
        if (const std::optional<compose::Outcome>& outcome = outcomes[i]; !outcome) {
            out.writeEmptyElement("skipped");
        } else if (!outcome->passed) {
            const bool isError = i == end.step && !end.error.empty();
            out.writeEmptyElement("failure");
            out.writeAttribute("message", isError ? escaped(end.error) : QString::fromStdString(outcome->text));
        } else if (!outcome->text.empty()) {
            out.writeTextElement("system-out", QString::fromStdString(outcome->text));
        }
        out.writeEndElement();
    }
    out.writeEndDocument();
    return xml.toStdString();
}

} // namespace reprowire::transmit
