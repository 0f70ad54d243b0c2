#include "core/views/sequence_drawing.h"

#include "core/chart/svg.h"
#include "core/util/time_text.h"

namespace reprowire::views {

namespace {

constexpr double arrowHeight = 25;
constexpr double repeatsTitleHeight = 20;
/// The room for frame numbers and times.
constexpr double gutter = 70;

} // namespace

SequenceDrawing::SequenceDrawing(SequenceDiagram diagram) : m_diagram(std::move(diagram))
{
    for (const SequenceDiagram::Lifeline& lifeline : m_diagram.lifelines)
        m_spacing = std::max({m_spacing, chart::estimatedWidth(lifeline.name), chart::estimatedWidth(lifeline.host)});
    m_spacing = std::clamp(m_spacing + 24, m_diagram.lifelines.size() > 3 ? 140.0 : 200.0, 260.0);
    m_width =
        std::max(xOf(m_diagram.lifelines.size()) - m_spacing / 2, chart::estimatedWidth(m_diagram.omissions()) + 16);
    double y = headerHeight;
    auto loop = m_diagram.repeats.begin();
    for (const SequenceDiagram::Arrow& arrow : m_diagram.arrows) {
        if (loop != m_diagram.repeats.end() && loop->firstArrow == m_tops.size()) {
            y += repeatsTitleHeight;
            ++loop;
        }
        m_tops.push_back(y);
        y += arrowHeight;
        m_width = std::max(m_width, labelStartOf(arrow) + chart::estimatedWidth(arrow.label()) + 12);
    }
    m_height = y + (m_diagram.omittedMessages > 0 ? 30 : 8);
}

double SequenceDrawing::xOf(std::size_t lifeline) const
{
    return gutter + m_spacing * (static_cast<double>(lifeline) + 0.5);
}

double SequenceDrawing::labelStartOf(const SequenceDiagram::Arrow& arrow) const
{
    return xOf(std::min(arrow.from, arrow.to)) + (arrow.from == arrow.to ? 32 : 10);
}

chart::Box SequenceDrawing::boxOf(std::size_t arrow) const
{
    return {0, m_tops[arrow], m_width, arrowHeight};
}

std::optional<std::size_t> SequenceDrawing::arrowAt(double y) const
{
    const auto next = std::ranges::upper_bound(m_tops, y);
    if (next == m_tops.begin() || y > next[-1] + arrowHeight)
        return std::nullopt;
    return static_cast<std::size_t>(next - m_tops.begin()) - 1;
}

std::optional<std::size_t> SequenceDrawing::arrowNear(index::RowId row) const
{
    const auto next = std::ranges::upper_bound(m_diagram.arrows, row, {}, &SequenceDiagram::Arrow::row);
    return next == m_diagram.arrows.begin()
               ? std::nullopt
               : std::optional(static_cast<std::size_t>(next - m_diagram.arrows.begin()) - 1);
}

void SequenceDrawing::drawHeader(chart::Canvas& canvas, double top) const
{
    for (std::size_t i = 0; i < m_diagram.lifelines.size(); ++i) {
        const SequenceDiagram::Lifeline& lifeline = m_diagram.lifelines[i];
        canvas.fill(chart::Box{xOf(i) - m_spacing / 2 + 4, top + 3, m_spacing - 8, headerHeight - 6},
                    chart::seriesColor(0), 0.15);
        const auto writeCentred = [&](std::string_view text, double baseline, std::optional<chart::Color> color) {
            const std::string fitted = chart::elided(canvas, text, m_spacing - 14);
            canvas.write(fitted, {xOf(i) - canvas.widthOf(fitted) / 2, top + baseline}, color);
        };
        writeCentred(lifeline.name, lifeline.host.empty() ? 24 : 17, {});
        if (!lifeline.host.empty())
            writeCentred(lifeline.host, 31, chart::neutral);
    }
}

void SequenceDrawing::drawArrows(chart::Canvas& canvas, const chart::Box& visible) const
{
    const double top = std::max(visible.top, headerHeight);
    const double bottom = std::min(visible.bottom(), m_tops.empty() ? 0 : m_tops.back() + arrowHeight + 4);
    for (std::size_t i = 0; i < m_diagram.lifelines.size() && top < bottom; ++i)
        canvas.fill(chart::Box{xOf(i) - 0.5, top, 1, bottom - top}, chart::neutral, 0.35);
    for (const SequenceDiagram::Repeats& loop : m_diagram.repeats) {
        const double start = m_tops[loop.firstArrow] - repeatsTitleHeight + 4;
        const double end = m_tops[loop.firstArrow + loop.arrowCount - 1] + arrowHeight;
        if (end < top || start > bottom)
            continue;
        canvas.fill(chart::Box{gutter + 6, start, m_width - gutter - 10, end - start}, chart::neutral, 0.12);
        canvas.write(loop.title(), {gutter + 12, start + 12}, chart::neutral);
    }
    for (auto line = std::ranges::lower_bound(m_tops, top - arrowHeight); line != m_tops.end() && *line <= bottom;
         ++line)
        drawArrow(canvas, static_cast<std::size_t>(line - m_tops.begin()));
    if (m_diagram.omittedMessages > 0)
        canvas.write(m_diagram.omissions(), {8, m_height - 10}, chart::colorOf(analysis::Severity::Warning));
}

void SequenceDrawing::drawArrow(chart::Canvas& canvas, std::size_t position) const
{
    using Kind = SequenceDiagram::Arrow::Kind;
    const SequenceDiagram::Arrow& arrow = m_diagram.arrows[position];
    const double top = m_tops[position];
    const double y = top + 19;
    std::optional<chart::Color> marked = arrow.severity ? std::optional(chart::colorOf(*arrow.severity)) : std::nullopt;
    if (arrow.kind == Kind::Loss || arrow.kind == Kind::Unanswered)
        marked = chart::colorOf(analysis::Severity::Error);
    const chart::Color color = marked.value_or(chart::seriesColor(0));
    canvas.write(arrow.label(), {labelStartOf(arrow), top + 13}, marked);
    if (arrow.kind != Kind::Loss) {
        for (const auto& [text, baseline] :
             {std::pair(std::to_string(arrow.frameNumber), 11.0), {secondsText(arrow.time, 3) + " s", 22.0}})
            canvas.write(text, {gutter - canvas.widthOf(text), top + baseline}, chart::neutral);
    }
    const double from = xOf(arrow.from);
    const double to = xOf(arrow.to);
    if (arrow.from == arrow.to) {
        canvas.stroke(std::array<chart::Point, 4>{{{from, y - 10}, {from + 24, y - 10}, {from + 24, y}, {from + 7, y}}},
                      color, 1.2);
        chart::drawArrowhead(canvas, {from + 7, y}, {from, y}, color);
        return;
    }
    const double direction = to > from ? 1 : -1;
    const chart::Point end{to - direction * (arrow.kind == Kind::Loss ? m_spacing / 3 : 7), y};
    if (arrow.kind == Kind::Answer || arrow.kind == Kind::Loss)
        canvas.dash({from, y}, end, color);
    else
        canvas.stroke(std::array{chart::Point{from, y}, end}, color, 1.2);
    if (arrow.kind == Kind::Loss)
        canvas.stamp(chart::Mark::Lost, end, color);
    else
        chart::drawArrowhead(canvas, end, {to, y}, color);
}

std::string SequenceDrawing::svg() const
{
    chart::SvgCanvas canvas;
    drawHeader(canvas, 0);
    drawArrows(canvas, {0, 0, m_width, m_height});
    return canvas.image(m_width, m_height);
}

} // namespace reprowire::views
