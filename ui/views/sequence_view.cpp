#include "ui/views/sequence_view.h"

#include "core/session/view_inputs.h"
#include "ui/common/application.h"
#include "ui/common/style.h"
#include "ui/common/text.h"
#include "ui/common/waiting.h"
#include "ui/document/document.h"
#include "ui/views/drawing_area.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QScrollBar>
#include <QToolBar>

namespace reprowire::ui {

using views::SequenceBuilder;

SequenceView::SequenceView(Document& document, const MessageModel& messages)
    : CaptureView(document, messages, true),
      m_fold(new QAction(tr("Fold Repeats"), this)),
      m_area(new DrawingArea(tr("Sequence diagram"), std::bind_front(&SequenceView::draw, this),
                             [this](chart::Point point) {
                                 const std::optional<std::size_t> arrow = m_drawing->arrowAt(point.y);
                                 return arrow ? toQt(m_drawing->diagram().arrows[*arrow].text) : QString();
                             }))
{
    m_fold->setCheckable(true);
    m_fold->setChecked(true);
    m_fold->setToolTip(tr("Show each kind of message once, until something new happens"));
    tools().addAction(m_fold);
    tools().addAction(icon("duplicate"), tr("Copy as Mermaid"), this, &SequenceView::copyMermaid);
    tools().addAction(icon("save"), tr("Export…"), this, &SequenceView::exportDiagram);
    setContent(m_area);

    connect(m_fold, &QAction::toggled, this, &SequenceView::outdate);
    connect(m_area, &DrawingArea::clicked, this, [this, &document](chart::Point point) {
        if (const std::optional<std::size_t> arrow = m_drawing->arrowAt(point.y))
            document.select(m_drawing->diagram().arrows[*arrow].row);
    });
    connect(&document, &Document::selectionChanged, this, [this, &document] {
        if (const auto arrow = document.selected() ? m_drawing->arrowNear(*document.selected()) : std::nullopt)
            m_area->reveal(m_drawing->boxOf(*arrow));
        m_area->viewport()->update();
    });
}

std::function<views::SequenceDiagram(CancelToken&)> SequenceView::diagramMaker(std::size_t mostArrows) const
{
    return [query = query(), options = SequenceBuilder::Options{m_fold->isChecked(), mostArrows},
            snapshot = document().snapshot(), analysisResult = document().analysisResult()](CancelToken& token) {
        return session::sequenceOf(*analysisResult, snapshot, query, options, token);
    };
}

CaptureView::Work SequenceView::prepareWork()
{
    return [this, make = diagramMaker(SequenceBuilder::Options().mostArrows)](CancelToken& token) -> Show {
        return [this, drawing = std::make_shared<const views::SequenceDrawing>(make(token))] { showDrawing(drawing); };
    };
}

void SequenceView::forget(bool clearsContent)
{
    if (clearsContent)
        showDrawing(std::make_shared<views::SequenceDrawing>());
}

void SequenceView::showDrawing(std::shared_ptr<const views::SequenceDrawing> drawing)
{
    QScrollBar* bar = m_area->verticalScrollBar();
    const bool follows = document().isLive() && bar->value() == bar->maximum();
    m_drawing = std::move(drawing);
    const bool isEmpty = m_drawing->diagram().arrows.empty();
    m_area->setDrawingSize(isEmpty ? QSizeF() : QSizeF(m_drawing->width(), m_drawing->height()),
                           tr("No message is shown."));
    if (follows)
        bar->setValue(bar->maximum());
    setStatus(toQt(m_drawing->diagram().omissions()));
}

void SequenceView::draw(chart::Canvas& canvas, const chart::Box& visible) const
{
    const std::optional<index::RowId> row = document().selected();
    if (const auto arrow = row ? m_drawing->arrowNear(*row) : std::nullopt;
        arrow && m_drawing->diagram().arrows[*arrow].row == row)
        canvas.fill(
            chart::Box{visible.left, m_drawing->boxOf(*arrow).top, visible.width, m_drawing->boxOf(*arrow).height},
            chart::seriesColor(0), 0.14);
    m_drawing->drawArrows(canvas, visible);
    canvas.fill(chart::Box{visible.left, visible.top, visible.width, views::SequenceDrawing::headerHeight},
                palette().base().color().rgb() & RGB_MASK, 1);
    m_drawing->drawHeader(canvas, visible.top);
}

void SequenceView::copyMermaid()
{
    if (!checkIsComplete())
        return;
    views::SequenceDiagram diagram;
    const Result<> made =
        waitFor(tr("Reading the messages…"), this,
                [&, make = diagramMaker(SequenceBuilder::mostExportedArrows)](CancelToken& token) {
                    diagram = make(token);
                    return token.cancelled || diagram.arrows.empty() ? failure("nothing was copied") : Result<>();
                });
    if (!made)
        return FailureReporter::report(sentence(made.error()));
    // With these fences, GitHub and GitLab draw the text.
    QGuiApplication::clipboard()->setText("```mermaid\n" + toQt(diagram.mermaid()) + "```\n");
    Q_EMIT remarked(tr("Copied the diagram. %1").arg(toQt(diagram.omissions())).trimmed());
}

void SequenceView::exportDiagram()
{
    if (checkIsComplete())
        Q_EMIT exportRequested({tr("Export the Sequence Diagram"),
                                "-sequence.svg",
                                {tr("SVG drawing (*.svg)"), tr("PNG picture (*.png)"), tr("Mermaid text (*.mmd)")},
                                [make = diagramMaker(SequenceBuilder::mostExportedArrows)](
                                    const QString& suffix, CancelToken& token) -> Result<std::string> {
                                    views::SequenceDiagram diagram = make(token);
                                    if (diagram.arrows.empty())
                                        return failure("no message passes the filter, so nothing was written");
                                    if (suffix != "svg" && suffix != "png")
                                        return diagram.mermaid();
                                    return drawingAs(suffix, views::SequenceDrawing(std::move(diagram)).svg());
                                }});
}

} // namespace reprowire::ui
