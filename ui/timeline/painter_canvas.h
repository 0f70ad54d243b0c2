#pragma once

#include "core/chart/drawing.h"

#include <QHash>
#include <QPixmap>

class QPainter;

namespace reprowire::ui {

/// Draws a plot with a QPainter.
class PainterCanvas final : public chart::Canvas {
public:
    explicit PainterCanvas(QPainter& painter) : m_painter(painter) {}

    void fill(const chart::Box& box, chart::Color color, double opacity) override;
    void fill(std::span<const chart::Point> outline, chart::Color color, double opacity) override;
    void stroke(std::span<const chart::Point> points, chart::Color color, double width) override;
    void dash(chart::Point from, chart::Point to, chart::Color color) override;
    void stamp(chart::Mark mark, chart::Point at, chart::Color color) override;
    void write(std::string_view text, chart::Point at, std::optional<chart::Color> color) override;
    double widthOf(std::string_view text) const override;

private:
    QPainter& m_painter;
    /// Pictures of the markers. Copying a picture is many times faster than filling a polygon.
    QHash<u32, QPixmap> m_markerPictures;
};

} // namespace reprowire::ui
