#pragma once

#include "core/peers/dds/outlet.h"

namespace reprowire::peers::dds {

struct Sample {
    /// With its encapsulation header.
    Bytes payload{};
    std::optional<rtps::Guid> keyHash{};
    /// If it is not 0, the payload is a key.
    u32 status = 0;
    Nanoseconds time = 0;
};

/// The writer's side of RTPS, for discovery and for user data alike. It sends to each reader by unicast.
class Writer {
public:
    struct Policy {
        /// Samples stay for readers that come later.
        bool durable = false;
        std::optional<u32> depth{};
        u16 fragmentSize = 1344;
    };

    Writer(const Outlet& outlet, rtps::EntityId own, Policy policy) : entity(own), m_outlet(outlet), m_policy(policy) {}

    void match(const rtps::Guid& reader, const net::Endpoint& place, bool reliable, bool durable);
    void unmatch(const std::function<bool(const rtps::Guid&)>& gone);
    /// Gives the sample's number.
    i64 write(Sample sample);
    /// Keeps a sample for repairs that someone else sends, and gives its number.
    i64 keep(Sample sample);
    /// Takes an ACKNACK or a NACK_FRAG.
    void receive(const rtps::Submessage& reply);
    /// Sends a HEARTBEAT to each reader that has not acknowledged all.
    void remind();
    /// Sends one to every reader that says only that the writer lives.
    void assertLiveliness();

    /// Whether the reader has answered a HEARTBEAT, and so takes whatever follows.
    bool hasAnswered(const rtps::Guid& reader) const;
    bool hasAcknowledged(const rtps::Guid& reader, i64 number) const;
    /// By all its reliable readers.
    bool isAcknowledged() const;
    /// Those that it has, and those that left once they had all.
    u64 readerCount() const { return m_readers.size() + m_leftWithAll; }
    std::vector<net::Endpoint> places() const;
    u32 nextHeartbeat() { return ++m_heartbeats; }

    const rtps::EntityId entity;
    bool withholdsRepairs = false;

private:
    struct Proxy {
        net::Endpoint place;
        bool reliable;
        /// Earlier samples are not for it.
        i64 first;
        i64 acknowledged;
        bool answered = false;
    };

    void send(const rtps::Guid& reader, const Proxy& proxy, i64 number,
              const std::vector<i64>* fragments = nullptr) const;
    void heartbeat(const rtps::Guid& reader, const Proxy& proxy, std::string_view flags = "{}");
    void forget();
    bool hasAll(const Proxy& proxy) const { return !proxy.reliable || proxy.acknowledged == m_last; }

    const Outlet& m_outlet;
    const Policy m_policy;
    std::map<rtps::Guid, Proxy> m_readers;
    std::map<i64, Sample> m_history;
    std::map<std::optional<rtps::Guid>, std::deque<i64>> m_instances;
    u64 m_leftWithAll = 0;
    std::size_t m_historyBytes = 0;
    i64 m_last = 0;
    u32 m_heartbeats = 0;
};

} // namespace reprowire::peers::dds
