#include "core/report/report.h"

#include "core/report/frames.h"
#include "core/report/html.h"
#include "core/report/json.h"
#include "core/wire/text.h"
#include "core/wire/time_text.h"

namespace reprowire::report {

namespace {

using analysis::Severity;

std::string textReport(const Subject& subject)
{
    const analysis::Overview& overview = subject.overview;
    std::string out = fmt::format("{}: {}\n{}\n", subject.name, extent(overview), tally(overview));
    for (const analysis::Finding& finding : overview.findings) {
        const std::string frames = framesText(finding, subject.snapshot);
        out += fmt::format("\n{} [{}]\n  {}\n  {}\n{}", severityName(finding.severity), finding.rule->id, finding.text,
                           finding.rule->advice, frames.empty() ? "" : "  " + frames + "\n");
    }
    overview.forEachItem([&](const analysis::Item& item, std::size_t depth) {
        out += fmt::format("{}{:{}}{}{}{}\n", depth == 0 ? "\n" : "", "", 2 * depth, item.title,
                           item.remark.empty() ? "" : ": " + item.remark,
                           item.worst > Severity::Note ? fmt::format(" [{}]", severityName(*item.worst)) : "");
    });
    return out;
}

} // namespace

std::string write(const Subject& subject, Format format)
{
    return format == Format::Json   ? jsonReport(subject.overview, subject.snapshot)
           : format == Format::Html ? htmlReport(subject)
                                    : textReport(subject);
}

std::string tally(const analysis::Overview& overview)
{
    std::vector<std::string> parts;
    for (const Severity severity : {Severity::Error, Severity::Warning, Severity::Note}) {
        if (const std::size_t count = overview.countOf(severity); count > 0)
            parts.push_back(counted(count, severityName(severity)));
    }
    return parts.empty() ? translated("No findings") : joined(parts, ", ");
}

std::string extent(const analysis::Overview& overview)
{
    const analysis::Overview::Counts& counts = overview.counts;
    return phrase("{} over {}, with {} and {}", counted(counts.frames, "frame"), durationText(overview.period.length()),
                  counted(counts.rtpsMessages, "RTPS message"), counted(counts.someIpMessages, "SOME/IP message"));
}

} // namespace reprowire::report
