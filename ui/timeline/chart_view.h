#pragma once

#include "core/chart/drawing.h"

#include <QChartView>

class QLineSeries;
class QValueAxis;

namespace reprowire::ui {

/// Shows a plot, and turns mouse and key input into requests. Qt Charts draws the axes and the lines. The markers are
/// painted over them, because a scatter series would take minutes for the events of a capture.
class ChartView final : public QChartView {
    Q_OBJECT
public:
    ChartView();

    /// The plot's lane numbers refer to `plotted`.
    void setPlot(chart::Plot plot, chart::Period window, std::shared_ptr<const analysis::AnalysisResult> plotted);
    /// Shifts and scales the present plot, until the plot for the new time range is ready.
    void setWindow(chart::Period window);
    void setCursorTime(std::optional<Nanoseconds> time);
    /// Sets a text that is shown instead of the plot. An empty text brings the plot back.
    void setPlaceholder(const QString& text);

    const chart::Plot& plot() const { return m_plot; }
    chart::Box areaFor(chart::View view) const;
    chart::Projection projection() const { return {m_plot, m_window, areaFor(m_plot.view)}; }

Q_SIGNALS:
    void windowRequested(chart::Period window, bool panned);
    void fitRequested();
    void scrollRequested(int lanes);
    void clicked(QPointF point);
    void doubleClicked(QPointF point);
    void tipRequested(QPointF point);
    void resized();

protected:
    void drawForeground(QPainter* painter, const QRectF& exposed) override;
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;
    bool viewportEvent(QEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override { Q_EMIT doubleClicked(event->position()); }
    void leaveEvent(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void applyPalette();
    void updateAxes();
    void updateLines();
    void zoom(double factor, Nanoseconds around);
    void pan(double pixels);

    QValueAxis* m_time;
    QValueAxis* m_values;
    std::vector<QLineSeries*> m_lines;
    chart::Plot m_plot;
    std::shared_ptr<const analysis::AnalysisResult> m_plotted;
    /// The position of the mouse, while it is over the chart.
    std::optional<double> m_hovered;
    chart::Period m_window{0, 1};
    std::optional<Nanoseconds> m_cursor;
    QString m_placeholder;
    std::optional<QPointF> m_pressed;
    bool m_dragged = false;
};

} // namespace reprowire::ui
