#pragma once

#include "core/analysis/dds/system.h"
#include "core/index/snapshot.h"
#include "core/util/lookup_cache.h"

namespace reprowire::analysis::dds {

/// Builds up the system from the submessages.
class Tracker {
public:
    /// The directory learns before this does.
    Tracker(const Thresholds& thresholds, const rtps::DiscoveryDatabase& discoveryDatabase,
            const index::DecodeSettings& names);

    void add(const FrameContext& place, const rtps::Submessage& submessage, const rtps::Receiver& receiver);
    /// Takes discovery data, whole or reassembled.
    void addAnnouncement(const FrameContext& place, const rtps::Submessage& data, const rtps::Receiver& receiver);
    /// Takes a user sample, whole or reassembled, after its last submessage.
    void addSample(const FrameContext& place, const rtps::Submessage& data, const rtps::Receiver& receiver);
    bool knowsTypeOf(const rtps::Submessage& data) { return !m_typeResolver.typesOf(data).empty(); }
    /// Follows the submessages of a message.
    void addRow(const FrameContext& place, const index::Row& row);
    void addBroken(const rtps::Submessage& data, const Moment& at);
    /// Whether a sample came whole in the end. With none named, whether the host's writers have no holes at all.
    bool isRecovered(const net::IpAddress& source, const std::optional<rtps::Submessage>& data) const;

    const System& system() const { return m_system; }

    bool timelines = true;

private:
    Participant& participant(const rtps::GuidPrefix& prefix, const Moment& at);
    Participant& hear(const FrameContext& place, const rtps::Receiver& receiver);
    Endpoint& endpoint(const rtps::Guid& guid, bool isWriter, const Moment& at);
    void addUserTraffic(const FrameContext& place, const rtps::Submessage& submessage, const rtps::Receiver& receiver);
    void announce(Participant& subject, const FrameContext& place, const rtps::Submessage& data, bool own);
    void revive(Participant& subject, const Moment& at);
    Stream& streamOf(Endpoint& writer) const;
    void learnNodes(const rtps::Submessage& data);

    const Thresholds& m_thresholds;
    const rtps::DiscoveryDatabase& m_discoveryDatabase;
    rtps::TypeResolver m_typeResolver;
    System m_system;
    LookupCache<rtps::GuidPrefix, Participant> m_recentSenders;
    LookupCache<rtps::Guid, Endpoint> m_recentWriters;
    Participant* m_sender = nullptr;
    Endpoint* m_writer = nullptr;
    /// ROS 2 may name an endpoint's node before the endpoint is announced.
    std::unordered_map<rtps::Guid, std::string, net::Hash> m_nodes;
};

} // namespace reprowire::analysis::dds
