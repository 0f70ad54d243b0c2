#pragma once

#include "core/rtps/message.h"

#include <boost/container/static_vector.hpp>

namespace reprowire::rtps {

/// Turns a walk into one line, such as "WheelState DATA 41, HEARTBEAT 1..41".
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
    /// Shown only if the message has nothing more telling.
    boost::container::static_vector<std::string_view, 8> m_quiet;
    std::optional<Guid> m_writer;
    /// Plain DATA with consecutive numbers are shown as one range.
    std::optional<std::pair<SequenceNumber, SequenceNumber>> m_run;
};

} // namespace reprowire::rtps
