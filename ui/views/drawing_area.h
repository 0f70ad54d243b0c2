#pragma once

#include "core/chart/drawing.h"

#include <QAbstractScrollArea>
#include <QMouseEvent>

namespace reprowire::ui {

/// Shows a drawing of `core` that can be larger than the window. The user drags it, and zooms with Ctrl and the wheel.
/// Only the visible part is drawn.
class DrawingArea final : public QAbstractScrollArea {
    Q_OBJECT
public:
    /// All points are in the coordinates of the drawing.
    using Draw = std::function<void(chart::Canvas& canvas, const chart::Box& visible)>;
    using Tip = std::function<QString(chart::Point point)>;

    DrawingArea(const QString& name, Draw draw, Tip tip);

    /// With an empty size, the text is shown instead.
    void setDrawingSize(QSizeF size, const QString& emptyText);
    /// From now on until the user zooms, the drawing is reduced to fit the area, as far as its text stays readable.
    void fit();
    void reveal(const chart::Box& box);
    QPoint toViewport(chart::Point point) const;

Q_SIGNALS:
    void clicked(reprowire::chart::Point point);
    void doubleClicked(reprowire::chart::Point point);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* /*event*/) override { updateScale(); }
    bool viewportEvent(QEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override { Q_EMIT doubleClicked(toDrawing(event->position())); }

private:
    /// The scale at which the drawing's text is as large as that of the window.
    double naturalScale() const;
    chart::Point toDrawing(QPointF point) const;
    void updateScale();
    void zoom(double factor, QPointF around);

    Draw m_draw;
    Tip m_tip;
    QSizeF m_size;
    QString m_emptyText;
    double m_scale = naturalScale();
    bool m_fits = false;
    std::optional<QPointF> m_pressed;
    bool m_isDragged = false;
};

} // namespace reprowire::ui
