#pragma once

#include "core/analysis/distribution.h"
#include "core/analysis/evidence.h"
#include "core/analysis/range_set.h"

#include <map>

namespace reprowire::analysis::dds {

/// Numbers that are missing, between two messages that show it.
struct Hole {
    Range numbers;
    Moment before;
    Moment after;
};

/// The reliability protocol between a writer and one reader.
struct Link {
    struct Request {
        Moment first{};
        u32 count = 0;
        /// The writer no longer has it.
        bool abandoned = false;
    };

    /// From the first HEARTBEAT that the reader leaves without progress.
    struct Wait {
        Moment since{};
        Moment lastAsk{};
        u32 asks = 0;
        /// ACKNACKs that brought no progress.
        u32 answers = 0;
    };

    /// Ends a wait, and counts it as a stall if it was long.
    void endWait(const Moment& at, Nanoseconds threshold)
    {
        // An ask that is answered at once was not ignored.
        const u32 ignored = wait.asks - (wait.asks > 0 && at.time - wait.lastAsk.time < 100 * millisecond ? 1 : 0);
        if (ignored >= 2 && at.time - wait.since.time >= threshold) {
            stalls.add(wait.since, at);
            stalls.cite(wait.lastAsk.row);
            stalledAt = level;
            stalledAsking = wait.answers > 1;
        }
        wait = {};
    }

    /// Counts in the lane's peers.
    std::size_t peer = 0;
    /// The reader has sent an ACKNACK, so it accepts the writer.
    bool acknowledges = false;
    /// The writer has sent to this reader by name, so it accepts it.
    bool addressed = false;
    /// The highest number acknowledged.
    i64 level = 0;
    /// Numbers up to this are from before the reader joined. Unknown until the first HEARTBEAT after that.
    std::optional<i64> history{};

    std::map<i64, Request> requests{};
    RangeSet gaps{};
    RangeSet repaired{};
    Evidence repairs{};
    Distribution repairDelay{};
    /// Requested, and then given up by the writer.
    std::vector<Hole> abandoned{};
    /// Acknowledged before the capture had them.
    std::vector<Hole> unseen{};

    Wait wait{};
    Evidence stalls{};
    i64 stalledAt = 0;
    bool stalledAsking = false;
};

} // namespace reprowire::analysis::dds
