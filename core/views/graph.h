#pragma once

#include "core/views/stream_table.h"

namespace reprowire::views {

/// Who talks to whom: nodes, and the topics and services between them.
struct Graph {
    enum class Grouping : u8 { None, Host, Namespace };
    struct Options {
        Grouping grouping = Grouping::None;
        /// See `rtps::ros::isPlumbing`.
        bool showsPlumbing = false;
        /// A topic or a ROS 2 service is unused if it has no traffic, and lacks its writers or its readers.
        bool showsUnused = false;
        /// If this has keys of the System view, only those items and their neighbours are shown.
        std::vector<std::string> neighboursOf{};

        bool operator==(const Options&) const = default;
    };
    struct Vertex {
        enum class Kind : u8 { Node, Topic, Service };

        Kind kind = Kind::Node;
        /// The key of its line in the System view, if it has one.
        std::string key{};
        /// These three are printable.
        std::string name{};
        std::string detail{};
        std::string group{};
        /// For a node, the bytes that it sends. Otherwise, all bytes of the topic or the service.
        double bytes = 0;
        std::optional<analysis::Severity> severity{};
        /// The topic has too many pairs to say which reader gets which multicast, so its edges to them lack those
        /// bytes.
        bool hasUnassignedBytes = false;
    };
    /// An edge leads from a writer or a server to its topic or service, or from there to a reader or a client.
    struct Edge {
        std::size_t from = 0;
        std::size_t to = 0;
        double bytes = 0;
        /// The worst verdict of the deliveries to the reader or the client, and the key of that delivery.
        std::optional<analysis::Verdict> verdict{};
        std::string delivery{};
    };

    /// A larger graph cannot be read, and takes too long to lay out.
    static constexpr std::size_t mostVertices = 250;
    static constexpr std::size_t mostEdges = 600;

    /// Whatever has a warning, an error or a failed delivery is shown, also if the options would hide it.
    static Graph of(const Measurement& measurement, const Options& options);

    /// Says which node sends the most, and what is not shown.
    std::string caption() const;

    std::vector<Vertex> vertices{};
    std::vector<Edge> edges{};
    /// These two include what is hidden.
    double wireBytes = 0;
    Vertex largestSender{};
    /// The numbers of vertices that are hidden for each reason.
    std::size_t hiddenPlumbing = 0;
    std::size_t hiddenUnused = 0;
    std::size_t hiddenOverLimit = 0;
};

/// The position of the vertex that shows an item of the System view: the item itself, or one of the items above it.
std::optional<std::size_t> vertexFor(const Graph& graph, const analysis::AnalysisResult& analysisResult,
                                     const std::string& key);

} // namespace reprowire::views
