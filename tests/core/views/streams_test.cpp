#include "core/session/view_inputs.h"
#include "core/util/text.h"
#include "tests/support/defined.h"
#include "tests/support/handmade.h"
#include "tests/support/ros_system.h"

#include <nlohmann/json.hpp>

using namespace reprowire;
using namespace reprowire::test;
using views::StreamTable;
using enum StreamTable::Column;

namespace {

StreamTable tableOf(const Analysed& capture, session::Query query = {},
                    StreamTable::Grouping grouping = StreamTable::Grouping::Stream, bool isLive = false)
{
    CancelToken token;
    session::MeasuredUsage usage(std::move(query));
    usage.extend(capture.snapshot, token);
    return StreamTable::of(usage.measurement(capture.analysisResult, capture.snapshot, isLive), grouping);
}

StreamTable::Line lineOf(const StreamTable& table, std::string_view name, StreamTable::Column column = Stream)
{
    for (const StreamTable::Line& line : table.lines) {
        if (line[column].text.find(name) != std::string::npos)
            return line;
    }
    qFatal("no line for %s in\n%s", std::string(name).c_str(), table.text().c_str());
}

double frameBytes(const QString& capture, const QString& filter)
{
    double sum = 0;
    for (const std::string& length : tshark(capture, filter, {"frame.len"}))
        sum += std::stod(length);
    return sum;
}

/// Events with a cycle of 100 ms from 0 s to `lastEvent`, and Offers until 6 s.
Traffic cyclicEvents(double lastEvent)
{
    Traffic traffic;
    for (int i = 0; i <= lastEvent * 10; ++i)
        traffic.udp(i * 0.1, {1, 30509}, {2, 40000}, SomeIp{.session = i + 1}.bytes());
    for (int i = 0; i <= 6; ++i)
        traffic.udp(i, {1, 30490}, {Traffic::multicast, 30490}, Sd{.session = i + 1, .address = 0xC0000201}.bytes());
    return traffic;
}

} // namespace

class StreamsTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void everyByteOfTheCaptureBelongsToOneLine_data() { addRecordedRows({"rtps", "someip"}); }
    void everyByteOfTheCaptureBelongsToOneLine()
    {
        QFETCH(QString, path);
        double expected = 0;
        for (const TestFrame& frame : Traffic::read(path).frames)
            expected += static_cast<double>(frame.data.size() + frame.missing);
        const Analysed capture(path);
        for (const auto grouping : {StreamTable::Grouping::Stream, StreamTable::Grouping::Sender})
            QCOMPARE(std::round(tableOf(capture, {}, grouping).wireBytes), expected);
    }

    void theBytesOfAStreamAndOfASenderAreThoseOfTshark()
    {
        const QString path = recorded("rtps/11");
        const Analysed capture(path);
        const StreamTable senders = tableOf(capture, {}, StreamTable::Grouping::Sender);
        QCOMPARE(senders.lines.front()[From].text, "talker on 192.0.2.11"s);
        QCOMPARE(*senders.lines.front()[WireBytes].number,
                 frameBytes(path, "rtps.guidPrefix.src == 01:0f:53:9a:64:66:7e:9b:00:00:00:00 && !icmp"));
        VERIFY_CONTAINS(senders.lines.front()[To].text, "listener on 192.0.2.12 (");

        const StreamTable::Line imu = lineOf(tableOf(capture), "/imu");
        QCOMPARE(*imu[WireBytes].number,
                 frameBytes(path, "ip.src == 192.0.2.11 && rtps.sm.wrEntityId == 0x00000203 && !icmp"));
        QCOMPARE(*imu[Count].number, static_cast<double>(truthOf(path)["endpoints"][3]["delivered"].size()));
        QCOMPARE(lineOf(tableOf(capture), "/chatter")[Value].text, "data \"Hello World: 10\""s);
    }

    void lossesAreThoseOfTheRecording()
    {
        const QString path = recorded("rtps/04");
        const nlohmann::json pair = truthOf(path)["pairs"][0];
        const StreamTable::Line line = lineOf(tableOf(Analysed(path)), pair["topic"].get<std::string>());
        QVERIFY(!pair["sn_never_received"].empty());
        QCOMPARE(*line[Lost].number, static_cast<double>(pair["sn_never_received"].size()));
        QVERIFY(line.severity > analysis::Severity::Info);
    }

    void copiesCountAsBytesButNotAsSamples()
    {
        const auto lineWith = [](const std::vector<u8>& readers) {
            RosSystem system;
            system.node(1, "base");
            RosSystem::Writer writer = system.writer(1, "rt/odom");
            for (const u8 host : readers) {
                system.node(host, fmt::format("user{}", host));
                system.reader(host, "rt/odom");
            }
            for (int i = 0; i < 20; ++i)
                system.publish(1 + i * 0.1, writer, readers);
            return lineOf(tableOf(Analysed(std::move(system).traffic())), "/odom");
        };
        const StreamTable::Line once = lineWith({2});
        const StreamTable::Line thrice = lineWith({2, 3, 4});
        QCOMPARE(*thrice[WireBytes].number, 3 * *once[WireBytes].number);
        QCOMPARE(thrice[Count].text, "20"s);
        QCOMPARE(thrice[Rate].text, "10 Hz"s);
        QCOMPARE(thrice[Cycle].text, "100 ms"s);
        QCOMPARE(thrice[From].text, "/base"s);
        VERIFY_CONTAINS(thrice[To].text, "/user4");
    }

    void theFilterAndThePeriodNarrowTheFigures()
    {
        const Analysed capture(cyclicEvents(6));
        const StreamTable filtered = tableOf(capture, {*filter::Filter::compile("not someipsd")});
        QCOMPARE(filtered.lines.size(), 1U);
        QCOMPARE(filtered.lines.front()[Count].text, "61"s);

        const Nanoseconds origin = capture.snapshot.origin();
        const StreamTable::Line part =
            lineOf(tableOf(capture, {.period = {{origin + 950 * millisecond, origin + 1950 * millisecond}}}), "0x8001");
        QCOMPARE(part[Count].text, "10"s);
        QCOMPARE(*part[WireBytes].number, *filtered.lines.front()[WireBytes].number / 61 * 10);
    }

    void aLiveStreamIsMarkedWhenItFallsSilent()
    {
        const auto liveLine = [](double lastEvent) {
            return lineOf(tableOf(Analysed(cyclicEvents(lastEvent)), {}, StreamTable::Grouping::Stream, true),
                          "0x8001");
        };
        QVERIFY(!liveLine(6).hasStopped);
        QVERIFY(std::abs(*liveLine(6)[Rate].number - 10) < 0.5);
        QVERIFY(liveLine(2.5).hasStopped);
        QCOMPARE(liveLine(2.5)[Rate].text, "silent for 3 s"s);
    }

    void aMethodHasItsResponseTimeAndItsUnansweredCalls()
    {
        Traffic traffic = cyclicEvents(6);
        for (int call = 1; call <= 4; ++call) {
            traffic.udp(call * 0.2, {2, 40000}, {1, 30509}, SomeIp{.type = 0, .method = 1, .session = call}.bytes());
            if (call != 2)
                traffic.udp(call * 0.2 + 0.007, {1, 30509}, {2, 40000},
                            SomeIp{.type = 0x80, .method = 1, .session = call}.bytes());
        }
        const StreamTable::Line line = lineOf(tableOf(Analysed(traffic)), "method 0x0001");
        QCOMPARE(line[ResponseTime].text, "7 ms"s);
        QCOMPARE(line[Lost].text, "1"s);
        QCOMPARE(line[From].text, "192.0.2.2"s);
    }

    void aNameFromTheWireIsNoFormulaInCsv()
    {
        RosSystem system;
        system.node(1, "base");
        RosSystem::Writer writer = system.writer(1, "=1+1,\x1b[2J");
        system.publish(1, writer, {2});
        const StreamTable table = tableOf(Analysed(std::move(system).traffic()));
        VERIFY_CONTAINS(table.csv(), "\n\"'=1+1,");
        QVERIFY((table.csv() + table.text()).find('\x1b') == std::string::npos);
    }

    void anEventThatLacksASegmentIsLost()
    {
        Traffic traffic;
        for (int i = 1; i <= 150; ++i) {
            for (const std::string offset : {"00000001", "00000020"}) {
                if (i != 5 || offset == "00000001")
                    traffic.udp(i * 0.1, {1, 30509}, {2, 40000},
                                SomeIp{.type = 0x22, .session = i, .payload = offset + std::string(64, '1')}.bytes());
            }
        }
        QCOMPARE(lineOf(tableOf(Analysed(traffic)), "0x8001")[Lost].text, "1"s);
    }
};

QTEST_GUILESS_MAIN(StreamsTest)
#include "streams_test.moc"
