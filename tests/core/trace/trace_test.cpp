#include "core/trace/trace.h"

#include "core/capture/pcapng.h"
#include "core/report/trace.h"
#include "core/util/text.h"
#include "tests/support/analysed.h"
#include "tests/support/handmade.h"
#include "tests/support/link.h"
#include "tests/support/loggers.h"

using namespace reprowire;
using namespace reprowire::test;
using trace::Trace;

namespace {

/// Host 1 sends an event every `cycle` seconds. Host 2 calls it as often, unless the traffic is one-way.
Traffic eventsAndCalls(int count = 100, double cycle = 0.1, bool isOneWay = false)
{
    Traffic traffic;
    for (int i = 1; i <= count; ++i)
        traffic.udp(i * cycle, {1, 30509}, {2, 40000}, SomeIp{.session = i, .payload = std::string(200, '0')}.bytes());
    for (int i = 1; i <= count && !isOneWay; ++i) {
        traffic.udp(i * cycle + 0.02, {2, 40000}, {1, 30509}, SomeIp{.type = 0, .method = 1, .session = i}.bytes());
        traffic.udp(i * cycle + 0.03, {1, 30509}, {2, 40000}, SomeIp{.type = 0x80, .method = 1, .session = i}.bytes());
    }
    return traffic;
}

bool dropsThreeEvents(std::size_t position)
{
    return position == 20 || position == 21 || position == 50;
}

Result<Trace> traceOf(const std::array<Traffic, 2>& sides)
{
    const Loaded first(writeAs("a.pcapng", sides[0]));
    const Loaded other(writeAs("b.pcapng", sides[1]));
    return Trace::of({{"a", first.snapshot}, {"b", other.snapshot}}, true);
}

Trace::Hop eventsIn(const Result<Trace>& trace)
{
    if (!trace)
        qFatal("%s", trace.error().c_str());
    return std::ranges::find(trace->streams, 0x8001, [](const Trace::Stream& one) { return one.key.member; })
        ->hops.at(0);
}

bool isNear(std::optional<Nanoseconds> time, Nanoseconds expected)
{
    return time && std::abs(*time - expected) < millisecond / 10;
}

} // namespace

class TraceTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void aDatagramIsKnownBehindARouterInAnotherVlan()
    {
        std::array sides = Link{.offset = -3600 * second, .drops = dropsThreeEvents}.split(eventsAndCalls());
        for (TestFrame& frame : sides[1].frames) {
            constexpr std::size_t timeToLive = 22;
            --frame.data[timeToLive];
            frame.data[11] ^= 0xFF;
            const Bytes tag = hex("8100 0007");
            frame.data.insert(frame.data.begin() + 12, tag.begin(), tag.end());
        }
        const Result<Trace> trace = traceOf(sides);
        QCOMPARE(eventsIn(trace).lost.count, 3U);
        QCOMPARE(eventsIn(trace).entered, 100U);
        QCOMPARE(trace->lost, 3U);
        QVERIFY(isNear(trace->points[1].clock.correction.offset, -3600 * second));
        QVERIFY(isNear(eventsIn(trace).medianLatency, 2 * millisecond));
        VERIFY_CONTAINS(joined(trace->remarks(), " "), "the same in both directions");
    }

    void aDriftIsMeasuredAndTakenOut()
    {
        const Result<Trace> trace = traceOf(Link{.offset = second, .drift = 80e-6}.split(eventsAndCalls(600, 6)));
        QVERIFY(std::abs(trace->points[1].clock.correction.drift - 80e-6) < 1e-7);
        QVERIFY(isNear(eventsIn(trace).longestLatency, 2 * millisecond));
        QCOMPARE(traceOf(Link{}.split(eventsAndCalls()))->points[1].clock.correction.drift, 0.0);
    }

    void oneDirectionGivesLossButNoLatency()
    {
        std::array sides = Link{.offset = -second, .drops = dropsThreeEvents}.split(eventsAndCalls(100, 0.1, true));
        std::swap(sides[0], sides[1]);
        const Result<Trace> trace = traceOf(sides);
        QCOMPARE(eventsIn(trace).from, 1U);
        QCOMPARE(eventsIn(trace).lost.count, 3U);
        QVERIFY(!eventsIn(trace).medianLatency);
        VERIFY_CONTAINS(joined(trace->remarks(), " "), "the latency is not known");
    }

    void whatPassesWhileAPointIsNotCapturingIsNotLost()
    {
        const Traffic traffic = eventsAndCalls();
        std::array sides = Link{}.split(traffic);
        std::erase_if(sides[1].frames, [&](const TestFrame& frame) {
            return std::abs(frame.time - traffic.frames[50].time) > 2050 * millisecond;
        });
        const Result<Trace> trace = traceOf(sides);
        QCOMPARE(trace->lost, 0U);
        QCOMPARE(eventsIn(trace).unjudged, 59U);
        VERIFY_CONTAINS(joined(trace->remarks(), " "), "Not judged");
    }

    void aDirectionThatIsBlockedIsLostInFull()
    {
        Traffic traffic = eventsAndCalls();
        for (int i = 1; i <= 11; ++i)
            traffic.udp(i - 1, {1, 30490}, {Traffic::multicast, 30490},
                        Sd{.session = i, .address = 0xC0000201}.bytes());
        const Result<Trace> trace =
            traceOf(Link{.drops = [](std::size_t i) { return i < 100 || (i < 300 && i % 2 == 1); }}.split(traffic));
        QCOMPARE(eventsIn(trace).lost.count, 100U);
    }

    void mirroredCopiesAndASnapLengthChangeNothing()
    {
        std::array sides = Link{.drops = dropsThreeEvents}.split(eventsAndCalls());
        for (TestFrame frame : std::vector(sides[0].frames)) {
            frame.time += 20'000;
            sides[0].frames.push_back(frame);
        }
        for (TestFrame& frame : sides[1].frames) {
            frame.missing = static_cast<u32>(std::max<std::size_t>(frame.data.size(), 70) - 70);
            frame.data.resize(frame.data.size() - frame.missing);
        }
        QCOMPARE(traceOf(sides)->lost, 3U);
        QCOMPARE(eventsIn(traceOf(sides)).entered, 100U);
    }

    void equalDatagramsAreMatchedByTime()
    {
        Traffic traffic = eventsAndCalls();
        for (std::size_t i = 0; i < 100; ++i)
            traffic.frames[i].data = traffic.frames[0].data;
        const Trace::Hop events =
            eventsIn(traceOf(Link{.offset = 7 * second, .drops = dropsThreeEvents}.split(traffic)));
        QCOMPARE(events.lost.count, 3U);
        QCOMPARE(events.lost.periods.back().begin, traffic.frames[50].time);
        QVERIFY(isNear(events.longestLatency, 2 * millisecond));
    }

    void otherTcpSegmentsAreNoLoss()
    {
        std::array sides = Link{}.split(eventsAndCalls());
        const Bytes event = SomeIp{.method = 0x8002}.bytes();
        for (u32 i = 0; i < 20; ++i) {
            const auto size = static_cast<u32>(event.size());
            sides[0].tcp(1 + i * 0.1, {1, 30510}, {2, 40001}, i * size, event);
            sides[1].tcp(1.002 + i * 0.1, {1, 30510}, {2, 40001}, i * size, clip(event, 0, 10));
            sides[1].tcp(1.002 + i * 0.1, {1, 30510}, {2, 40001}, i * size + 10, clip(event, 10));
        }
        const Result<Trace> trace = traceOf(sides);
        QCOMPARE(trace->lost, 0U);
        QCOMPARE(trace->unjudged, 20U);
    }

    void theInterfacesAndModulePortsOfOneFileArePoints()
    {
        const std::array sides = Link{.drops = dropsThreeEvents}.split(eventsAndCalls());
        QCOMPARE(run("mergecap", {"-I", "none", "-w", scratch("interfaces.pcapng"), writeAs("a.pcapng", sides[0]),
                                  writeAs("b.pcapng", sides[1])})
                     .status,
                 0);
        Traffic logged = asTecmp(sides[0], 1);
        for (TestFrame frame : asTecmp(sides[1], 1).frames) {
            constexpr std::size_t lastOfInterfaceId = 29;
            frame.data[lastOfInterfaceId] ^= 0x10;
            logged.frames.push_back(frame);
        }
        for (const QString& path : {scratch("interfaces.pcapng"), writeAs("tecmp.pcapng", logged)}) {
            const Analysed capture(path);
            QVERIFY(capture.session->trace());
            QCOMPARE(capture.session->trace()->lost, 3U);
            QVERIFY(isNear(eventsIn(*capture.session->trace()).medianLatency, 2 * millisecond));
            VERIFY_CONTAINS(capture.findingText("someip.events_lost"), "3 events");
            QCOMPARE(capture.rows().size(), sides[0].frames.size() + sides[1].frames.size());
        }
    }

    void aLossBetweenThePointsFailsItsDelivery()
    {
        // The session ids of these events step by 3, and the lost calls never reach the server.
        QStringList paths;
        for (const char* point : {"server", "switch", "client"})
            paths.append(sourcePath(QString("resources/samples/trace/%1.pcapng").arg(point)));
        const Loaded merged(paths);
        const analysis::AnalysisResult result = merged.session->analysisResult({});
        std::set<std::string> failed;
        for (const analysis::Delivery& delivery : result.deliveries) {
            if (delivery.verdict() == analysis::Verdict::Failed)
                failed.insert(fmt::format("{:x} {}", delivery.subject.service.value_or(0),
                                          stepName(delivery.decisiveStep()->step)));
        }
        QCOMPARE(joined(failed, ", "), "1a10 response, 1a20 continuity"s);
    }

    void aLinkWithoutLossAddsNoAlarm_data() { addRecordedRows({"rtps", "someip"}); }
    void aLinkWithoutLossAddsNoAlarm()
    {
        QFETCH(QString, path);
        Traffic traffic = Traffic::read(path);
        const auto isUdpOrTcp = [](const TestFrame& frame) {
            return frame.data.size() > 34 && frame.data[12] == 8 && frame.data[13] == 0 &&
                   (frame.data[23] == 17 || frame.data[23] == 6);
        };
        const auto first = std::ranges::find_if(traffic.frames, isUdpOrTcp);
        if (first == traffic.frames.end())
            QSKIP("The link carries only untagged IPv4.");
        const Link link{.host = first->data[29], .delay = 5000, .offset = 100 * second};
        const std::array sides = link.split(traffic);
        std::erase_if(traffic.frames,
                      [](const TestFrame& frame) { return frame.data[12] != 8 || frame.data[13] != 0; });
        const std::string expected = Analysed(traffic).alarms();
        const Loaded merged(QStringList{writeAs("a.pcapng", sides[0]), writeAs("b.pcapng", sides[1])});
        QVERIFY(merged.session->trace());
        QCOMPARE(merged.session->trace()->lost, 0U);
        std::set<std::string_view> alarms;
        for (const analysis::Finding& finding : merged.session->analysisResult({}).findings) {
            if (finding.severity > analysis::Severity::Info)
                alarms.insert(finding.rule->id);
        }
        QCOMPARE(joined(alarms, " "), expected);
    }

    void thePartsOfOneRecordingAreNeitherPointsNorRuns_data() { addRecordedRows({"rtps", "someip"}); }
    void thePartsOfOneRecordingAreNeitherPointsNorRuns()
    {
        QFETCH(QString, path);
        const std::size_t half = Traffic::read(path).frames.size() / 2;
        for (const char* name : {"1.pcapng", "2.pcapng"})
            QCOMPARE(run("editcap", QStringList(name[0] == '1' ? 1 : 0, "-r") +
                                        QStringList{path, scratch(name), QString("1-%1").arg(half)})
                         .status,
                     0);
        const Loaded merged(QStringList{scratch("1.pcapng"), scratch("2.pcapng")});
        QVERIFY(!merged.session->trace());
        QVERIFY(merged.session->runs().empty());
    }

    void aPointMayBeDeclaredLateInItsFile()
    {
        const std::array sides = Link{.drops = dropsThreeEvents}.split(eventsAndCalls());
        Traffic earlier;
        for (int i = 0; i < 1000; ++i)
            earlier.udp(-1 + i * 0.0005, {7, 9}, {8, 9}, hex("00"));
        Bytes file;
        capture::pcapng::writeSectionHeader(file);
        capture::pcapng::writeInterface(file, {.linkType = 1, .name = "first"});
        const auto write = [&](const Traffic& traffic, u32 interface) {
            for (const TestFrame& frame : traffic.frames)
                capture::pcapng::writeFrame(
                    file,
                    {.time = frame.time, .originalSize = static_cast<u32>(frame.data.size()), .interface = interface},
                    frame.data);
        };
        write(earlier, 0);
        write(sides[0], 0);
        capture::pcapng::writeInterface(file, {.linkType = 1, .name = "second"});
        write(sides[1], 1);
        const Analysed capture(writeFile("late.pcapng", file));
        QVERIFY(capture.session->trace());
        QCOMPARE(capture.session->trace()->lost, 3U);
    }

    void cancellingEndsTheChartsOfAPage()
    {
        const Trace trace = traceOf(Link{.drops = dropsThreeEvents}.split(eventsAndCalls())).value();
        const auto page = [&](bool cancelled) {
            return catchExceptions([&] {
                return report::write(trace, {"a", "b"}, {}, report::ReportFormat::Html, cancelled);
            });
        };
        VERIFY_CONTAINS(page(false).value(), "<svg");
        QVERIFY(!page(true));
    }
};

QTEST_GUILESS_MAIN(TraceTest)
#include "trace_test.moc"
