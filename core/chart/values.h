#pragma once

#include "core/chart/plot.h"

namespace reprowire::chart {

/// Calls `visit(event, value)` for each event of a lane that a view shows. Durations are in nanoseconds.
template <class Visit>
void forEachValue(const analysis::Lane& lane, View view, const Visit& visit)
{
    using analysis::Event;
    switch (view) {
    case View::Overview:
        lane.forEach([&](const Event& event) {
            if (event.mark() != Mark::Heartbeat && event.mark() != Mark::Acknowledged)
                visit(event, i64{0});
        });
        break;
    case View::Sequence: lane.forEach([&](const Event& event) { visit(event, event.value()); }); break;
    case View::Cycle: {
        Nanoseconds last = Event::unknown;
        lane.forEach([&](const Event& event) {
            if (!event.isFresh())
                return;
            if (last != Event::unknown)
                visit(event, event.time - last);
            last = event.time;
        });
        break;
    }
    case View::Latency:
        lane.forEach([&](const Event& event) {
            if ((event.mark() <= Mark::Data || event.isAnswer()) && event.amount != Event::unknown)
                visit(event, event.amount);
        });
        break;
    case View::Value: lane.forEach([&](const Event& event) { visit(event, event.amount); }); break;
    case View::Throughput:
        lane.forEach([&](const Event& event) {
            if (event.isFresh())
                visit(event, i64{event.bytes});
        });
        break;
    }
}

/// The smallest of 1, 2 and 5 times a power of ten that is no less than `least`.
double roundStep(double least);

/// Payload bytes per second, in steps that start at round times.
struct Throughput {
    Throughput(const analysis::Lane& lane, const Request& request, Nanoseconds origin);

    Nanoseconds timeOf(std::size_t bucket) const { return begin + static_cast<Nanoseconds>(bucket) * step; }

    Nanoseconds step;
    Nanoseconds begin;
    std::vector<double> rates;
};

} // namespace reprowire::chart
