#include "core/analysis/dds/pairs.h"
#include "core/report/changes.h"
#include "core/report/json.h"
#include "core/report/json_parts.h"
#include "core/report/json_writer.h"
#include "core/report/question.h"
#include "core/views/graph.h"
#include "tests/support/analysed.h"
#include "tests/support/shapes.h"
#include "tests/support/synthetic_messages.h"

using namespace reprowire;
using namespace reprowire::test;
using namespace reprowire::test::synthetic;
using analysis::PairRecord;

namespace {

constexpr u32 writerId = 0x103;
constexpr u32 readerId = 0x204;
constexpr auto wideTopic = "rt/parameter_events";
/// With this many nodes on one topic, there are more pairs than deliveries can be listed.
constexpr u32 wide = 320;

/// A capture that starts with a frame at 0 s. It may have a shape as its background.
class Scene {
public:
    explicit Scene(std::string_view shape = {}, u32 size = 0)
    {
        capture.arp(0, 1, 2);
        if (!shape.empty())
            Shape::named(shape).add(capture, size);
    }

    void say(double time, const Participant& from, const std::string& submessages)
    {
        capture.udp(time, from.discoveryPort(), spdpGroup, from.message(submessages));
    }
    void send(double time, const Participant& from, const Participant& to, const std::string& submessages)
    {
        capture.udp(time, from.dataPort(), to.dataPort(), from.messageTo(to, submessages));
    }
    void join(double time, const Participant& node, const Participant::Endpoint& endpoint, const std::string& more = {})
    {
        say(time, node, node.announcement(time, more) + node.announcementOf(endpoint, time, 1));
    }
    Analysed analysed()
    {
        capture.finish();
        return Analysed(scratch("scene.pcap"));
    }

    SyntheticCapture capture{scratch("scene.pcap").toStdString()};
};

const Participant publisher{9001, 101};
const Participant listener{9002, 102};
const Participant::Endpoint speedWriter{writerId, "Speed", false};
const Participant::Endpoint speedReader{readerId, "Speed", true};

u64 countPairs(const Analysed& capture, const std::function<bool(const PairRecord&)>& counts = {})
{
    u64 count = 0;
    for (const analysis::TopicRecord& topic : capture.analysisResult.records->topics)
        analysis::dds::forEachPair(topic, [&](const PairRecord& pair) { count += !counts || counts(pair) ? 1U : 0U; });
    return count;
}

u64 countDeliveries(const Analysed& capture)
{
    return capture.analysisResult.deliveries.size() + capture.analysisResult.omittedDeliveriesAbout({{}});
}

/// The sum of the occurrences of all findings of the rule.
u64 countOf(const Analysed& capture, std::string_view rule)
{
    u64 count = 0;
    for (const analysis::Finding& finding : capture.analysisResult.findings)
        count += finding.rule->id == rule ? finding.evidence.count : 0;
    return count;
}

std::string answerAbout(const Analysed& capture, std::string_view topic)
{
    return report::answerText({"", capture.analysisResult, capture.snapshot},
                              report::Question::aboutTopic(capture.analysisResult, topic));
}

} // namespace

class WideSystemsTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void thePeriodIndexAgreesWithComparingAllPeriods()
    {
        std::mt19937 random(1);
        const auto anyPeriod = [&] {
            const auto begin = static_cast<Nanoseconds>(random() % 60);
            return analysis::Period{begin, begin + static_cast<Nanoseconds>(random() % 20) - 3};
        };
        for (std::vector<analysis::Period> periods; periods.size() < 200; periods.push_back(anyPeriod())) {
            const analysis::PeriodIndex index(periods);
            const analysis::Period wanted = anyPeriod();
            std::vector<u32> expected;
            for (u32 i = 0; i < periods.size(); ++i) {
                if (periods[i].overlap(wanted).length() >= 0)
                    expected.push_back(i);
            }
            QVERIFY(index.overlapping(wanted) == expected);
            QCOMPARE(index.count(wanted), expected.size());
            std::ranges::stable_sort(expected, {}, [&](u32 i) { return periods[i].begin; });
            QVERIFY(index.earliest(wanted) == (expected.empty() ? std::nullopt : std::optional(expected.front())));
            QVERIFY(index.latest(wanted) == (expected.empty() ? std::nullopt : std::optional(expected.back())));
        }
    }

    void nodesThatFollowEachOtherAreNoPairs()
    {
        const Analysed churn = Scene("churn", 100).analysed();
        QCOMPARE(countPairs(churn), 100U);
        QCOMPARE(
            countPairs(churn,
                       [](const PairRecord& pair) { return pair.writer->participant == pair.reader->participant; }),
            100U);
        // A node that is killed counts until its lease of 10 s expires, so it meets the ten next ones.
        QCOMPARE(countPairs(Scene("killed", 100).analysed()), 100U + 2 * (90 * 10 + 45));
    }

    void aReaderThatComesAfterItsWriterIsToldSo()
    {
        Scene scene;
        scene.join(1, publisher, speedWriter);
        scene.say(2, publisher, publisher.goodbye(2));
        scene.join(3, listener, speedReader);
        const Analysed capture = scene.analysed();
        QCOMPARE(countPairs(capture), 0U);
        QCOMPARE(capture.alarms(), ""s);
        VERIFY_CONTAINS(answerAbout(capture, "Speed"), "no writer of this topic while the reader exists");
        VERIFY_CONTAINS(report::write({"", capture.analysisResult, capture.snapshot}, report::ReportFormat::Text),
                        "Speed: writers and readers at different times");
    }

    void aLateAnnouncementMayBeOfAnOldReader()
    {
        // The writer leaves at 22 s, and the reader's announcement is captured at 23 s.
        const auto pairsWith = [](double arrival, std::optional<double> stamp, double clockAhead = 0) {
            Scene scene;
            scene.join(21, publisher, speedWriter);
            scene.say(22, publisher, publisher.goodbye(22));
            for (int i = 0; arrival + 5 * i < 23; ++i)
                scene.say(arrival + 5 * i, listener, listener.announcement(arrival + 5 * i + clockAhead));
            const std::string announcement = listener.announcementOf(speedReader, stamp.value_or(0) + clockAhead, 1);
            scene.say(23, listener, announcement.substr(stamp ? 0 : timestamp(0).size()));
            return countPairs(scene.analysed());
        };
        QCOMPARE(pairsWith(1, 23), 0U);
        QCOMPARE(pairsWith(1, -100), 1U);
        QCOMPARE(pairsWith(1, 15, 3600), 1U);
        QCOMPARE(pairsWith(1, std::nullopt), 1U);
        // The participant itself is new, whatever its clock says.
        QCOMPARE(pairsWith(22.5, -100), 0U);
        QCOMPARE(pairsWith(22.5, std::nullopt), 0U);
    }

    void aLeaseThatIsRenewedUnseenEndsNoPair()
    {
        const auto pairsWith = [](const std::string& parameters) {
            Scene scene;
            scene.join(1, publisher, speedWriter, parameters);
            scene.join(30, listener, speedReader);
            return countPairs(scene.analysed());
        };
        QCOMPARE(pairsWith({}), 0U);
        QCOMPARE(pairsWith(parameter(0x59, littleEndian(1, 4) + cdrString("PARTICIPANT_TYPE") + cdrString("CLIENT"))),
                 1U);
    }

    void anAckNackMakesAPairAtAnyTime()
    {
        Scene scene;
        scene.join(1, publisher, {writerId, "Speed"});
        scene.say(2, publisher, publisher.goodbye(2));
        scene.join(3, listener, speedReader);
        scene.send(3.1, listener, publisher, ackNack(readerId, writerId, 1, 1));
        QCOMPARE(countPairs(scene.analysed()), 1U);
    }

    void aReaderThatHasLeftLosesNothing()
    {
        const auto lostWith = [](bool leaves) {
            Scene scene;
            scene.join(1, publisher, {writerId, "Speed"});
            scene.join(1, listener, speedReader);
            scene.send(1.1, listener, publisher, ackNack(readerId, writerId, 1, 1));
            scene.send(1.2, publisher, listener, data(writerId, 1, "1234") + heartbeat(writerId, 1, 1, 1));
            scene.send(1.3, listener, publisher, ackNack(readerId, writerId, 2, 2));
            if (leaves)
                scene.say(2, listener, listener.goodbye(2));
            scene.capture.udp(3, publisher.dataPort(), dataGroup, publisher.message(heartbeat(writerId, 9, 8, 2)));
            return countOf(scene.analysed(), "rtps.samples_lost");
        };
        QCOMPARE(lostWith(false), 1U);
        QCOMPARE(lostWith(true), 0U);
    }

    void aWideTopicStoresFewPairsAndCountsAll()
    {
        const Analysed listed = Scene("mismatch", 40).analysed();
        QCOMPARE(listed.analysisResult.deliveries.size(), 1600U);
        const Analysed grouped = Scene("mismatch", wide).analysed();
        QVERIFY(grouped.analysisResult.records->pairs.size() < 5 * wide);
        QCOMPARE(countPairs(grouped), wide * wide);
        QCOMPARE(countPairs(grouped, [](const PairRecord& pair) { return pair.isMatched(); }), wide * wide / 2);
        QCOMPARE(countDeliveries(grouped), wide * wide);
        QCOMPARE(countOf(grouped, "rtps.endpoints_incompatible"), wide * wide / 2);
        VERIFY_CONTAINS(answerAbout(grouped, "/parameter_events"), "were not followed");

        const Analysed partitions = Scene("partitions", wide).analysed();
        QCOMPARE(countPairs(partitions, [](const PairRecord& pair) { return pair.isMatched(); }), 10 * wide);
        QCOMPARE(countDeliveries(partitions), 10 * wide);
        QCOMPARE(countOf(partitions, "rtps.endpoints_incompatible"), wide * (wide - 10));
        QCOMPARE(partitions.alarms(), ""s);
    }

    void aWideTopicHidesNoFaultOfOnePair()
    {
        const Participant lossy{9001, 101, 0, 1000};
        const Participant bestEffort{9002, 102, 0, 1000};
        const Participant durable{9003, 103, 0, 1000};
        const Participant reliable{9004, 104, 0, 1000};
        Scene scene("rosout", wide);
        scene.join(1, lossy, {writerId, wideTopic});
        // Other readers stand for the groups, because these are neither the oldest nor the youngest.
        scene.join(0.5, {9005, 105, 0, 1000}, {readerId, wideTopic, false});
        scene.join(1, bestEffort, {readerId, wideTopic, false});
        scene.join(1.5, {9006, 106, 0, 1000}, {readerId, wideTopic, false});
        scene.join(1, reliable, {readerId, wideTopic});
        scene.join(1, durable, {readerId, wideTopic, true, parameter(0x1D, littleEndian(1, 4))});
        for (const u32 number : {1U, 2U, 4U})
            scene.capture.udp(2 + 0.1 * number, lossy.dataPort(), bestEffort.dataPort(),
                              lossy.message(data(writerId, number, "1234")));
        scene.send(2, reliable, lossy, ackNack(readerId, writerId, 1, 1));
        scene.send(2.5, lossy, reliable, heartbeat(writerId, 1, 4, 1));
        scene.send(2.6, reliable, lossy, ackNack(readerId, writerId, 4, 2, true));
        scene.send(2.7, lossy, reliable, data(writerId, 4, "1234"));
        const Analysed capture = scene.analysed();
        QCOMPARE(countPairs(capture), (wide + 1) * (wide + 5));
        QCOMPARE(countPairs(capture, [](const PairRecord& pair) { return pair.losses.lost.contains(3); }), 1U);
        QCOMPARE(countPairs(capture, [](const PairRecord& pair) { return pair.losses.repaired.contains(4); }), 1U);
        QCOMPARE(countOf(capture, "rtps.endpoints_incompatible"), wide + 1);
        VERIFY_CONTAINS(capture.findingText("rtps.samples_lost"), "node9002");
        VERIFY_CONTAINS(capture.failedSteps(), "acknowledge");
    }

    void aWideTopicLeavesRoomForOtherDeliveries()
    {
        Scene scene("rosout", wide);
        scene.join(1, publisher, {writerId, "zoom"});
        scene.join(1, listener, {readerId, "zoom"});
        const std::string answer = answerAbout(scene.analysed(), "zoom");
        VERIFY_CONTAINS(answer, "zoom from node9001");
        QVERIFY(answer.find("not followed") == std::string::npos);
    }

    void theGraphSaysWhenItCannotAssignMulticast()
    {
        for (const u32 size : {10U, wide}) {
            const Analysed capture = Scene("rosout", size).analysed();
            views::WireUsage usage;
            index::RowReader reader(capture.snapshot);
            for (index::RowId id = 0; id < capture.snapshot.rowCount; ++id)
                usage.add(reader, id);
            const views::Graph graph =
                views::Graph::of({capture.analysisResult, capture.snapshot, usage}, {.showsPlumbing = true});
            QCOMPARE(std::ranges::any_of(graph.vertices, &views::Graph::Vertex::hasUnassignedBytes), size == wide);
        }
    }

    void oneOddParticipantAmongManyIsFound()
    {
        Scene scene("rosout", 100);
        scene.join(0.505, publisher, speedWriter, parameter(0x4014, cdrString("other")));
        scene.capture.arp(5, 1, 2);
        QCOMPARE(countOf(scene.analysed(), "rtps.discovery_failed"), 100U);
    }

    void aNearMissAmongManyTopicsIsFound_data()
    {
        QTest::addColumn<QString>("topic");
        QTest::addColumn<bool>("isNear");
        for (const char* name :
             {"peed", "Sped", "Spee", "Speeds", "xSpeed", "Spxed", "Sepde", "Spede", "pSeed", "speed"})
            QTest::newRow(name) << name << (name != "Sepde"s);
    }

    void aNearMissAmongManyTopicsIsFound()
    {
        QFETCH(QString, topic);
        QFETCH(bool, isNear);
        Scene scene("topics", 20);
        scene.join(19, publisher, speedWriter);
        scene.join(19, listener, {readerId, topic.toStdString()});
        QCOMPARE(countOf(scene.analysed(), "rtps.topic_near_miss"), isNear ? 1U : 0U);
    }

    void eachOfManyClientsGetsItsOwnVerdict()
    {
        const auto failed = [](const Analysed& capture) {
            return std::ranges::count(capture.analysisResult.deliveries, analysis::Verdict::Failed,
                                      &analysis::Delivery::verdict);
        };
        const Analysed subscribers = Scene("subscribers", 200).analysed();
        QCOMPARE(countDeliveries(subscribers), 200U);
        QCOMPARE(failed(subscribers), 50);
        QCOMPARE(subscribers.alarms(), "sd.subscription_refused"s);
        const Analysed callers = Scene("callers", 200).analysed();
        QCOMPARE(failed(callers), 200);
        QCOMPARE(countOf(callers, "someip.no_response"), 400U);
    }

    void theMixedCaptureIsHealthy()
    {
        const QString path = scratch("mixed.pcap");
        QCOMPARE(run(built("bench-mixed_capture"), {path, "60000"}).status, 0);
        const Analysed capture(path);
        QCOMPARE(capture.analysisResult.findings.size(), 0U);
        QCOMPARE(capture.analysisResult.records->topics.size(), 303U);
        QCOMPARE(capture.analysisResult.records->services.size(), 64U);
    }

    void theJsonWriterAgreesWithTheLibrary()
    {
        std::string text;
        const report::Output output = [&](std::string_view piece) {
            text += piece;
            return Result<>();
        };
        const std::string odd = "a\"\\\n\x7f\xff中";
        report::JsonWriter json(output);
        json.object([&] {
            json.key(odd).array([&] {
                json.text(odd);
                json.array([] {});
                json.integer(INT64_MIN);
                json.real(2);
                json.object([&] { json.key("").null(); });
            });
            json.key("empty").object([] {});
        });
        json.finish();
        using report::Json;
        QCOMPARE(text,
                 report::textOf(Json{{odd, Json::array({odd, Json::array(), INT64_MIN, 2.0, Json{{"", nullptr}}})},
                                     {"empty", Json::object()}}));
    }

    void longWorkEndsWhenItIsCancelled()
    {
        const Analysed capture = Scene("rosout", 40).analysed();
        const report::ReportInput input{"", capture.analysisResult, capture.snapshot};
        std::atomic<bool> cancelled = false;
        std::vector<std::size_t> pieces;
        const report::Output output = [&](std::string_view piece) {
            pieces.push_back(piece.size());
            cancelled = pieces.size() == 3;
            return Result<>();
        };
        const std::string cause = "the work was cancelled";
        QCOMPARE(report::write(input, report::ReportFormat::Json, output, cancelled).error(), cause);
        QCOMPARE(report::write(input, report::ReportFormat::Html, output, cancelled).error(), cause);
        QVERIFY(pieces.size() == 3 && std::ranges::max(pieces) < 100'000);
        QVERIFY(!catchExceptions([&] { capture.session->analysisResult({}, cancelled); }));
        QVERIFY(!catchExceptions([&] { report::changesBetween(input, input, cancelled); }));
        QCOMPARE(capture.session->analysisResult({}).deliveries.size(), 1600U);
    }
};

QTEST_GUILESS_MAIN(WideSystemsTest)
#include "wide_systems_test.moc"
