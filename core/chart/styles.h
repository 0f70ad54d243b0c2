#pragma once

#include "core/analysis/lane.h"

namespace reprowire::chart {

using analysis::Mark;
/// 0xRRGGBB. All are mid-tones, which show on light and dark alike.
using Color = u32;

struct Point {
    double x = 0;
    double y = 0;
};

/// How a kind of event is drawn. No two kinds that share a chart have the same shape.
struct Style {
    std::string_view name;
    /// An outline around the origin, with y downwards and a radius of about 1.
    std::span<const Point> shape;
    double radius;
    bool filled;
    /// With none it takes the colour of its stream.
    std::optional<Color> color;
    /// Within a lane, so that a question and its answer do not cover each other.
    double lift;
    /// Higher ones are drawn on top, and are picked first.
    int rank;
};

const Style& styleOf(Mark mark);
Color seriesColor(std::size_t index);
Color peerColor(std::size_t index);
Color colorOf(analysis::Severity severity);

} // namespace reprowire::chart
