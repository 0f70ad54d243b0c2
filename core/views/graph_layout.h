#pragma once

#include "core/chart/drawing.h"
#include "core/views/graph.h"

namespace reprowire::views {

/// Where the vertices and the edges of a graph lie, in pixels.
struct GraphLayout {
    /// Graphviz's `dot` makes the layout. It runs as a separate program, because its licence does not allow linking it
    /// with ours. It gets only numbers, never a name from the wire. If `previous` has the same shape, it is reused.
    static Result<GraphLayout> of(const Graph& graph, const GraphLayout& previous,
                                  const std::atomic<bool>& cancelled = false);

    double width = 0;
    double height = 0;
    /// These two are in the order of the graph's lists. An edge ends at the tip of its arrow.
    std::vector<chart::Box> vertices{};
    std::vector<std::vector<chart::Point>> edges{};
    /// What `dot` was given.
    std::string shape{};
};

/// The room around the members of a group, in which its name stands.
constexpr double groupMargin = 20;

} // namespace reprowire::views
