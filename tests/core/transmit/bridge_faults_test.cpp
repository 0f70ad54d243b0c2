// The faults of a bridge, without sockets, on the frames that real stacks have sent.

#include "core/transmit/bridge/bridge_faults.h"
#include "core/transmit/bridge/live_faults.h"
#include "core/transmit/traffic_log.h"
#include "tests/support/drafts.h"
#include "tests/support/support.h"

using namespace reprowire;
using namespace reprowire::test;
using namespace reprowire::transmit;

namespace {

std::vector<Bytes> framesOf(const Loaded& capture, std::size_t most)
{
    index::RowReader reader(capture.snapshot);
    std::vector<Bytes> frames;
    for (index::RowId row = 0; row < capture.snapshot.rowCount && frames.size() < most; ++row) {
        if (const ByteView frame = reader.frame(row);
            row == 0 || capture.snapshot.row(row).frame != capture.snapshot.row(row - 1).frame)
            frames.emplace_back(frame.begin(), frame.end());
    }
    return frames;
}

/// Passes the frames from one side, through the `fault` steps of the scenario.
struct Passage {
    Passage(const compose::Scenario& scenario, const std::vector<Bytes>& frames) : records(scenario.steps.size())
    {
        const std::array sides{BridgeSide{0, "left", 1500}, BridgeSide{1, "right", 1500}};
        BridgeFaults faults(
            sides, nullptr,
            [this](const BridgeSide&, ByteView frame, std::string_view) {
                forwarded.emplace_back(frame.begin(), frame.end());
            },
            [this](const BridgeSide&, ByteView, std::string_view) { ++affected; });
        for (std::size_t i = 0; i < records.size(); ++i)
            faults.add({*scenario.steps[i], scenario}, records[i], 0);
        for (const Bytes& frame : frames)
            faults.pass(sides[0], frame, 0);
        faults.tick(10 * second);
    }

    std::vector<peers::FaultRecord> records;
    std::vector<Bytes> forwarded;
    std::size_t affected = 0;
};

} // namespace

class BridgeFaultsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void whatNoFaultChoosesPassesUnchanged_data() { addRecordedRows({"rtps", "someip"}); }
    void whatNoFaultChoosesPassesUnchanged()
    {
        QFETCH(QString, path);
        std::vector<Bytes> frames = framesOf(Loaded(path), 2000);
        Passage passage(scenarioOf("steps:\n- fault: {match: ip.ttl == 0, delay: 1s}\n"
                                   "- fault: {match: topic == none or summary == none, drop: true}\n"
                                   "- fault: {match: ip.frag_offset == 1, delay: 1s}"),
                        frames);
        QVERIFY(passage.records[1].examined > 0);
        QCOMPARE(passage.affected, 0U);
        // The fragments of a datagram wait for its last one, so other frames can overtake them.
        std::ranges::sort(frames);
        std::ranges::sort(passage.forwarded);
        QVERIFY(passage.forwarded == frames);
    }

    void damagedFramesBreakNothing()
    {
        std::mt19937 random(19); // NOLINT(cert-msc32-c,cert-msc51-cpp)
        std::vector<Bytes> frames;
        for (const char* name : {"rtps/01", "rtps/04", "someip/01", "someip/03"}) {
            for (Bytes& frame : framesOf(Loaded(recorded(name)), 150)) {
                for (int copy = 0; copy < 6; ++copy) {
                    Bytes& damaged = frames.emplace_back(frame);
                    damaged[random() % std::min<std::size_t>(frame.size(), 110)] = static_cast<u8>(random());
                    damaged.resize(copy == 0 ? random() % frame.size() : frame.size());
                }
            }
        }
        std::string steps = "steps:\n";
        for (const char* fault :
             {"set: {someip.payload: 0102}", "set: {rtps.sm.seqNumber: +1}", "set: {ip.hdr_len: 60}",
              "set: {udp.length: 9}", "match: rtps, drop: true", "match: someip, reorder: true",
              "match: rtps, delay: 1s", "match: someip, copies: 2", "set: {ip.flags.mf: true}"})
            steps += fmt::format("- fault: {{{}, count: all, one_in: 5}}\n", fault);
        const Passage passage(scenarioOf(steps + "- fault: {reset: true, count: all, optional: true}"), frames);
        for (const peers::FaultRecord& record : std::span(passage.records).first(passage.records.size() - 1))
            QVERIFY2(record.fired > 0 && record.error.empty(), record.describe().c_str());
    }

    void theSuggestedFiltersSelectTheirRow_data()
    {
        QTest::addColumn<QString>("name");
        for (const char* name : {"rtps/01", "someip/01"})
            QTest::newRow(name) << name;
    }
    void theSuggestedFiltersSelectTheirRow()
    {
        QFETCH(QString, name);
        std::vector<Bytes> frames = framesOf(Loaded(recorded(name)), 300);
        // The second half has no discovery, so its writers have no topics.
        for (const std::span part : {std::span(frames), std::span(frames).subspan(frames.size() / 2)}) {
            TrafficLog trafficLog;
            for (const Bytes& frame : part)
                trafficLog.append({second, {}, TrafficLog::Way::In, {}, "left"}, frame);
            const Loaded capture(writeFile("passed.pcapng", trafficLog.take()));
            index::RowReader reader(capture.snapshot);
            for (index::RowId row = 0; row < capture.snapshot.rowCount; ++row) {
                const std::vector<FaultTarget> targets = faultTargetsOf(reader, row, {.interfaces = {"left", "right"}});
                QVERIFY(!targets.empty() && targets.front().from == "left");
                for (const FaultTarget& target : targets) {
                    const filter::Checked<filter::Filter> filter = filter::Filter::compile(target.match);
                    QVERIFY2(filter && filter::Matcher(*filter).matches(reader, row),
                             (target.match + " for " + reader.summary(row)).c_str());
                }
            }
        }
    }
};

QTEST_GUILESS_MAIN(BridgeFaultsTest)

#include "bridge_faults_test.moc"
