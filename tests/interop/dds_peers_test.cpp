// Our participant against real Cyclone DDS and Fast DDS, over a virtual cable.

#include "tests/support/drafts.h"
#include "tests/support/own_network.h"
#include "tests/support/program.h"
#include "tests/support/runs.h"
#include "tests/support/samples.h"
#include "tests/support/veth.h"

using namespace reprowire;
using namespace reprowire::test;

namespace {

std::string idlPath()
{
    return sourcePath("tests/data/idl/vehicle.idl").toStdString();
}

const std::string reading = R"({"id":7,"label":"left","gears":["DRIVE","PARK"],"speed":42.5})";

Ran publishReading(const QStringList& more = {})
{
    return run(built("reprowire-cli"),
               QStringList{"publish", "-i", "near", "--topic", "Readings", "--type", "bench::Reading", "--types",
                           sourcePath("tests/data/idl/reading.idl"), "--value", QString::fromStdString(reading),
                           "--qos", "durability=transient_local"} +
                   more);
}

bool hasFastDds3()
{
    return run(built("interop-fast3_peer"), {}).status == 0;
}

} // namespace

class DdsPeersTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase()
    {
        QVERIFY(createVethPair());
        QCOMPARE(run("ip", {"route", "add", "default", "dev", "near"}).status, 0);
        qputenv("CYCLONEDDS_URI", R"(<General><Interfaces><NetworkInterface name="near"/></Interfaces></General>)");
    }

    void allSamplesArrive_data()
    {
        QTest::addColumn<QString>("stack");
        QTest::addColumn<bool>("weWrite");
        QTest::addColumn<QString>("reliability");
        QTest::addColumn<int>("size");
        QTest::addColumn<bool>("lossy");
        for (const char* stack : {"cyclone", "fast"}) {
            for (const bool weWrite : {true, false}) {
                for (const int size : {5, 100'000}) {
                    for (const auto& [reliability, lossy] :
                         {std::pair("best_effort", false), {"reliable", false}, {"reliable", true}})
                        QTest::addRow("%s %s %s %d%s", weWrite ? "to" : "from", stack, reliability, size,
                                      lossy ? " lossy" : "")
                            << stack << weWrite << reliability << size << lossy;
                }
            }
        }
    }
    void allSamplesArrive()
    {
        QFETCH(QString, stack);
        QFETCH(bool, weWrite);
        QFETCH(QString, reliability);
        QFETCH(int, size);
        QFETCH(bool, lossy);
        const std::size_t count = size < 100 ? 20 : 5;
        Stack other(stack,
                    {weWrite ? "read" : "write", "Camera", reliability, QString::number(count), QString::number(size)});
        std::string steps =
            fmt::format("types: {}\nsteps:\n- participant:\n- {}: {{topic: Camera, type: \"vehicle::CameraFrame\", "
                        "reliability: {}}}\n- await: {{state: matched, within: 10s}}\n",
                        idlPath(), weWrite ? "writer" : "reader", reliability.toStdString());
        if (lossy)
            steps += "- fault: {drop: true, one_in: 10, count: all, skip: 1, optional: true}\n"
                     "- fault: {drop: true, one_in: 10, count: all, of: received, optional: true}\n";
        // The random faults may miss all of the few samples, so one sample is dropped for certain.
        if (lossy)
            steps += fmt::format("- fault: {{drop: true, of: {}, match: topic == Camera and rtps.sm.id == {}}}\n",
                                 weWrite ? "sent" : "received", size < 100 ? "DATA" : "DATA_FRAG");
        steps += weWrite
                     ? fmt::format("- publish: {{value: {{counter: {{count: 1}}, data: {{fill: count, size: {}}}}}, "
                                   "times: {}, every: 30ms}}\n- await: {{state: acknowledged, within: 15s}}\n",
                                   size, count)
                     : fmt::format("- await: {{state: received, count: {}, within: 15s}}\n", count);
        const Run ours(scenarioOf(steps + "- mend:\n- wait: 200ms"), "near");
        QCOMPARE(ours.verdict, "passed"s);
        QCOMPARE(other.verdict(), "passed"s);
        QCOMPARE(ours.received.size(), weWrite ? 0 : count);
        for (std::size_t i = 0; i < ours.received.size(); ++i) {
            const nlohmann::json& value = ours.received[i]["value"];
            QVERIFY(value["counter"] == i + 1 && std::ssize(value["data"]) == size &&
                    value["data"].back() == (size - 1) % 256);
        }
        const Analysed record(ours.capture, optionsWith(recordedTypes()));
        if (!lossy)
            QCOMPARE(record.alarms(), ""s);
        else
            QVERIFY(!record
                         .rows("topic == Camera and (rtps.sm.id == NACK_FRAG or (rtps.sm.id == ACKNACK and "
                               "rtps.bitmap.num_bits > 0))")
                         .empty());
    }

    void anIdleWriterIsMatchedThoughItsFirstHeartbeatIsLost()
    {
        Stack other("fast", {"write", "Camera", "reliable", "0", "2"});
        const Run ours(scenarioOf(fmt::format(
                           "types: {}\nsteps:\n- participant:\n"
                           "- fault: {{drop: true, of: received, match: rtps.sm.id == HEARTBEAT and "
                           "rtps.sm.wrEntityId.entityKind == 3}}\n"
                           "- reader: {{topic: Camera, type: \"vehicle::CameraFrame\", reliability: reliable}}\n"
                           "- await: {{state: matched, within: 5s}}\n",
                           idlPath())),
                       "near");
        QCOMPARE(ours.verdict, "passed"s);
    }

    void echoNeedsNoIdlWithCyclone()
    {
        Stack other("cyclone", {"write", "Camera", "reliable", "3", "2"});
        const Ran echoed = run(built("reprowire-cli"),
                               {"echo", "-i", "near", "--topic", "Camera", "--count", "3", "--timeout", "10s"});
        QCOMPARE(echoed.err, ""s);
        QCOMPARE(lines(echoed.out).size(), 3U);
        VERIFY_CONTAINS(lines(echoed.out).back(), R"("value":{"counter":3,"encoding":"raw","data":[0,1]})");
    }

    void aWriterAdaptsToFastDds3()
    {
        if (!hasFastDds3())
            QSKIP("This system has Fast DDS 2. tests/run --debian runs this test.");
        for (const char* role : {"read", "learn"}) {
            Stack other("fast3", {role});
            const Ran published = publishReading();
            QCOMPARE(published.err, ""s);
            QCOMPARE(other.verdict(), "passed"s);
            QCOMPARE(nlohmann::json::parse(other.readAll().toStdString()).dump(),
                     nlohmann::json::parse(reading).dump());
        }
        const Stack other("fast3", {"read"});
        const Ran refused = publishReading({"--qos", "representation=xcdr2", "--timeout", "3s"});
        QCOMPARE(refused.status, 1);
        VERIFY_CONTAINS(refused.err, "XCDR2");
    }

    void echoGetsTheLatchedSampleOfFastDds3()
    {
        if (!hasFastDds3())
            QSKIP("This system has Fast DDS 2. tests/run --debian runs this test.");
        Stack other("fast3", {"latch"});
        QVERIFY(other.waitForReadyRead());
        const QStringList arguments{"echo", "-i", "near", "--topic", "Readings", "--count", "1", "--timeout", "5s"};
        VERIFY_CONTAINS(run(built("reprowire-cli"), arguments).out, reading);
        VERIFY_CONTAINS(run(built("reprowire-cli"), arguments + QStringList{"--qos", "ownership=exclusive"}).err,
                        "Ownership: the reader asks for EXCLUSIVE");
    }

    void publishEndsWhenItsSampleIsAcknowledged()
    {
        const QStringList arguments{"publish",
                                    "-i",
                                    "near",
                                    "--topic",
                                    "Camera",
                                    "--type",
                                    "vehicle::CameraFrame",
                                    "--types",
                                    QString::fromStdString(idlPath()),
                                    "--value",
                                    R"({"counter": 1, "encoding": "raw", "data": [0, 1]})"};
        const Ran alone = run(built("reprowire-cli"), arguments + QStringList{"--timeout", "200ms"});
        QCOMPARE(alone.status, 1);
        VERIFY_CONTAINS(alone.err, "on Camera, no reader is announced");
        Stack other("fast", {"read", "Camera", "reliable", "1", "2"});
        VERIFY_CONTAINS(
            run(built("reprowire-cli"), arguments + QStringList{"--timeout", "1s", "--qos", "reliability=best_effort"})
                .err,
            "Reliability: the reader asks for RELIABLE");
        QCOMPARE(run(built("reprowire-cli"), arguments).status, 0);
        QCOMPARE(other.verdict(), "passed"s);
    }
};

int main(int count, char** arguments)
{
    return inOwnNetwork<QCoreApplication, DdsPeersTest>(count, arguments);
}

#include "dds_peers_test.moc"
