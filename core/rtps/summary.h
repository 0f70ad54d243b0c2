#pragma once

#include "core/rtps/message.h"

#include <boost/container/static_vector.hpp>

namespace reprowire::rtps {

class TypeResolver;

/// Summarizes the submessages of a message in one line, such as "WheelState DATA 41, HEARTBEAT 1..41".
class Summary final : public Visitor {
public:
    /// With a type resolver, the line also has the values of the first sample.
    explicit Summary(const DiscoveryDatabase& discoveryDatabase, TypeResolver* typeResolver = nullptr)
        : m_discoveryDatabase(discoveryDatabase), m_typeResolver(typeResolver)
    {
    }

    void visit(const Submessage& submessage, const Receiver& receiver) override;
    std::string take();

private:
    void addSubject(const Submessage& submessage);
    void addNumbers(const Submessage& submessage);
    void addDiscovery(const Submessage& data);
    void addValues(const Submessage& data);
    void closeRun();

    const DiscoveryDatabase& m_discoveryDatabase;
    TypeResolver* m_typeResolver;
    std::string m_text;
    /// They follow the DATA, or the range of DATAs, that they belong to.
    std::string m_values;
    /// The names of submessages such as INFO_TS. They are shown only if the message has no other submessages.
    boost::container::static_vector<std::string_view, 8> m_auxiliaryNames;
    std::optional<Guid> m_writer;
    /// DATA submessages with consecutive numbers and no status are shown as one range.
    std::optional<std::pair<SequenceNumber, SequenceNumber>> m_run;
};

} // namespace reprowire::rtps
