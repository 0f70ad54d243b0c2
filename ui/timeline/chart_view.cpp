#include "ui/timeline/chart_view.h"

#include "ui/common/style.h"
#include "ui/common/text.h"
#include "ui/timeline/painter_canvas.h"

#include <QApplication>
#include <QGraphicsLayout>
#include <QLineSeries>
#include <QValueAxis>

#include <cmath>

namespace reprowire::ui {

namespace {

QFont smallFont()
{
    QFont font = QApplication::font();
    font.setPointSizeF(font.pointSizeF() * 0.9);
    return font;
}

void setRange(QValueAxis& axis, double low, double high, const chart::Ticks& ticks, const char* unit)
{
    // Each call lays the axis out again. The order avoids a small step over a wide range, which would take very long.
    const bool coarser = ticks.step > axis.tickInterval();
    if (coarser)
        axis.setTickInterval(ticks.step);
    axis.setRange(low, high);
    axis.setTickAnchor(ticks.first);
    if (!coarser)
        axis.setTickInterval(ticks.step);
    axis.setLabelFormat(QString("%.%1f%2").arg(ticks.decimals).arg(unit));
}

} // namespace

ChartView::ChartView() : m_time(new QValueAxis), m_values(new QValueAxis)
{
    setAccessibleName(tr("Timeline"));
    setFrameShape(NoFrame);
    setFocusPolicy(Qt::StrongFocus);
    setMinimumHeight(70);
    setViewportUpdateMode(FullViewportUpdate);
    setAlignment(Qt::AlignLeft | Qt::AlignTop);
    chart()->legend()->hide();
    chart()->setMargins({});
    chart()->setMinimumSize(1, 1);
    chart()->layout()->setContentsMargins(0, 0, 0, 0);
    chart()->setBackgroundVisible(false);
    chart()->addAxis(m_time, Qt::AlignBottom);
    chart()->addAxis(m_values, Qt::AlignLeft);
    for (QValueAxis* axis : {m_time, m_values}) {
        axis->setTickInterval(1);
        axis->setTickType(QValueAxis::TicksDynamic);
        axis->setTruncateLabels(false);
        axis->setLabelsFont(smallFont());
    }
    applyPalette();
}

void ChartView::setPlot(chart::Plot plot, chart::Period window, std::shared_ptr<const analysis::AnalysisResult> plotted)
{
    m_plotted = std::move(plotted);
    m_plot = std::move(plot);
    m_window = window;
    updateLines();
}

void ChartView::setWindow(chart::Period window)
{
    m_window = window;
    updateAxes();
}

void ChartView::setCursorTime(std::optional<Nanoseconds> time)
{
    m_cursor = time;
    viewport()->update();
}

void ChartView::setPlaceholder(const QString& text)
{
    m_placeholder = text;
    updateAxes();
}

chart::Box ChartView::areaFor(chart::View view) const
{
    const double line = fontMetrics().height();
    const double left = view == chart::View::Overview ? line : line + fontMetrics().horizontalAdvance("00000000");
    return {left, 2, std::max(viewport()->width() - left - line, 10.0),
            std::max(viewport()->height() - line - 12, 10.0)};
}

void ChartView::drawForeground(QPainter* painter, const QRectF& /*exposed*/)
{
    if (!m_placeholder.isEmpty()) {
        painter->setPen(colorOf(Tone::Muted));
        painter->drawText(viewport()->rect().adjusted(16, 0, -16, 0), Qt::AlignCenter | Qt::TextWordWrap,
                          m_placeholder);
        return;
    }
    const chart::Projection projected = projection();
    const chart::Box& area = projected.area;
    painter->setFont(smallFont());
    painter->save();
    painter->setPen(colorOf(Tone::Muted));
    painter->rotate(-90);
    painter->drawText(QRectF(-viewport()->height(), 2, viewport()->height(), fontMetrics().height()), Qt::AlignCenter,
                      painter->fontMetrics().elidedText(toQt(m_plot.axisTitle), Qt::ElideLeft, viewport()->height()));
    painter->restore();

    painter->setClipRect(QRectF(area.left, area.top, area.width, area.height).toRect());
    PainterCanvas canvas(*painter);
    chart::drawBackdrop(projected, canvas);
    if (m_cursor) {
        painter->setPen(QPen(colorOf(Tone::Muted), 1, Qt::DotLine));
        painter->drawLine(QLineF(projected.x(*m_cursor), area.top, projected.x(*m_cursor), area.bottom()));
    }
    chart::drawMarkers(projected, canvas);
    if (m_plot.selected) {
        const chart::Point place = projected.placeOf(*m_plot.selected);
        painter->setRenderHint(QPainter::Antialiasing);
        painter->setPen(QPen(colorOf(Tone::Plain), 1.3));
        painter->setBrush(Qt::NoBrush);
        painter->drawEllipse(QPointF(place.x, place.y), 7.5, 7.5);
    }
    const std::optional<Nanoseconds> time = m_hovered ? projected.timeAt(*m_hovered) : m_cursor;
    if (m_plot.view == chart::View::Value && time && m_window.contains(*time))
        chart::drawReadout(projected, *m_plotted, *time, palette().base().color().rgb() & RGB_MASK, canvas);
}

void ChartView::resizeEvent(QResizeEvent* event)
{
    QChartView::resizeEvent(event);
    updateAxes();
    Q_EMIT resized();
}

void ChartView::changeEvent(QEvent* event)
{
    QChartView::changeEvent(event);
    if (event->type() == QEvent::PaletteChange)
        applyPalette();
}

bool ChartView::viewportEvent(QEvent* event)
{
    if (event->type() != QEvent::ToolTip)
        return QChartView::viewportEvent(event);
    Q_EMIT tipRequested(static_cast<QHelpEvent*>(event)->pos());
    return true;
}

void ChartView::wheelEvent(QWheelEvent* event)
{
    constexpr double notch = 120;
    const QPoint turned = event->angleDelta();
    if (event->modifiers().testFlag(Qt::ShiftModifier))
        Q_EMIT scrollRequested(turned.y() + turned.x() > 0 ? -1 : 1);
    else if (std::abs(turned.x()) > std::abs(turned.y()))
        pan(-turned.x() / 2.0);
    else
        zoom(std::pow(0.75, turned.y() / notch), projection().timeAt(event->position().x()));
}

void ChartView::mousePressEvent(QMouseEvent* event)
{
    if (event->button() == Qt::LeftButton)
        m_pressed = event->position();
    m_dragged = false;
}

void ChartView::mouseMoveEvent(QMouseEvent* event)
{
    m_hovered = event->position().x();
    if (m_plot.view == chart::View::Value)
        viewport()->update();
    if (!m_pressed) {
        viewport()->setCursor(projection().markerAt({event->position().x(), event->position().y()})
                                  ? Qt::PointingHandCursor
                                  : Qt::ArrowCursor);
        return;
    }
    const double moved = m_pressed->x() - event->position().x();
    if (!m_dragged && std::abs(moved) < QApplication::startDragDistance())
        return;
    m_dragged = true;
    m_pressed = event->position();
    viewport()->setCursor(Qt::ClosedHandCursor);
    pan(moved);
}

void ChartView::mouseReleaseEvent(QMouseEvent* event)
{
    viewport()->unsetCursor();
    if (std::exchange(m_pressed, std::nullopt) && !m_dragged)
        Q_EMIT clicked(event->position());
}

void ChartView::leaveEvent(QEvent* event)
{
    QChartView::leaveEvent(event);
    m_hovered.reset();
    viewport()->update();
}

void ChartView::keyPressEvent(QKeyEvent* event)
{
    const bool cursorShows = m_cursor >= m_window.begin && m_cursor <= m_window.end;
    const Nanoseconds centre = m_cursor && cursorShows ? *m_cursor : m_window.begin + m_window.length() / 2;
    switch (event->key()) {
    case Qt::Key_Plus:
    case Qt::Key_Equal: zoom(0.5, centre); break;
    case Qt::Key_Minus: zoom(2, centre); break;
    case Qt::Key_Left: pan(-width() / 8.0); break;
    case Qt::Key_Right: pan(width() / 8.0); break;
    case Qt::Key_Up: Q_EMIT scrollRequested(-1); break;
    case Qt::Key_Down: Q_EMIT scrollRequested(1); break;
    case Qt::Key_0:
    case Qt::Key_Home: Q_EMIT fitRequested(); break;
    default: event->ignore();
    }
}

void ChartView::applyPalette()
{
    setBackgroundBrush(palette().base());
    // Qt hands each translucent line to other threads and waits for them, which is slow while all cores are busy.
    const QColor grid = tintOf(Tone::Muted);
    for (QValueAxis* axis : {m_time, m_values}) {
        axis->setLabelsColor(colorOf(Tone::Muted));
        axis->setGridLineColor(grid);
        axis->setLinePenColor(grid);
    }
}

void ChartView::updateAxes()
{
    const chart::Projection projected = projection();
    const chart::Box& area = projected.area;
    const auto seconds = [this](Nanoseconds time) { return static_cast<double>(time - m_plot.origin) / second; };
    chart()->setPlotArea({area.left, area.top, area.width, area.height});
    m_time->setVisible(m_placeholder.isEmpty());
    m_values->setVisible(m_placeholder.isEmpty() && m_plot.view != chart::View::Overview);
    if (m_plot.window.length() > 0) {
        setRange(*m_time, seconds(m_window.begin), seconds(m_window.end), chart::timeTicks(projected), " s");
        setRange(*m_values, m_plot.onAxis(m_plot.low), m_plot.onAxis(m_plot.high), chart::valueTicks(projected), "");
    }
    viewport()->update();
}

void ChartView::updateLines()
{
    while (m_lines.size() < m_plot.lines.size()) {
        QLineSeries* series = m_lines.emplace_back(new QLineSeries);
        chart()->addSeries(series);
        series->attachAxis(m_time);
        series->attachAxis(m_values);
    }
    for (std::size_t i = 0; i < m_lines.size(); ++i) {
        QList<QPointF> points;
        if (i < m_plot.lines.size()) {
            for (const chart::Plot::Vertex& vertex : m_plot.lines[i].vertices)
                points.append({static_cast<double>(vertex.time - m_plot.origin) / second, m_plot.onAxis(vertex.value)});
            m_lines[i]->setPen(QPen(QColor(m_plot.lines[i].color), 1));
        }
        m_lines[i]->replace(points);
    }
    updateAxes();
}

void ChartView::zoom(double factor, Nanoseconds around)
{
    constexpr Nanoseconds narrowest = 10'000;
    const auto scaled = [&](Nanoseconds time) {
        return around + std::llround(static_cast<double>(time - around) * factor);
    };
    if (factor > 1 || m_window.length() > narrowest)
        Q_EMIT windowRequested({scaled(m_window.begin), scaled(m_window.end)}, false);
}

void ChartView::pan(double pixels)
{
    const Nanoseconds shift = std::llround(pixels / projection().area.width * static_cast<double>(m_window.length()));
    Q_EMIT windowRequested({m_window.begin + shift, m_window.end + shift}, true);
}

} // namespace reprowire::ui
