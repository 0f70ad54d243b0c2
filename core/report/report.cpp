#include "core/report/report.h"

#include "core/report/frames.h"
#include "core/report/html.h"
#include "core/report/json.h"
#include "core/util/text.h"
#include "core/util/time_text.h"

namespace reprowire::report {

namespace {

using analysis::Severity;

std::string textReport(const Subject& subject)
{
    const analysis::AnalysisResult& analysisResult = subject.analysisResult;
    std::string out = fmt::format("{}: {}\n", subject.name, extent(analysisResult));
    if (!analysisResult.incompleteReason.empty())
        out += incompleteWarning(analysisResult) + '\n';
    out += tally(analysisResult) + '\n';
    for (const analysis::Finding& finding : analysisResult.findings) {
        const std::string frames = framesText(finding, subject.snapshot);
        out += fmt::format("\n{} [{}]\n  {}\n  {}\n{}", severityName(finding.severity), finding.rule->id, finding.text,
                           finding.rule->advice, frames.empty() ? "" : "  " + frames + "\n");
    }
    analysisResult.forEachItem([&](const analysis::SystemNode& item, std::size_t depth) {
        out += fmt::format("{}{:{}}{}{}{}\n", depth == 0 ? "\n" : "", "", 2 * depth, item.title,
                           item.remark.empty() ? "" : ": " + item.remark,
                           item.worst > Severity::Info ? fmt::format(" [{}]", severityName(*item.worst)) : "");
    });
    return out;
}

} // namespace

std::string write(const Subject& subject, Format format)
{
    return format == Format::Json   ? jsonReport(subject.analysisResult, subject.snapshot)
           : format == Format::Html ? htmlReport(subject)
                                    : textReport(subject);
}

std::string tally(const analysis::AnalysisResult& analysisResult)
{
    std::vector<std::string> parts;
    for (const Severity severity : {Severity::Error, Severity::Warning, Severity::Info}) {
        if (const std::size_t count = analysisResult.countOf(severity); count > 0)
            parts.push_back(counted(count, severityName(severity)));
    }
    if (!parts.empty())
        return joined(parts, ", ");
    return analysisResult.incompleteReason.empty() ? translated("No findings")
                                                   : translated("No findings in the part that was read");
}

std::string incompleteWarning(const analysis::AnalysisResult& analysisResult)
{
    if (analysisResult.incompleteReason.empty())
        return {};
    return phrase("The capture was read only in part: {}.", analysisResult.incompleteReason);
}

std::string extent(const analysis::AnalysisResult& analysisResult)
{
    const analysis::AnalysisResult::Counts& counts = analysisResult.counts;
    return phrase("{} over {}, with {} and {}", counted(counts.frames, "frame"),
                  durationText(analysisResult.period.length()), counted(counts.rtpsMessages, "RTPS message"),
                  counted(counts.someIpMessages, "SOME/IP message"));
}

} // namespace reprowire::report
