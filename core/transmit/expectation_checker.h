#pragma once

#include "core/compose/step_settings.h"
#include "core/filter/filter.h"
#include "core/session/session.h"
#include "core/transmit/traffic_log.h"

#include <set>
#include <unordered_map>

namespace reprowire::transmit {

/// Checks `expect` steps. It reads a copy of the run's traffic as a live capture, so a filter means the same as in the
/// inspector. The frames of that copy are stamped by the steady clock, each with a time of its own.
class ExpectationChecker {
public:
    ExpectationChecker(TrafficLog& trafficLog, const compose::Scenario& scenario);
    ~ExpectationChecker();

    /// Throws a `StepError` if the step's settings are wrong, or if it could never test anything.
    static void validate(const compose::StepSettings& settings, const compose::Scenario& scenario);

    /// Later expectations see only the traffic from now on.
    void restartWindow();
    /// A wrong setting throws a `StepError`.
    void begin(const compose::StepSettings& settings);
    /// The outcome is absent while the step is still waiting. This also sets the variables that the step keeps.
    std::optional<compose::Outcome> poll(wire::Variables& variables);
    /// Whether the last `poll` has left rows for the next one.
    bool hasBacklog() const { return m_hasBacklog; }

private:
    /// The values of the setting `from`.
    enum class SenderChoice : u8 {
        /// The messages that a peer or a link of this run has received, from outside or from another of them.
        Received,
        Outside,
        Any,
        Named
    };
    struct Expectation {
        filter::Matcher matcher;
        bool absent = false;
        u32 count = 1;
        Nanoseconds timeout = 0;
        SenderChoice senders = SenderChoice::Any;
        std::string senderName{};
        std::vector<std::pair<std::string, wire::FieldNamePtr>> kept{};
    };
    struct Progress {
        Nanoseconds deadline = 0;
        index::RowId nextRow = 0;
        bool isOverdue = false;
        /// The time of the marker frame that ends the search.
        std::optional<Nanoseconds> marker{};
        u32 found = 0;
        u32 foundOwn = 0;
        /// The messages that pass the filter, but not the setting `from`.
        u64 fromOtherSenders = 0;
        /// The messages that pass the filter, but came before the one that the previous `expect` matched.
        u64 tooEarly = 0;
        std::vector<index::RowId> unmatched{};
    };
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

    static Expectation expectationOf(const compose::StepSettings& settings, const compose::Scenario& scenario,
                                     const filter::KnownMembers& members);
    static bool acceptsSender(const Expectation& expectation, const OwnFrame* own);

    /// Each call returns a later time than the call before.
    Nanoseconds nextTime();
    void copy(TrafficLog::LoggedPacket event, ByteView bytes, const TrafficLog::OwnSender& sender);
    const OwnFrame* ownFrameAt(Nanoseconds time) const;
    void markDeadline();
    /// Returns true if this row completes the expectation.
    bool examine(Expectation& expectation, index::RowReader& reader, index::RowId row);
    std::string describeRow(index::RowReader& reader, index::RowId row) const;
    compose::Outcome matchOutcome(const Expectation& expectation, index::RowReader& reader, index::RowId row,
                                  wire::Variables& variables);
    compose::Outcome absenceOutcome(const Expectation& expectation);
    compose::Outcome timeoutOutcome(const Expectation& expectation, index::RowReader& reader) const;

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

    Nanoseconds m_windowStart = 0;
    u64 m_droppedBeforeWindow = 0;
    /// No row before this one needs to be examined again.
    index::RowId m_firstRow = 0;
    /// The row after the latest match. The next expectation starts there.
    index::RowId m_afterMatch = 0;
    std::set<index::RowId> m_matchedRows;
    std::optional<Expectation> m_expectation;
    Progress m_progress;
    bool m_hasBacklog = false;
};

} // namespace reprowire::transmit
