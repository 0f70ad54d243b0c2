#include "core/views/graph_drawing.h"

#include "core/chart/svg.h"

#include <cmath>
#include <numbers>

namespace reprowire::views {

namespace {

using analysis::Verdict;
using chart::Box;
using chart::Point;

bool touches(const Box& left, const Box& right)
{
    return left.left <= right.right() && right.left <= left.right() && left.top <= right.bottom() &&
           right.top <= left.bottom();
}

Box around(std::span<const Point> points, double margin)
{
    const auto [left, right] = std::ranges::minmax(points, {}, &Point::x);
    const auto [top, bottom] = std::ranges::minmax(points, {}, &Point::y);
    return {left.x - margin, top.y - margin, right.x - left.x + 2 * margin, bottom.y - top.y + 2 * margin};
}

/// A node is a box, a topic has round ends, and a service has pointed ends. The outline is closed.
std::vector<Point> outlineOf(Graph::Vertex::Kind kind, const Box& box)
{
    const double middle = box.top + box.height / 2;
    const double inset = std::min(box.height / 2, 10.0);
    std::vector<Point> outline;
    if (kind == Graph::Vertex::Kind::Node) {
        outline = {{box.left, box.top}, {box.right(), box.top}, {box.right(), box.bottom()}, {box.left, box.bottom()}};
    } else if (kind == Graph::Vertex::Kind::Service) {
        outline = {{box.left, middle},    {box.left + inset, box.top},         {box.right() - inset, box.top},
                   {box.right(), middle}, {box.right() - inset, box.bottom()}, {box.left + inset, box.bottom()}};
    } else {
        constexpr int steps = 8;
        for (const double side : {1.0, -1.0}) {
            for (int step = 0; step <= steps; ++step) {
                const double angle = std::numbers::pi * step / steps;
                outline.push_back({(side > 0 ? box.right() - inset : box.left + inset) + side * inset * std::sin(angle),
                                   middle - side * box.height / 2 * std::cos(angle)});
            }
        }
    }
    outline.push_back(outline.front());
    return outline;
}

void drawShape(chart::Canvas& canvas, const Graph::Vertex& vertex, const Box& box, bool isHighlighted)
{
    const chart::Color own = chart::seriesColor(vertex.kind == Graph::Vertex::Kind::Node    ? 0
                                                : vertex.kind == Graph::Vertex::Kind::Topic ? 2
                                                                                            : 1);
    const chart::Color color = vertex.severity ? chart::colorOf(*vertex.severity) : own;
    const std::vector<Point> outline = outlineOf(vertex.kind, box);
    canvas.fill(outline, color, isHighlighted ? 0.35 : 0.12);
    canvas.stroke(outline, color, isHighlighted ? 2.5 : vertex.severity ? 2 : 1);
}

void drawVertex(chart::Canvas& canvas, const Graph::Vertex& vertex, const Box& box, bool isHighlighted)
{
    drawShape(canvas, vertex, box, isHighlighted);
    const auto writeCentred = [&](std::string_view text, double baseline, std::optional<chart::Color> color) {
        const std::string fitted = chart::elided(canvas, text, box.width - 12);
        canvas.write(fitted, {box.left + (box.width - canvas.widthOf(fitted)) / 2, box.top + baseline}, color);
    };
    writeCentred(vertex.name, vertex.detail.empty() ? box.height / 2 + 4 : 14, {});
    if (!vertex.detail.empty())
        writeCentred(vertex.detail, 27, chart::neutral);
}

/// Each verdict has its own shape, so that colour is never the only sign.
void drawVerdict(chart::Canvas& canvas, Verdict verdict, Point at)
{
    const chart::Mark mark = verdict == Verdict::Ok       ? chart::Mark::Ack
                             : verdict == Verdict::Failed ? chart::Mark::Lost
                                                          : chart::Mark::Gap;
    canvas.stamp(mark, at, chart::styleOf(mark).color.value_or(chart::neutral));
}

/// The point at that distance before the end of a line, and the position of the last point before it.
std::pair<Point, std::size_t> beforeEnd(std::span<const Point> points, double distance)
{
    for (std::size_t i = points.size() - 1; i > 0; --i) {
        const Point& from = points[i - 1];
        const Point& to = points[i];
        const double length = std::hypot(to.x - from.x, to.y - from.y);
        if (length > distance)
            return {{to.x + (from.x - to.x) * distance / length, to.y + (from.y - to.y) * distance / length}, i - 1};
        distance -= length;
    }
    return {points.front(), 0};
}

void drawEdge(chart::Canvas& canvas, const Graph::Edge& edge, std::span<const Point> points, double width,
              bool isHighlighted)
{
    const chart::Color color = edge.verdict == Verdict::Failed ? chart::colorOf(analysis::Severity::Error)
                               : isHighlighted                 ? chart::seriesColor(0)
                                                               : chart::neutral;
    const double size = 6 + width;
    const auto [base, last] = beforeEnd(points, size);
    std::vector<Point> shaft(points.begin(), points.begin() + static_cast<std::ptrdiff_t>(last) + 1);
    shaft.push_back(base);
    canvas.stroke(shaft, color, width);
    chart::drawArrowhead(canvas, base, points.back(), color);
    if (edge.verdict) {
        const Point mark = beforeEnd(points, size + 9).first;
        drawVerdict(canvas, *edge.verdict, {mark.x, mark.y - width / 2 - 6});
    }
}

void drawGroups(chart::Canvas& canvas, const GraphDrawing& drawing)
{
    std::map<std::string_view, std::vector<Point>> corners;
    for (std::size_t i = 0; i < drawing.graph.vertices.size(); ++i) {
        const Box& box = drawing.layout.vertices[i];
        if (const std::string& group = drawing.graph.vertices[i].group; !group.empty())
            corners[group].insert(corners[group].end(), {{box.left, box.top}, {box.right(), box.bottom()}});
    }
    for (const auto& [name, points] : corners) {
        Box box = around(points, groupMargin);
        box.height -= groupMargin / 2;
        canvas.fill(box, chart::neutral, 0.1);
        canvas.write(chart::elided(canvas, name, box.width - 10), {box.left + 5, box.top + 14}, {});
    }
}

} // namespace

void GraphDrawing::draw(chart::Canvas& canvas, const Box& visible, const std::set<std::size_t>& highlighted) const
{
    constexpr double widest = 7;
    drawGroups(canvas, *this);
    double mostBytes = std::max(graph.largestSender.bytes, 1.0);
    for (const Graph::Edge& edge : graph.edges)
        mostBytes = std::max(mostBytes, edge.bytes);
    for (std::size_t i = 0; i < graph.edges.size(); ++i) {
        const Graph::Edge& edge = graph.edges[i];
        // With the square root, a hundredth of the largest load can still be told from none.
        if (touches(around(layout.edges[i], 20), visible))
            drawEdge(canvas, edge, layout.edges[i], 0.8 + widest * std::sqrt(edge.bytes / mostBytes),
                     highlighted.contains(edge.from) || highlighted.contains(edge.to));
    }
    for (std::size_t i = 0; i < graph.vertices.size(); ++i) {
        if (touches(layout.vertices[i], visible))
            drawVertex(canvas, graph.vertices[i], layout.vertices[i], highlighted.contains(i));
    }
}

std::string GraphDrawing::svg() const
{
    chart::SvgCanvas canvas;
    draw(canvas, {0, 0, layout.width, layout.height});
    const double legendWidth = drawGraphLegend(canvas, {8, layout.height + 8});
    const std::string caption = graph.caption();
    canvas.write(caption, {8, layout.height + 32}, chart::neutral);
    return canvas.image(std::max({layout.width, legendWidth + 16, canvas.widthOf(caption) + 16}), layout.height + 42);
}

std::optional<std::size_t> GraphDrawing::vertexAt(Point point) const
{
    for (std::size_t i = 0; i < layout.vertices.size(); ++i) {
        if (touches(layout.vertices[i], {point.x, point.y, 0, 0}))
            return i;
    }
    return std::nullopt;
}

std::optional<std::size_t> GraphDrawing::edgeAt(Point point) const
{
    double nearest = 12;
    std::optional<std::size_t> found;
    for (std::size_t i = 0; i < layout.edges.size(); ++i) {
        for (std::size_t k = 1; k < layout.edges[i].size(); ++k) {
            const Point& from = layout.edges[i][k - 1];
            const Point along{layout.edges[i][k].x - from.x, layout.edges[i][k].y - from.y};
            const double share = std::clamp(((point.x - from.x) * along.x + (point.y - from.y) * along.y) /
                                                std::max(along.x * along.x + along.y * along.y, 1e-9),
                                            0.0, 1.0);
            const double distance = std::hypot(from.x + share * along.x - point.x, from.y + share * along.y - point.y);
            if (distance < nearest) {
                nearest = distance;
                found = i;
            }
        }
    }
    return found;
}

double drawGraphLegend(chart::Canvas& canvas, Point start)
{
    using enum Graph::Vertex::Kind;
    double x = start.x;
    const auto explain = [&](const char* text, double symbolWidth) {
        canvas.write(text, {x + symbolWidth + 4, start.y + 4}, {});
        x += symbolWidth + canvas.widthOf(text) + 16;
    };
    for (const auto& [kind, text] :
         {std::pair(Node, translated("Node")), {Topic, translated("Topic")}, {Service, translated("Service")}}) {
        drawShape(canvas, {kind}, {x, start.y - 5, 20, 10}, false);
        explain(text, 20);
    }
    for (const auto& [verdict, text] : {std::pair(Verdict::Ok, translated("Arrives")),
                                        {Verdict::Failed, translated("Fails")},
                                        {Verdict::Unknown, translated("Cannot be judged")}}) {
        drawVerdict(canvas, verdict, {x + 5, start.y});
        explain(text, 10);
    }
    canvas.stroke(std::array{Point{x, start.y}, Point{x + 16, start.y}}, chart::neutral, 5);
    explain(translated("Wire bytes"), 16);
    return x - start.x;
}

} // namespace reprowire::views
