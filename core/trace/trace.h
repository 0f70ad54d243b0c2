#pragma once

#include "core/analysis/analysis_result.h"
#include "core/index/message_parts.h"
#include "core/trace/topology.h"

namespace reprowire::trace {

/// What entered, what was lost and how long it took, for each stream and each hop.
struct Trace {
    struct TracedPoint {
        std::string name{};
        PointClock clock{};
        u64 drops = 0;
    };
    struct Hop {
        /// Indexes into `points`.
        std::size_t from = 0;
        std::size_t to = 0;
        /// These count datagrams. Those that passed while the later point was not capturing are not in `entered`.
        u64 entered = 0;
        u64 unjudged = 0;
        /// Its rows are those at the earlier point.
        analysis::Evidence lost{};
        /// False if the two points show different TCP segments, as offloading makes them do.
        bool knowsLoss = true;
        /// They are absent if nothing arrived, or if the clocks cannot be told from the delay.
        std::optional<Nanoseconds> medianLatency{};
        std::optional<Nanoseconds> longestLatency{};
        analysis::Track arrivals{};
        std::vector<analysis::Event> losses{};
    };
    /// The datagrams of one topic, event or method from one port to another. A datagram with samples belongs to the
    /// streams of those, and any other to the streams that it is about.
    struct Stream {
        /// "/odom", "Climate 0x1234 speed 0x8001", "DDS discovery"
        std::string title(const index::DecodeSettings& names) const;

        index::StreamKey key{};
        net::Flow flow{};
        analysis::FindingSubject subject{};
        /// It goes from a reader to the writer, or from a server to its client.
        bool isAnswers = false;
        /// In the direction of travel.
        std::vector<Hop> hops{};
    };

    /// It fails if the points share no traffic. Without `timelines`, the hops have no events.
    static Result<Trace> of(const std::vector<Point>& points, bool timelines,
                            const std::atomic<bool>& cancelled = false);

    /// "sender → receiver"
    std::string titleOf(const Hop& hop) const;
    /// "Lost between the points: 7 of 260 datagrams."
    std::string summary() const;
    /// The clocks, what their estimate assumes, and what could not be judged.
    analysis::Sentences remarks() const;

    std::vector<TracedPoint> points{};
    /// Those with the most loss come first.
    std::vector<Stream> streams{};
    /// On the corrected clock.
    Period period{};
    /// The datagrams of all hops. One with several streams counts once.
    u64 entered = 0;
    u64 lost = 0;
    u64 unjudged = 0;
    /// The datagrams that seem to arrive before they were sent.
    u64 tooEarly = 0;
    /// The clocks were corrected when the files were merged.
    bool wasCorrected = false;
};

} // namespace reprowire::trace
