#include "core/session/view_inputs.h"
#include "core/util/text.h"
#include "core/views/sequence_drawing.h"
#include "tests/support/analysed.h"
#include "tests/support/handmade.h"
#include "tests/support/ros_system.h"

#include <QXmlStreamReader>
#include <nlohmann/json.hpp>

using namespace reprowire;
using namespace reprowire::test;
using views::SequenceDiagram;
using Kind = SequenceDiagram::Arrow::Kind;

namespace {

SequenceDiagram diagramOf(const Analysed& capture, views::SequenceBuilder::Options options = {},
                          std::string_view filter = {})
{
    CancelToken token;
    return session::sequenceOf(capture.analysisResult, capture.snapshot, {*filter::Filter::compile(filter)}, options,
                               token);
}

u64 messagesIn(const SequenceDiagram& diagram)
{
    u64 count = diagram.omittedMessages;
    for (const SequenceDiagram::Arrow& arrow : diagram.arrows)
        count += arrow.kind == Kind::Loss ? 0 : arrow.count;
    return count;
}

} // namespace

class SequenceTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void everyMessageIsDrawnFoldedOrCounted_data() { addRecordedRows({"rtps", "someip"}); }
    void everyMessageIsDrawnFoldedOrCounted()
    {
        QFETCH(QString, path);
        const Analysed capture(path);
        QCOMPARE(messagesIn(diagramOf(capture)), capture.rows().size());
        const SequenceDiagram cut = diagramOf(capture, {false, 5});
        QCOMPARE(messagesIn(cut), capture.rows().size());
        QCOMPARE(cut.mermaid().find("leaves out") != std::string::npos, cut.omittedMessages > 0);
    }

    void theArrowsAreThoseOfTshark()
    {
        const QString path = recorded("someip/05_nack");
        const SequenceDiagram diagram = diagramOf(Analysed(path), {false}, "someipsd");
        std::vector<std::string> arrows;
        for (const SequenceDiagram::Arrow& arrow : diagram.arrows)
            arrows.push_back(fmt::format("{}\t{}\t{}", arrow.frameNumber, diagram.lifelines[arrow.from].name,
                                         diagram.lifelines[arrow.to].name));
        QCOMPARE(arrows, tshark(path, "udp.port == 30490", {"frame.number", "ip.src", "ip.dst"}));
    }

    void aRefusalIsWholeInTheTextForATicket()
    {
        const Analysed capture(recorded("someip/05_nack"));
        const SequenceDiagram diagram = diagramOf(capture);
        QVERIFY(diagram.arrows.size() < capture.rows().size() / 2);
        const std::string text = diagram.mermaid();
        QVERIFY(text.starts_with("sequenceDiagram\n    participant p0 as 198.51.100."));
        VERIFY_CONTAINS(text, "Nack 0x1205.0x0001 v1 group 0x0011");
        VERIFY_CONTAINS(text, "(Subscription refused)");
        VERIFY_CONTAINS(text, "    loop Repeated from ");
    }

    void lossesAndUnansweredRequestsAreMarked()
    {
        Traffic traffic;
        for (int i = 1; i <= 60; ++i) {
            if (i != 18 && i != 19)
                traffic.udp(i * 0.1, {1, 30509}, {2, 40000}, SomeIp{.session = i}.bytes());
        }
        for (const int call : {1, 2, 3}) {
            traffic.udp(0.01 * call, {2, 40000}, {1, 30509}, SomeIp{.type = 0, .method = 1, .session = call}.bytes());
            if (call != 2)
                traffic.udp(0.01 * call + 0.001, {1, 30509}, {2, 40000},
                            SomeIp{.type = 0x80, .method = 1, .session = call}.bytes());
        }
        const SequenceDiagram diagram = diagramOf(Analysed(traffic));
        QCOMPARE(std::ranges::count(diagram.arrows, Kind::Loss, &SequenceDiagram::Arrow::kind), 1);
        QCOMPARE(std::ranges::count(diagram.arrows, Kind::Unanswered, &SequenceDiagram::Arrow::kind), 1);
        VERIFY_CONTAINS(diagram.mermaid(), "p1-xp0: Lost: session id 18–19 of ");
        VERIFY_CONTAINS(diagram.mermaid(), "session 2 (no answer)");
    }

    void namesFromTheWireAreNoSyntax()
    {
        RosSystem system;
        system.node(1, "a\nend;<script>%%{init}");
        RosSystem::Writer writer = system.writer(1, "x<img src=1>;\n```");
        system.publish(1, writer, {2});
        const SequenceDiagram diagram = diagramOf(Analysed(std::move(system).traffic()));
        const QString text = QString::fromStdString(diagram.mermaid()).remove("<br/>");
        QVERIFY2(text.contains("#60;script#62;") && !text.contains('<') && !text.contains('`') && !text.contains('%'),
                 qPrintable(text));
        QCOMPARE(static_cast<std::size_t>(text.count('\n')), 1 + diagram.lifelines.size() + diagram.arrows.size());
        QXmlStreamReader svg(QString::fromStdString(views::SequenceDrawing(diagram).svg()));
        while (!svg.atEnd())
            QVERIFY(svg.readNext() != QXmlStreamReader::Invalid && svg.name() != u"script" && svg.name() != u"img");
    }

    void eachArrowIsFoundAtItsPlace()
    {
        const views::SequenceDrawing drawing(diagramOf(Analysed(recorded("someip/05_nack"))));
        for (std::size_t i = 0; i < drawing.diagram().arrows.size(); ++i) {
            QVERIFY(drawing.arrowAt(drawing.boxOf(i).top + 1) == i);
            QVERIFY(drawing.arrowAt(drawing.boxOf(i).bottom() - 1) == i);
        }
        QVERIFY(!drawing.arrowAt(drawing.height()));
    }
};

QTEST_GUILESS_MAIN(SequenceTest)
#include "sequence_test.moc"
