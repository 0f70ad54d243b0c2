#include "core/views/sequence_drawing.h"

#include "core/chart/svg.h"
#include "core/util/time_text.h"

namespace reprowire::views {

namespace {

constexpr double lineHeight = 13;
/// The room under a label.
constexpr double shaftHeight = 12;
constexpr double repeatsTitleHeight = 20;
/// The room for frame numbers and times.
constexpr double gutter = 110;

} // namespace

SequenceDrawing::SequenceDrawing(SequenceDiagram diagram) : m_diagram(std::move(diagram))
{
    for (const SequenceDiagram::Lifeline& lifeline : m_diagram.lifelines)
        m_headerWidth =
            std::max({m_headerWidth, chart::estimatedWidth(lifeline.name), chart::estimatedWidth(lifeline.host)});
    m_headerWidth = std::clamp(m_headerWidth + 24, 110.0, m_diagram.lifelines.size() > 3 ? 200.0 : 260.0);
    // A few lifelines stand far apart, so that most labels fit between them.
    m_spacing = std::max(m_headerWidth, 420 / std::max(static_cast<double>(m_diagram.lifelines.size()) - 1, 1.0));
    m_width = std::max(xOf(m_diagram.lifelines.size()) - m_spacing + m_headerWidth / 2,
                       chart::estimatedWidth(m_diagram.omissions()) + 16);
    double y = headerHeight;
    auto loop = m_diagram.repeats.begin();
    for (const SequenceDiagram::Arrow& arrow : m_diagram.arrows) {
        if (loop != m_diagram.repeats.end() && loop->firstArrow == m_tops.size()) {
            y += repeatsTitleHeight;
            ++loop;
        }
        m_tops.push_back(y);
        for (const std::string& line : arrow.label()) {
            m_width = std::max(m_width, labelStartOf(arrow) + chart::estimatedWidth(line) + 12);
            y += lineHeight;
        }
        y += shaftHeight;
        m_bottoms.push_back(y);
    }
    m_height = y + (m_diagram.omittedMessages > 0 ? 30 : 8);
}

double SequenceDrawing::xOf(std::size_t lifeline) const
{
    return gutter + m_headerWidth / 2 + m_spacing * static_cast<double>(lifeline);
}

double SequenceDrawing::labelStartOf(const SequenceDiagram::Arrow& arrow) const
{
    return xOf(std::min(arrow.from, arrow.to)) + (arrow.from == arrow.to ? 32 : 10);
}

chart::Box SequenceDrawing::boxOf(std::size_t arrow) const
{
    return {0, m_tops[arrow], m_width, m_bottoms[arrow] - m_tops[arrow]};
}

std::optional<std::size_t> SequenceDrawing::arrowAt(double y) const
{
    const auto arrow = static_cast<std::size_t>(std::ranges::lower_bound(m_bottoms, y) - m_bottoms.begin());
    return arrow < m_tops.size() && y >= m_tops[arrow] ? std::optional(arrow) : std::nullopt;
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
        canvas.fill(chart::Box{xOf(i) - m_headerWidth / 2 + 4, top + 3, m_headerWidth - 8, headerHeight - 6},
                    chart::seriesColor(0), 0.15);
        const auto writeCentred = [&](std::string_view text, double baseline, std::optional<chart::Color> color) {
            const std::string fitted = chart::elided(canvas, text, m_headerWidth - 14);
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
    const double bottom = std::min(visible.bottom(), m_tops.empty() ? 0 : m_bottoms.back() + 4);
    for (std::size_t i = 0; i < m_diagram.lifelines.size() && top < bottom; ++i)
        canvas.fill(chart::Box{xOf(i) - 0.5, top, 1, bottom - top}, chart::neutral, 0.35);
    for (const SequenceDiagram::Repeats& loop : m_diagram.repeats) {
        const double start = m_tops[loop.firstArrow] - repeatsTitleHeight + 4;
        const double end = m_bottoms[loop.firstArrow + loop.arrowCount - 1];
        if (end < top || start > bottom)
            continue;
        canvas.fill(chart::Box{gutter + 22, start, m_width - gutter - 26, end - start}, chart::neutral, 0.12);
        canvas.write(loop.title(), {gutter + 28, start + 12}, chart::neutral);
    }
    for (auto arrow = static_cast<std::size_t>(std::ranges::lower_bound(m_bottoms, top) - m_bottoms.begin());
         arrow < m_tops.size() && m_tops[arrow] <= bottom; ++arrow)
        drawArrow(canvas, arrow);
    if (m_diagram.omittedMessages > 0)
        canvas.write(m_diagram.omissions(), {8, m_height - 10}, chart::colorOf(analysis::Severity::Warning));
}

void SequenceDrawing::drawArrow(chart::Canvas& canvas, std::size_t position) const
{
    using Kind = SequenceDiagram::Arrow::Kind;
    const SequenceDiagram::Arrow& arrow = m_diagram.arrows[position];
    const double y = m_bottoms[position] - shaftHeight / 2;
    std::optional<chart::Color> marked = arrow.severity ? std::optional(chart::colorOf(*arrow.severity)) : std::nullopt;
    if (arrow.kind == Kind::Loss || arrow.kind == Kind::Unanswered)
        marked = chart::colorOf(analysis::Severity::Error);
    const chart::Color color = marked.value_or(chart::seriesColor(0));
    double baseline = m_tops[position];
    for (const std::string& line : arrow.label())
        canvas.write(line, {labelStartOf(arrow), baseline += lineHeight}, marked);
    if (arrow.kind != Kind::Loss) {
        const std::string time = secondsText(arrow.time, 3) + " s";
        canvas.write(std::to_string(arrow.frameNumber), {6, y}, chart::neutral);
        canvas.write(time, {gutter + 14 - canvas.widthOf(time), y}, chart::neutral);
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
