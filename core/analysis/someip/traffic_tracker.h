#pragma once

#include "core/analysis/someip/state.h"
#include "core/analysis/thresholds.h"
#include "core/util/lookup_cache.h"

namespace reprowire::analysis::someip {

/// Follows calls and events.
class TrafficTracker {
public:
    TrafficTracker(SomeIpState& system, const Thresholds& thresholds) : m_state(system), m_thresholds(thresholds) {}

    /// `sinceStart` is the time since the first frame of the capture.
    void add(const FrameContext& frame, const someip::Message& message, bool valid, Nanoseconds sinceStart);
    void addIncomplete(const index::BrokenMessage& message, const net::Flow& flow);

    bool timelines = true;

private:
    /// Remembers where the messages with one kind, method and flow are tracked, which saves several lookups for each.
    struct StreamSlot {
        Provider* provider = nullptr;
        TrackedMethod* method = nullptr;
        EventStream* events = nullptr;
    };
    struct SlotKey {
        /// The flow id, the service and the method.
        u64 ids = 0;
        u8 kind = 0;

        u64 hash() const { return mixHash(ids, kind); }
        bool operator==(const SlotKey&) const = default;
    };
    using CallIterator = decltype(SomeIpState::openCalls)::iterator;

    StreamSlot& slotOf(const FrameContext& frame, const someip::Header& header);
    Provider& providerOf(const net::Flow& flow, const someip::Header& header);
    void addRequest(const FrameContext& frame, const someip::Message& message, StreamSlot& slot, bool valid);
    void addAnswer(const FrameContext& frame, const someip::Message& message, Nanoseconds sinceStart);
    void addUnaskedAnswer(const FrameContext& frame, const someip::Message& message, Nanoseconds sinceStart);
    CallIterator findCall(const net::Flow& request, const someip::Header& header);
    void checkHeader(const FrameContext& frame, const someip::Header& header, const Provider& provider);
    void addViolation(Violation::Kind kind, const FrameContext& frame, const someip::Header& header,
                      const Provider& provider, u8 sent = 0, u8 offered = 0);
    /// Closes the pauses and the calls that are too old to change.
    void settle(Nanoseconds now);

    SomeIpState& m_state;
    const Thresholds& m_thresholds;
    std::unordered_map<SlotKey, StreamSlot, net::Hash> m_slots;
    LookupCache<SlotKey, StreamSlot> m_recentSlots;
    u32 m_eventCount = 0;
    /// Pauses whose skipped ids other events may still use.
    std::deque<std::pair<EventStream*, std::size_t>> m_unsettled;
    Nanoseconds m_lastSweep = 0;
};

} // namespace reprowire::analysis::someip
