#pragma once

#include "core/chart/drawing.h"
#include "core/views/sequence.h"

namespace reprowire::views {

/// A sequence diagram with the position of each arrow. Each arrow has a line of its own, so no label covers another.
class SequenceDrawing {
public:
    static constexpr double headerHeight = 40;

    SequenceDrawing() = default;
    explicit SequenceDrawing(SequenceDiagram diagram);

    const SequenceDiagram& diagram() const { return m_diagram; }
    double width() const { return m_width; }
    double height() const { return m_height; }
    chart::Box boxOf(std::size_t arrow) const;
    std::optional<std::size_t> arrowAt(double y) const;
    /// The arrow of that row, or else the last arrow before it.
    std::optional<std::size_t> arrowNear(index::RowId row) const;

    /// Draws the names of the lifelines, with their upper edge at `top`.
    void drawHeader(chart::Canvas& canvas, double top) const;
    /// Draws the arrows that lie in `visible`.
    void drawArrows(chart::Canvas& canvas, const chart::Box& visible) const;
    /// A whole image on white.
    std::string svg() const;

private:
    double xOf(std::size_t lifeline) const;
    double labelStartOf(const SequenceDiagram::Arrow& arrow) const;
    void drawArrow(chart::Canvas& canvas, std::size_t position) const;

    SequenceDiagram m_diagram;
    std::vector<double> m_tops;
    std::vector<double> m_bottoms;
    double m_headerWidth = 0;
    double m_spacing = 0;
    double m_width = 0;
    double m_height = 0;
};

} // namespace reprowire::views
