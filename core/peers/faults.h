#pragma once

#include "core/peers/fault_rules.h"

#include <map>

namespace reprowire::peers {

/// Sits between a peer and the network, and changes, delays or drops the messages that its rules select.
class Faults {
public:
    /// Sends a message. It returns false if the message's socket has been closed.
    using Transmit = std::function<bool(const net::Flow&, ByteView)>;

    Faults(std::shared_ptr<const index::LoadedDefinitions> loadedDefinitions, Transmit transmit);

    /// Adds the rule of a `fault` step. The record must outlive this object.
    void add(const Settings& settings, FaultRecord& record) { m_rules.add(settings, record); }
    /// Drops all messages in both directions.
    void startSilence(FaultRecord& record);
    void endSilence() { m_silences.clear(); }
    /// Ends all rules and the silence, and sends the messages that were waiting to be reordered.
    void clear();
    /// Ends all rules and the silence, and sends nothing.
    void discard();

    void send(const net::Flow& flow, Bytes message, Nanoseconds now);
    /// Passes on what has been received, as the rules leave it.
    void receive(const net::Flow& flow, ByteView bytes, const std::function<void(ByteView)>& deliver);
    /// Sends the delayed messages that are due, and returns the time at which the next one is due.
    Nanoseconds tick(Nanoseconds now);

private:
    bool dropsForSilence();
    void transmit(const FaultMessage& message, Nanoseconds now);

    Transmit m_transmit;
    FaultRules m_rules;
    /// The peer is silent while this list is not empty.
    std::list<FaultActivation> m_silences;
    std::multimap<Nanoseconds, FaultMessage> m_delayed;
};

} // namespace reprowire::peers
