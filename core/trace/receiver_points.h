#pragma once

#include "core/trace/topology.h"

namespace reprowire::trace {

/// Knows for each route the point that is nearest to its receiver. The points must be in one capture.
class ReceiverPoints {
public:
    /// It is absent if the points share no traffic, or if their clocks differ so much that an answer would come before
    /// its request.
    static std::optional<ReceiverPoints> of(const std::vector<Point>& points, const Topology& topology);

    /// See `index::Indexer::UpstreamTest`.
    std::optional<std::size_t> operator()(const index::CapturePort& port, const net::Flow& flow,
                                          Nanoseconds time) const;

private:
    struct Candidate {
        std::size_t point = 0;
        Period coverage{};
    };

    std::map<index::CapturePort, std::size_t> m_points;
    /// The first candidate that was capturing at the time counts.
    std::map<Route, std::vector<Candidate>> m_candidates;
};

} // namespace reprowire::trace
