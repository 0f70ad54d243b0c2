#pragma once

#include "core/chart/plot.h"

namespace reprowire::chart {

struct Box {
    double left = 0;
    double top = 0;
    double width = 0;
    double height = 0;

    double right() const { return left + width; }
    double bottom() const { return top + height; }
};

/// What a plot is drawn on: the window, or an SVG file.
class Canvas {
public:
    virtual ~Canvas() = default;

    virtual void fill(const Box& box, Color color, double opacity) = 0;
    virtual void fill(std::span<const Point> outline, Color color, double opacity) = 0;
    virtual void stroke(std::span<const Point> points, Color color, double width) = 0;
    virtual void dash(Point from, Point to, Color color) = 0;
    virtual void stamp(Mark mark, Point at, Color color) = 0;
    /// The text's baseline starts at the point. Without `color`, the text has the ordinary text colour.
    virtual void write(std::string_view text, Point at, std::optional<Color> color) = 0;
    virtual double widthOf(std::string_view text) const = 0;
};

/// The width of a text in a sans-serif font of 11 pixels, for a layout that is made without the font.
double estimatedWidth(std::string_view text);
/// Replaces the middle of the text by an ellipsis, if it is wider than `width`.
std::string elided(const Canvas& canvas, std::string_view text, double width);
void drawArrowhead(Canvas& canvas, Point base, Point tip, Color color);

/// The least height of a lane in the overview.
constexpr double laneHeight = 38;

/// Maps the times and values of a plot to pixels. The user may have moved the time window since the plot was made.
struct Projection {
    double x(Nanoseconds time) const;
    double y(double value) const;
    Nanoseconds timeAt(double x) const;
    Box rowBox(std::size_t row) const;
    Point placeOf(const Plot::Marker& marker) const;
    Box boxOf(const Plot::Zone& zone) const;

    const Plot::Marker* markerAt(Point point) const;
    const Plot::Zone* zoneAt(Point point) const;

    const Plot& plot;
    Period window;
    Box area;
};

/// Draws what lies behind the lines: findings, lanes and bands.
void drawBackdrop(const Projection& projection, Canvas& canvas);
void drawMarkers(const Projection& projection, Canvas& canvas);

/// Draws a vertical line at that time, and beside it the latest value of each lane of the value view.
void drawReadout(const Projection& projection, const analysis::AnalysisResult& analysisResult, Nanoseconds time,
                 Color background, Canvas& canvas);

/// Draws the symbol of a legend entry, 14 pixels wide.
void drawKey(const Plot::Key& key, Point centre, Canvas& canvas);

/// Round values along an axis.
struct Ticks {
    Ticks(double low, double high, double mostTicks, double smallestStep);

    double step;
    double first;
    int decimals;
};
/// In seconds from the origin.
Ticks timeTicks(const Projection& projection);
/// In the unit of the axis title.
Ticks valueTicks(const Projection& projection);

} // namespace reprowire::chart
