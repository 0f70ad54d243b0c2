#include "core/report/outcomes.h"

#include "core/chart/choice.h"
#include "core/chart/svg.h"
#include "core/report/frames.h"
#include "core/report/html_parts.h"
#include "core/report/json_parts.h"
#include "core/report/junit.h"
#include "core/util/text.h"

namespace reprowire::report {

namespace {

using requirements::Outcome;
using requirements::Outcomes;

std::vector<index::RowId> sortedRowsOf(const Outcome& outcome)
{
    std::vector<index::RowId> rows = outcome.evidence.rows;
    std::ranges::sort(rows);
    return rows;
}

std::vector<std::string> violationTexts(const Outcome& outcome, const ReportInput& input, std::size_t most)
{
    std::vector<std::string> texts;
    for (const requirements::Violation& violation :
         std::span(outcome.violations).first(std::min(outcome.violations.size(), most)))
        texts.push_back(violationText(outcome, violation, input));
    if (outcome.evidence.count > texts.size())
        texts.push_back(phrase("and {} more", grouped(outcome.evidence.count - texts.size())));
    return texts;
}

std::string outcomesJson(const Outcomes& outcomes, const ReportInput& input)
{
    Json list = Json::array();
    for (const Outcome& outcome : outcomes) {
        Json failures = Json::array();
        for (const requirements::Violation& violation : outcome.violations)
            failures.push_back({{"time", secondsJson(violation.period.begin - input.analysisResult.origin)},
                                {"frames", framesOf(violation.rows, input.snapshot)},
                                {"measured", orNull(violation.measured)}});
        list.push_back({{"name", outcome.requirement.name},
                        {"verdict", verdictName(outcome.verdict())},
                        {"checked", outcome.checked},
                        {"violations", outcome.evidence.count},
                        {"unjudged", outcome.unjudged},
                        {"lowest", orNull(outcome.lowest)},
                        {"highest", orNull(outcome.highest)},
                        {"text", outcome.text(input.analysisResult.names())},
                        {"frames", framesOf(sortedRowsOf(outcome), input.snapshot)},
                        {"failures", std::move(failures)}});
    }
    return textOf({{"version", 1},
                   {"complete", input.analysisResult.incompleteReason.empty()},
                   {"requirements", std::move(list)}});
}

std::string outcomesHtml(const Outcomes& outcomes, const ReportInput& input, const std::atomic<bool>& cancelled)
{
    using enum requirements::Verdict;
    const analysis::AnalysisResult& result = input.analysisResult;
    std::string out = asidesOf({extent(result), incompleteWarning(result)}) + "<h2>" + tally(outcomes) + "</h2>\n";
    std::size_t charts = 0;
    for (const auto& [verdict, style] : {std::pair(Failed, "error"), {Untested, "warning"}, {Passed, "passed"}}) {
        for (const Outcome& outcome : outcomes) {
            const requirements::Requirement& requirement = outcome.requirement;
            if (outcome.verdict() != verdict)
                continue;
            out += fmt::format("<section class=\"{}\"><h3>{} <span class=\"aside\">{}</span></h3>\n<p>{}</p>\n", style,
                               chart::escaped(printable(requirement.name)), translated(verdictName(verdict)),
                               chart::escaped(outcome.text(result.names())));
            out += asidesOf({printable(requirement.subject), printable(requirement.partner)}) +
                   asidesOf(violationTexts(outcome, input, 10));
            if (const analysis::Finding* finding = findingOf(result, requirement); finding && charts++ < mostCharts)
                out += chartOf(result, viewFor(requirement), finding->lanes, chart::wholeOf(result), cancelled);
            out += "</section>\n";
        }
    }
    return pageOf(phrase("Requirements on {}", input.name), out);
}

} // namespace

chart::View viewFor(const requirements::Requirement& requirement)
{
    using enum requirements::Requirement::Kind;
    if (requirement.kind == Answer || requirement.kind == Then)
        return chart::View::Latency;
    return requirement.kind == Cycle ? chart::View::Cycle : chart::View::Overview;
}

std::string violationText(const Outcome& outcome, const requirements::Violation& violation, const ReportInput& input)
{
    return std::string(trimmed(outcome.textOf(violation, input.analysisResult.names()) + ' ' +
                               framesText(violation.rows, input.snapshot)));
}

std::string write(const Outcomes& outcomes, const ReportInput& input, ReportFormat format,
                  const std::atomic<bool>& cancelled)
{
    if (format != ReportFormat::Text)
        return format == ReportFormat::Json ? outcomesJson(outcomes, input) : outcomesHtml(outcomes, input, cancelled);
    std::string out = fmt::format("{}: {}\n", input.name, extent(input.analysisResult));
    if (const std::string warning = incompleteWarning(input.analysisResult); !warning.empty())
        out += warning + '\n';
    out += tally(outcomes) + '\n';
    for (const Outcome& outcome : outcomes) {
        out += fmt::format("\n{} {}\n  {}\n", translated(verdictName(outcome.verdict())),
                           printable(outcome.requirement.name), outcome.text(input.analysisResult.names()));
        for (const std::string& line : violationTexts(outcome, input, 3))
            out += "    " + line + '\n';
    }
    return out;
}

std::string junitOf(const Outcomes& outcomes, const ReportInput& input)
{
    constexpr std::array verdicts{TestCase::Verdict::Passed, TestCase::Verdict::Failed, TestCase::Verdict::Skipped};
    std::vector<TestCase> cases;
    for (const Outcome& outcome : outcomes)
        cases.push_back({printable(outcome.requirement.name), verdicts.at(static_cast<std::size_t>(outcome.verdict())),
                         std::string(trimmed(outcome.text(input.analysisResult.names()) + ' ' +
                                             incompleteWarning(input.analysisResult))),
                         joined(violationTexts(outcome, input, 100), "\n")});
    return junitOf(input.name, cases);
}

} // namespace reprowire::report
