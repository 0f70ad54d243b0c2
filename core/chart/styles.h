#pragma once

#include "core/analysis/lane.h"

namespace reprowire::chart {

using analysis::Mark;
/// 0xRRGGBB. All colours are mid-tones, which are visible on both light and dark backgrounds.
using Color = u32;

/// For lines and texts that should not stand out.
constexpr Color neutral = 0x858C96;

struct Point {
    double x = 0;
    double y = 0;
};

/// How a kind of event is drawn. No two kinds that share a chart have the same shape.
struct MarkStyle {
    std::string_view name;
    /// An outline around the origin, with y downwards and a radius of about 1.
    std::span<const Point> shape;
    double radius;
    bool filled;
    /// Without a colour, the mark takes the colour of its stream.
    std::optional<Color> color;
    /// A vertical offset within the lane, so that a request and its response do not cover each other.
    double lift;
    /// Marks of a higher rank are drawn on top, and a click selects them first.
    int rank;
};

const MarkStyle& styleOf(Mark mark);
Color seriesColor(std::size_t index);
Color peerColor(std::size_t index);
Color colorOf(analysis::Severity severity);

} // namespace reprowire::chart
