#pragma once

#include "core/analysis/distribution.h"
#include "core/analysis/evidence.h"
#include "core/analysis/range_set.h"

#include <map>

namespace reprowire::analysis::dds {

/// Missing sequence numbers, and the two messages that show that they are missing.
struct Hole {
    Range numbers;
    Moment before;
    Moment after;
};

/// The state of the reliability protocol between a writer and one reader, as the capture shows it.
struct ReaderProxy {
    struct RepairRequest {
        Moment first{};
        u32 count = 0;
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
    };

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
    /// The reader has sent an ACKNACK, so it accepts the writer.
    bool acknowledges = false;
    /// The writer has sent to this reader's GUID, so it accepts the reader.
    bool addressed = false;
    i64 highestAcknowledged = 0;
    /// Samples up to this number were written before the reader joined. It is unknown until the next HEARTBEAT.
    std::optional<i64> history{};

    std::map<i64, RepairRequest> requests{};
    RangeSet gaps{};
    RangeSet repaired{};
    Evidence repairs{};
    Distribution repairDelay{};
    /// Samples that the reader requested and the writer then dropped.
    std::vector<Hole> abandoned{};
    /// Samples that the reader acknowledged although the capture did not have them.
    std::vector<Hole> uncaptured{};

    Wait wait{};
    Evidence stalls{};
    i64 stalledAt = 0;
    bool stalledAsking = false;
};

} // namespace reprowire::analysis::dds
