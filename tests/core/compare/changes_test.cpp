#include "core/report/changes.h"

#include "core/util/text.h"
#include "tests/support/analysed.h"
#include "tests/support/handmade.h"
#include "tests/support/link.h"
#include "tests/support/ros_system.h"

using namespace reprowire;
using namespace reprowire::test;

namespace {

compare::Changes changesOf(const QString& earlier, const QString& later)
{
    const Analysed before(earlier);
    const Analysed after(later);
    return report::changesBetween({"", before.analysisResult, before.snapshot},
                                  {"", after.analysisResult, after.snapshot});
}

/// The properties of the changes in their order; the kind for what is new or gone.
std::string propertiesOf(const Traffic& before, const Traffic& after)
{
    std::vector<std::string_view> names;
    const compare::Changes changes = changesOf(writeAs("before.pcapng", before), writeAs("after.pcapng", after));
    for (const compare::Change& change : changes.list)
        names.push_back(change.property.empty() ? kindName(change.kind) : change.property);
    return joined(names, " ");
}

/// A service whose events come at random times with random sizes, and whose answers take a random time.
struct RandomRun {
    Traffic traffic() const
    {
        std::mt19937 random(seed);
        Traffic made;
        const auto exponential = [&](double mean) {
            return -mean * std::log((static_cast<double>(random() % 10'000) + 1) / 10'001);
        };
        made.udp(0, {1, 9}, {2, 9}, hex("00"));
        for (int i = 0; i < length; ++i)
            made.udp(startUp + i, {1, 30490}, {Traffic::multicast, 30490},
                     Sd{.session = i + 1, .address = 0xC0000201}.bytes());
        const auto client = static_cast<u16>(40'000 + seed);
        int session = 0;
        for (double time = startUp; (time += exponential(interval)) < length;) {
            ++session;
            made.udp(time, {1, 30509}, {2, client},
                     SomeIp{.session = session, .payload = std::string(2 * (size + random() % 40), '0')}.bytes());
            made.udp(time, {2, client}, {1, 30509}, SomeIp{.type = 0, .method = 1, .session = session}.bytes());
            made.udp(time + 0.002 + exponential(responseTime), {1, 30509}, {2, client},
                     SomeIp{.type = 0x80, .method = 1, .session = session}.bytes());
        }
        return made;
    }

    u32 seed = 0;
    int length = 20;
    double interval = 0.1;
    std::size_t size = 20;
    double responseTime = 0.003;
    double startUp = 0.2;
};

Traffic rosRun(const std::string& node, u8 host, int samples, bool hasTool)
{
    RosSystem system;
    system.node(host, node);
    system.node(9, "base");
    RosSystem::Writer writer = system.writer(host, "rt/cmd_vel");
    system.reader(9, "rt/cmd_vel");
    RosSystem::Writer odometry = system.writer(9, "rt/odom");
    if (hasTool) {
        system.node(8, "_ros2cli_daemon_0_47ab");
        system.reader(8, "rt/cmd_vel");
    }
    for (int i = 0; i < 50; ++i) {
        system.publish(0.1 + i * 0.1, odometry, {host});
        if (i < samples)
            system.publish(0.1 + i * 0.1, writer, {9});
    }
    return std::move(system).traffic();
}

} // namespace

class ChangesTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void aRecordingEqualsItself_data() { addRecordedRows({"rtps", "someip"}); }
    void aRecordingEqualsItself()
    {
        QFETCH(QString, path);
        const compare::Changes changes = changesOf(path, path);
        QVERIFY2(changes.list.empty(), changes.list.empty() ? "" : changes.list.front().text.c_str());
        QVERIFY(changes.compared > 0 || !changes.remarks.empty());
    }

    void chanceIsNoChange()
    {
        for (u32 seed = 0; seed < 60; seed += 2)
            QCOMPARE(propertiesOf(RandomRun{seed, 3 + static_cast<int>(seed)}.traffic(), RandomRun{seed + 1}.traffic()),
                     ""s);
    }

    void aFigureThatLeavesItsSpreadIsAChange()
    {
        const Traffic before = RandomRun{}.traffic();
        QCOMPARE(propertiesOf(before, RandomRun{.seed = 1, .interval = 0.03}.traffic()), "rate rate"s);
        QCOMPARE(propertiesOf(before, RandomRun{.seed = 1, .size = 50}.traffic()), "size"s);
        QCOMPARE(propertiesOf(before, RandomRun{.seed = 1, .responseTime = 0.02}.traffic()), "response_time"s);
        QCOMPARE(propertiesOf(before, RandomRun{.seed = 1, .startUp = 3}.traffic()), "startup_time"s);
    }

    void aNewVlanIsAChangeOfTheService()
    {
        Traffic tagged = RandomRun{}.traffic();
        for (const Bytes tag = hex("8100 0007"); TestFrame & frame : tagged.frames)
            frame.data.insert(frame.data.begin() + 12, tag.begin(), tag.end());
        const compare::Changes changes =
            changesOf(writeAs("a.pcapng", RandomRun{}.traffic()), writeAs("b.pcapng", tagged));
        QCOMPARE(changes.list.back().text, "Service 0x1234.0x0001: VLAN was untagged, and is now 7."s);
    }

    void nodesAreMatchedByNameAndHost()
    {
        const Traffic before = rosRun("planner_1234", 1, 50, false);
        QCOMPARE(propertiesOf(before, rosRun("planner_98765", 1, 50, true)), ""s);
        QCOMPARE(propertiesOf(before, rosRun("planner_1234", 2, 50, false)), "host"s);
        QCOMPARE(propertiesOf(before, rosRun("planner_1234", 1, 0, false)), "rate"s);
    }

    void whatAShortCaptureCannotShowIsNamedAndNotReported()
    {
        Traffic longer = RandomRun{}.traffic();
        longer.udp(15, {1, 30509}, {2, 40000}, SomeIp{.method = 0x8002}.bytes());
        const compare::Changes changes =
            changesOf(writeAs("a.pcapng", longer), writeAs("b.pcapng", RandomRun{1, 5}.traffic()));
        QVERIFY(changes.list.empty());
        VERIFY_CONTAINS(joined(changes.remarks, " "), "are not compared: 0x1234.0x0001 event 0x8002");
    }

    void aShorterRunDoesNotShowThatALateFaultIsGone()
    {
        Traffic longer = RandomRun{}.traffic();
        longer.udp(12, {2, 40000}, {1, 30509}, SomeIp{.type = 0, .method = 1, .session = 9999}.bytes());
        const compare::Changes changes =
            changesOf(writeAs("a.pcapng", longer), writeAs("b.pcapng", RandomRun{1, 5}.traffic()));
        QCOMPARE(Analysed(longer).alarms(), "someip.no_response"s);
        QVERIFY2(changes.list.empty(), changes.list.empty() ? "" : changes.list.front().text.c_str());
        VERIFY_CONTAINS(joined(changes.remarks, " "), "are not compared");
    }

    void aSnapLengthIsNamed()
    {
        const QString whole = recorded("rtps/11");
        QCOMPARE(run("editcap", {"-s", "128", whole, scratch("cut.pcapng")}).status, 0);
        VERIFY_CONTAINS(joined(changesOf(whole, scratch("cut.pcapng")).remarks, " "), "snap length");
    }

    void cancellingEndsTheChartsOfAPage()
    {
        const Analysed slow(writeAs("before.pcapng", RandomRun{}.traffic()));
        const Analysed fast(writeAs("after.pcapng", RandomRun{.interval = 0.02}.traffic()));
        const report::ReportInput before{"", slow.analysisResult, slow.snapshot};
        const report::ReportInput after{"", fast.analysisResult, fast.snapshot};
        const compare::Changes changes = report::changesBetween(before, after);
        const auto page = [&](bool cancelled) {
            return catchExceptions(
                [&] { return report::write(changes, before, after, report::ReportFormat::Html, cancelled); });
        };
        VERIFY_CONTAINS(page(false).value(), "<svg");
        QVERIFY(!page(true));
    }
};

QTEST_GUILESS_MAIN(ChangesTest)
#include "changes_test.moc"
