#pragma once

#include "core/filter/filter.h"
#include "core/peers/fault_record.h"
#include "core/peers/peer.h"

#include <functional>
#include <list>
#include <map>
#include <random>

namespace reprowire::peers {

/// Sits between a peer and the network, and changes, delays or drops the messages that its rules select.
class Faults {
public:
    /// Sends a message. It returns false if the message's socket has been closed.
    using Transmit = std::function<bool(const net::Flow&, ByteView)>;

    Faults(std::shared_ptr<const index::LoadedDefinitions> loadedDefinitions, Transmit transmit);

    /// Adds the rule of a `fault` step. The record must outlive this object.
    void add(const Settings& settings, FaultRecord& record);
    /// Drops all messages in both directions.
    void startSilence(FaultRecord& record);
    void endSilence() { m_silences.clear(); }
    /// Ends all rules and the silence, and sends the messages that were waiting to be reordered.
    void clear();
    /// Ends all rules and the silence, and sends nothing.
    void discard();

    void send(const net::Flow& flow, Bytes message, Nanoseconds now);
    /// Whether the peer may see what it has received.
    bool admits(const net::Flow& flow, ByteView bytes);
    /// Sends the delayed messages that are due, and returns the time at which the next one is due.
    Nanoseconds tick(Nanoseconds now);

private:
    struct OutgoingMessage {
        net::Flow flow;
        Bytes bytes;
        Nanoseconds delay = 0;
        u16 copies = 1;
        /// The rule that delays the message.
        FaultRecord* delayedBy = nullptr;
    };
    struct FaultRule {
        FaultRule(const filter::Filter& filter, FaultRecord& record)
            : matcher(filter), matchesAll(filter.isBlank()), activation(record)
        {
        }

        filter::Matcher matcher;
        bool matchesAll;
        FaultActivation activation;
        bool forReceived = false;
        u32 toSkip = 0;
        /// How many more messages the rule may choose. It is absent for `count: all`.
        std::optional<u32> remaining{};
        u32 oneIn = 1;
        /// The field names and the new values of `set`.
        std::vector<std::pair<std::string, std::string>> values{};
        bool drops = false;
        bool reorders = false;
        Nanoseconds delay = 0;
        u16 copies = 1;
        /// The message that waits until the next matching one has been sent.
        std::optional<OutgoingMessage> held{};
    };

    bool dropsForSilence();
    bool matches(FaultRule& rule, const net::Flow& flow, ByteView bytes);
    bool chooses(FaultRule& rule);
    /// Returns the message, unless one of the rules drops it or holds it back.
    std::optional<OutgoingMessage> apply(const std::vector<FaultRule*>& rules, OutgoingMessage message);
    /// Sends the message that a rule holds back, after the message that has overtaken it.
    void releaseHeld(FaultRule& rule, const OutgoingMessage& overtaking, Nanoseconds now);
    void transmit(const OutgoingMessage& message, Nanoseconds now);
    void removeUsedRules();
    void learn(ByteView message);
    Bytes withNewValues(const FaultRule& rule, ByteView message);

    const index::DecodeSettings m_decodeSettings;
    Transmit m_transmit;
    rtps::DiscoveryDatabase m_discoveryDatabase;
    rtps::TypeResolver m_typeResolver;
    std::list<FaultRule> m_rules;
    /// The peer is silent while this list is not empty.
    std::list<FaultActivation> m_silences;
    std::multimap<Nanoseconds, OutgoingMessage> m_delayed;
    /// The seed is fixed, so that every run chooses the same messages.
    std::minstd_rand m_random{1}; // NOLINT(cert-msc32-c,cert-msc51-cpp)
};

} // namespace reprowire::peers
