#include "core/views/graph_layout.h"

#include "core/util/text.h"

#include <QDeadlineTimer>
#include <QProcess>
#include <QTextStream>

#include <cmath>

namespace reprowire::views {

namespace {

constexpr double pixelsPerInch = 72;
constexpr double layoutMargin = groupMargin + 6;

constexpr double vertexHeight = 33;

/// The width has room for a load, and ignores the present one, so that a live graph keeps its layout.
double widthOf(const Graph::Vertex& vertex)
{
    const std::size_t comma = vertex.detail.find(',');
    const double host = comma == std::string::npos ? 0 : chart::estimatedWidth(vertex.detail.substr(0, comma));
    const double room = vertex.kind == Graph::Vertex::Kind::Node ? host + 95 : 60;
    return std::clamp(std::max(chart::estimatedWidth(vertex.name), room), 60.0, 460.0) + 22;
}

std::string dotInputOf(const Graph& graph)
{
    // The limits make `dot` stop improving a large graph early.
    std::string out = fmt::format("digraph {{ rankdir=LR; nodesep={}; ranksep=0.6; pack=14; nslimit=4; mclimit=0.5;\n"
                                  "node [shape=box, fixedsize=true, label=\"\"]; edge [arrowhead=none];\n",
                                  graph.vertices.size() > 15 ? 0.12 : 0.4);
    std::vector<bool> hasEdge(graph.vertices.size());
    for (const Graph::Edge& edge : graph.edges)
        hasEdge[edge.from] = hasEdge[edge.to] = true;
    std::map<std::string_view, std::vector<std::size_t>> groups;
    for (std::size_t i = 0; i < graph.vertices.size(); ++i) {
        const Graph::Vertex& vertex = graph.vertices[i];
        // `dot` would scatter the unconnected vertices between the others, so it gets them only as comments.
        out += fmt::format("{}{} [width={:.2f}, height={:.2f}];\n", hasEdge[i] || !vertex.group.empty() ? "" : "// ", i,
                           widthOf(vertex) / pixelsPerInch, vertexHeight / pixelsPerInch);
        if (!vertex.group.empty())
            groups[vertex.group].push_back(i);
    }
    std::size_t number = 0;
    for (const auto& [name, members] : groups) {
        out += fmt::format("subgraph cluster{} {{ margin={};", number++, groupMargin + 2);
        for (const std::size_t member : members)
            out += fmt::format(" {};", member);
        out += " }\n";
    }
    for (const Graph::Edge& edge : graph.edges)
        out += fmt::format("{} -> {};\n", edge.from, edge.to);
    return out + "}\n";
}

Result<QByteArray> runDot(const std::string& input, const std::atomic<bool>& cancelled)
{
    constexpr int patience = 30;
    QProcess dot;
    dot.start("dot", {"-Tplain"});
    if (!dot.waitForStarted())
        return failure("the graph needs the program dot, which is in the package graphviz");
    dot.write(QByteArray::fromStdString(input));
    dot.closeWriteChannel();
    const QDeadlineTimer deadline{std::chrono::seconds(patience)};
    while (dot.state() != QProcess::NotRunning && !dot.waitForFinished(10)) {
        if (cancelled || deadline.hasExpired()) {
            dot.kill();
            dot.waitForFinished();
            return failure("dot has not laid out the graph within {} seconds; select a part of the system", patience);
        }
    }
    if (dot.exitStatus() != QProcess::NormalExit || dot.exitCode() != 0)
        return failure("dot cannot lay out the graph: {}",
                       printable(trimmed(dot.readAllStandardError().toStdString())));
    return dot.readAllStandardOutput();
}

/// Turns cubic Bézier curves into short straight lines.
std::vector<chart::Point> flattened(const std::vector<chart::Point>& controls)
{
    constexpr int steps = 10;
    std::vector<chart::Point> points{controls.front()};
    for (std::size_t i = 0; i + 3 < controls.size(); i += 3) {
        for (int step = 1; step <= steps; ++step) {
            const double t = static_cast<double>(step) / steps;
            const std::array weights{std::pow(1 - t, 3), 3 * t * std::pow(1 - t, 2), 3 * t * t * (1 - t),
                                     std::pow(t, 3)};
            chart::Point& point = points.emplace_back();
            for (std::size_t k = 0; k < weights.size(); ++k)
                point = {point.x + weights.at(k) * controls[i + k].x, point.y + weights.at(k) * controls[i + k].y};
        }
    }
    return points;
}

/// Puts the vertices that have no place yet in columns at the right side.
void placeUnconnected(const Graph& graph, GraphLayout& layout)
{
    constexpr double gap = 8;
    const double bottom = std::max(layout.height - layoutMargin, 460.0);
    chart::Point next{layout.width - (graph.edges.empty() ? layoutMargin : 0), layoutMargin};
    for (std::size_t i = 0; i < layout.vertices.size(); ++i) {
        chart::Box& box = layout.vertices[i];
        if (box.width > 0)
            continue;
        if (next.y + vertexHeight > bottom)
            next = {layout.width - layoutMargin + gap, layoutMargin};
        box = {next.x, next.y, widthOf(graph.vertices[i]), vertexHeight};
        next.y = box.bottom() + gap;
        layout.width = std::max(layout.width, box.right() + layoutMargin);
        layout.height = std::max(layout.height, box.bottom() + layoutMargin);
    }
}

/// Reads the format `plain`, in which y counts upwards, in inches.
Result<GraphLayout> layoutIn(const QByteArray& plain, const Graph& graph)
{
    GraphLayout layout{.vertices = std::vector<chart::Box>(graph.vertices.size()),
                       .edges = std::vector<std::vector<chart::Point>>(graph.edges.size())};
    std::map<std::pair<qulonglong, qulonglong>, std::size_t> edges;
    for (const Graph::Edge& edge : graph.edges)
        edges.emplace(std::pair(edge.from, edge.to), edges.size());
    QTextStream words(plain);
    const auto length = [&] {
        double inches = 0;
        words >> inches;
        return inches * pixelsPerInch;
    };
    const auto point = [&] { return chart::Point{length() + layoutMargin, layout.height - layoutMargin - length()}; };
    for (QString kind; (words >> kind).status() == QTextStream::Ok && kind != "stop"; words.readLine()) {
        qulonglong first = 0;
        words >> first;
        if (kind == "graph") {
            layout.width = length() + 2 * layoutMargin;
            layout.height = length() + 2 * layoutMargin;
        } else if (kind == "node" && first < layout.vertices.size()) {
            const chart::Point centre = point();
            const chart::Point size{length(), length()};
            layout.vertices[first] = {centre.x - size.x / 2, centre.y - size.y / 2, size.x, size.y};
        } else if (kind == "edge") {
            qulonglong head = 0;
            int count = 0;
            words >> head >> count;
            std::vector<chart::Point> controls(static_cast<std::size_t>(std::clamp(count, 1, 10'000)));
            std::ranges::generate(controls, point);
            if (const auto edge = edges.find({first, head}); edge != edges.end())
                layout.edges[edge->second] = flattened(controls);
        }
    }
    if (std::ranges::any_of(layout.edges, [](const auto& points) { return points.size() < 2; }))
        return failure("the layout that dot has written is incomplete");
    placeUnconnected(graph, layout);
    return layout;
}

} // namespace

Result<GraphLayout> GraphLayout::of(const Graph& graph, const GraphLayout& previous, const std::atomic<bool>& cancelled)
{
    if (graph.vertices.empty())
        return GraphLayout();
    const std::string shape = dotInputOf(graph);
    if (shape == previous.shape)
        return previous;
    return runDot(shape, cancelled)
        .and_then([&](const QByteArray& plain) { return layoutIn(plain, graph); })
        .map([&](GraphLayout layout) {
            layout.shape = shape;
            return layout;
        });
}

} // namespace reprowire::views
