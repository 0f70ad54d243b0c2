#pragma once

#include "core/chart/drawing.h"

namespace reprowire::chart {

/// Writes only SVG Tiny, which Qt can render. That has no clip paths, so this class does the clipping.
class SvgCanvas final : public Canvas {
public:
    void fill(const Box& box, Color color, double opacity) override;
    void fill(std::span<const Point> outline, Color color, double opacity) override;
    void stroke(std::span<const Point> points, Color color, double width) override;
    void dash(Point from, Point to, Color color) override;
    void stamp(Mark mark, Point at, Color color) override;
    void write(std::string_view text, Point at, std::optional<Color> color) override;
    double widthOf(std::string_view text) const override { return estimatedWidth(text); }

    void place(std::string_view text, Point at, Color color, std::string_view attributes);
    /// All that has been drawn, on white.
    std::string image(double width, double height) const;

    std::optional<Box> clip;

private:
    std::string pointsOf(std::span<const Point> points) const;

    std::string m_elements;
    std::map<Mark, std::string> m_outlines;
};

/// Escapes text for HTML and SVG.
std::string escaped(std::string_view text);
/// A whole image with axes and a legend, on white. The overview is as high as its lanes need. Cancelling throws.
std::string svgOf(const analysis::AnalysisResult& analysisResult, const Request& request,
                  const std::atomic<bool>& cancelled = {});

} // namespace reprowire::chart
