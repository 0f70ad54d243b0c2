#pragma once

#include "core/views/graph_layout.h"

namespace reprowire::views {

/// A graph with its layout, ready to be drawn.
struct GraphDrawing {
    /// Draws what lies in `visible`. The edges of the highlighted vertices stand out.
    void draw(chart::Canvas& canvas, const chart::Box& visible, const std::set<std::size_t>& highlighted = {}) const;
    /// A whole image on white, with a legend and with `Graph::caption`.
    std::string svg() const;

    std::optional<std::size_t> vertexAt(chart::Point point) const;
    std::optional<std::size_t> edgeAt(chart::Point point) const;

    Graph graph{};
    GraphLayout layout{};
};

/// Explains the shapes and the marks in one line, which starts at `start`. Returns its width.
double drawGraphLegend(chart::Canvas& canvas, chart::Point start);

} // namespace reprowire::views
