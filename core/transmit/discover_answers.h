#pragma once

#include "core/analysis/records.h"
#include "core/capture/added_frames.h"
#include "core/index/snapshot.h"

namespace reprowire::transmit {

/// What Discover has received.
class DiscoverAnswers {
public:
    /// Chooses one copy of each announcement from the traffic of a run.
    static DiscoverAnswers in(const index::Snapshot& traffic);

    bool empty() const { return m_messages.empty(); }
    bool hasParticipantIn(u32 domain) const { return m_domains.contains(domain); }
    bool hasServices() const { return m_services > 0; }
    /// The answers that the capture does not have from that row on. A live capture has often seen them itself.
    capture::AddedFrames framesMissingIn(const index::Snapshot& capture, index::RowId first) const;
    capture::AddedFrames frames() const { return framesMissingIn({}, 0); }

    /// "Discover found 2 participants with 3 topics, and 1 service."
    std::string summary() const;
    /// A clause about the writers of a capture that still have no topic with these answers. Empty if there are none.
    std::string unnamedWritersIn(const analysis::SystemRecords& records) const;

    /// One clause for each way in which the answers are incomplete.
    std::vector<std::string> gaps;
    /// A sentence about the types that are unknown because their stacks do not describe them. It may be empty.
    std::string undescribedTypes;

private:
    class Reader;
    struct Message {
        net::Flow flow{};
        Nanoseconds time = 0;
        Bytes bytes{};
    };

    std::vector<Message> m_messages;
    std::shared_ptr<const rtps::DiscoveryDatabase> m_database;
    std::set<u32> m_domains;
    std::size_t m_participants = 0;
    std::size_t m_topics = 0;
    std::size_t m_services = 0;
};

} // namespace reprowire::transmit
