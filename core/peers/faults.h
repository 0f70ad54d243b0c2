#pragma once

#include "core/filter/filter.h"
#include "core/peers/peer.h"

#include <random>

namespace reprowire::peers {

/// Lies between a peer and the network, and spoils the messages that its rules choose.
class Faults {
public:
    using Emit = std::function<void(const net::Flow&, ByteView)>;

    Faults(std::shared_ptr<const index::LoadedDefinitions> loadedDefinitions, Emit emit);

    void add(const Settings& settings);
    void fallSilent() { m_silent = true; }
    void speak() { m_silent = false; }
    void clear();

    void send(const net::Flow& flow, Bytes message, Nanoseconds now);
    bool admits(const net::Flow& flow, ByteView datagram);
    /// Sends what was delayed until now, and says when more is due.
    Nanoseconds tick(Nanoseconds now);

private:
    struct Packet {
        net::Flow flow;
        Bytes bytes;
    };
    struct Rule {
        filter::Matcher matcher;
        bool ofReceived;
        u32 skip;
        std::optional<u32> left;
        u32 oneIn;
        std::vector<std::pair<std::string, std::string>> values{};
        bool drops = false;
        bool reorders = false;
        Nanoseconds delay = 0;
        u16 copies = 1;
        std::optional<Packet> held{};
    };

    bool matches(Rule& rule, const net::Flow& flow, ByteView message);
    bool strikes(Rule& rule);
    void learn(ByteView message);
    Bytes overridden(const Rule& rule, ByteView message);

    std::shared_ptr<const index::LoadedDefinitions> m_loadedDefinitions;
    Emit m_emit;
    rtps::DiscoveryDatabase m_discoveryDatabase;
    rtps::Bindings m_bindings;
    rtps::TypeResolver m_typeResolver;
    std::vector<Rule> m_rules;
    std::multimap<Nanoseconds, Packet> m_delayed;
    /// A run spoils the same messages each time.
    std::minstd_rand m_random{1}; // NOLINT(cert-msc32-c,cert-msc51-cpp)
    bool m_silent = false;
};

} // namespace reprowire::peers
