#pragma once

#include "core/util/bytes.h"

#include <optional>

namespace reprowire::transmit {

/// Finds out whether the two sides of a bridge are also joined in another way. In a loop, the same frame arrives again
/// and again. A node can also repeat a frame, so a probe decides: it returns only through a loop.
class LoopDetector {
public:
    LoopDetector();

    /// Whether the frame is a probe of this detector.
    bool isProbe(ByteView frame) const;
    /// Returns a probe if the frame has come so often that a loop is likely. Send it to where the frame goes.
    std::optional<Bytes> examine(ByteView frame, Nanoseconds now);

private:
    struct RecentFrame {
        std::size_t hash = 0;
        Nanoseconds time = 0;
        u32 repeats = 0;
    };

    /// Random bytes, with which each probe ends.
    Bytes m_token;
    std::vector<RecentFrame> m_recent{std::size_t{4096}};
    Nanoseconds m_nextProbe = 0;
};

} // namespace reprowire::transmit
