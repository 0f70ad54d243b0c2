#include "core/views/graph.h"

#include "core/analysis/property.h"
#include "core/rtps/ros.h"
#include "core/util/text.h"

#include <numeric>

namespace reprowire::views {

namespace {

using analysis::Verdict;
using VertexKind = Graph::Vertex::Kind;

int gravityOf(std::optional<Verdict> verdict)
{
    if (!verdict)
        return 0;
    return *verdict == Verdict::Ok ? 1 : *verdict == Verdict::Unknown ? 2 : 3;
}

/// Collects every vertex and edge of the system.
class WholeGraph {
public:
    struct Traits {
        bool isPlumbing = false;
        bool mayBeUnused = false;
        bool hasProvider = false;
        bool hasConsumer = false;
        bool hasFailure = false;
    };

    WholeGraph(const Measurement& measurement, Graph::Grouping grouping)
        : m_result(measurement.analysisResult), m_directory(m_result), m_grouping(grouping)
    {
        const analysis::SystemRecords& records = *m_result.records;
        for (const analysis::ParticipantRecord& participant : records.participants)
            vertexOf(m_directory.nodeOf(participant));
        for (const analysis::HostRecord& host : records.hosts)
            vertexOf(m_directory.nodeOf(host.address));
        for (const analysis::TopicRecord& topic : records.topics)
            addTopic(topic);
        for (const analysis::ServiceRecord& service : records.services)
            addService(service);
        for (const analysis::Delivery& delivery : m_result.deliveries)
            addDelivery(delivery);
        for (const WireUsage::Transfer& transfer : measurement.usage.transfers(m_directory, measurement.snapshot))
            addTransfer(transfer);
        describeLoads();
        findLargeSenders();
    }

    Graph graph;
    std::vector<Traits> traits;

private:
    /// The topic or service of a DDS endpoint, and its node's edge to or from it.
    struct Attachment {
        std::size_t channel = 0;
        std::size_t edge = 0;
        bool provides = false;
    };

    std::size_t addVertex(Graph::Vertex vertex, Traits own)
    {
        const auto [entry, added] = m_vertices.try_emplace(vertex.key, graph.vertices.size());
        if (added) {
            if (const analysis::SystemNode* node = m_result.find(vertex.key);
                node && node->worst > analysis::Severity::Info)
                vertex.severity = node->worst;
            graph.vertices.push_back(std::move(vertex));
            traits.push_back(own);
        }
        return entry->second;
    }

    std::string namespaceGroupOf(const std::string& name) const
    {
        const std::size_t slash = name.starts_with('/') ? name.find('/', 1) : std::string::npos;
        return m_grouping == Graph::Grouping::Namespace && slash != std::string::npos ? name.substr(0, slash) : "";
    }

    std::size_t vertexOf(const NetworkNode& node)
    {
        const bool byHost = m_grouping == Graph::Grouping::Host;
        return addVertex({.key = node.key,
                          .name = node.name,
                          .detail = byHost ? "" : node.host,
                          .group = !byHost             ? namespaceGroupOf(node.name)
                                   : node.host.empty() ? node.name
                                                       : node.host},
                         {.isPlumbing = node.isRosNode && rtps::ros::isToolNode(node.name)});
    }

    std::size_t edgeOf(std::size_t node, std::size_t channel, bool provides)
    {
        const std::pair ends = provides ? std::pair(node, channel) : std::pair(channel, node);
        const auto [entry, added] = m_edges.try_emplace(ends, graph.edges.size());
        if (added)
            graph.edges.push_back({ends.first, ends.second});
        if (!traits[node].isPlumbing)
            (provides ? traits[channel].hasProvider : traits[channel].hasConsumer) = true;
        return entry->second;
    }

    void addTopic(const analysis::TopicRecord& topic)
    {
        const rtps::ros::Interface ros = rtps::ros::interfaceOf(topic.name);
        const bool isService =
            ros.kind == rtps::ros::Interface::Kind::Service || ros.kind == rtps::ros::Interface::Kind::Action;
        const std::string name = isService            ? printable(ros.name)
                                 : topic.name.empty() ? translated("Not announced")
                                                      : analysis::DisplayNames::topic(topic.firstEndpoint());
        const std::size_t channel = addVertex({.kind = isService ? VertexKind::Service : VertexKind::Topic,
                                               .key = analysis::interfaceKey(topic),
                                               .name = name,
                                               .group = namespaceGroupOf(name)},
                                              {.isPlumbing = rtps::ros::isPlumbing(topic.name), .mayBeUnused = true});
        for (const auto* endpoints : {&topic.writers, &topic.readers}) {
            for (const analysis::EndpointRecord* endpoint : *endpoints) {
                const bool provides = endpoint->isWriter != ros.isRequest;
                m_attachments[endpoint] = {channel, edgeOf(vertexOf(m_directory.nodeOf(*endpoint)), channel, provides),
                                           provides};
            }
        }
    }

    std::size_t vertexOf(const analysis::ServiceRecord& service)
    {
        const std::string host = m_grouping == Graph::Grouping::Host ? m_directory.nodeOf(service.host).name : "";
        return addVertex({.kind = VertexKind::Service,
                          .key = analysis::keyOf(&service),
                          .name = m_result.names().service(service),
                          .group = host},
                         {});
    }

    void addService(const analysis::ServiceRecord& service)
    {
        const std::size_t channel = vertexOf(service);
        edgeOf(vertexOf(m_directory.nodeOf(service.host)), channel, true);
        for (const analysis::EventgroupRecord* group : service.eventgroups) {
            for (const analysis::SubscriberRecord* subscriber : group->subscribers)
                edgeOf(vertexOf(m_directory.nodeOf(subscriber->host)), channel, false);
        }
    }

    /// The service that a SOME/IP delivery is about. A Find for a service that nobody offers gets a vertex of its own.
    std::optional<std::size_t> serviceVertexOf(const analysis::Delivery& delivery)
    {
        const analysis::ServiceRecord* service = analysis::serviceOf(delivery.record);
        if (service)
            return vertexOf(*service);
        const auto* find = analysis::recordAs<analysis::FindRecord>(delivery.record);
        if (!find || (find->found && delivery.verdict() != Verdict::Failed))
            return std::nullopt;
        if (find->closest)
            return vertexOf(*find->closest);
        return addVertex({.kind = VertexKind::Service,
                          .key = analysis::keyOf(find),
                          .name = m_result.names().wanted(find->wanted),
                          .detail = find->found ? "" : translated("not found")},
                         {});
    }

    std::optional<std::size_t> edgeOf(const analysis::Delivery& delivery)
    {
        if (const auto* client = std::get_if<net::IpAddress>(&delivery.consumer)) {
            const std::optional<std::size_t> channel = serviceVertexOf(delivery);
            return channel ? std::optional(edgeOf(vertexOf(m_directory.nodeOf(*client)), *channel, false))
                           : std::nullopt;
        }
        // The reader of a request is the server, and the mark belongs to the client.
        for (const analysis::Party* party : {&delivery.consumer, &delivery.provider}) {
            const auto* endpoint = std::get_if<const analysis::EndpointRecord*>(party);
            const auto found = endpoint ? m_attachments.find(*endpoint) : m_attachments.end();
            if (found != m_attachments.end() && !found->second.provides)
                return found->second.edge;
        }
        return std::nullopt;
    }

    void addDelivery(const analysis::Delivery& delivery)
    {
        const std::optional<std::size_t> position = edgeOf(delivery);
        const Verdict verdict = delivery.verdict();
        if (!position || gravityOf(verdict) <= gravityOf(graph.edges[*position].verdict))
            return;
        Graph::Edge& edge = graph.edges[*position];
        edge.verdict = verdict;
        edge.delivery = delivery.key();
        if (verdict == Verdict::Failed)
            traits[edge.from].hasFailure = traits[edge.to].hasFailure = true;
    }

    void addTransfer(const WireUsage::Transfer& transfer)
    {
        graph.wireBytes += transfer.bytes;
        if (const auto sender = m_vertices.find(transfer.sender->key); sender != m_vertices.end())
            graph.vertices[sender->second].bytes += transfer.bytes;
        std::optional<std::size_t> channel;
        bool isFromProvider = !transfer.isFromConsumer;
        if (const auto writer = m_attachments.find(m_directory.endpoint(transfer.stream.writer));
            writer != m_attachments.end()) {
            channel = writer->second.channel;
            isFromProvider = isFromProvider == writer->second.provides;
            if (writer->first->hasGroupedPairs && transfer.receivers.front()->isGroup)
                graph.vertices[*channel].hasUnassignedBytes = true;
        } else if (const analysis::StreamRecord* stream = m_directory.recordOf(transfer.stream)) {
            if (const analysis::ServiceRecord* service = analysis::serviceOf(stream))
                channel = vertexOf(*service);
        }
        if (!channel)
            return;
        graph.vertices[*channel].bytes += transfer.bytes;
        const auto load = [&](const NetworkNode& node, bool provides) {
            if (const auto vertex = m_vertices.find(node.key); vertex != m_vertices.end())
                graph.edges[edgeOf(vertex->second, *channel, provides)].bytes += transfer.bytes;
        };
        load(*transfer.sender, isFromProvider);
        for (const NetworkNode* receiver : transfer.receivers)
            load(*receiver, !isFromProvider);
    }

    /// A tool that sends a large part of all bytes is a part of the user's problem, so it is not hidden.
    void findLargeSenders()
    {
        for (std::size_t i = 0; i < graph.vertices.size(); ++i) {
            const Graph::Vertex& vertex = graph.vertices[i];
            if (vertex.kind != VertexKind::Node || vertex.bytes == 0)
                continue;
            traits[i].isPlumbing = traits[i].isPlumbing && vertex.bytes < graph.wireBytes / 10;
            if (vertex.bytes > graph.largestSender.bytes)
                graph.largestSender = vertex;
        }
    }

    void describeLoads()
    {
        std::set<std::string_view> hosts;
        for (const Graph::Vertex& vertex : graph.vertices) {
            if (vertex.kind == VertexKind::Node)
                hosts.insert(vertex.detail);
        }
        const bool hasOneHost = hosts.size() == 1;
        for (Graph::Vertex& vertex : graph.vertices) {
            if (hasOneHost && vertex.kind == VertexKind::Node)
                vertex.detail.clear();
            const std::string load = vertex.bytes == 0                 ? ""
                                     : vertex.kind == VertexKind::Node ? phrase("sends {}", bytesText(vertex.bytes))
                                                                       : bytesText(vertex.bytes);
            vertex.detail += (vertex.detail.empty() || load.empty() ? "" : ", ") + load;
        }
    }

    const analysis::AnalysisResult& m_result;
    Directory m_directory;
    Graph::Grouping m_grouping;
    std::unordered_map<std::string, std::size_t> m_vertices;
    std::map<std::pair<std::size_t, std::size_t>, std::size_t> m_edges;
    std::unordered_map<const analysis::EndpointRecord*, Attachment> m_attachments;
};

/// Decides which vertices of the whole graph are shown.
class VertexChoice {
public:
    explicit VertexChoice(const WholeGraph& whole)
        : m_all(whole.graph),
          m_traits(whole.traits),
          m_shown(m_all.vertices.size(), true),
          m_chosen(m_shown.size()),
          m_graph{.wireBytes = m_all.wireBytes, .largestSender = m_all.largestSender}
    {
    }

    void choose(std::size_t vertex) { m_chosen[vertex] = true; }

    void hideByOptions(const Graph::Options& options, bool onlyWithTraffic)
    {
        for (std::size_t i = 0; i < m_shown.size(); ++i) {
            const WholeGraph::Traits& traits = m_traits[i];
            const bool isIdle = m_all.vertices[i].bytes == 0;
            if (m_chosen[i] || (hasFault(i) && !onlyWithTraffic))
                continue;
            if (onlyWithTraffic && isIdle && m_all.vertices[i].kind != VertexKind::Node) {
                m_shown[i] = false;
            } else if (traits.isPlumbing && !options.showsPlumbing && !hasFault(i)) {
                m_shown[i] = false;
                ++m_graph.hiddenPlumbing;
            } else if (traits.mayBeUnused && isIdle && !(traits.hasProvider && traits.hasConsumer) &&
                       !options.showsUnused) {
                m_shown[i] = false;
                ++m_graph.hiddenUnused;
            }
        }
    }

    /// The neighbours of a node are its topics and services, and the nodes at their other ends.
    void keepNeighbours()
    {
        std::vector<bool> kept = m_chosen;
        std::vector<bool> keepsConsumers = m_chosen;
        std::vector<bool> keepsProviders = m_chosen;
        for (const Graph::Edge& edge : m_all.edges) {
            if (isNode(edge.from) && m_chosen[edge.from] && m_shown[edge.to])
                kept[edge.to] = keepsConsumers[edge.to] = true;
            if (isNode(edge.to) && m_chosen[edge.to] && m_shown[edge.from])
                kept[edge.from] = keepsProviders[edge.from] = true;
        }
        for (const Graph::Edge& edge : m_all.edges) {
            if (isNode(edge.to) && keepsConsumers[edge.from])
                kept[edge.to] = m_shown[edge.to];
            if (isNode(edge.from) && keepsProviders[edge.to])
                kept[edge.from] = m_shown[edge.from];
        }
        m_shown = std::move(kept);
    }

    /// Faults are kept first, and then the vertices with the most traffic.
    void limit()
    {
        std::vector<std::size_t> order(m_shown.size());
        std::iota(order.begin(), order.end(), 0);
        std::ranges::stable_sort(order, std::greater(), [&](std::size_t i) {
            return std::tuple(bool{m_chosen[i]}, hasFault(i), m_all.vertices[i].bytes);
        });
        std::vector<std::vector<std::size_t>> adjacent(m_shown.size());
        for (const Graph::Edge& edge : m_all.edges) {
            adjacent[edge.from].push_back(edge.to);
            adjacent[edge.to].push_back(edge.from);
        }
        std::vector<bool> kept(m_shown.size());
        std::size_t vertices = 0;
        std::size_t edges = 0;
        for (const std::size_t i : order) {
            const auto more = static_cast<std::size_t>(
                std::ranges::count_if(adjacent[i], [&](std::size_t other) { return bool{kept[other]}; }));
            kept[i] = m_shown[i] && vertices < Graph::mostVertices && edges + more <= Graph::mostEdges;
            vertices += kept[i] ? 1U : 0U;
            edges += kept[i] ? more : 0;
            m_graph.hiddenOverLimit += m_shown[i] && !kept[i] ? 1U : 0U;
        }
        m_shown = std::move(kept);
    }

    Graph take() &&
    {
        std::vector<std::size_t> positions(m_shown.size());
        for (std::size_t i = 0; i < m_shown.size(); ++i) {
            positions[i] = m_graph.vertices.size();
            if (m_shown[i])
                m_graph.vertices.push_back(m_all.vertices[i]);
        }
        for (const Graph::Edge& edge : m_all.edges) {
            if (m_shown[edge.from] && m_shown[edge.to])
                m_graph.edges.push_back(
                    {positions[edge.from], positions[edge.to], edge.bytes, edge.verdict, edge.delivery});
        }
        return std::move(m_graph);
    }

private:
    bool isNode(std::size_t vertex) const { return m_all.vertices[vertex].kind == VertexKind::Node; }
    bool hasFault(std::size_t vertex) const { return m_traits[vertex].hasFailure || m_all.vertices[vertex].severity; }

    const Graph& m_all;
    const std::vector<WholeGraph::Traits>& m_traits;
    std::vector<bool> m_shown;
    std::vector<bool> m_chosen;
    Graph m_graph;
};

} // namespace

Graph Graph::of(const Measurement& measurement, const Options& options)
{
    const WholeGraph whole(measurement, options.grouping);
    VertexChoice choice(whole);
    bool hasChoice = false;
    for (const std::string& key : options.neighboursOf) {
        if (const std::optional<std::size_t> vertex = vertexFor(whole.graph, measurement.analysisResult, key)) {
            choice.choose(*vertex);
            hasChoice = true;
        }
    }
    choice.hideByOptions(options, !measurement.isWhole());
    if (hasChoice)
        choice.keepNeighbours();
    choice.limit();
    return std::move(choice).take();
}

std::string Graph::caption() const
{
    const std::string sender = largestSender.bytes == 0 ? ""
                                                        : phrase("{} sends the most: {} of {}.", largestSender.name,
                                                                 bytesText(largestSender.bytes), bytesText(wireBytes));
    std::vector<std::string> parts;
    if (hiddenPlumbing > 0)
        parts.push_back(phrase("ROS 2 plumbing ({})", grouped(hiddenPlumbing)));
    if (hiddenUnused > 0)
        parts.push_back(phrase("unused topics and services ({})", grouped(hiddenUnused)));
    if (hiddenOverLimit > 0)
        parts.push_back(
            phrase("the items with the least traffic, because the graph is too large ({})", grouped(hiddenOverLimit)));
    return parts.empty() ? sender
                         : sender + (sender.empty() ? "" : " ") + phrase("Not shown: {}.", joined(parts, "; "));
}

std::optional<std::size_t> vertexFor(const Graph& graph, const analysis::AnalysisResult& analysisResult,
                                     const std::string& key)
{
    const analysis::SystemNode* node = analysisResult.find(key);
    if (node && !node->sameAs.empty())
        node = analysisResult.find(node->sameAs);
    for (; node && node != analysisResult.nodes.data(); node = &analysisResult.nodes[node->parent]) {
        if (const auto found = std::ranges::find(graph.vertices, node->key, &Graph::Vertex::key);
            found != graph.vertices.end())
            return static_cast<std::size_t>(found - graph.vertices.begin());
    }
    return std::nullopt;
}

} // namespace reprowire::views
