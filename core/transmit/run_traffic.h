#pragma once

#include "core/compose/scenario.h"
#include "core/session/session.h"
#include "core/transmit/traffic_log.h"

#include <set>
#include <unordered_map>

namespace reprowire::transmit {

/// A copy of the run's traffic, read as a live capture, so that a filter means the same as in the inspector. Its frames
/// are stamped by the steady clock, each with a time of its own.
class RunTraffic {
public:
    /// A frame of the copy that did not come from outside.
    struct OwnFrame {
        enum class Kind : u8 {
            Sent,
            /// The frame also stands for the packet's arrival at another peer or link.
            SentAndReceived,
            /// The arrival of a packet that has an earlier frame of the kind `Sent`.
            Echo,
            Marker
        };
        Nanoseconds time;
        Kind kind;
        /// An element of `m_senderNames`, or null for a marker.
        const std::string* sender;
    };

    /// The end of a step's wait. The copy is indexed by another thread, so the end is marked by a frame: once that
    /// thread has reached the marker, it has indexed all earlier frames.
    struct Deadline {
        Nanoseconds time = 0;
        bool isOverdue = false;
        /// The time of the marker frame.
        std::optional<Nanoseconds> marker{};
    };

    /// Requirements need the analysis.
    RunTraffic(TrafficLog& trafficLog, const compose::Scenario& scenario, bool analyses);
    ~RunTraffic();

    const session::Session& session() const { return *m_session; }
    /// Each call returns a later time than the call before.
    Nanoseconds nextTime();
    /// Adds the marker once the deadline has passed. It throws a `StepError` if the copy lacks traffic.
    void poll(Deadline& deadline);
    u64 droppedCount() const { return m_trafficLog.counts().dropped; }
    /// Null for a frame from outside.
    const OwnFrame* ownFrameAt(Nanoseconds time) const;
    /// The message with its values and its sender.
    std::string describeRow(index::RowReader& reader, index::RowId row) const;

private:
    void copy(TrafficLog::LoggedPacket event, ByteView bytes, const TrafficLog::OwnSender& sender);

    TrafficLog& m_trafficLog;
    const compose::Scenario& m_scenario;
    std::shared_ptr<TrafficLog> m_copy = std::make_shared<TrafficLog>();
    std::unique_ptr<session::Session> m_session;
    /// The wall time minus the steady time, at the start of the run.
    const Nanoseconds m_clockOffset;
    Nanoseconds m_lastTime = 0;

    std::set<std::string, std::less<>> m_senderNames;
    /// Sorted by time.
    std::vector<OwnFrame> m_ownFrames;
    /// The senders of recent packets, by digest. When the first map is full, it replaces the second.
    std::array<std::unordered_map<u64, const std::string*>, 2> m_recentlySent;
};

} // namespace reprowire::transmit
