#pragma once

#include "core/analysis/someip/system.h"
#include "core/analysis/thresholds.h"
#include "core/util/lookup_cache.h"

namespace reprowire::analysis::someip {

/// Follows calls and events.
class TrafficTracker {
public:
    TrafficTracker(System& system, const Thresholds& thresholds) : m_system(system), m_thresholds(thresholds) {}

    /// `sinceStart` is the age of the capture.
    void add(const FrameContext& place, const someip::Message& message, bool valid, Nanoseconds sinceStart);
    void addBroken(const index::BrokenMessage& message, const net::Flow& flow);

    bool timelines = true;

private:
    /// Where the messages of one kind, method and flow go.
    struct Channel {
        Provider* provider = nullptr;
        Method* method = nullptr;
        EventStream* events = nullptr;
    };
    struct ChannelKey {
        u64 place = 0;
        u8 kind = 0;

        u64 hash() const { return mixHash(place, kind); }
        bool operator==(const ChannelKey&) const = default;
    };
    using OpenCall = decltype(System::openCalls)::iterator;

    Channel& channelOf(const FrameContext& place, const someip::Header& header);
    Provider& providerOf(const net::Flow& flow, const someip::Header& header);
    void addRequest(const FrameContext& place, const someip::Message& message, Channel& channel, bool valid);
    void addAnswer(const FrameContext& place, const someip::Message& message, Nanoseconds sinceStart);
    void addUnaskedAnswer(const FrameContext& place, const someip::Message& message, Nanoseconds sinceStart);
    OpenCall findCall(const net::Flow& request, const someip::Header& header);
    void checkHeader(const FrameContext& place, const someip::Header& header, const Provider& provider);
    void violate(Violation::Kind kind, const FrameContext& place, const someip::Header& header,
                 const Provider& provider, u8 sent = 0, u8 offered = 0);
    void settle(Nanoseconds now);

    System& m_system;
    const Thresholds& m_thresholds;
    std::unordered_map<ChannelKey, Channel, net::Hash> m_channels;
    LookupCache<ChannelKey, Channel> m_recentChannels;
    u32 m_eventCount = 0;
    /// Pauses whose skipped ids other events may still use.
    std::deque<std::pair<EventStream*, std::size_t>> m_unsettled;
    Nanoseconds m_lastSweep = 0;
};

} // namespace reprowire::analysis::someip
