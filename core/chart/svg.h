#pragma once

#include "core/chart/plot.h"

namespace reprowire::chart {

/// Escapes text for HTML and SVG.
std::string escaped(std::string_view text);
/// A whole image with axes and a legend, on white. The overview is as high as its lanes need.
std::string svgOf(const analysis::AnalysisResult& analysisResult, const Request& request);

} // namespace reprowire::chart
