#include "core/testing/test_report.h"

#include "core/chart/svg.h"
#include "core/report/html_parts.h"
#include "core/session/saving.h"
#include "core/session/session.h"
#include "core/util/text.h"
#include "core/util/time_text.h"

#include <algorithm>
#include <filesystem>

namespace reprowire::testing {

using chart::escaped;

namespace {

/// From the start of the first case to the end of the last. It is absent if no case has run.
std::optional<analysis::Period> periodOf(const std::vector<TestResult>& results)
{
    std::optional<analysis::Period> whole;
    for (const TestResult& result : results) {
        if (const std::optional<analysis::Period>& one = result.period)
            whole = {std::min(whole.value_or(*one).begin, one->begin), std::max(whole.value_or(*one).end, one->end)};
    }
    return whole;
}

std::string reasonOf(const TestResult& result)
{
    return result.verdict ? result.reason : phrase("it has not been run");
}

std::string verdictCell(const TestResult& result)
{
    const Verdict verdict = result.verdict.value_or(Verdict::Skipped);
    return fmt::format(R"(<b class="verdict {}">{}</b>)",
                       verdict == Verdict::Passed   ? "passed"
                       : verdict == Verdict::Failed ? "failed"
                                                    : "skipped",
                       escaped(verdictText(verdict)));
}

std::string settingsOf(const compose::Scenario& scenario)
{
    const std::set<std::string> kept = scenario.keptVariables();
    std::string rows;
    for (const auto& [name, value] : scenario.variables) {
        if (!kept.contains(name) && !value.empty() && !compose::Scenario::isUnset(value))
            rows +=
                fmt::format("<tr><td>{}</td><td>{}</td></tr>\n", escaped(printable(name)), escaped(printable(value)));
    }
    return rows.empty() ? ""
                        : fmt::format("<details><summary>{}</summary><table>\n{}</table></details>\n",
                                      escaped(phrase("Settings")), rows);
}

std::string overviewOf(const TestReport& report)
{
    std::string out = fmt::format("<table class=\"tests\">\n<tr><th>{}</th><th>{}</th><th>{}</th><th>{}</th></tr>\n",
                                  phrase("Verdict"), phrase("Test"), phrase("Rule"), phrase("Reason"));
    for (const bool failed : {true, false}) {
        for (std::size_t i = 0; i < report.cases.size(); ++i) {
            const TestResult& result = report.results[i];
            if ((result.verdict == Verdict::Failed) == failed)
                out += fmt::format(R"(<tr><td>{}</td><td><a href="#test{}">{}</a></td><td>{}</td><td>{}</td></tr>)"
                                   "\n",
                                   verdictCell(result), i + 1, escaped(report.cases[i].name),
                                   escaped(report.cases[i].rule), escaped(reasonOf(result)));
        }
    }
    return out + "</table>\n";
}

std::string diagramOf(const TestResult& result, const report::ReportInput& traffic)
{
    constexpr std::size_t mostArrows = 40;
    const index::Snapshot& snapshot = traffic.snapshot;
    const analysis::Period period = result.period.value_or(analysis::Period());
    std::vector<index::RowId> rows;
    for (index::RowId row = 0; result.period && row < snapshot.rowCount; ++row) {
        const Nanoseconds time = snapshot.frameOf(row).time;
        if (time >= result.afterSetUp && time <= period.end)
            rows.push_back(row);
    }
    if (rows.empty())
        return {};
    return report::evidenceOf(traffic, rows, mostArrows) +
           report::asidesOf({phrase("Frames {} to {} of {}", snapshot.row(rows.front()).frame + 1,
                                    snapshot.row(rows.back()).frame + 1, traffic.name)});
}

std::string sectionOf(std::size_t number, const TestCase& test, const TestResult& result,
                      const report::ReportInput& traffic)
{
    std::string out = fmt::format(R"(<section id="test{0}" class="{3}"><h3>{0}. {1}: {2}</h3>)"
                                  "\n",
                                  number, escaped(test.name), verdictCell(result),
                                  result.verdict == Verdict::Passed   ? "passed"
                                  : result.verdict == Verdict::Failed ? "error"
                                                                      : "");
    const auto addLine = [&](const std::string& label, const std::string& text) {
        if (!text.empty())
            out += fmt::format("<p><b>{}</b> {}</p>\n", escaped(label), escaped(text));
    };
    addLine(phrase("Purpose:"), test.purpose);
    addLine(phrase("Rule:"), test.rule);
    addLine(phrase("Reason:"), reasonOf(result));
    if (!result.steps.empty())
        out += "<pre>" + escaped(result.evidenceText()) + "</pre>\n";
    return out + diagramOf(result, traffic) + "</section>\n";
}

std::string htmlOf(const TestReport& report, const report::ReportInput& traffic)
{
    const std::optional<analysis::Period> period = periodOf(report.results);
    const std::string date = period ? dateText(period->begin).substr(0, 19) : "";
    std::string body = "<p><b>" + escaped(tally(report.results)) + "</b></p>\n";
    body += report::asidesOf({printable(report.scenario.comment),
                              period ? phrase("Run on {} UTC for {}, with Reprowire {}. The traffic is in {}.", date,
                                              durationText(period->length()), REPROWIRE_VERSION, traffic.name)
                                     : "",
                              report::incompleteWarning(traffic.analysisResult)});
    body += settingsOf(report.scenario) + overviewOf(report) + "<h2>" + escaped(phrase("Tests")) + "</h2>\n";
    for (std::size_t i = 0; i < report.cases.size(); ++i)
        body += sectionOf(i + 1, report.cases[i], report.results[i], traffic);
    return report::pageOf(phrase("Test report: {}", report.name), body);
}

} // namespace

std::string tally(const std::vector<TestResult>& results)
{
    const auto passed = std::ranges::count(results, Verdict::Passed, &TestResult::verdict);
    const auto failed = std::ranges::count(results, Verdict::Failed, &TestResult::verdict);
    const auto skipped = std::ranges::count(results, Verdict::Skipped, &TestResult::verdict);
    std::string counts = phrase("{} passed, {} failed, {} skipped", passed, failed, skipped);
    if (const auto others = std::ssize(results) - passed - failed - skipped; others > 0)
        counts = phrase("{}, {} not run", counts, others);
    return passed + failed == 0 ? phrase("{}; nothing was tested", counts) : counts;
}

std::string verdictText(const std::optional<Verdict>& verdict)
{
    return verdict == Verdict::Passed   ? phrase("passed")
           : verdict == Verdict::Failed ? phrase("FAILED")
           : verdict                    ? phrase("skipped")
                                        : phrase("not run");
}

std::string textOf(const TestCase& test, const TestResult& result)
{
    const std::string line = fmt::format("{:<7} {}", verdictText(result.verdict), test.name);
    if (result.verdict != Verdict::Failed)
        return line + (result.verdict == Verdict::Passed ? "" : ": " + reasonOf(result)) + '\n';
    const auto failed = std::ranges::find_if(result.steps, [](const auto& step) { return !step.outcome.passed; });
    return line + (test.rule.empty() ? "" : " (" + test.rule + ')') + '\n' +
           (failed == result.steps.end() ? "" : "        " + failed->title + '\n') + "        " + result.reason + '\n';
}

std::string junitOf(const TestReport& report)
{
    std::vector<report::TestCase> cases;
    for (std::size_t i = 0; i < report.cases.size(); ++i) {
        const TestCase& test = report.cases[i];
        const TestResult& result = report.results[i];
        std::string evidence = test.purpose.empty() ? "" : phrase("Purpose:") + ' ' + test.purpose + '\n';
        evidence += (test.rule.empty() ? "" : phrase("Rule:") + ' ' + test.rule + '\n') + result.evidenceText();
        const bool passed = result.verdict == Verdict::Passed;
        report::TestCase& one =
            cases.emplace_back(report::TestCase{test.name, result.verdict.value_or(Verdict::Skipped),
                                                passed ? evidence : reasonOf(result), passed ? "" : evidence});
        if (const std::optional<analysis::Period>& period = result.period) {
            one.start = period->begin;
            one.duration = period->length();
        }
    }
    return report::junitOf(report.name, cases);
}

Result<> writeHtml(const TestReport& report, const std::string& capturePath, const std::string& path)
{
    const session::Options options{.names = std::make_shared<index::DecodeSettings>(
                                       index::DecodeSettings{.loadedDefinitions = report.scenario.loadedDefinitions}),
                                   .timelines = false};
    return session::Session::open(capturePath, options)
        .and_then([&](const std::unique_ptr<session::Session>& capture) -> Result<> {
            session::Status status;
            while (!(status = capture->status(std::chrono::seconds(1))).isOver()) {
            }
            if (status.stage == session::Status::Stage::Failed || status.aborted)
                return failure("{}: {}", printable(capturePath), joined(status.problems, "; "));
            const analysis::AnalysisResult result = capture->analysisResult(*options.names);
            const index::Snapshot snapshot = capture->snapshot();
            const std::string name = printable(std::filesystem::path(capturePath).filename().string());
            return session::exportTo(snapshot, path, htmlOf(report, {name, result, snapshot}));
        });
}

std::string capturePathBeside(const std::string& htmlPath)
{
    const std::filesystem::path path(htmlPath);
    return path.extension() == ".pcapng" ? htmlPath + ".pcapng"
                                         : std::filesystem::path(path).replace_extension(".pcapng").string();
}

} // namespace reprowire::testing
