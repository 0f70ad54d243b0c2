#include "core/chart/svg.h"

#include "core/util/exceptions.h"
#include <QString>
#include <fmt/format.h>

namespace reprowire::chart {

namespace {

constexpr Color ink = 0x22262B;
constexpr Color gridColor = 0xE2E5E9;

void drawAxes(const Projection& projection, SvgCanvas& canvas)
{
    const Box& area = projection.area;
    const Plot& plot = projection.plot;
    const Ticks times = timeTicks(projection);
    for (int i = 0;; ++i) {
        const double seconds = times.first + i * times.step;
        const double x = projection.x(plot.origin + std::llround(seconds * second));
        if (x > area.right())
            break;
        canvas.stroke(std::array{Point{x, area.top}, Point{x, area.bottom()}}, gridColor, 1);
        canvas.place(fmt::format("{:.{}f} s", seconds, times.decimals), {x, area.bottom() + 15}, ink,
                     R"(text-anchor="middle")");
    }
    if (plot.view == View::Overview)
        return;
    const Ticks values = valueTicks(projection);
    for (int i = 0; values.first + i * values.step <= plot.onAxis(plot.high); ++i) {
        const double value = values.first + i * values.step;
        const double y = projection.y(value * plot.scale + plot.offset);
        canvas.stroke(std::array{Point{area.left, y}, Point{area.right(), y}}, gridColor, 1);
        canvas.place(fmt::format("{:.{}f}", value, values.decimals), {area.left - 6, y + 4}, ink,
                     R"(text-anchor="end")");
    }
    canvas.place(plot.axisTitle, {-(area.top + area.height / 2), 14}, ink,
                 R"svg(text-anchor="middle" transform="rotate(-90)")svg");
}

/// Returns the height of the whole image.
double drawLegend(const Projection& projection, const Request& request, SvgCanvas& canvas)
{
    Point at{projection.area.left, projection.area.bottom() + 34};
    for (const Plot::Key& key : projection.plot.legend) {
        if (request.hidden.contains(key.name))
            continue;
        const double width = canvas.widthOf(translated(key.name)) + 32;
        if (at.x + width > projection.area.right() && at.x > projection.area.left)
            at = {projection.area.left, at.y + 18};
        drawKey(key, {at.x + 7, at.y}, canvas);
        canvas.write(translated(key.name), {at.x + 18, at.y + 4}, {});
        at.x += width;
    }
    return at.y + 14;
}

} // namespace

std::string escaped(std::string_view text)
{
    return QString::fromUtf8(text.data(), std::ssize(text)).toHtmlEscaped().toStdString();
}

void SvgCanvas::fill(const Box& box, Color color, double opacity)
{
    fill(
        std::array<Point, 4>{
            {{box.left, box.top}, {box.right(), box.top}, {box.right(), box.bottom()}, {box.left, box.bottom()}}},
        color, opacity);
}

void SvgCanvas::fill(std::span<const Point> outline, Color color, double opacity)
{
    m_elements += fmt::format("<polygon points=\"{}\" fill=\"#{:06x}\" fill-opacity=\"{}\"/>\n", pointsOf(outline),
                              color, opacity);
}

void SvgCanvas::stroke(std::span<const Point> points, Color color, double width)
{
    m_elements += fmt::format("<polyline points=\"{}\" fill=\"none\" stroke=\"#{:06x}\" stroke-width=\"{:.2g}\"/>\n",
                              pointsOf(points), color, width);
}

void SvgCanvas::dash(Point from, Point to, Color color)
{
    m_elements += fmt::format("<polyline points=\"{}\" fill=\"none\" stroke=\"#{:06x}\" stroke-dasharray=\"5 3\"/>\n",
                              pointsOf(std::array{from, to}), color);
}

void SvgCanvas::stamp(Mark mark, Point at, Color color)
{
    if (clip && (at.y < clip->top || at.y > clip->bottom()))
        return;
    const MarkStyle& style = styleOf(mark);
    m_elements += fmt::format("<path d=\"M{:.1f} {:.1f}", at.x + style.shape[0].x * style.radius,
                              at.y + style.shape[0].y * style.radius);
    std::string& rest = m_outlines[mark];
    for (std::size_t i = rest.empty() ? 1 : style.shape.size(); i < style.shape.size(); ++i)
        rest += fmt::format("l{:.2g} {:.2g}", (style.shape[i].x - style.shape[i - 1].x) * style.radius,
                            (style.shape[i].y - style.shape[i - 1].y) * style.radius);
    m_elements += fmt::format("{}z\" {}=\"#{:06x}\"/>\n", rest,
                              style.filled ? "fill" : R"(fill="none" stroke-width="1.3" stroke)", color);
}

void SvgCanvas::write(std::string_view text, Point at, std::optional<Color> color)
{
    place(text, at, color.value_or(ink), {});
}

void SvgCanvas::place(std::string_view text, Point at, Color color, std::string_view attributes)
{
    m_elements += fmt::format("<text x=\"{:.1f}\" y=\"{:.1f}\" fill=\"#{:06x}\" {}>{}</text>\n", at.x, at.y, color,
                              attributes, escaped(text));
}

std::string SvgCanvas::image(double width, double height) const
{
    return fmt::format("<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{0:.0f}\" height=\"{1:.0f}\" viewBox=\"0 0 "
                       "{0:.0f} {1:.0f}\" "
                       "font-family=\"sans-serif\" font-size=\"11\">\n<rect width=\"{0:.0f}\" height=\"{1:.0f}\" "
                       "fill=\"#fff\"/>\n{2}</svg>\n",
                       width, height, m_elements);
}

std::string SvgCanvas::pointsOf(std::span<const Point> points) const
{
    std::string text;
    for (const Point& point : points) {
        text += fmt::format("{:.1f},{:.1f} ", clip ? std::clamp(point.x, clip->left, clip->right()) : point.x,
                            clip ? std::clamp(point.y, clip->top, clip->bottom()) : point.y);
    }
    return text;
}

std::string svgOf(const analysis::AnalysisResult& analysisResult, const Request& request,
                  const std::atomic<bool>& cancelled)
{
    const Plot reduced = plot(analysisResult, request, cancelled);
    throwIfCancelled(cancelled);
    const bool stacked = request.view == View::Overview;
    const Box area{stacked ? 16.0 : 76.0, 8, request.width, stacked ? laneHeight * reduced.high : request.height};
    const Projection projection{reduced, reduced.window, area};
    SvgCanvas canvas;
    drawAxes(projection, canvas);
    canvas.clip = area;
    drawBackdrop(projection, canvas);
    for (const Plot::Line& line : reduced.lines) {
        std::vector<Point> points;
        for (const Plot::Vertex& vertex : line.vertices)
            points.push_back({projection.x(vertex.time), projection.y(vertex.value)});
        canvas.stroke(points, line.color, 1.2);
    }
    drawMarkers(projection, canvas);
    canvas.clip.reset();
    const double height = drawLegend(projection, request, canvas);
    return canvas.image(area.right() + 24, height);
}

} // namespace reprowire::chart
