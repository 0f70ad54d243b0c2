#include "tests/support/analysed.h"
#include "tests/support/handmade.h"

using namespace reprowire;
using namespace reprowire::test;
using namespace reprowire::test::rtps_hex;

namespace {

/// A writer on host 1 and a reader on host 2, which have found each other.
struct Bench : Traffic {
    explicit Bench(bool reliable, const std::string& written = "Speed", const std::string& read = "Speed",
                   const std::string& qos = {})
    {
        udp(0, {1, 7410}, {multicast, 7400}, message(1, participant(1, 1)));
        udp(0, {2, 7410}, {multicast, 7400}, message(2, participant(2, 2)));
        write(0.01, endpoint(1, true, written, reliable, qos));
        reply(0.01, endpoint(2, false, read, reliable));
        if (reliable)
            reply(0.02, ackNack(1));
    }
    Bench& write(double time, const std::string& submessages)
    {
        udp(time, {1, 7411}, {2, 7411}, message(1, to(2) + submessages));
        return *this;
    }
    Bench& reply(double time, const std::string& submessages)
    {
        udp(time, {2, 7411}, {1, 7411}, message(2, to(1) + submessages));
        return *this;
    }
};

} // namespace

class DdsRulesTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void aClockStepIsAnOffsetThatStays()
    {
        const auto stamped = [](auto offset) {
            Bench bench(false);
            for (int i = 1; i <= 20; ++i)
                bench.write(i * 0.1, stamp(100 + i * 0.1 + offset(i)) + data(i));
            return Analysed(bench);
        };
        VERIFY_CONTAINS(stamped([](int i) { return i > 10 ? -5 : 0; }).findingText("rtps.clock_step"), "5 s back");
        QCOMPARE(stamped([](int i) { return i > 10 ? 0.5 : 0; }).alarms(), ""s);

        Bench history(true);
        for (int i = 1; i <= 20; ++i)
            history.write(i <= 10 ? 1 + i * 1e-4 : i * 0.1, stamp(i <= 10 ? i * 5 : 100 + i * 0.1) + data(i));
        QCOMPARE(Analysed(history).alarms(), ""s);
    }

    void onePrefixOnTwoHostsCollidesButTwoAddressesDoNot()
    {
        Bench clones(false);
        clones.udp(0.5, {3, 7410}, {Traffic::multicast, 7400}, message(1, participant(1, 3)));
        VERIFY_CONTAINS(Analysed(clones).findingText("rtps.guid_collision"), "both 192.0.2.1 and 192.0.2.3");
        Bench homed(false);
        homed.udp(0.5, {3, 7410}, {Traffic::multicast, 7400}, message(1, participant(1, 1)));
        QCOMPARE(Analysed(homed).alarms(), ""s);
    }

    void whatIsAcknowledgedButNotCapturedIsTheCapturesFault()
    {
        const auto with = [](const std::string& second) {
            return Analysed(Bench(true)
                                .write(1, data(1))
                                .write(1.1, second)
                                .write(1.2, data(3) + heartbeat(1, 3))
                                .reply(1.3, ackNack(4)));
        };
        QCOMPARE(with("").alarms(), "capture.drops"s);
        VERIFY_CONTAINS(with("").findingText("capture.drops"), "sample 2");
        QCOMPARE(with(gap(2, 2)).alarms(), ""s);
        VERIFY_CONTAINS(Analysed(Bench(true).Traffic::write(7)).findingText("capture.drops"), "7 frames");
    }

    void aReliableSampleIsLostIfTheWriterMovesOn()
    {
        const auto with = [](const std::string& answer) {
            return Analysed(Bench(true)
                                .write(1, data(1))
                                .write(1.2, data(3) + heartbeat(1, 3))
                                .reply(1.3, ackNack(2, true))
                                .write(1.4, answer + heartbeat(3, 3))
                                .reply(1.5, ackNack(4)));
        };
        VERIFY_CONTAINS(with("").findingText("rtps.samples_lost"), "asked for sample 2");
        QVERIFY(with("").findingText("rtps.loss_repaired").empty());
        QCOMPARE(with(gap(2, 2)).alarms(), ""s);
        QCOMPARE(with(data(2)).alarms(), ""s);
        VERIFY_CONTAINS(with(data(2)).findingText("rtps.loss_repaired"), "100 ms late");
    }

    void reorderingIsNoLoss()
    {
        QCOMPARE(Analysed(Bench(false).write(1, data(7)).write(1.1, data(9)).write(1.2, data(8))).alarms(), ""s);
        QCOMPARE(Analysed(Bench(false).write(1, data(7)).write(1.1, data(9))).alarms(), "rtps.samples_lost"s);
    }

    void aSampleThatTheEndCutsIsNotIncomplete()
    {
        Bench bench(false);
        bench.write(1, fragment(1, 1, 3)).write(1.001, fragment(1, 3, 3));
        QCOMPARE(Analysed(bench).alarms(), ""s);
        VERIFY_CONTAINS(Analysed(bench.write(3, data(2))).findingText("rtps.sample_incomplete"), "missing: 2");
    }

    void aReaderThatKeepsAskingIsStalled()
    {
        const auto askingFor = [](int rounds) {
            Bench bench(true);
            bench.write(1, data(1) + heartbeat(1, 1)).reply(1.01, ackNack(2));
            for (int i = 0; i < rounds; ++i)
                bench.write(2 + i * 0.5, data(2) + heartbeat(1, 2)).reply(2.01 + i * 0.5, ackNack(2, true));
            return Analysed(bench);
        };
        VERIFY_CONTAINS(askingFor(7).findingText("rtps.reader_stalled"), "kept asking for sample 2");
        QCOMPARE(askingFor(3).alarms(), ""s);
    }

    void anyMessageRenewsALease()
    {
        Bench bench(false);
        for (int i = 1; i < 4; ++i)
            bench.write(i * 8, data(i));
        const std::string text = Analysed(bench).findingText("rtps.lease_expired");
        VERIFY_CONTAINS(text, "192.0.2.2 fell silent");
        QVERIFY(text.find("192.0.2.1") == std::string::npos);
    }

    void aDeadlineCountsOnlyBetweenSamples()
    {
        Bench bench(false, "Speed", "Speed", "0023 0008 00000001 00000000");
        QCOMPARE(Analysed(bench.write(1, data(1)).write(1.9, data(2)).reply(5, "")).alarms(), ""s);
        QCOMPARE(Analysed(bench.write(6, data(3))).alarms(), "rtps.deadline_missed"s);
    }

    void nearMissesAreTyposButNotSiblings()
    {
        for (const auto& [written, read] : {std::pair("rt/chatter", "chatter"), {"Battery", "Batery"}})
            QCOMPARE(Analysed(Bench(false, written, read)).alarms(), "rtps.topic_near_miss"s);
        for (const auto& [written, read] : {std::pair("camera1", "camera2"), {"rq/add", "rr/add"}, {"Left", "Right"}})
            QCOMPARE(Analysed(Bench(false, written, read)).alarms(), ""s);
    }

    void differentTagsKeepParticipantsApart()
    {
        const auto tagged = [](const std::string& tag) {
            Traffic traffic;
            for (const double time : {0, 2, 4}) {
                traffic.udp(time, {1, 7410}, {Traffic::multicast, 7400}, message(1, participant(1, 1, tag)));
                traffic.udp(time, {2, 7410}, {Traffic::multicast, 7400}, message(2, participant(2, 2)));
            }
            return Analysed(traffic);
        };
        VERIFY_CONTAINS(tagged("4014 0008 00000002 41000000").findingText("rtps.discovery_failed"), "domain tags");
        QCOMPARE(tagged("").alarms(), ""s);
        VERIFY_CONTAINS(tagged("").findingText("capture.partial_view"), "Only multicast");
    }

    void aSnapLengthIsNoFaultButABrokenRuleIs()
    {
        Traffic cut = Traffic::read(recorded("rtps/01"));
        for (TestFrame& frame : cut.frames) {
            frame.missing = static_cast<u32>(std::max<std::size_t>(frame.data.size(), 128) - 128);
            frame.data.resize(frame.data.size() - frame.missing);
        }
        QCOMPARE(Analysed(cut).alarms(), ""s);
        VERIFY_CONTAINS(Analysed(cut).findingText("capture.partial_view"), "snap length");
        QCOMPARE(Analysed(Bench(false).write(1, data(0))).alarms(), "message.malformed"s);
    }
};

QTEST_GUILESS_MAIN(DdsRulesTest)
#include "dds_rules_test.moc"
