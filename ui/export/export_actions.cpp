#include "ui/export/export_actions.h"

#include "core/anonymize/anonymize.h"
#include "core/chart/svg.h"
#include "core/chart/texts.h"
#include "core/mcap/export.h"
#include "core/report/report.h"
#include "core/rtps/wire_types.h"
#include "core/session/row_text.h"
#include "core/session/saving.h"
#include "core/session/values.h"
#include "core/util/text.h"
#include "ui/common/text.h"
#include "ui/common/views.h"
#include "ui/common/waiting.h"
#include "ui/document/document.h"
#include "ui/document/protocol_actions.h"
#include "ui/export/sharing_dialogs.h"
#include "ui/messages/message_model.h"
#include "ui/timeline/timeline_panel.h"

#include <QDir>
#include <QMenu>

#include <numeric>

namespace reprowire::ui {

ExportActions::ExportActions(const Document& document, const TimelinePanel& timeline, const MessageModel& shown,
                             QWidget* window)
    : QObject(window), m_document(document), m_timeline(timeline), m_shown(shown), m_window(window)
{
    connect(&timeline, &TimelinePanel::exportRequested, this, &ExportActions::askTimeline);
}

void ExportActions::addToMenu(QMenu& menu)
{
    const auto add = [&](const QString& text, const char* keys, const std::function<void()>& run) {
        QAction* action = makeAction(m_window, text, QKeySequence(keys), run);
        action->setEnabled(m_document.isOpen());
        connect(&m_document, &Document::replaced, action, [this, action] { action->setEnabled(m_document.isOpen()); });
        menu.addAction(action);
    };
    add(tr("Save Anon&ymized…"), "", [this] { saveAnonymized(); });
    add(tr("Export the &Report…"), "Ctrl+Shift+E", [this] {
        exportReport(ask(tr("Export the Report"), "-report.html",
                         {tr("Web page (*.html)"), tr("Text (*.txt)"), tr("JSON (*.json)")}));
    });
    add(tr("Export the Shown &Messages…"), "", [this] {
        exportMessages(
            ask(tr("Export the Messages"), "-messages.txt", {tr("Text (*.txt)"), tr("JSON lines (*.json)")}));
    });
    add(tr("Export the &Values…"), "", [this] { askValues(); });
    add(tr("Export the Samples as MCA&P…"), "", [this] { exportSamples(); });
    add(tr("Export the DDS Types as &IDL…"), "", [this] { exportTypes(); });
    restrictToProtocol(*menu.actions().back(), index::Protocol::Rtps, m_document);
    add(tr("Export the &Timeline…"), "", [this] { askTimeline(); });
}

void ExportActions::offer(const Export& file)
{
    const QString path = ask(file.title, file.ending, file.kinds);
    write(path, [&file, suffix = QFileInfo(path).suffix().toLower()](CancelToken& token) {
        return file.content(suffix, token);
    });
}

void ExportActions::askValues()
{
    exportValues(ask(tr("Export the Values"), "-values.csv", {tr("CSV table (*.csv)"), tr("JSON lines (*.json)")}));
}

void ExportActions::askTimeline()
{
    if (m_document.isOpen())
        exportTimeline(ask(tr("Export the Timeline"), "-timeline.png",
                           {tr("PNG picture (*.png)"), tr("SVG drawing (*.svg)"), tr("CSV table (*.csv)")}));
}

void ExportActions::exportReport(const QString& path)
{
    const report::ReportFormat format = reportFormatFor(QFileInfo(path).suffix().toLower());
    if (!path.isEmpty() && checkAnalysisIsWhole())
        writePieces(path, [format, name = printable(m_document.title().toStdString()),
                           analysisResult = m_document.analysisResult(),
                           snapshot = m_document.snapshot()](const report::Output& output, CancelToken& token) {
            return report::write({name, *analysisResult, snapshot}, format, output, token.cancelled);
        });
}

void ExportActions::exportTimeline(const QString& path)
{
    constexpr std::size_t mostDrawn = 200;
    if (path.isEmpty() || !checkAnalysisIsWhole())
        return;
    const QString suffix = QFileInfo(path).suffix().toLower();
    const chart::Request request = m_timeline.requestForExport();
    if (suffix != "csv" && request.lanes.size() > mostDrawn)
        Q_EMIT failed(
            tr("Nothing was exported: a picture holds at most %1 lanes. Select a part of the system, or export CSV.")
                .arg(mostDrawn));
    else if (suffix == "csv")
        writeLines(path,
                   [request, analysisResult = m_timeline.analysisResult(), snapshot = m_document.snapshot()](
                       const report::TakeLine& take) { chart::writeCsv(*analysisResult, snapshot, request, take); });
    else
        write(path, [suffix, request, analysisResult = m_timeline.analysisResult()](CancelToken& token) {
            return drawingAs(suffix == "svg" ? suffix : "png", chart::svgOf(*analysisResult, request, token.cancelled));
        });
}

bool ExportActions::checkAnalysisIsWhole()
{
    if (!m_document.analysisFailure().isEmpty()) {
        Q_EMIT failed(tr("Nothing was exported. %1").arg(m_document.analysisFailure()));
        return false;
    }
    const bool whole = !m_document.isReading();
    if (!whole)
        Q_EMIT failed(tr("Nothing was exported: the capture has not been read to its end yet."));
    return whole;
}

bool ExportActions::checkTableIsWhole()
{
    if (const QString cause = m_shown.whyIncomplete(); !cause.isEmpty()) {
        Q_EMIT failed(tr("Nothing was exported. %1").arg(cause));
        return false;
    }
    const bool whole = m_document.isLive() || !(m_document.isBusy() || m_shown.progress());
    if (!whole)
        Q_EMIT failed(tr("Nothing was exported: the table has not reached its end yet."));
    return whole;
}

void ExportActions::exportMessages(const QString& path)
{
    if (path.isEmpty() || !checkTableIsWhole())
        return;
    writeLines(path, [json = path.endsWith(".json", Qt::CaseInsensitive), list = m_shown.rowList(),
                      snapshot = m_document.snapshot()](const report::TakeLine& take) {
        index::RowReader reader(snapshot);
        session::LineWriter lines;
        std::string line;
        for (std::size_t position = 0; position < list.size(); ++position) {
            line.clear();
            json ? session::appendJson(line, reader, list.at(position)) : lines.append(line, reader, list.at(position));
            take(line);
        }
    });
}

void ExportActions::exportValues(const QString& path)
{
    const auto format =
        path.endsWith(".json", Qt::CaseInsensitive) ? session::ValueFormat::Json : session::ValueFormat::Csv;
    if (!path.isEmpty() && checkTableIsWhole())
        writePieces(path, [format, list = m_shown.rowList(), snapshot = m_document.snapshot(),
                           writers = m_document.systemSelection().writersIn(*m_document.analysisResult())](
                              const report::Output& output, CancelToken& token) {
            return session::writeValues(snapshot, list.toVector(), format, output, token, writers)
                .and_then([](u64 count) {
                    return count > 0 ? Result<>()
                                     : failure("nothing was exported: no payload here has values until its definitions "
                                               "are added");
                });
        });
}

void ExportActions::exportSamples()
{
    const QString path = ask(tr("Export the Samples"), ".mcap", {tr("MCAP (*.mcap)")});
    if (path.isEmpty() || !checkTableIsWhole() || !checkAnalysisIsWhole())
        return;
    mcap::ExportSummary summary;
    const Result<> written = waitFor(tr("Exporting…"), m_window,
                                     [&summary, to = path.toStdString(), list = m_shown.rowList(),
                                      snapshot = m_document.snapshot(), analysisResult = m_document.analysisResult(),
                                      selection = m_document.systemSelection()](CancelToken& token) {
                                         return mcap::exportSamples(snapshot, *analysisResult, list.toVector(),
                                                                    selection.writersIn(*analysisResult), to, token)
                                             .map([&](mcap::ExportSummary&& result) { summary = std::move(result); });
                                     });
    if (!written)
        return Q_EMIT failed(sentence(written.error()));
    showSummary(m_window, tr("Export the Samples"), tr("Exported %1").arg(path) + u'\n' + toQt(summary.remarks()),
                toQt(summary.topicsText()));
}

void ExportActions::saveAnonymized()
{
    const bool isNarrowed =
        !m_shown.query().filter.text().empty() || m_shown.query().period || !m_document.systemSelection().isEmpty();
    const std::optional<AnonymizeChoice> choice = askHowToAnonymize(m_window, isNarrowed);
    const QString path =
        choice ? ask(tr("Save Anonymized"), "-anonymized.pcapng", {tr("pcapng (*.pcapng)")}) : QString();
    if (!choice || path.isEmpty() || (choice->onlyShown && !checkTableIsWhole()) || !checkAnalysisIsWhole())
        return;
    if (choice->onlyShown && m_shown.rowList().empty())
        return Q_EMIT failed(tr("Nothing was saved: the table shows no message."));
    anonymize::Summary summary;
    const anonymize::Request request{choice->keep, m_document.options(), m_document.status().drops};
    const Result<> saved =
        waitFor(tr("Saving…"), m_window,
                [&, to = path.toStdString(), list = m_shown.rowList(), snapshot = m_document.snapshot(),
                 analysisResult = m_document.analysisResult()](CancelToken& token) {
                    session::Rows rows = choice->onlyShown ? list.toVector() : session::Rows(snapshot.rowCount);
                    if (!choice->onlyShown)
                        std::iota(rows.begin(), rows.end(), 0);
                    const session::Extract extract =
                        session::extractOf(snapshot, *analysisResult, request.options, std::move(rows), true, token);
                    return anonymize::save(snapshot, extract, request, to, token).map([&](anonymize::Summary&& result) {
                        summary = std::move(result);
                    });
                });
    if (!saved)
        return Q_EMIT failed(sentence(saved.error()));
    showSummary(m_window, tr("Save Anonymized"), tr("Saved %1").arg(path) + u'\n' + toQt(summary.text()),
                toQt(summary.replacementsText()));
}

void ExportActions::exportTypes()
{
    if (!checkAnalysisIsWhole())
        return;
    if (const Result<std::string> idl = idlOf(m_document.snapshot().discoveryDatabase->types()))
        write(ask(tr("Export the DDS Types"), "-types.idl", {tr("IDL (*.idl)")}), [&idl](CancelToken&) { return idl; });
    else
        Q_EMIT failed(sentence(idl.error()));
}

QString ExportActions::ask(const QString& title, const QString& ending, const QStringList& kinds) const
{
    const QFileInfo original(m_document.path().isEmpty() ? QDir::current().filePath("capture") : m_document.path());
    return askSavePath(m_window, title, original.dir().filePath(original.completeBaseName() + ending),
                       kinds.join(";;"));
}

void ExportActions::write(const QString& path, const std::function<Result<std::string>(CancelToken&)>& content)
{
    writePieces(path,
                [&](const report::Output& output, CancelToken& token) { return content(token).and_then(output); });
}

void ExportActions::writeLines(const QString& path, const std::function<void(const report::TakeLine&)>& make)
{
    writePieces(path, [&](const report::Output& output, CancelToken& token) {
        return report::writeLines(output, token.cancelled, make);
    });
}

void ExportActions::writePieces(const QString& path,
                                const std::function<Result<>(const report::Output&, CancelToken&)>& make)
{
    if (path.isEmpty())
        return;
    const Result<> written =
        waitFor(tr("Exporting…"), m_window,
                [&make, snapshot = m_document.snapshot(), to = path.toStdString()](CancelToken& token) {
                    return session::exportTo(snapshot, to, [&](platform::OutputFile& file) -> Result<> {
                        const Result<> made =
                            make([&](std::string_view piece) { return file.write(asBytes(piece)); }, token);
                        return token.cancelled ? failure("nothing was exported") : made;
                    });
                });
    if (written)
        Q_EMIT remarked(tr("Exported %1").arg(path));
    else
        Q_EMIT failed(sentence(written.error()));
}

} // namespace reprowire::ui
