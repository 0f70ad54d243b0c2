#pragma once

#include "core/analysis/finding.h"

namespace reprowire::analysis {

struct AnalysisResult;

using SystemNodeId = u32;

/// One line of the System view. It only presents a record: logic should read the record.
struct SystemNode {
    enum class Kind : u8 {
        Group,
        /// A group of ROS 2 names that start alike. Its title is that start.
        Namespace,
        Domain,
        Participant,
        Topic,
        /// A ROS 2 service or action, whose children are its topics.
        Interface,
        Writer,
        Reader,
        Pair,
        Instance,
        Ecu,
        Host,
        Service,
        Eventgroup,
        Subscriber,
        Method,
        Event,
        Find,
        /// A stream between two capture points.
        Hop,
        Requirement
    };

    Kind kind = Kind::Group;
    /// It is empty for a group, a namespace, a domain, an interface and an ECU.
    RecordRef record{};
    /// The key is the same in every language and while the capture grows. It defaults to the key of the record.
    std::string key{};
    /// The title and the remark are printable and translated.
    std::string title{};
    std::string remark{};
    /// A display filter for the node's messages. If it is empty, they are those of its children.
    std::string filter{};
    /// The lanes of its children are not listed here.
    std::vector<LaneId> lanes{};
    /// The host address or service id that the user can name from this node, as `DecodeSettings::set` takes it.
    std::string nameable{};
    /// If the line only repeats another one at a second place, the key of that line.
    std::string sameAs{};
    /// The user seldom wants to see its children.
    bool startsFolded = false;

    SystemNodeId parent = 0;
    std::vector<SystemNodeId> children{};
    /// The highest severity among the findings about this node and the nodes below it.
    std::optional<Severity> worst{};
};

/// Derives the System view's tree from the records, and marks the nodes and lanes that findings are about.
void buildSystemTree(AnalysisResult& result);

/// Sets the finding's node and lanes, and marks them with its severity.
void attachToNode(AnalysisResult& result, Finding& finding);

/// Returns the node that already has the key, if there is one.
SystemNodeId addNode(AnalysisResult& result, SystemNodeId parent, SystemNode node);
/// Adds a line that repeats the line with that key, under another title.
void addRepeat(AnalysisResult& result, SystemNodeId parent, const std::string& key, std::string title);
/// Adds a line that only groups others. Its filter is made from theirs when it is selected.
SystemNodeId addGroup(AnalysisResult& result, SystemNodeId parent, std::string_view name, bool startsFolded = false);
/// A display filter for the frames from or to an address.
std::string hostFilter(const net::IpAddress& address);
/// "120 samples, 20 Hz"
std::string remarkFor(const StreamRecord& stream);

namespace dds {
void addNodes(AnalysisResult& result);
}
namespace someip {
void addNodes(AnalysisResult& result);
}

} // namespace reprowire::analysis
