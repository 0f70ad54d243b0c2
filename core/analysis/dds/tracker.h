#pragma once

#include "core/analysis/dds/state.h"
#include "core/index/snapshot.h"
#include "core/util/lookup_cache.h"

namespace reprowire::analysis::dds {

/// Builds the `DdsState` from the submessages.
class DdsTracker {
public:
    /// The discovery database must receive each announcement before the tracker does.
    DdsTracker(const Thresholds& thresholds, const rtps::DiscoveryDatabase& discoveryDatabase,
               const index::DecodeSettings& settings, index::Column<Exchange>& exchanges);

    void add(const FrameContext& frame, const rtps::Submessage& submessage, const rtps::Receiver& receiver);
    /// Takes discovery data, whole or reassembled.
    void addAnnouncement(const FrameContext& frame, const rtps::Submessage& data, const rtps::Receiver& receiver);
    /// Takes a user sample, whole or reassembled, after its last submessage.
    void addSample(const FrameContext& frame, const rtps::Submessage& data, const rtps::Receiver& receiver);
    /// Takes a submessage, or a reassembled sample, of `DiscoverTraffic`. Only what it announces is kept.
    void addDiscovered(const FrameContext& frame, const rtps::Submessage& data, const rtps::Receiver& receiver);
    bool knowsTypeOf(const rtps::Submessage& data) { return !m_typeResolver.typesOf(data).empty(); }
    /// Call this after the submessages of each message.
    void addRow(const FrameContext& frame, const index::Row& row);
    void addIncomplete(const rtps::Submessage& data, const Moment& at);
    void addConflictingFragment(const rtps::Submessage& fragment, const Moment& at);
    /// Whether the sample arrived completely in the end. Without `data`, whether the host's writers repaired all
    /// losses.
    bool isRecovered(const net::IpAddress& source, const std::optional<rtps::Submessage>& data) const;

    const DdsState& state() const { return m_state; }

    bool timelines = true;

private:
    /// The latest sender of a flow, and the participant that it has addressed last. The flow's address is already noted
    /// for the sender.
    struct FlowParties {
        TrackedParticipant* sender = nullptr;
        rtps::GuidPrefix addressee{};
        TrackedParticipant::Contact* contact = nullptr;
    };

    TrackedParticipant::Contact& presentContact(const FrameContext& frame, const rtps::GuidPrefix& addressee);
    TrackedParticipant& participant(const rtps::GuidPrefix& prefix, const Moment& at);
    TrackedParticipant& noteSender(const FrameContext& frame, const rtps::Receiver& receiver);
    TrackedParticipant& noteSenderOfFlow(const FrameContext& frame, const rtps::GuidPrefix& prefix);
    TrackedEndpoint& endpoint(const rtps::Guid& guid, bool isWriter, const Moment& at);
    void noteBuiltInTraffic(const FrameContext& frame, const rtps::Submessage& submessage,
                            const rtps::Receiver& receiver);
    void noteEndpointDiscovery(const Moment& at, const rtps::Submessage& submessage, const rtps::Receiver& receiver,
                               TrackedParticipant::Contact& contact);
    void noteCall(const Moment& at, const rtps::Submessage& data);
    void announce(TrackedEndpoint& subject, const Moment& at, const rtps::Submessage& data,
                  const rtps::Receiver& receiver);
    void noteAssertion(const Moment& at, bool followsLoss);
    void addUserTraffic(const FrameContext& frame, const rtps::Submessage& submessage, const rtps::Receiver& receiver);
    void announce(TrackedParticipant& subject, const FrameContext& frame, const rtps::Submessage& data, bool own);
    void restart(TrackedParticipant& subject, const Moment& at);
    WriterStream& streamOf(TrackedEndpoint& writer) const;
    void learnRosNodes(const rtps::Submessage& data);

    const Thresholds& m_thresholds;
    const rtps::DiscoveryDatabase& m_discoveryDatabase;
    rtps::TypeResolver m_typeResolver;
    index::Column<Exchange>& m_exchanges;
    DdsState m_state;
    LookupCache<rtps::GuidPrefix, TrackedParticipant> m_recentSenders;
    /// The index is the flow id.
    std::vector<FlowParties> m_flowParties;
    LookupCache<rtps::Guid, TrackedEndpoint> m_recentWriters;
    TrackedParticipant* m_sender = nullptr;
    TrackedEndpoint* m_writer = nullptr;
    /// ROS 2 may name an endpoint's node before the endpoint is announced.
    std::unordered_map<rtps::Guid, std::string, net::Hash> m_pendingRosNodes;
};

} // namespace reprowire::analysis::dds
