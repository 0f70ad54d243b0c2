#include "core/chart/drawing.h"

#include "core/chart/values.h"

#include <cmath>

namespace reprowire::chart {

namespace {

constexpr Color neutral = 0x858C96;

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
        canvas.write(rows[i].title, {box.left + 4, box.top + 12}, {});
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
            projection.area.left + (zone.row ? canvas.widthOf(projection.plot.rows[*zone.row].title) + 16 : 4);
        Box label{std::min(std::max(box.left + 5, least), projection.area.right() - width - 4), box.top, width + 10,
                  12};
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
        return rowBox(static_cast<std::size_t>(value)).top + 23;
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
    const double room = projection.window.length() < 50 * millisecond ? 100 : 60;
    return {seconds(projection.window.begin), seconds(projection.window.end), projection.area.width / room, 1e-9};
}

Ticks valueTicks(const Projection& projection)
{
    const Plot& plot = projection.plot;
    return {plot.low / plot.scale, plot.high / plot.scale, projection.area.height / 26,
            plot.view == View::Value ? 1e-7 : 1 / plot.scale};
}

} // namespace reprowire::chart
