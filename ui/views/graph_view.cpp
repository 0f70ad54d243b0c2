#include "ui/views/graph_view.h"

#include "ui/common/disposal.h"
#include "ui/common/style.h"
#include "ui/common/text.h"
#include "ui/common/views.h"
#include "ui/document/document.h"
#include "ui/document/protocol_actions.h"
#include "ui/views/drawing_area.h"

#include <QComboBox>
#include <QLabel>
#include <QToolBar>
#include <QVBoxLayout>

namespace reprowire::ui {

namespace {

constexpr double legendHeight = 22;

} // namespace

GraphView::GraphView(Document& document, const MessageModel& messages)
    : CaptureView(document, messages, false),
      m_grouping(new QComboBox),
      m_plumbing(new QAction(tr("Plumbing"), this)),
      m_unused(new QAction(tr("Unused"), this)),
      m_neighbours(new QAction(tr("Only Neighbours"), this)),
      m_caption(summaryLabel("graphCaption")),
      m_area(new DrawingArea(
          tr("Graph"),
          [this](chart::Canvas& canvas, const chart::Box& visible) {
              m_drawing->draw(canvas, visible, m_highlighted);
              const chart::Box legend{visible.left, visible.bottom() - legendHeight, visible.width, legendHeight};
              canvas.fill(legend, palette().base().color().rgb() & RGB_MASK, 0.9);
              views::drawGraphLegend(canvas, {legend.left + 8, legend.top + legendHeight / 2});
          },
          std::bind_front(&GraphView::tipAt, this)))
{
    m_grouping->setAccessibleName(tr("Groups"));
    m_grouping->addItems({tr("No groups"), tr("By host"), tr("By namespace")});
    tools().addWidget(m_grouping);
    m_plumbing->setToolTip(tr("Show what ROS 2 creates by itself, such as /rosout and the parameter services"));
    m_unused->setToolTip(tr("Show the topics that have no traffic, and no writer or no reader"));
    m_neighbours->setToolTip(tr("Show only what is selected, and what it talks to"));
    for (QAction* option : {m_plumbing, m_unused, m_neighbours}) {
        option->setCheckable(true);
        tools().addAction(option);
        connect(option, &QAction::toggled, this, &GraphView::outdate);
    }
    for (QAction* option : {m_plumbing, m_unused})
        restrictToProtocol(*option, index::Protocol::Rtps, document);
    tools().addAction(icon("fit"), tr("Fit"), m_area, &DrawingArea::fit);
    tools().addAction(icon("save"), tr("Export…"), this, &GraphView::exportDrawing);
    m_area->fit();
    auto* content = new QWidget;
    stack(content, {m_caption})->addWidget(m_area, 1);
    content->setFocusProxy(m_area);
    setContent(content);

    connect(m_grouping, &QComboBox::currentIndexChanged, this, &GraphView::outdate);
    connect(m_area, &DrawingArea::clicked, this, &GraphView::select);
    connect(m_area, &DrawingArea::doubleClicked, this, [this](chart::Point point) {
        if (m_drawing->vertexAt(point) || m_neighbours->isChecked())
            m_neighbours->toggle();
    });
    connect(&document, &Document::systemSelectionChanged, this, [this] {
        highlightSelection();
        if (m_neighbours->isChecked())
            outdate();
    });
}

CaptureView::Work GraphView::prepareWork()
{
    if (!m_usage)
        m_usage = std::make_shared<session::MeasuredUsage>(query());
    const views::Graph::Options options{
        static_cast<views::Graph::Grouping>(m_grouping->currentIndex()), m_plumbing->isChecked(), m_unused->isChecked(),
        m_neighbours->isChecked() ? document().systemSelection().nodeKeys : std::vector<std::string>()};
    return [this, options, usage = m_usage, previous = m_drawing, snapshot = document().snapshot(),
            analysisResult = document().analysisResult()](CancelToken& token) -> Show {
        usage->extend(snapshot, token);
        views::Graph graph = views::Graph::of(usage->measurement(*analysisResult, snapshot), options);
        Result<views::GraphLayout> layout = views::GraphLayout::of(graph, previous->layout, token.cancelled);
        if (!layout)
            throw std::runtime_error(layout.error());
        return [this, drawing = std::make_shared<const views::GraphDrawing>(
                          views::GraphDrawing{std::move(graph), std::move(*layout)})] { showDrawing(drawing); };
    };
}

void GraphView::forget(bool clearsContent)
{
    dispose(std::move(m_usage));
    if (clearsContent)
        showDrawing(std::make_shared<views::GraphDrawing>());
}

void GraphView::showDrawing(std::shared_ptr<const views::GraphDrawing> drawing)
{
    m_drawing = std::move(drawing);
    m_area->setDrawingSize({m_drawing->layout.width, m_drawing->layout.height + legendHeight},
                           tr("Nodes and ECUs appear here, with the topics and services between them."));
    setStatus({});
    m_caption->setText(toQt(m_drawing->graph.caption()));
    highlightSelection();
}

void GraphView::highlightSelection()
{
    m_highlighted.clear();
    for (const std::string& key : document().systemSelection().nodeKeys) {
        if (const std::optional<std::size_t> vertex = vertexFor(m_drawing->graph, *document().analysisResult(), key))
            m_highlighted.insert(*vertex);
    }
    m_area->viewport()->update();
}

QString GraphView::tipAt(chart::Point point) const
{
    const views::Graph& graph = m_drawing->graph;
    if (const std::optional<std::size_t> vertex = m_drawing->vertexAt(point))
        return toQt(graph.vertices[*vertex].name + '\n' + graph.vertices[*vertex].detail).trimmed();
    const std::optional<std::size_t> position = m_drawing->edgeAt(point);
    if (!position)
        return {};
    const views::Graph::Edge& edge = graph.edges[*position];
    std::string text = fmt::format("{} → {}: {}", graph.vertices[edge.from].name, graph.vertices[edge.to].name,
                                   views::bytesText(edge.bytes));
    if (graph.vertices[edge.from].hasUnassignedBytes)
        text += '\n' +
                tr("Multicast is not counted here, because the topic has too many writers and readers.").toStdString();
    const analysis::AnalysisResult& analysisResult = *document().analysisResult();
    if (const analysis::Delivery* delivery = analysisResult.delivery(edge.delivery);
        delivery && delivery->decisiveStep())
        text += '\n' + analysisResult.textOf(*delivery, *delivery->decisiveStep());
    return toQt(text);
}

void GraphView::select(chart::Point point)
{
    const views::Graph& graph = m_drawing->graph;
    if (const std::optional<std::size_t> vertex = m_drawing->vertexAt(point))
        return document().setSystemSelection({{graph.vertices[*vertex].key}});
    const std::optional<std::size_t> position = m_drawing->edgeAt(point);
    if (!position) {
        if (!m_neighbours->isChecked())
            document().setSystemSelection({});
        return;
    }
    const views::Graph::Edge& edge = graph.edges[*position];
    const bool isFromNode = graph.vertices[edge.from].kind == views::Graph::Vertex::Kind::Node;
    session::SystemSelection selection{{graph.vertices[isFromNode ? edge.to : edge.from].key}};
    const analysis::Delivery* delivery = document().analysisResult()->delivery(edge.delivery);
    if (delivery) {
        selection.delivery = edge.delivery;
        selection.step = (delivery->decisiveStep() ? *delivery->decisiveStep() : delivery->steps.back()).step;
    }
    document().setSystemSelection(std::move(selection));
    if (delivery)
        Q_EMIT explanationRequested();
}

void GraphView::exportDrawing()
{
    if (checkIsComplete())
        Q_EMIT exportRequested(
            {tr("Export the Graph"),
             "-graph.svg",
             {tr("SVG drawing (*.svg)"), tr("PNG picture (*.png)")},
             [drawing = m_drawing](const QString& suffix, CancelToken&) { return drawingAs(suffix, drawing->svg()); }});
}

} // namespace reprowire::ui
