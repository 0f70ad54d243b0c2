#include "core/chart/values.h"

#include <cmath>

namespace reprowire::chart {

double roundStep(double least)
{
    const double power = std::pow(10.0, std::floor(std::log10(least)));
    for (const double factor : {1.0, 2.0, 5.0}) {
        if (least <= factor * power)
            return factor * power;
    }
    return 10 * power;
}

Throughput::Throughput(const analysis::Lane& lane, const Request& request, Nanoseconds origin)
{
    constexpr double pixelsPerStep = 6;
    const auto length = static_cast<double>(request.window.length());
    // A step shorter than a few cycles would show single messages, not a rate.
    const double cycle =
        lane.eventCount < 2
            ? 0
            : static_cast<double>((*lane.events)[lane.eventCount - 1].time - (*lane.events)[0].time) / lane.eventCount;
    step = std::llround(
        roundStep(std::max({1.0, length * pixelsPerStep / request.width, std::min(4 * cycle, length / 10)})));
    begin = request.window.begin - ((request.window.begin - origin) % step + step) % step;
    rates.resize(static_cast<std::size_t>((request.window.end - begin) / step) + 1);
    const double perByte = static_cast<double>(second) / static_cast<double>(step);
    const Nanoseconds end = timeOf(rates.size());
    forEachValue(lane, View::Throughput, [&](const analysis::Event& event, i64 bytes) {
        if (event.time >= begin && event.time < end)
            rates[static_cast<std::size_t>((event.time - begin) / step)] += static_cast<double>(bytes) * perByte;
    });
}

} // namespace reprowire::chart
