#include "ui/timeline/painter_canvas.h"

#include "ui/common/style.h"
#include "ui/common/text.h"

#include <QPainter>
#include <cmath>

namespace reprowire::ui {

namespace {

QColor translucent(chart::Color color, double opacity)
{
    QColor result(color);
    result.setAlphaF(static_cast<float>(opacity));
    return result;
}

QPolygonF polygonOf(std::span<const chart::Point> points, double scale = 1)
{
    QPolygonF polygon;
    for (const chart::Point& point : points)
        polygon.append({point.x * scale, point.y * scale});
    return polygon;
}

} // namespace

void PainterCanvas::fill(const chart::Box& box, chart::Color color, double opacity)
{
    m_painter.fillRect(QRectF(box.left, box.top, box.width, box.height), translucent(color, opacity));
}

void PainterCanvas::fill(std::span<const chart::Point> outline, chart::Color color, double opacity)
{
    m_painter.setPen(Qt::NoPen);
    m_painter.setBrush(translucent(color, opacity));
    m_painter.drawPolygon(polygonOf(outline));
}

void PainterCanvas::stroke(std::span<const chart::Point> points, chart::Color color, double width)
{
    m_painter.setPen(QPen(QColor(color), width, Qt::SolidLine, Qt::FlatCap));
    m_painter.drawPolyline(polygonOf(points));
}

void PainterCanvas::dash(chart::Point from, chart::Point to, chart::Color color)
{
    m_painter.setPen(QPen(QColor(color), 1.2, Qt::DashLine));
    m_painter.drawLine(QLineF(from.x, from.y, to.x, to.y));
}

void PainterCanvas::stamp(chart::Mark mark, chart::Point at, chart::Color color)
{
    const chart::MarkStyle& style = chart::styleOf(mark);
    const int half = static_cast<int>(style.radius * 1.1) + 2;
    QPixmap& picture = m_markerPictures[static_cast<u32>(mark) << 24 | color];
    if (picture.isNull()) {
        const double ratio = m_painter.device()->devicePixelRatioF() * std::ceil(m_painter.transform().m11());
        picture = QPixmap(QSize(2 * half, 2 * half) * ratio);
        picture.setDevicePixelRatio(ratio);
        picture.fill(Qt::transparent);
        QPainter painter(&picture);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.translate(half, half);
        painter.setPen(style.filled ? QPen(Qt::NoPen) : QPen(QColor(color), 1.3));
        painter.setBrush(style.filled ? QBrush(QColor(color)) : QBrush());
        painter.drawPolygon(polygonOf(style.shape, style.radius));
    }
    m_painter.drawPixmap(QPointF(at.x - half, at.y - half), picture);
}

void PainterCanvas::write(std::string_view text, chart::Point at, std::optional<chart::Color> color)
{
    // Text needs more contrast than a marker does.
    const QColor plain = colorOf(Tone::Plain);
    m_painter.setPen(!color                    ? plain
                     : plain.lightness() < 128 ? QColor(*color).darker(130)
                                               : QColor(*color).lighter(140));
    m_painter.drawText(QPointF(at.x, at.y), toQt(text));
}

double PainterCanvas::widthOf(std::string_view text) const
{
    return m_painter.fontMetrics().horizontalAdvance(toQt(text));
}

} // namespace reprowire::ui
