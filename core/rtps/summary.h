#pragma once

#include "core/rtps/message.h"

#include <boost/container/static_vector.hpp>

namespace reprowire::rtps {

/// Summarizes the submessages of a message in one line, such as "WheelState DATA 41, HEARTBEAT 1..41".
class Summary final : public Visitor {
public:
    explicit Summary(const DiscoveryDatabase& discoveryDatabase) : m_discoveryDatabase(discoveryDatabase) {}

    void visit(const Submessage& submessage, const Receiver& receiver) override;
    std::string take();

private:
    void addSubject(const Submessage& submessage);
    void addNumbers(const Submessage& submessage);
    void addDiscovery(const Submessage& data);
    void closeRun();

    const DiscoveryDatabase& m_discoveryDatabase;
    std::string m_text;
    /// The names of submessages such as INFO_TS. They are shown only if the message has no other submessages.
    boost::container::static_vector<std::string_view, 8> m_auxiliaryNames;
    std::optional<Guid> m_writer;
    /// DATA submessages with consecutive numbers and no status are shown as one range.
    std::optional<std::pair<SequenceNumber, SequenceNumber>> m_run;
};

} // namespace reprowire::rtps
