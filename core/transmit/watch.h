#pragma once

#include "core/filter/filter.h"
#include "core/peers/peer.h"
#include "core/session/session.h"
#include "core/transmit/traffic_log.h"

namespace reprowire::transmit {

/// Judges `expect` steps. It reads the run's traffic as a live capture, so a filter means what it means anywhere.
class Watch {
public:
    Watch(TrafficLog& traffic, std::shared_ptr<const index::LoadedDefinitions> loadedDefinitions);
    ~Watch();

    /// Later expectations look only at what passes from now on.
    void lookFromNow();
    /// What is wrong throws a `peers::StepError`.
    void expect(const peers::Settings& settings);
    /// Absent while the time lasts. Sets the variables that the step keeps.
    std::optional<peers::Outcome> poll(wire::Variables& variables);

private:
    struct Expectation {
        filter::Matcher matcher;
        bool absent;
        u32 count;
        Nanoseconds patience;
        Nanoseconds until;
        std::vector<std::pair<std::string, wire::FieldNamePtr>> kept{};
        index::RowId next = 0;
        u32 found = 0;
        bool marked = false;
        std::vector<index::RowId> others{};
    };

    peers::Outcome take(Expectation& expectation, index::RowReader& reader, index::RowId row,
                        wire::Variables& variables);
    static peers::Outcome giveUp(const Expectation& expectation, index::RowReader& reader);

    TrafficLog& m_traffic;
    std::shared_ptr<TrafficLog> m_copy = std::make_shared<TrafficLog>();
    std::unique_ptr<session::Session> m_session;
    Nanoseconds m_since = 0;
    /// Rows before it have been matched, or are too early.
    index::RowId m_first = 0;
    std::optional<Expectation> m_expectation;
};

} // namespace reprowire::transmit
