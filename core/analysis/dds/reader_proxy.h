#pragma once

#include "core/analysis/distribution.h"
#include "core/analysis/evidence.h"
#include "core/util/range_set.h"

#include <map>

namespace reprowire::analysis::dds {

struct TrackedEndpoint;

/// Missing sequence numbers, and the two messages that show that they are missing.
struct Hole {
    Range numbers;
    Moment before;
    Moment after;
};

/// The state of the reliability protocol between a writer and one reader, as the capture shows it.
struct ReaderProxy {
    struct RepairRequest {
        Repetition asked{};
        /// The writer no longer has the sample.
        bool abandoned = false;
    };

    /// The writer waits from the first HEARTBEAT after which the reader makes no progress.
    struct Wait {
        Moment since{};
        Moment lastHeartbeat{};
        u32 heartbeats = 0;
        /// ACKNACKs that brought no progress.
        u32 ackNacks = 0;
        /// A GAP has started this wait anew. Further GAPs do not, because the reader evidently does not get them.
        bool wasSettled = false;
    };

    /// Call this when a GAP answers the reader's request. The reader may confirm that only after the next HEARTBEAT.
    void settleWait()
    {
        if (!wait.wasSettled)
            wait = {.wasSettled = true};
    }

    /// Ends a wait, and counts it as a stall if it was long.
    void endWait(const Moment& at, Nanoseconds threshold)
    {
        // The last HEARTBEAT was not ignored if the reader answered it at once.
        const bool answered = wait.heartbeats > 0 && at.time - wait.lastHeartbeat.time < 100 * millisecond;
        const u32 ignored = wait.heartbeats - (answered ? 1 : 0);
        if (ignored >= 2 && at.time - wait.since.time >= threshold) {
            stalls.add(wait.since, at);
            stalls.cite(wait.lastHeartbeat.row);
            stalledAt = highestAcknowledged;
            stalledAsking = wait.ackNacks > 1;
        }
        wait = {};
    }

    /// An index into `Lane::peers`.
    std::size_t laneIndex = 0;
    /// It is null until the reader's first reply.
    const TrackedEndpoint* reader = nullptr;
    /// The submessages that the writer sends to all readers count for this one.
    bool isPresent = false;
    /// The reader has sent an ACKNACK, so it accepts the writer.
    bool acknowledges = false;
    /// The writer has sent to this reader's GUID, so it accepts the reader.
    bool addressed = false;
    i64 highestAcknowledged = 0;
    Moment firstAckNack{};
    Moment lastProgress{};
    /// The ACKNACKs since then that ask for more, although more has been sent.
    Repetition futileAckNacks{};
    /// Samples up to this number were written before the reader joined. It is unknown until the next HEARTBEAT.
    std::optional<i64> history{};

    std::map<i64, RepairRequest> requests{};
    RangeSet gaps{};
    /// The time of the latest GAP for the sample that the reader needs next.
    Nanoseconds lastGap = 0;
    RangeSet repaired{};
    Evidence repairs{};
    Distribution repairDelay{};
    /// The longest time from the loss of a sample to its repair.
    Nanoseconds longestWait = 0;
    /// Samples that the reader requested and the writer then dropped.
    std::vector<Hole> abandoned{};
    /// Samples that the reader acknowledged although the capture did not have them.
    std::vector<Hole> uncaptured{};

    /// Samples that a HEARTBEAT passed over before they were sent.
    std::vector<Hole> skipped{};
    /// The range of the first HEARTBEAT to this reader, and the end of the latest one.
    std::optional<Range> firstHeartbeat{};
    Moment firstHeartbeatAt{};
    i64 announcedUpTo = 0;
    Moment lastHeartbeat{};
    /// The ACKNACKs that ask for a HEARTBEAT, since the latest HEARTBEAT.
    Repetition heartbeatRequests{};

    i32 highestHeartbeatCount = INT32_MIN;
    i32 highestAckNackCount = INT32_MIN;
    /// The messages with a count below the highest, since the other side last reacted.
    Repetition lowHeartbeats{};
    Repetition lowAckNacks{};

    /// The ACKNACKs and the number of HEARTBEATs since anything last changed.
    Repetition idleRounds{};
    u32 idleHeartbeats = 0;
    Evidence storms{};

    Wait wait{};
    Evidence stalls{};
    i64 stalledAt = 0;
    bool stalledAsking = false;
};

} // namespace reprowire::analysis::dds
