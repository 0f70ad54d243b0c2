#include "tests/support/analysed.h"

#include "core/util/text.h"

namespace reprowire::test {

std::string Analysed::alarms() const
{
    std::set<std::string_view> ids;
    for (const analysis::Finding& finding : analysisResult.findings) {
        if (finding.severity > analysis::Severity::Info)
            ids.insert(finding.rule->id);
    }
    return joined(ids, " ");
}

std::string Analysed::findingText(std::string_view rule) const
{
    std::string texts;
    for (const analysis::Finding& finding : analysisResult.findings) {
        if (finding.rule->id == rule)
            texts += fmt::format("{}: {}\n", severityName(finding.severity), analysisResult.textOf(finding));
    }
    return texts;
}

std::string Analysed::failedSteps() const
{
    std::set<std::string_view> names;
    for (const analysis::Delivery& delivery : analysisResult.deliveries) {
        if (delivery.verdict() == analysis::Verdict::Failed)
            names.insert(stepName(delivery.decisiveStep()->step));
    }
    return joined(names, " ");
}

} // namespace reprowire::test
