#include "app/cli/input.h"
#include "app/cli/report_output.h"
#include "core/util/text.h"

namespace reprowire::cli {

namespace {

using analysis::Severity;

void declareReport(QCommandLineParser& parser)
{
    CaptureArgument::declare(parser);
    ReportOutput::declare(parser);
    parser.addOptions({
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
    const Result<ReportOutput> output = ReportOutput::of(parser);
    if (!output)
        return tl::make_unexpected(output.error());
    const Result<CaptureArgument> input = readAnalysed(parser, parser.isSet("html"));
    if (!input)
        return tl::make_unexpected(input.error());

    const analysis::AnalysisResult analysisResult = input->session->analysisResult(*input->session->options().names);
    const index::Snapshot snapshot = input->session->snapshot();
    const bool fails = *limit && std::ranges::any_of(analysisResult.findings, [&](const analysis::Finding& finding) {
        return finding.severity >= *limit;
    });
    return output->write({input->name, analysisResult, snapshot, parser.isSet("all")}).map([&] {
        return fails ? checkFailed : done;
    });
}

} // namespace

const Command reportCommand{"report", "Say who talks to whom, and what is wrong.", declareReport, runReport};

} // namespace reprowire::cli
