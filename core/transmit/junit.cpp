#include "core/transmit/junit.h"

#include "core/util/text.h"

#include <QXmlStreamWriter>

namespace reprowire::transmit {

std::string junitOf(const std::string& name, const compose::Scenario& scenario, const Transmitter::Status& end)
{
    const auto safe = [](const std::string& text) { return QString::fromStdString(printable(text)); };
    const bool failed = !end.error.empty() || end.failure();
    const std::size_t passed = failed || end.stopped ? end.step : scenario.steps.size();
    QByteArray xml;
    QXmlStreamWriter out(&xml);
    out.setAutoFormatting(true);
    out.writeStartDocument();
    out.writeStartElement("testsuite");
    out.writeAttribute("name", safe(name));
    out.writeAttribute("tests", QString::number(scenario.steps.size()));
    out.writeAttribute("failures", failed ? "1" : "0");
    for (std::size_t i = 0; i < scenario.steps.size(); ++i) {
        const compose::Step& step = *scenario.steps[i];
        out.writeStartElement("testcase");
        out.writeAttribute("classname", safe(name));
        out.writeAttribute("name",
                           safe(fmt::format("{}: {}", i + 1, step.comment.empty() ? step.summary() : step.comment)));
        if (i >= passed || !end.began)
            out.writeEmptyElement(i == passed && failed ? "failure" : "skipped");
        if (i == passed && failed)
            out.writeAttribute("message",
                               end.failure() ? QString::fromStdString(end.failure()->text) : safe(end.error));
        out.writeEndElement();
    }
    out.writeEndDocument();
    return xml.toStdString();
}

} // namespace reprowire::transmit
