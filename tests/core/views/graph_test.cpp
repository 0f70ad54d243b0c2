#include "core/session/view_inputs.h"
#include "core/util/text.h"
#include "core/views/graph_drawing.h"
#include "tests/support/analysed.h"
#include "tests/support/ros_system.h"

#include <QScopeGuard>
#include <QXmlStreamReader>
#include <nlohmann/json.hpp>

using namespace reprowire;
using namespace reprowire::test;
using views::Graph;

namespace {

Graph graphOf(const Analysed& capture, const Graph::Options& options = {})
{
    CancelToken token;
    session::MeasuredUsage usage;
    usage.extend(capture.snapshot, token);
    return Graph::of(usage.measurement(capture.analysisResult, capture.snapshot), options);
}

/// The edges as sorted text, with a mark behind each failed delivery.
std::string edgesOf(const Graph& graph)
{
    std::vector<std::string> edges;
    for (const Graph::Edge& edge : graph.edges)
        edges.push_back(fmt::format("{} > {}{}", graph.vertices[edge.from].name, graph.vertices[edge.to].name,
                                    edge.verdict == analysis::Verdict::Failed ? " FAILED" : ""));
    std::ranges::sort(edges);
    return joined(edges, ", ");
}

Graph::Vertex vertexNamed(const Graph& graph, const std::string& name)
{
    return graph.vertices.at(static_cast<std::size_t>(std::ranges::find(graph.vertices, name, &Graph::Vertex::name) -
                                                      graph.vertices.begin()));
}

/// A camera feeds a planner, which drives a base. The base offers a service, an action and its parameters.
Traffic robot()
{
    RosSystem system;
    system.node(1, "camera", "/sensors");
    system.node(2, "planner");
    system.node(3, "base");
    system.node(4, "launch_ros_77");
    RosSystem::Writer image = system.writer(1, "rt/sensors/image");
    RosSystem::Writer command = system.writer(2, "rt/cmd_vel");
    system.reader(2, "rt/sensors/image");
    system.reader(3, "rt/cmd_vel");
    system.writer(2, "rt/debug");
    system.writer(2, "rt/rosout");
    for (const std::string name : {"reset", "dock/_action/send_goal", "base/get_parameters", "base/set_parameters"}) {
        system.reader(3, "rq/" + name + "Request");
        system.writer(3, "rr/" + name + "Reply");
    }
    for (const std::string name : {"reset", "dock/_action/send_goal"}) {
        system.writer(2, "rq/" + name + "Request");
        system.reader(2, "rr/" + name + "Reply");
    }
    system.writer(3, "rt/dock/_action/feedback");
    system.reader(2, "rt/dock/_action/feedback");
    for (int i = 0; i < 20; ++i) {
        system.publish(1 + i * 0.1, image, {2}, std::string(2000, '0'));
        system.publish(1 + i * 0.1, command, {3});
    }
    return std::move(system).traffic();
}

/// The titles of the lines of the System view that are under the line with this title.
std::string childrenOf(const analysis::AnalysisResult& result, const std::string& title)
{
    std::vector<std::string> titles;
    for (const analysis::SystemNode& node : result.nodes) {
        if (&node != result.nodes.data() && result.nodes[node.parent].title == title)
            titles.push_back(node.title);
    }
    return joined(titles, ", ");
}

} // namespace

class GraphTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void theEdgesAreThePairsOfTheRecording()
    {
        QCOMPARE(edgesOf(graphOf(Analysed(recorded("rtps/11")))),
                 "/chatter > listener, /imu > listener, talker > /chatter, talker > /imu"s);

        const QString path = recorded("rtps/05_qos_cyclone");
        const std::string edges = edgesOf(graphOf(Analysed(path))) + ',';
        const nlohmann::json truth = truthOf(path);
        for (const nlohmann::json& pair : truth["pairs"]) {
            const std::string reader = pair["reader"];
            const auto isReader = [&](const nlohmann::json& endpoint) { return endpoint["name"] == reader; };
            const std::string topic =
                (*std::find_if(truth["endpoints"].begin(), truth["endpoints"].end(), isReader))["topic"];
            const std::string edge =
                topic.substr(topic.starts_with("rt/") ? 2 : 0) + " > " + reader.substr(0, reader.find('/'));
            VERIFY_CONTAINS(edges, edge + (pair["matched"] ? "," : " FAILED,"));
        }
    }

    void aRefusedSubscriptionIsMarkedAtItsClient()
    {
        QCOMPARE(edgesOf(graphOf(Analysed(recorded("someip/05_nack")))),
                 "0x1205.0x0001 > 198.51.100.20 FAILED, 198.51.100.10 > 0x1205.0x0001"s);
        VERIFY_CONTAINS(edgesOf(graphOf(Analysed(recorded("someip/05_no_service")))), " > 198.51.100.20 FAILED");
    }

    void plumbingAndUnusedTopicsAreHiddenAndCounted()
    {
        const Analysed capture(robot());
        const Graph graph = graphOf(capture);
        QCOMPARE(edgesOf(graph),
                 "/base > /dock, /base > /reset, /cmd_vel > /base, /dock > /planner, /planner > /cmd_vel, "
                 "/reset > /planner, /sensors/camera > /sensors/image, /sensors/image > /planner"s);
        VERIFY_CONTAINS(graph.caption(), "/sensors/camera sends the most: ");
        QCOMPARE(graph.hiddenUnused, 1U);
        const Graph whole = graphOf(capture, {.showsPlumbing = true, .showsUnused = true});
        QCOMPARE(whole.vertices.size(), graph.vertices.size() + graph.hiddenPlumbing + graph.hiddenUnused);
        VERIFY_CONTAINS(edgesOf(whole), "/planner > /rosout");
        QVERIFY(vertexNamed(graph, "/sensors/image").bytes > 10 * vertexNamed(graph, "/cmd_vel").bytes);
    }

    void aToolThatSendsMuchIsNotHidden()
    {
        RosSystem system;
        system.node(1, "launch_ros_77");
        QCOMPARE(graphOf(Analysed(std::move(system).traffic())).vertices.size(), 1U);
    }

    void neighboursAndGroups()
    {
        const Analysed capture(robot());
        const std::string camera = vertexNamed(graphOf(capture), "/sensors/camera").key;
        QCOMPARE(edgesOf(graphOf(capture, {.neighboursOf = {camera}})),
                 "/sensors/camera > /sensors/image, /sensors/image > /planner"s);
        QCOMPARE(vertexNamed(graphOf(capture, {Graph::Grouping::Namespace}), "/sensors/image").group, "/sensors"s);
        QCOMPARE(vertexNamed(graphOf(capture, {Graph::Grouping::Host}), "/base").group, "192.0.2.3"s);
    }

    void theSystemViewHasNodesServicesAndActions()
    {
        const Analysed capture(robot());
        QCOMPARE(childrenOf(capture.analysisResult, "Actions"), "/dock"s);
        VERIFY_CONTAINS(childrenOf(capture.analysisResult, "Services"), "/reset");
        QVERIFY(childrenOf(capture.analysisResult, "Services").find("get_parameters") == std::string::npos);
        QVERIFY(childrenOf(capture.analysisResult, "Topics").find("reset") == std::string::npos);
        VERIFY_CONTAINS(childrenOf(capture.analysisResult, "Nodes"), "/sensors/camera");
        QCOMPARE(capture.rows("topic == \"/cmd_vel\""), capture.rows("topic == \"rt/cmd_vel\""));
        QVERIFY(capture.rows("topic == \"/cmd_vel\"").size() >= 20);
    }

    void noVertexCoversAnother()
    {
        const Analysed capture(robot());
        for (const auto grouping : {Graph::Grouping::None, Graph::Grouping::Host, Graph::Grouping::Namespace}) {
            const Graph graph = graphOf(capture, {grouping, true, true});
            const Result<views::GraphLayout> layout = views::GraphLayout::of(graph, {});
            QVERIFY2(layout, layout ? "" : layout.error().c_str());
            std::vector<QRectF> boxes;
            for (const chart::Box& box : layout->vertices) {
                const QRectF own(box.left, box.top, box.width, box.height);
                QVERIFY(QRectF(0, 0, layout->width, layout->height).contains(own));
                QVERIFY(std::ranges::none_of(boxes, [&](const QRectF& other) { return other.intersects(own); }));
                boxes.push_back(own);
            }
            for (std::size_t i = 0; i < graph.edges.size(); ++i) {
                const chart::Point tip = layout->edges[i].back();
                QVERIFY(boxes[graph.edges[i].to].adjusted(-3, -3, 3, 3).contains(tip.x, tip.y));
            }
        }
    }

    void aLargeGraphKeepsItsBusiestPartAndSaysSo()
    {
        RosSystem system;
        system.node(1, "many");
        for (int i = 0; i < 300; ++i) {
            RosSystem::Writer writer = system.writer(1, fmt::format("rt/topic{}", i));
            system.publish(1, writer, {2}, std::string(i == 299 ? 800 : 8, '0'));
        }
        const Graph graph = graphOf(Analysed(std::move(system).traffic()));
        QCOMPARE(graph.vertices.size(), Graph::mostVertices);
        VERIFY_CONTAINS(edgesOf(graph), "/many > /topic299");
        VERIFY_CONTAINS(graph.caption(), "the graph is too large (51)");
    }

    void namesFromTheWireStayTextInTheDrawing()
    {
        const std::string name = "<b>\"]; 1 -> 2 &amp;";
        RosSystem system;
        system.node(1, "base");
        RosSystem::Writer writer = system.writer(1, name);
        system.publish(1, writer, {2});
        const Graph graph = graphOf(Analysed(std::move(system).traffic()));
        QXmlStreamReader svg(
            QString::fromStdString(views::GraphDrawing{graph, *views::GraphLayout::of(graph, {})}.svg()));
        QStringList texts;
        while (!svg.atEnd()) {
            if (svg.readNext() == QXmlStreamReader::Characters)
                texts.append(svg.text().toString());
        }
        QVERIFY(!svg.hasError());
        QVERIFY(texts.contains(QString::fromStdString(name)));
    }

    void aMissingGraphvizIsNamed()
    {
        const Graph graph = graphOf(Analysed(recorded("rtps/11")));
        const auto restore = qScopeGuard([path = qgetenv("PATH")] { qputenv("PATH", path); });
        qputenv("PATH", "/nowhere");
        VERIFY_CONTAINS(views::GraphLayout::of(graph, {}).error(), "package graphviz");
    }
};

QTEST_GUILESS_MAIN(GraphTest)
#include "graph_test.moc"
