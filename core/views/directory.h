#pragma once

#include "core/analysis/analysis_result.h"
#include "core/index/message_parts.h"

#include <deque>

/// The views of a whole system: its graph, its streams, its sequence diagram and its values. Each reads the rows that
/// the user has chosen, and takes names and verdicts from the analysis.
namespace reprowire::views {

using index::MessagePart;
using index::StreamKey;

/// A sender or a receiver as users think of it: a ROS 2 node, a DDS participant, an ECU, or else an address.
struct NetworkNode {
    /// The key of its line in the System view, if it has one. No two nodes have the same key.
    std::string key{};
    /// These two are printable. The host is empty if the name already says it.
    std::string name{};
    std::string host{};
    bool isRosNode = false;
    /// It stands for a multicast address.
    bool isGroup = false;
    /// The name ends in " #2", because an earlier node has the same name and host.
    bool isNumbered = false;

    /// "/planner", or "camera on 192.0.2.1"
    std::string title() const;
};

/// Finds the nodes and the stream records that belong to the ids in a message. Only one thread may use it. Its results
/// live as long as it does, and the analysis result must outlive it.
class Directory {
public:
    explicit Directory(const analysis::AnalysisResult& analysisResult);

    const analysis::AnalysisResult& analysisResult() const { return m_result; }

    const NetworkNode& nodeOf(const analysis::EndpointRecord& endpoint);
    /// A participant with several ROS 2 nodes stands for its first one.
    const NetworkNode& nodeOf(const analysis::ParticipantRecord& participant);
    const NetworkNode& nodeOf(const net::IpAddress& address);
    const NetworkNode& senderOf(const MessagePart& part, const net::Flow& flow);
    const NetworkNode& receiverOf(const MessagePart& part, const net::Flow& flow);
    /// The same, except that a multicast group is replaced by the readers or subscribers of the stream, if it has any.
    /// The group stays for a writer with grouped pairs, which has too many readers to list.
    std::vector<const NetworkNode*> receiversOf(const MessagePart& part, const net::Flow& flow);

    /// These give null if the analysis has no such record.
    const analysis::EndpointRecord* endpoint(const rtps::Guid& guid) const;
    const analysis::StreamRecord* recordOf(const StreamKey& stream) const;
    /// "/odom", "Climate 0x1234.0x0001 event speed 0x8001", "DDS discovery"
    std::string nameOf(const StreamKey& stream) const;

    /// The From or the To cell of a row: a node, a service on its host, or else the address and the port.
    std::string endText(index::RowReader& reader, index::RowId id, bool isSource);

private:
    using Pairs = std::vector<const analysis::PairRecord*>;

    /// The stored pairs of the writer with the readers of one participant.
    const Pairs& pairsOf(const analysis::EndpointRecord& writer, const analysis::ParticipantRecord& participant);
    const NetworkNode& nodeOf(const analysis::ParticipantRecord& participant, const std::string& rosNode);
    const analysis::ParticipantRecord* addresseeOf(const MessagePart& part, const net::Flow& flow) const;

    const analysis::AnalysisResult& m_result;
    std::unordered_map<rtps::GuidPrefix, const analysis::ParticipantRecord*, net::Hash> m_participants;
    /// The value is null if several participants have announced the locator, one after the other.
    std::map<net::Endpoint, const analysis::ParticipantRecord*> m_listeners;
    std::unordered_map<rtps::Guid, const analysis::EndpointRecord*, net::Hash> m_endpoints;
    std::map<net::IpAddress, const analysis::HostRecord*> m_hosts;
    std::map<StreamKey, const analysis::StreamRecord*> m_members;
    std::map<std::pair<const analysis::ParticipantRecord*, std::string>, NetworkNode> m_ddsNodes;
    std::map<net::IpAddress, NetworkNode> m_addressNodes;
    std::unordered_map<const analysis::EndpointRecord*, std::map<const analysis::ParticipantRecord*, Pairs>> m_pairs;
};

StreamKey keyOf(const analysis::StreamRecord& stream);

} // namespace reprowire::views
