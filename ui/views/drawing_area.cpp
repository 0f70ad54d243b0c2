#include "ui/views/drawing_area.h"

#include "ui/common/text.h"
#include "ui/common/views.h"
#include "ui/timeline/painter_canvas.h"

#include <QApplication>
#include <QPainter>
#include <QScrollBar>
#include <QToolTip>

#include <cmath>

namespace reprowire::ui {

namespace {

/// The size of the font that the layouts of `core` are made for.
constexpr int drawingFontPixels = 11;

} // namespace

DrawingArea::DrawingArea(const QString& name, Draw draw, Tip tip) : m_draw(std::move(draw)), m_tip(std::move(tip))
{
    setAccessibleName(name);
    setFrameShape(NoFrame);
    horizontalScrollBar()->setSingleStep(20);
    verticalScrollBar()->setSingleStep(20);
}

double DrawingArea::naturalScale() const
{
    return std::max(1.0, static_cast<double>(fontInfo().pixelSize()) / drawingFontPixels);
}

void DrawingArea::setDrawingSize(QSizeF size, const QString& emptyText)
{
    m_size = size;
    m_emptyText = emptyText;
    updateScale();
}

void DrawingArea::fit()
{
    m_fits = true;
    updateScale();
}

void DrawingArea::reveal(const chart::Box& box)
{
    const int top = toViewport({box.left, box.top}).y();
    if (top < 60 || top + box.height * m_scale > viewport()->height())
        verticalScrollBar()->setValue(static_cast<int>(box.top * m_scale) - viewport()->height() / 2);
}

QPoint DrawingArea::toViewport(chart::Point point) const
{
    return QPointF(point.x * m_scale - horizontalScrollBar()->value(), point.y * m_scale - verticalScrollBar()->value())
        .toPoint();
}

chart::Point DrawingArea::toDrawing(QPointF point) const
{
    return {(point.x() + horizontalScrollBar()->value()) / m_scale,
            (point.y() + verticalScrollBar()->value()) / m_scale};
}

void DrawingArea::updateScale()
{
    constexpr double smallestReadable = 0.72;
    const QSize room = maximumViewportSize();
    if (m_fits && !m_size.isEmpty())
        m_scale = std::clamp(std::min((room.width() - 1) / m_size.width(), (room.height() - 1) / m_size.height()),
                             smallestReadable, naturalScale());
    const QSize excess = (m_size * m_scale).toSize() - viewport()->size();
    horizontalScrollBar()->setRange(0, excess.width());
    horizontalScrollBar()->setPageStep(viewport()->width());
    verticalScrollBar()->setRange(0, excess.height());
    verticalScrollBar()->setPageStep(viewport()->height());
    viewport()->update();
}

void DrawingArea::zoom(double factor, QPointF around)
{
    const chart::Point fixed = toDrawing(around);
    m_fits = false;
    m_scale = std::clamp(m_scale * factor, 0.15, 4.0);
    updateScale();
    horizontalScrollBar()->setValue(static_cast<int>(fixed.x * m_scale - around.x()));
    verticalScrollBar()->setValue(static_cast<int>(fixed.y * m_scale - around.y()));
}

void DrawingArea::paintEvent(QPaintEvent* /*event*/)
{
    if (m_size.isEmpty())
        return paintPlaceholder(viewport(), m_emptyText);
    QPainter painter(viewport());
    QFont small = font();
    small.setPixelSize(drawingFontPixels);
    small.setHintingPreference(QFont::PreferVerticalHinting);
    painter.setFont(small);
    painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
    painter.translate(-horizontalScrollBar()->value(), -verticalScrollBar()->value());
    painter.scale(m_scale, m_scale);
    PainterCanvas canvas(painter);
    const chart::Point corner = toDrawing({});
    m_draw(canvas, {corner.x, corner.y, viewport()->width() / m_scale, viewport()->height() / m_scale});
}

bool DrawingArea::viewportEvent(QEvent* event)
{
    if (event->type() != QEvent::ToolTip)
        return QAbstractScrollArea::viewportEvent(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const QString text = m_tip(toDrawing(help->pos()));
    QToolTip::showText(help->globalPos(), text.isEmpty() ? text : plainTip(text), viewport());
    return true;
}

void DrawingArea::wheelEvent(QWheelEvent* event)
{
    if (event->modifiers().testFlag(Qt::ControlModifier))
        zoom(std::pow(1.2, event->angleDelta().y() / 120.0), event->position());
    else
        QAbstractScrollArea::wheelEvent(event);
}

void DrawingArea::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Plus || event->key() == Qt::Key_Equal || event->key() == Qt::Key_Minus)
        zoom(event->key() == Qt::Key_Minus ? 0.8 : 1.25, viewport()->rect().center());
    else
        QAbstractScrollArea::keyPressEvent(event);
}

void DrawingArea::mousePressEvent(QMouseEvent* event)
{
    if (event->button() == Qt::LeftButton)
        m_pressed = event->position();
    m_isDragged = false;
}

void DrawingArea::mouseMoveEvent(QMouseEvent* event)
{
    const QPoint moved = (m_pressed.value_or(event->position()) - event->position()).toPoint();
    if (!m_pressed || (!m_isDragged && moved.manhattanLength() < QApplication::startDragDistance()))
        return;
    m_isDragged = true;
    m_pressed = event->position();
    horizontalScrollBar()->setValue(horizontalScrollBar()->value() + moved.x());
    verticalScrollBar()->setValue(verticalScrollBar()->value() + moved.y());
}

void DrawingArea::mouseReleaseEvent(QMouseEvent* event)
{
    if (std::exchange(m_pressed, std::nullopt) && !m_isDragged)
        Q_EMIT clicked(toDrawing(event->position()));
}

} // namespace reprowire::ui
