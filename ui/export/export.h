#pragma once

#include "core/report/report.h"
#include "core/util/job.h"
#include "core/util/result.h"

#include <QStringList>

#include <functional>

namespace reprowire::ui {

/// A file that a view offers to write.
struct Export {
    QString title;
    /// It follows the capture's name in the suggested name, as in "-graph.svg".
    QString ending;
    /// The file dialog's filters, as in "SVG drawing (*.svg)".
    QStringList kinds;
    /// Runs on another thread. It gets the suffix of the chosen name, in lower case.
    std::function<Result<std::string>(const QString& suffix, CancelToken& token)> content;
};

/// A report as a web page, as text or as JSON.
Export reportExport(const QString& title, const QString& ending,
                    std::function<std::string(report::ReportFormat, CancelToken&)> write);
report::ReportFormat reportFormatFor(const QString& suffix);

/// The drawing itself, or a picture of it if the suffix is "png".
Result<std::string> drawingAs(const QString& suffix, const std::string& svg);

} // namespace reprowire::ui
