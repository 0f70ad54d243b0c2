#include "core/chart/drawing.h"

#include "core/chart/field_lanes.h"
#include "core/chart/values.h"
#include "core/util/time_text.h"

#include <QString>
#include <cmath>

namespace reprowire::chart {

namespace {

void drawRows(const Projection& projection, Canvas& canvas)
{
    const std::vector<Plot::LaneRow>& rows = projection.plot.rows;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const Box box = projection.rowBox(i);
        canvas.fill(Box{box.left, box.bottom() - 0.5, box.width, 1}, neutral, 0.25);
        for (const Period& span : rows[i].spans) {
            const Period shown = span.overlap(projection.window);
            const double left = projection.x(shown.begin);
            if (shown.length() >= 0)
                canvas.fill(Box{left, projection.y(static_cast<double>(i)) - 6,
                                std::max(projection.x(shown.end) - left, 1.0), 12},
                            seriesColor(0), 0.18);
        }
        canvas.write(elided(canvas, rows[i].title, box.width * 0.7), {box.left + 4, box.top + 12}, {});
    }
}

void drawZones(const Projection& projection, Canvas& canvas)
{
    std::vector<Box> labels;
    for (const Plot::Zone& zone : projection.plot.zones) {
        const Box box = projection.boxOf(zone);
        const Color color = colorOf(zone.severity);
        canvas.fill(box, color, box.width < 4 ? 0.3 : 0.14);
        if (zone.title.empty())
            continue;
        const double width = canvas.widthOf(zone.title);
        const double least =
            projection.area.left +
            (zone.row
                 ? std::min(canvas.widthOf(projection.plot.rows[*zone.row].title), projection.area.width * 0.7) + 16
                 : 4);
        Box label{std::min(std::max(box.left + 5, least), projection.area.right() - width - 4), box.top, width + 10,
                  12};
        std::ranges::sort(labels, {}, &Box::left);
        for (const Box& other : labels) {
            if (other.top == label.top && label.left < other.right() && other.left < label.right())
                label.left = other.right();
        }
        if (label.left < least || label.left + width > projection.area.right())
            continue;
        labels.push_back(label);
        canvas.write(zone.title, {label.left, label.top + 12}, color);
    }
}

/// Draws the line that belongs to some markers: over a range of numbers, or back to the time of the request.
void drawExtent(const Projection& projection, const Plot::Marker& marker, Canvas& canvas)
{
    const analysis::Event& event = marker.event;
    const Point at = projection.placeOf(marker);
    if (event.mark() == Mark::Reboot) {
        canvas.stroke(std::array{at, Point{at.x, projection.area.bottom()}}, marker.color, 1);
    } else if (projection.plot.view != View::Sequence || event.amount == analysis::Event::unknown) {
        return;
    } else if (event.isRange() && event.amount > event.value()) {
        const Point end{at.x, at.y + projection.y(static_cast<double>(event.amount)) - projection.y(marker.value)};
        canvas.stroke(std::array{at, end}, marker.color, 2);
        canvas.stamp(event.mark(), end, marker.color);
    } else if (const double asked = projection.x(event.time - event.amount); event.isAnswer() && at.x - asked > 3) {
        canvas.stroke(std::array{Point{asked, at.y}, at}, marker.color, 1);
    }
}

} // namespace

double estimatedWidth(std::string_view text)
{
    double width = 0;
    for (const char letter : text) {
        const auto byte = static_cast<u8>(letter);
        // A character of three or more bytes is usually as wide as it is high. Continuation bytes have no width.
        if (byte >= 0xE0 || letter == 'm' || letter == 'w' || letter == 'M' || letter == 'W')
            width += 11;
        else if (std::string_view(" .,:;/|()[]ijlftr'").find(letter) != std::string_view::npos)
            width += 4.3;
        else if (byte < 0x80 || byte >= 0xC0)
            width += letter >= 'A' && letter <= 'Z' ? 7.8 : 7;
    }
    return width;
}

std::string elided(const Canvas& canvas, std::string_view text, double width)
{
    const double whole = canvas.widthOf(text);
    if (whole <= width)
        return std::string(text);
    const QString letters = QString::fromUtf8(text.data(), std::ssize(text));
    for (auto kept = static_cast<qsizetype>(static_cast<double>(letters.size()) * width / whole); kept > 0; --kept) {
        // The end of a name tells more than its start.
        std::string shorter = (letters.left(kept / 3) + u'…' + letters.right(kept - kept / 3)).toStdString();
        if (canvas.widthOf(shorter) <= width)
            return shorter;
    }
    return {};
}

void drawArrowhead(Canvas& canvas, Point base, Point tip, Color color)
{
    const Point side{(base.y - tip.y) / 2, (tip.x - base.x) / 2};
    canvas.fill(std::array<Point, 3>{{tip, {base.x + side.x, base.y + side.y}, {base.x - side.x, base.y - side.y}}},
                color, 1);
}

double Projection::x(Nanoseconds time) const
{
    const double share =
        static_cast<double>(time - window.begin) / static_cast<double>(std::max<Nanoseconds>(window.length(), 1));
    // Painters overflow on large coordinates, and a point outside the area is not visible anyway.
    return area.left + area.width * std::clamp(share, -1.0, 2.0);
}

double Projection::y(double value) const
{
    if (plot.view == View::Overview)
        return rowBox(static_cast<std::size_t>(value)).top + 26;
    return area.bottom() - area.height * std::clamp((value - plot.low) / (plot.high - plot.low), -1.0, 2.0);
}

Nanoseconds Projection::timeAt(double x) const
{
    return window.begin + std::llround((x - area.left) / area.width * static_cast<double>(window.length()));
}

Box Projection::rowBox(std::size_t row) const
{
    return {area.left, area.top + laneHeight * static_cast<double>(row), area.width, laneHeight};
}

Point Projection::placeOf(const Plot::Marker& marker) const
{
    const double left = x(marker.event.time);
    if (plot.view == View::Overview)
        return {left, y(marker.value) + 4 * styleOf(marker.event.mark()).lift};
    if (marker.event.mark() == Mark::Reboot)
        return {left, area.top + 24};
    // A request and its repair point at their number from both sides.
    const bool points =
        plot.view == View::Sequence && (marker.event.mark() == Mark::Requested || marker.event.mark() == Mark::Repair);
    return {left, y(marker.value) + (points ? 5 * styleOf(marker.event.mark()).lift : 0)};
}

Box Projection::boxOf(const Plot::Zone& zone) const
{
    const Box across = zone.row ? rowBox(*zone.row) : area;
    const double left = x(zone.period.begin);
    return {left - 1, across.top, x(zone.period.end) - left + 2, across.height};
}

const Plot::Marker* Projection::markerAt(Point point) const
{
    constexpr double reach = 9;
    const Plot::Marker* best = nullptr;
    double bestCost = HUGE_VAL;
    for (const Plot::Marker& marker : plot.markers) {
        const Point place = placeOf(marker);
        const double distance = std::hypot(place.x - point.x, place.y - point.y);
        if (const double cost = distance - styleOf(marker.event.mark()).rank; distance <= reach && cost <= bestCost) {
            best = &marker;
            bestCost = cost;
        }
    }
    return best;
}

const Plot::Zone* Projection::zoneAt(Point point) const
{
    const auto found = std::find_if(plot.zones.begin(), plot.zones.end(), [&](const Plot::Zone& zone) {
        const Box box = boxOf(zone);
        return point.x >= box.left - 2 && point.x <= box.right() + 2 && point.y >= box.top && point.y < box.bottom();
    });
    return found == plot.zones.end() ? nullptr : &*found;
}

void drawBackdrop(const Projection& projection, Canvas& canvas)
{
    for (const Plot::Band& band : projection.plot.bands) {
        std::vector<Point> outline;
        for (const Plot::Vertex& vertex : band.outline)
            outline.push_back({projection.x(vertex.time), projection.y(vertex.value)});
        canvas.fill(outline, band.color, 0.16);
    }
    drawZones(projection, canvas);
    drawRows(projection, canvas);
}

void drawMarkers(const Projection& projection, Canvas& canvas)
{
    for (const Plot::Marker& marker : projection.plot.markers) {
        if (projection.plot.view != View::Overview)
            drawExtent(projection, marker, canvas);
        canvas.stamp(marker.event.mark(), projection.placeOf(marker), marker.color);
    }
}

void drawReadout(const Projection& projection, const analysis::AnalysisResult& analysisResult, Nanoseconds time,
                 Color background, Canvas& canvas)
{
    constexpr double lineHeight = 14;
    const Box& area = projection.area;
    std::vector<std::pair<std::string, std::optional<Color>>> lines{
        {secondsText(time - projection.plot.origin, 3) + " s", std::nullopt}};
    for (const Plot::Line& line : projection.plot.lines) {
        const analysis::Lane& lane = analysisResult.lanes[line.lane];
        if (const std::optional<double> value = fieldValueAt(lane, time))
            lines.emplace_back(
                fmt::format("{:.10g}{}{}   {}", *value, lane.unit.empty() ? "" : " ", lane.unit, lane.title),
                line.color);
    }
    double width = 0;
    for (auto& [text, color] : lines) {
        text = elided(canvas, text, area.width * 0.6);
        width = std::max(width, canvas.widthOf(text) + 10);
    }
    const double x = projection.x(time);
    const Box box{x + width + 6 > area.right() ? std::max(x - width - 6, area.left) : x + 6, area.top + 2, width,
                  lineHeight * static_cast<double>(lines.size()) + 6};
    canvas.fill(Box{x - 0.5, area.top, 1, area.height}, neutral, 0.8);
    canvas.fill(box, background, 0.88);
    for (std::size_t i = 0; i < lines.size(); ++i)
        canvas.write(lines[i].first, {box.left + 5, box.top + lineHeight * static_cast<double>(i + 1)},
                     lines[i].second);
}

void drawKey(const Plot::Key& key, Point centre, Canvas& canvas)
{
    if (key.mark == Mark::Heartbeat)
        canvas.fill(Box{centre.x - 7, centre.y - 5, 14, 10}, seriesColor(0), 0.2);
    if (key.mark)
        canvas.stamp(*key.mark, centre, key.color);
    else
        canvas.stroke(std::array{Point{centre.x - 7, centre.y}, Point{centre.x + 7, centre.y}}, key.color, 2);
}

Ticks::Ticks(double low, double high, double mostTicks, double smallestStep)
    : step(roundStep(std::max((high - low) / std::max(mostTicks, 2.0), smallestStep))),
      first(std::ceil(low / step) * step + 0.0),
      decimals(std::max(0, static_cast<int>(-std::floor(std::log10(step) + 0.01))))
{
}

Ticks timeTicks(const Projection& projection)
{
    const auto seconds = [&](Nanoseconds time) { return static_cast<double>(time - projection.plot.origin) / second; };
    const double begin = seconds(projection.window.begin);
    const double end = seconds(projection.window.end);
    const Ticks dense(begin, end, projection.area.width / 60, 1e-9);
    const double room =
        estimatedWidth(fmt::format("-{:.{}f} s", std::max(std::abs(begin), std::abs(end)), dense.decimals)) + 14;
    return room > 60 ? Ticks(begin, end, projection.area.width / room, 1e-9) : dense;
}

Ticks valueTicks(const Projection& projection)
{
    const Plot& plot = projection.plot;
    return {plot.onAxis(plot.low), plot.onAxis(plot.high), projection.area.height / 26,
            plot.view == View::Value ? 1e-7 : 1 / plot.scale};
}

} // namespace reprowire::chart
