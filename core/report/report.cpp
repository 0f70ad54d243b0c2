#include "core/report/report.h"

#include "core/report/deliveries.h"
#include "core/report/frames.h"
#include "core/report/html.h"
#include "core/report/json.h"
#include "core/util/exceptions.h"
#include "core/util/text.h"
#include "core/util/time_text.h"

namespace reprowire::report {

namespace {

using analysis::Severity;

std::string textReport(const ReportInput& input)
{
    const analysis::AnalysisResult& analysisResult = input.analysisResult;
    std::string out = fmt::format("{}: {}\n", input.name, extent(analysisResult));
    if (const std::string warning = incompleteWarning(input); !warning.empty())
        out += warning + '\n';
    out += fmt::format("{}\n{}\n", tally(analysisResult), deliveriesSummary(analysisResult));
    for (const analysis::Finding& finding : analysisResult.findings) {
        if (!finding.repeatOf.empty() && !input.listsRepeats)
            continue;
        const std::string frames = framesText(finding.evidence.rows, input.snapshot);
        // A consequence stands indented under its cause, whose advice also serves for it.
        if (finding.cause)
            out += fmt::format("    {} {} [{}]\n      {}\n", translated("Consequence:"), severityName(finding.severity),
                               finding.rule->id, analysisResult.textOf(finding));
        else
            out += fmt::format("\n{} [{}]\n  {}\n  {}\n", severityName(finding.severity), finding.rule->id,
                               analysisResult.textOf(finding), translated(finding.rule->advice));
        for (const std::string& line : {frames, input.listsRepeats ? "" : analysisResult.repeatsOf(finding)}) {
            if (!line.empty())
                out += fmt::format("{}{}\n", finding.cause ? "      " : "  ", line);
        }
    }
    analysisResult.forEachNode([&](const analysis::SystemNode& node, std::size_t depth) {
        out += fmt::format("{}{:{}}{}{}{}\n", depth == 0 ? "\n" : "", "", 2 * depth, node.title,
                           node.remark.empty() ? "" : ": " + node.remark,
                           node.worst > Severity::Info ? fmt::format(" [{}]", severityName(*node.worst)) : "");
    });
    return out;
}

} // namespace

Result<> write(const ReportInput& input, ReportFormat format, const Output& output, const std::atomic<bool>& cancelled)
{
    const Output unlessCancelled = [&](std::string_view piece) {
        throwIfCancelled(cancelled);
        return output(piece);
    };
    return catchExceptions([&] {
        if (format == ReportFormat::Json)
            return writeJsonReport(input, unlessCancelled);
        return unlessCancelled(format == ReportFormat::Html ? htmlReport(input, cancelled) : textReport(input));
    });
}

std::string write(const ReportInput& input, ReportFormat format)
{
    std::string text;
    const Result<> written = write(input, format, [&](std::string_view piece) {
        text += piece;
        return Result<>();
    });
    if (!written)
        throw std::runtime_error(written.error());
    return text;
}

std::string tally(const analysis::AnalysisResult& analysisResult)
{
    std::vector<std::string> parts;
    if (const std::size_t errors = analysisResult.countOf(Severity::Error); errors > 0)
        parts.push_back(counted(errors, "error"));
    if (const std::size_t warnings = analysisResult.countOf(Severity::Warning); warnings > 0)
        parts.push_back(counted(warnings, "warning"));
    if (const std::size_t notes = analysisResult.countOf(Severity::Info); notes > 0)
        parts.push_back(counted(notes, "note"));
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

std::string incompleteWarning(const ReportInput& input)
{
    const std::string ofCapture = incompleteWarning(input.analysisResult);
    if (input.gapsOfDiscover.empty())
        return ofCapture;
    return ofCapture + (ofCapture.empty() ? "" : " ") +
           phrase("Discover may have missed something: {}.", joined(input.gapsOfDiscover, "; "));
}

std::string extent(const analysis::AnalysisResult& analysisResult)
{
    const analysis::AnalysisResult::Counts& counts = analysisResult.counts;
    return phrase("{} over {}, with {} and {}", counted(counts.frames, "frame"),
                  durationText(analysisResult.period.length()), counted(counts.rtpsMessages, "RTPS message"),
                  counted(counts.someIpMessages, "SOME/IP message"));
}

} // namespace reprowire::report
