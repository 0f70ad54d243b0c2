#pragma once

#include "app/cli/command.h"
#include "core/report/report.h"

namespace reprowire::cli {

/// Where a report goes, and in which form: the options --json and --html.
struct ReportOutput {
    static void declare(QCommandLineParser& parser);
    static Result<ReportOutput> of(const QCommandLineParser& parser);

    /// It refuses to replace any of the captures.
    Result<> write(std::string_view text, const std::vector<index::Snapshot>& captures) const;
    Result<> write(const report::ReportInput& input) const;

    report::ReportFormat format = report::ReportFormat::Text;
    /// "-" is standard output.
    std::string path = "-";
};

} // namespace reprowire::cli
