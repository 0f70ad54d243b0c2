#include "app/cli/input.h"
#include "app/cli/terminal.h"

#include "core/report/report.h"
#include "core/session/saving.h"
#include "core/util/text.h"

namespace reprowire::cli {

namespace {

using analysis::Severity;

void declareReport(QCommandLineParser& parser)
{
    CaptureArgument::declare(parser);
    parser.addOptions({
        {"json", "Print one JSON object."},
        {"html", "Write one HTML page with charts to this file, or to - for standard output.", "out"},
        {"all", "List every finding. Otherwise findings that differ only in their topic or node are one entry."},
        {"fail-on", "Exit with 1 if there is a finding of this severity or worse: warning or error.", "severity"},
    });
    declareThresholds(parser);
}

Result<std::optional<Severity>> limitFrom(const QCommandLineParser& parser)
{
    if (!parser.isSet("fail-on"))
        return std::nullopt;
    const std::string name = parser.value("fail-on").toStdString();
    for (const Severity severity : {Severity::Warning, Severity::Error}) {
        if (equalIgnoringCase(name, severityName(severity)))
            return severity;
    }
    return failure("--fail-on takes warning or error, not \"{}\"", printable(name));
}

Outcome runReport(const QCommandLineParser& parser)
{
    const Result<std::optional<Severity>> limit = limitFrom(parser);
    if (!limit)
        return tl::make_unexpected(limit.error());
    if (parser.isSet("json") && parser.isSet("html"))
        return failure("choose one kind of output: --json or --html");
    const Result<CaptureArgument> input = readAnalysed(parser, parser.isSet("html"));
    if (!input)
        return tl::make_unexpected(input.error());

    const analysis::AnalysisResult analysisResult = input->session->analysisResult(*input->session->options().names);
    const index::Snapshot snapshot = input->session->snapshot();
    const report::ReportFormat format = parser.isSet("html")   ? report::ReportFormat::Html
                                        : parser.isSet("json") ? report::ReportFormat::Json
                                                               : report::ReportFormat::Text;
    const std::string text = report::write({input->name, analysisResult, snapshot, parser.isSet("all")}, format);
    const std::string path = parser.isSet("html") ? parser.value("html").toStdString() : "-";
    const bool fails = *limit && std::ranges::any_of(analysisResult.findings, [&](const analysis::Finding& finding) {
        return finding.severity >= *limit;
    });
    return (path == "-" ? print(text) : session::exportTo(snapshot, path, text)).map([&] {
        return fails ? checkFailed : done;
    });
}

} // namespace

const Command reportCommand{"report", "Say who talks to whom, and what is wrong.", declareReport, runReport};

} // namespace reprowire::cli
