#pragma once

#include "core/peers/dds/rtps_sender.h"

#include <deque>
#include <functional>
#include <map>

namespace reprowire::peers::dds {

/// One sample, or the removal of an instance, in a writer's history.
struct CacheChange {
    /// The payload starts with its encapsulation header.
    Bytes payload{};
    std::optional<rtps::Guid> keyHash{};
    /// The flags of PID_STATUS_INFO. If any is set, the payload is a key.
    u32 status = 0;
    Nanoseconds time = 0;
    /// The writer may send each reader this sample in another encoding.
    bool isAdaptable = false;
};

/// The writer's side of the RTPS protocol, for discovery and for user data. It sends to each reader by unicast.
class StatefulWriter {
public:
    struct WriterOptions {
        /// The writer keeps its samples for readers that join later.
        bool durable = false;
        /// How many samples of each instance the writer keeps. It keeps all if this is absent.
        std::optional<u32> depth{};
        u16 fragmentSize = 1344;
    };

    StatefulWriter(const RtpsSender& sender, rtps::EntityId ownEntity, WriterOptions options)
        : entity(ownEntity), m_sender(sender), m_options(options)
    {
    }

    void match(const rtps::Guid& reader, const net::Endpoint& locator, bool reliable, bool durable);
    void unmatch(const std::function<bool(const rtps::Guid&)>& isGone);
    /// Goes on as another writer, which has the same history and no readers.
    void restartAs(rtps::EntityId newEntity);
    /// Returns the sample's sequence number.
    i64 write(CacheChange change);
    /// Adds a sample to the history without sending it, because the caller sends it. Returns its sequence number.
    i64 addToHistory(CacheChange change);
    /// Takes an ACKNACK or a NACK_FRAG.
    void receive(const rtps::Submessage& reply);
    /// Sends a HEARTBEAT to each reliable reader that has not acknowledged every sample.
    void sendHeartbeats();
    /// Sends every reader a HEARTBEAT that only asserts the writer's liveliness.
    void assertLiveliness();

    /// Whether the reader has answered a HEARTBEAT, which shows that it accepts the following samples. A best-effort
    /// reader never answers, so it counts as soon as it is matched.
    bool hasAnswered(const rtps::Guid& reader) const;
    bool hasAcknowledged(const rtps::Guid& reader, i64 number) const;
    /// Whether every reliable reader has acknowledged every sample.
    bool isAcknowledged() const;
    /// Counts the matched readers, and the readers that left after they had received every sample. A reader that came
    /// too late for the last sample does not count.
    u64 readerCount() const;
    std::vector<net::Endpoint> readerLocators() const;
    u32 nextHeartbeatCount() { return ++m_heartbeats; }
    /// How many repairs and HEARTBEATs have been withheld.
    u64 withheldCount() const { return m_withheld; }

    rtps::EntityId entity;
    bool withholdsRepairs = false;
    bool withholdsHeartbeats = false;
    /// Returns an adaptable sample as that reader needs it, or nothing if the reader takes it as it is.
    std::function<std::optional<CacheChange>(const rtps::Guid& reader, const CacheChange& change)> adapt;

private:
    struct MatchedReader {
        rtps::Guid guid;
        net::Endpoint locator;
        bool reliable;
        /// The reader does not get the samples before this one.
        i64 first;
        i64 acknowledged;
        bool answered = false;
        /// The reader's latest ACKNACK showed that it lacks samples. They may be samples that it once acknowledged,
        /// because a reader starts again after it has seen our lease run out.
        bool isBehind = true;
        /// The results of `adapt` for the samples that the reader may still ask for.
        std::map<i64, std::optional<CacheChange>> adapted{};
    };

    const CacheChange& changeFor(MatchedReader& reader, i64 number, const CacheChange& change) const;
    void send(MatchedReader& reader, i64 number, const std::vector<i64>* fragments = nullptr) const;
    void repair(MatchedReader& reader, i64 number, const std::vector<i64>* fragments = nullptr);
    /// The function fills in the sequence numbers and the count.
    void sendHeartbeat(const MatchedReader& reader, rtps::HeartbeatValues heartbeat = {});
    void trimHistory();
    bool wasSentLast(const MatchedReader& reader) const { return m_last == 0 || reader.first <= m_last; }
    bool hasAll(const MatchedReader& reader) const { return !reader.reliable || reader.acknowledged == m_last; }

    const RtpsSender& m_sender;
    const WriterOptions m_options;
    std::map<rtps::Guid, MatchedReader> m_readers;
    std::map<i64, CacheChange> m_history;
    /// The sequence numbers of each instance, if the history has a depth.
    std::map<std::optional<rtps::Guid>, std::deque<i64>> m_instances;
    u64 m_readersThatLeftComplete = 0;
    std::size_t m_historyBytes = 0;
    i64 m_last = 0;
    u32 m_heartbeats = 0;
    u64 m_withheld = 0;
};

} // namespace reprowire::peers::dds
