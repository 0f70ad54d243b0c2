#include "core/report/junit.h"

#include <QXmlStreamWriter>

#include <algorithm>

namespace reprowire::report {

std::string junitOf(const std::string& name, const std::vector<TestCase>& cases)
{
    const auto countOf = [&](TestCase::Verdict verdict) {
        return QString::number(std::ranges::count(cases, verdict, &TestCase::verdict));
    };
    QByteArray xml;
    QXmlStreamWriter out(&xml);
    out.setAutoFormatting(true);
    out.writeStartDocument();
    out.writeStartElement("testsuite");
    out.writeAttribute("name", QString::fromStdString(name));
    out.writeAttribute("tests", QString::number(cases.size()));
    out.writeAttribute("failures", countOf(TestCase::Verdict::Failed));
    out.writeAttribute("skipped", countOf(TestCase::Verdict::Skipped));
    for (const TestCase& one : cases) {
        out.writeStartElement("testcase");
        out.writeAttribute("classname", QString::fromStdString(name));
        out.writeAttribute("name", QString::fromStdString(one.name));
        if (one.verdict != TestCase::Verdict::Passed) {
            out.writeStartElement(one.verdict == TestCase::Verdict::Failed ? "failure" : "skipped");
            if (!one.message.empty())
                out.writeAttribute("message", QString::fromStdString(one.message));
            if (!one.details.empty())
                out.writeCharacters(QString::fromStdString(one.details));
            out.writeEndElement();
        } else if (!one.message.empty()) {
            out.writeTextElement("system-out", QString::fromStdString(one.message));
        }
        out.writeEndElement();
    }
    out.writeEndDocument();
    return xml.toStdString();
}

} // namespace reprowire::report
