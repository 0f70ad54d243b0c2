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
    /// Call this for every message, also for one that has no whole header.
    void checkDatagram(const FrameContext& frame, const someip::Message& message, bool valid);
    void addIncomplete(const index::BrokenMessage& message, const net::Flow& flow);

    bool timelines = true;

private:
    /// Remembers where the messages with one kind, method and flow are tracked, which saves several lookups for each.
    struct StreamSlot {
        Provider* provider = nullptr;
        TrackedMethod* method = nullptr;
        EventStream* events = nullptr;
        /// It is set for calls.
        Caller* caller = nullptr;
    };
    struct SlotKey {
        /// The flow id, the service and the method.
        u64 ids = 0;
        u8 kind = 0;

        u64 hash() const { return mixHash(ids, kind); }
        bool operator==(const SlotKey&) const = default;
    };
    /// The segments of the latest message of one stream.
    struct SegmentRun {
        u16 session = 0;
        u64 bytes = 0;
        u32 segments = 0;
        /// How many of the segments have a sixteenth of the right offset, and how many have 16 times that offset.
        u32 tooSmall = 0;
        u32 tooLarge = 0;
        Moment first{};
    };
    /// An answer without a request. Its request may follow, because frames can be stored slightly out of order.
    struct EarlyAnswer {
        OpenCall::Key call{};
        Moment at{};
        /// The violation that it was counted as; null if none.
        Evidence* violation = nullptr;
    };
    struct UnsettledPause {
        Nanoseconds end = 0;
        EventStream* stream = nullptr;
        std::size_t position = 0;
    };
    using CallIterator = decltype(SomeIpState::openCalls)::iterator;

    StreamSlot& slotOf(const FrameContext& frame, const someip::Header& header);
    Provider& providerOf(const net::Flow& flow, const someip::Header& header);
    void addRequest(const FrameContext& frame, const someip::Message& message, StreamSlot& slot, bool valid);
    void addAnswer(const FrameContext& frame, const someip::Message& message, Nanoseconds sinceStart);
    void addUnaskedAnswer(const FrameContext& frame, const someip::Message& message, Nanoseconds sinceStart);
    /// Returns true if the request has been answered by an earlier frame with a later time.
    bool takeEarlyAnswer(const OpenCall::Key& key, const OpenCall& call);
    /// Returns true if the message is one more answer to a call that has had a different answer.
    static bool addExtraAnswer(const FrameContext& frame, const someip::Message& message, TrackedMethod& method);
    void checkOffset(const FrameContext& frame, const someip::Message& message);
    CallIterator findCall(const net::Flow& request, const someip::Header& header);
    void checkHeader(const FrameContext& frame, const someip::Header& header, const Provider& provider);
    Evidence& addViolation(Violation::Kind kind, const FrameContext& frame, const someip::Header& header,
                           const Provider& provider, u8 sent = 0, u8 offered = 0);
    /// These close the pauses and the calls that are too old to change.
    void settlePauses(Nanoseconds now);
    void closeOldCalls(Nanoseconds now);

    SomeIpState& m_state;
    const Thresholds& m_thresholds;
    const Nanoseconds m_patience = std::max({60 * second, m_thresholds.answerWait, 2 * m_thresholds.lateResponse});
    std::unordered_map<SlotKey, StreamSlot, net::Hash> m_slots;
    LookupCache<SlotKey, StreamSlot> m_recentSlots;
    std::unordered_map<SlotKey, SegmentRun, net::Hash> m_segmentRuns;
    /// The end of the latest message, if that was valid.
    const u8* m_endOfValidMessage = nullptr;
    index::FrameId m_latestFrame = 0;
    u32 m_eventCount = 0;
    std::deque<EarlyAnswer> m_earlyAnswers;
    /// Pauses whose skipped ids other events may still use.
    std::deque<UnsettledPause> m_unsettled;
    Nanoseconds m_lastSweep = 0;
};

} // namespace reprowire::analysis::someip
