// Real Cyclone DDS and Fast DDS nodes that can reach each other only through the bridge.

#include "tests/support/analysed.h"
#include "tests/support/bridge_run.h"
#include "tests/support/own_network.h"
#include "tests/support/program.h"

#include <nlohmann/json.hpp>

using namespace reprowire;
using namespace reprowire::test;

namespace {

std::string faultOnSample(int number, const std::string& effect, const std::string& kind = "DATA")
{
    return fmt::format(
        "- fault: {{match: topic == Camera and rtps.sm.wrEntityId.entityKind == 3 and rtps.sm.id == {} and "
        "rtps.sm.seqNumber == {}, {}}}\n",
        kind, number, effect);
}

const std::string changeOfCounter =
    "- fault: {match: topic == Camera and value.counter == 5, set: {value.counter: 555}, count: all}\n";

/// A writer on the left host and a reader on the right one, for ten samples.
struct Nodes {
    Nodes(const TwoHosts& hosts, const QString& writing, const QString& reading, const QString& reliability, int size)
    {
        // If Cyclone misses the first SEDP HEARTBEAT of Fast DDS, it learns of the writer one second later.
        const QString pause = writing == "fast" && reading == "cyclone" ? "1400" : "400";
        const QStringList arguments{"Camera", reliability, "10", QString::number(size), "list", pause};
        hosts.right.inside([&] { reader.emplace(reading, QStringList{"read"} + arguments); });
        hosts.left.inside([&] { writer.emplace(writing, QStringList{"write"} + arguments); });
    }

    std::optional<Stack> reader;
    std::optional<Stack> writer;
};

std::string typesLine()
{
    return "types: " + sourcePath("tests/data/idl/vehicle.idl").toStdString();
}

/// The samples that the command line's report lists as lost and as repaired.
std::string lossesIn(const QString& capture)
{
    const nlohmann::json pairs =
        nlohmann::json::parse(run(built("reprowire-cli"), {"report", capture, "--json"}).out)["pairs"];
    return pairs.size() == 1 ? fmt::format("lost {}, repaired {}", pairs[0]["lost"].dump(), pairs[0]["repaired"].dump())
                             : pairs.dump();
}

} // namespace

class BridgeStacksTest : public QObject {
    Q_OBJECT

    TwoHosts m_hosts;

private Q_SLOTS:
    void reliableNodesRepairTheNamedSamples_data()
    {
        QTest::addColumn<QString>("writer");
        QTest::addColumn<QString>("reader");
        QTest::addColumn<int>("size");
        QTest::newRow("Cyclone") << "cyclone"
                                 << "cyclone" << 5;
        QTest::newRow("Fast DDS") << "fast"
                                  << "fast" << 5;
        QTest::newRow("Fast DDS to Cyclone, in IP fragments") << "fast"
                                                              << "cyclone" << 20'000;
    }
    void reliableNodesRepairTheNamedSamples()
    {
        QFETCH(QString, writer);
        QFETCH(QString, reader);
        QFETCH(int, size);
        // A volatile Cyclone reader asks for no sample before the first HEARTBEAT that it accepts. Fast DDS can send
        // its first one before it announces the writer, so that one is delayed.
        const std::string lateHeartbeat =
            "- fault: {match: rtps.sm.id == HEARTBEAT and rtps.sm.wrEntityId.entityKind == 3, delay: 200ms}\n";
        BridgeRun bridge(faultOnSample(3, "drop: true") + faultOnSample(7, "drop: true") + changeOfCounter +
                             lateHeartbeat,
                         typesLine());
        Nodes nodes(m_hosts, writer, reader, "reliable", size);
        int transfers = 0;
        for (; !nodes.reader->waitForFinished(50) && transfers < 100; ++transfers)
            QVERIFY(transfersWhole(m_hosts, "10.8.0.2", 1'000'000));
        QVERIFY(transfers > 2);
        QCOMPARE(nodes.reader->output(), "1 2 3 4 555 6 7 8 9 10 "s);
        QCOMPARE(nodes.writer->verdict(), "passed"s);
        QCOMPARE(bridge.stop(), "passed"s);
        QCOMPARE(bridge.result(2), "the fault fired 1 time"s);

        const QString capture = bridge.capture();
        QCOMPARE(lossesIn(capture), "lost [], repaired [[3,3],[7,7]]"s);
        // tshark finds the dropped samples among the frames before the faults, and the reader's requests for them.
        std::string dropped;
        for (const std::string& line :
             tshark(capture, R"(rtps and frame.comment contains "drop" and frame.interface_name contains "before")",
                    {"rtps.sm.seqNumber"}))
            dropped += line.substr(0, line.find(',')) + ' ';
        QCOMPARE(dropped, "3 7 "s);
        const std::vector<std::string> asked =
            tshark(capture, "rtps.sm.id == 6 and rtps.sm.wrEntityId.entityKind == 3 and rtps.bitmap.num_bits > 0",
                   {"rtps.sm.seqNumber"});
        // One ACKNACK can ask for both samples, and tshark gives only its first number.
        QVERIFY(std::ranges::count(asked, "3") > 0);
    }

    void bestEffortNodesLoseTheNamedSamples_data()
    {
        QTest::addColumn<QString>("writer");
        QTest::addColumn<QString>("reader");
        QTest::newRow("Cyclone to Fast DDS") << "cyclone"
                                             << "fast";
        QTest::newRow("Fast DDS to Cyclone") << "fast"
                                             << "cyclone";
    }
    void bestEffortNodesLoseTheNamedSamples()
    {
        QFETCH(QString, writer);
        QFETCH(QString, reader);
        BridgeRun bridge(
            "- fault: {match: 'topic == Camera and value.counter in {2, 3, 8}', drop: true, count: all}\n" +
                changeOfCounter,
            typesLine());
        Nodes nodes(m_hosts, writer, reader, "best_effort", 5);
        QCOMPARE(nodes.reader->output(), "1 4 555 6 7 9 10 "s);
        QCOMPARE(bridge.stop(), "passed"s);
        QCOMPARE(bridge.result(2), "the fault fired 3 times"s);
        QCOMPARE(lossesIn(bridge.capture()), "lost [[2,3],[8,8]], repaired []"s);
    }

    void oneDataFragIsRepairedAndValuesInPiecesAreNotGuessed()
    {
        BridgeRun bridge(faultOnSample(4, "drop: true, skip: 1", "DATA_FRAG") + changeOfCounter, typesLine());
        Nodes nodes(m_hosts, "cyclone", "cyclone", "reliable", 40'000);
        QCOMPARE(nodes.reader->output(), "1 2 3 4 5 6 7 8 9 10 "s);
        VERIFY_CONTAINS(bridge.stop(), "step 3: the fault fired 0 times");
        QCOMPARE(bridge.result(2), "the fault fired 1 time"s);
        VERIFY_CONTAINS(bridge.result(3), "does not join DATA_FRAGs");
        QCOMPARE(lossesIn(bridge.capture()), "lost [], repaired [[4,4]]"s);
    }

    void aTypeIsLearnedFromFragmentedDiscovery()
    {
        qputenv("CYCLONEDDS_URI", "<General><FragmentSize>128B</FragmentSize></General>");
        const auto restore = qScopeGuard([] { qunsetenv("CYCLONEDDS_URI"); });
        BridgeRun bridge(changeOfCounter);
        std::optional<Stack> writer;
        m_hosts.left.inside([&] { writer.emplace("cyclone", QStringList{"write", "Camera", "reliable", "5", "2"}); });
        Ran echoed;
        m_hosts.right.inside([&] {
            echoed = run(built("reprowire-cli"),
                         {"echo", "-i", "eth0", "--topic", "Camera", "--count", "5", "--timeout", "10s"});
        });
        VERIFY_CONTAINS(echoed.out, R"("value":{"counter":555,)");
        QCOMPARE(bridge.stop(), "passed"s);
        QVERIFY(!tshark(bridge.capture(), "rtps.sm.id == 0x16 and rtps.sm.wrEntityId == 0x000003c2", {"frame.number"})
                     .empty());
    }
};

int main(int count, char** arguments)
{
    return inOwnNetwork<QCoreApplication, BridgeStacksTest>(count, arguments);
}

#include "bridge_stacks_test.moc"
