#include "app/cli/report_output.h"

#include "app/cli/terminal.h"
#include "core/session/saving.h"

namespace reprowire::cli {

void ReportOutput::declare(QCommandLineParser& parser)
{
    parser.addOptions({{"json", "Print one JSON object."},
                       {"html", "Write one HTML page with charts to this file, or to - for standard output.", "out"}});
}

Result<ReportOutput> ReportOutput::of(const QCommandLineParser& parser)
{
    if (parser.isSet("json") && parser.isSet("html"))
        return failure("choose one kind of output: --json or --html");
    if (parser.isSet("html"))
        return ReportOutput{report::ReportFormat::Html, parser.value("html").toStdString()};
    return ReportOutput{parser.isSet("json") ? report::ReportFormat::Json : report::ReportFormat::Text};
}

Result<> ReportOutput::write(std::string_view text, const std::vector<index::Snapshot>& captures) const
{
    const index::Snapshot* endangered = &captures.front();
    for (const index::Snapshot& capture : captures) {
        if (const Result<> intact = capture.store->source->checkFile(); !intact)
            return intact;
        if (capture.store->source->comesFrom(path))
            endangered = &capture;
    }
    return path == "-" ? print(text) : session::exportTo(*endangered, path, text);
}

Result<> ReportOutput::write(const report::ReportInput& input) const
{
    if (format != report::ReportFormat::Json)
        return write(report::write(input, format), {input.snapshot});
    return input.snapshot.store->source->checkFile().and_then([&] { return report::write(input, format, print); });
}

} // namespace reprowire::cli
