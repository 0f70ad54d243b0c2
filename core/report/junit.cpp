#include "core/report/junit.h"

#include "core/util/time_text.h"

#include <QXmlStreamWriter>

#include <algorithm>
#include <numeric>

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
    const auto writeTimes = [&](Nanoseconds start, Nanoseconds duration) {
        out.writeAttribute("timestamp", QString::fromStdString(dateText(start).substr(0, 19)).replace(' ', 'T'));
        out.writeAttribute("time", QString::fromStdString(secondsText(duration, 3)));
    };
    if (const auto first = std::ranges::find_if(cases, [](const TestCase& one) { return one.start.has_value(); });
        first != cases.end())
        writeTimes(first->start.value_or(0), std::transform_reduce(cases.begin(), cases.end(), Nanoseconds{0},
                                                                   std::plus(), std::mem_fn(&TestCase::duration)));
    for (const TestCase& one : cases) {
        out.writeStartElement("testcase");
        out.writeAttribute("classname", QString::fromStdString(name));
        out.writeAttribute("name", QString::fromStdString(one.name));
        if (one.start)
            writeTimes(*one.start, one.duration);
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
