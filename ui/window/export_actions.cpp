#include "ui/window/export_actions.h"

#include "core/chart/svg.h"
#include "core/chart/wording.h"
#include "core/report/report.h"
#include "core/session/saving.h"
#include "core/wire/text.h"
#include "ui/common/text.h"
#include "ui/common/views.h"
#include "ui/common/waiting.h"
#include "ui/document/document.h"
#include "ui/timeline/timeline_panel.h"

#include "core/rtps/wire_types.h"
#include "core/session/values.h"
#include "ui/messages/message_model.h"
#include <QBuffer>
#include <QFileDialog>
#include <QMenu>
#include <QPainter>
#include <QSvgRenderer>

namespace reprowire::ui {

namespace {

std::string pngOf(const std::string& svg)
{
    QSvgRenderer renderer(QByteArray::fromStdString(svg));
    QImage image(renderer.defaultSize() * 2, QImage::Format_RGB32);
    QPainter painter(&image);
    renderer.render(&painter);
    painter.end();
    QBuffer buffer;
    image.save(&buffer, "PNG");
    return buffer.data().toStdString();
}

} // namespace

ExportActions::ExportActions(const Document& document, const TimelinePanel& timeline, const MessageModel& shown,
                             QWidget* window)
    : QObject(window), m_document(document), m_timeline(timeline), m_shown(shown), m_window(window)
{
    m_actions = {makeAction(window, tr("Export the &Report…"), QKeySequence("Ctrl+Shift+E"),
                            [this] {
                                exportReport(ask(tr("Export the Report"), "-report",
                                                 {tr("Web page (*.html)"), tr("Text (*.txt)"), tr("JSON (*.json)")}));
                            }),
                 makeAction(window, tr("Export the &Values…"), {},
                            [this] {
                                exportValues(ask(tr("Export the Values"), "-values",
                                                 {tr("CSV table (*.csv)"), tr("JSON lines (*.json)")}));
                            }),
                 makeAction(window, tr("Export the DDS Types as &IDL…"), {}, [this] { exportTypes(); }),
                 makeAction(window, tr("Export the &Timeline…"), {}, [this] {
                     exportTimeline(
                         ask(tr("Export the Timeline"), "-timeline",
                             {tr("PNG picture (*.png)"), tr("SVG drawing (*.svg)"), tr("CSV table (*.csv)")}));
                 })};
    connect(&timeline, &TimelinePanel::exportRequested, m_actions.back(), &QAction::trigger);
    const auto enable = [this] {
        for (QAction* action : m_actions)
            action->setEnabled(m_document.isOpen());
    };
    connect(&document, &Document::replaced, this, enable);
    enable();
}

void ExportActions::addToMenu(QMenu& menu) const
{
    menu.addActions(m_actions);
}

void ExportActions::exportReport(const QString& path)
{
    const QString suffix = QFileInfo(path).suffix().toLower();
    const report::Format format = suffix == "json"  ? report::Format::Json
                                  : suffix == "txt" ? report::Format::Text
                                                    : report::Format::Html;
    if (!path.isEmpty() && m_document.isBusy() && !m_document.isLive())
        Q_EMIT failed(tr("Nothing was exported: the capture has not been read to its end yet."));
    else
        write(path, [format, name = printable(m_document.title().toStdString()), overview = m_document.overview(),
                     snapshot = m_document.snapshot()](session::Control&) {
            return report::write({name, *overview, snapshot}, format);
        });
}

void ExportActions::exportTimeline(const QString& path)
{
    constexpr std::size_t mostDrawn = 200;
    const QString suffix = QFileInfo(path).suffix().toLower();
    const chart::Request request = m_timeline.requestForExport();
    if (!path.isEmpty() && suffix != "csv" && request.lanes.size() > mostDrawn)
        Q_EMIT failed(
            tr("Nothing was exported: a picture holds at most %1 lanes. Select a part of the system, or export CSV.")
                .arg(mostDrawn));
    else
        write(path,
              [suffix, request, overview = m_timeline.overview(), snapshot = m_document.snapshot()](session::Control&) {
                  if (suffix == "csv")
                      return chart::csvOf(*overview, snapshot, request);
                  return suffix == "svg" ? chart::svgOf(*overview, request) : pngOf(chart::svgOf(*overview, request));
              });
}

void ExportActions::exportValues(const QString& path)
{
    const auto format =
        path.endsWith(".json", Qt::CaseInsensitive) ? session::ValueFormat::Json : session::ValueFormat::Csv;
    if (!path.isEmpty() && (m_document.isBusy() || m_shown.progress()) && !m_document.isLive())
        Q_EMIT failed(tr("Nothing was exported: the table has not reached its end yet."));
    else
        write(path, [format, rows = m_shown.rows(), snapshot = m_document.snapshot()](session::Control& control) {
            std::string text = session::valuesText(snapshot, rows, format, control);
            const bool any = std::count(text.begin(), text.end(), '\n') > (format == session::ValueFormat::Csv ? 1 : 0);
            return any ? Result<std::string>(std::move(text))
                       : failure("nothing was exported: no payload here has values until its definitions are added");
        });
}

void ExportActions::exportTypes()
{
    if (const Result<std::string> idl = idlOf(m_document.snapshot().directory->types()))
        write(ask(tr("Export the DDS Types"), "-types", {tr("IDL (*.idl)")}),
              [&idl](session::Control&) { return idl; });
    else
        Q_EMIT failed(sentence(idl.error()));
}

QString ExportActions::ask(const QString& title, const QString& ending, const QStringList& kinds) const
{
    const QFileInfo original(m_document.path().isEmpty() ? QDir::current().filePath("capture") : m_document.path());
    QFileDialog dialog(m_window, title, original.path());
    const auto useSuffix = [&dialog](const QString& kind) {
        dialog.setDefaultSuffix(kind.section(u'.', -1).chopped(1));
    };
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setNameFilters(kinds);
    useSuffix(kinds.front());
    connect(&dialog, &QFileDialog::filterSelected, &dialog, useSuffix);
    dialog.selectFile(original.completeBaseName() + ending + u'.' + dialog.defaultSuffix());
    return dialog.exec() == QDialog::Accepted ? dialog.selectedFiles().value(0) : QString();
}

void ExportActions::write(const QString& path, const std::function<Result<std::string>(session::Control&)>& content)
{
    if (path.isEmpty())
        return;
    session::Job<Result<>> job(
        [&content, snapshot = m_document.snapshot(), to = path.toStdString()](session::Control& control) -> Result<> {
            const Result<std::string> bytes = content(control);
            return control.cancelled
                       ? failure("nothing was exported")
                       : bytes.and_then([&](const std::string& all) { return session::exportTo(snapshot, to, all); });
        });
    waitFor(job, tr("Exporting…"), m_window);
    if (const Result<> written = job.take(); written)
        Q_EMIT remarked(tr("Exported %1").arg(path));
    else
        Q_EMIT failed(sentence(written.error()));
}

} // namespace reprowire::ui
