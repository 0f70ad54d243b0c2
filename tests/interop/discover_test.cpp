// Discover against Cyclone DDS, Fast DDS and a SOME/IP server in Scapy, all of which are already running.

#include "core/util/text.h"
#include "tests/support/analysed.h"
#include "tests/support/own_network.h"
#include "tests/support/program.h"
#include "tests/support/veth.h"

#include <QUdpSocket>
#include <nlohmann/json.hpp>

using namespace reprowire;
using namespace reprowire::test;

namespace {

/// A stack that writes or reads for 15 s.
Stack running(const QString& stack, const char* role, const char* topic, const char* reliability)
{
    return Stack(stack, {role, topic, reliability, "500", "2"});
}

Ran discover(const QStringList& arguments)
{
    return run(built("reprowire-cli"), QStringList{"discover", "--duration", "1s"} + arguments);
}

/// "Camera writer RELIABLE vehicle::CameraFrame", for each endpoint.
std::string endpointsIn(const nlohmann::json& report)
{
    std::multiset<std::string> lines;
    for (const nlohmann::json& endpoint : report["endpoints"])
        lines.insert(fmt::format("{} {} {} {}", endpoint["topic"].get<std::string>(),
                                 endpoint["kind"].get<std::string>(),
                                 endpoint["qos"]["Reliability"]["value"].get<std::string>().substr(0, 8),
                                 endpoint["type"].get<std::string>()));
    return joined(lines, "\n");
}

} // namespace

class DiscoverTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase()
    {
        QVERIFY(createVethPair());
        QCOMPARE(run("ip", {"route", "add", "default", "dev", "near"}).status, 0);
        qputenv("CYCLONEDDS_URI", R"(<General><Interfaces><NetworkInterface name="near"/></Interfaces></General>)");
    }

    void silenceIsNotCalledHealthy()
    {
        const Ran text = discover({"-i", "near", "--duration", "200ms"});
        QCOMPARE(text.status, 1);
        QCOMPARE(text.out, ""s);
        VERIFY_CONTAINS(text.err, "Nothing answered. No participant answered in DDS domain 0.");
        VERIFY_CONTAINS(text.err, "does not prove");
        QCOMPARE(
            nlohmann::json::parse(discover({"-i", "near", "--duration", "200ms", "--json"}).out)["complete"].dump(),
            "false"s);
    }

    void mistakesSendNothing()
    {
        QUdpSocket group;
        QVERIFY(group.bind(QHostAddress::AnyIPv4, 7400, QUdpSocket::ShareAddress));
        QVERIFY(group.joinMulticastGroup(QHostAddress("239.255.0.1")));
        for (const auto& [arguments, error] : std::initializer_list<std::pair<QStringList, const char*>>{
                 {{"-i", "none"}, "no interface named none"},
                 {{"-i", "far"}, "address=192.0.2.50/24"},
                 {{"-i", "near", "--domain", "233"}, "domain"},
                 {{"-i", "near", "--peer", "ttl=1"}, "no setting \"ttl\""},
                 {{"-i", "near", "--peer", "address=10.9.0.9"}, "10.9.0.9"},
                 {{"-i", "near", "--duration", "0s"}, "100 ms"},
                 {{"-i", "near", "--domain", "none", "--peer", "sd=none"}, "nothing to ask for"}}) {
            const Ran refused = discover(arguments);
            QCOMPARE(refused.status, 2);
            VERIFY_CONTAINS(refused.err, error);
        }
        VERIFY_CONTAINS(discover({"-i", "near", "--dry-run"}).out, "port 7400 of 239.255.0.1");
        QVERIFY(!group.waitForReadyRead(50));
        discover({"-i", "near", "--duration", "100ms"});
        QVERIFY(group.waitForReadyRead(1000));
    }

    void aLocalSomeIpStackIsNotDisturbed()
    {
        QUdpSocket stack;
        QVERIFY(stack.bind(QHostAddress("10.9.0.1"), 30490, QUdpSocket::ShareAddress));
        const Ran planned = discover({"-i", "near", "--dry-run"});
        VERIFY_CONTAINS(planned.err, "no Find is sent");
        QVERIFY(planned.out.find("Find") == std::string::npos);
    }

    void runningStacksAreNamed()
    {
        const std::array stacks{
            running("cyclone", "write", "Front", "reliable"), running("fast", "read", "Front", "best_effort"),
            running("fast", "write", "Rear", "reliable"), running("cyclone", "read", "Rear", "reliable")};
        const QString late = scratch("late.pcapng");
        const auto capture = [](const QString& path, const char* duration) {
            return QStringList{"capture", "-i", "lo", "-i", "near", "-w", path, "--duration", duration};
        };
        // Discovery is over once both writers write, and a capture that starts after that names neither.
        const auto isLate = [&] {
            run(built("reprowire-cli"), capture(late, "300ms"));
            const Analysed one(late);
            return one.rows("topic").empty() &&
                   std::ranges::count_if(one.analysisResult.records->streams,
                                         [](const auto& stream) { return stream.figures.count > 0; }) == 2;
        };
        QVERIFY(QTest::qWaitFor(isLate, 8000));

        const QString watching = scratch("watching.pcapng");
        Program watcher(built("reprowire-cli"), capture(watching, "20s"));
        QTRY_VERIFY(QFileInfo(watching).size() > 0);
        const QString expected =
            "Front reader BEST_EFF vehicle::CameraFrame\nFront writer RELIABLE vehicle::CameraFrame\n"
            "Rear reader RELIABLE vehicle::CameraFrame\nRear writer RELIABLE vehicle::CameraFrame";
        // The second host has no address until Discover gives it one.
        for (const QStringList& place :
             {QStringList{"-i", "near"}, QStringList{"-i", "far", "--peer", "address=10.9.0.50/24"}}) {
            const Ran alone = discover(place + QStringList{"--json"});
            QVERIFY2(alone.status == 0, alone.err.c_str());
            const nlohmann::json report = nlohmann::json::parse(alone.out);
            QCOMPARE(endpointsIn(report), expected.toStdString());
            QVERIFY2(report["complete"] == true, alone.err.c_str());
            QCOMPARE(report["participants"].size(), 4U);
            QCOMPARE(report["findings"].dump(), "[]"s);
        }
        watcher.terminate();
        QVERIFY(watcher.waitForFinished());

        // A capture that has seen Discover at work has the names, and does not take Discover for a part of the system.
        const Analysed watched(watching);
        QVERIFY(!watched.rows("rtps.guidPrefix.src[2:6] == 52:57:44:49:53:43").empty());
        QCOMPARE(watched.analysisResult.records->participants.size(), 4U);
        QCOMPARE(watched.analysisResult.records->hosts.size(), 0U);
        QCOMPARE(watched.analysisResult.records->topics.size(), 2U);
        QCOMPARE(watched.alarms(), ""s);

        const QString named = scratch("named.pcapng");
        QCOMPARE(discover({"-i", "near", late, "-o", named}).status, 0);
        const Analysed before(late);
        const Analysed after(named);
        // Cyclone DDS describes its type, so the samples that were captured before now have values.
        const session::Rows decoded = after.rows("topic == Front and value.counter");
        QVERIFY(!decoded.empty() && decoded.front() < before.snapshot.rowCount);
        QCOMPARE(after.rows("rtps.writer and not topic and rtps.sm.wrEntityId.entityKind in {2, 3}").size(), 0U);
        QCOMPARE(after.analysisResult.period, before.analysisResult.period);
        QCOMPARE(after.alarms(), before.alarms());
        VERIFY_CONTAINS(before.findingText("capture.partial_view"), "lacks the announcement of 2 writers");
        QVERIFY(after.findingText("capture.partial_view").find("lacks the announcement") == std::string::npos);
        const std::vector<std::string> added = tshark(
            named, "frame.interface_name == \"Reprowire Discover\" and rtps.param.topicName", {"rtps.param.topicName"});
        VERIFY_CONTAINS(joined(added, ","), "Front");
        VERIFY_CONTAINS(joined(added, ","), "Rear");
    }

    void aServiceThatAnswersOnlyFindsIsListed()
    {
        const Script server("service_peer.py", {"server", "udp"});
        const Ran found = discover({"-i", "lo", "--json"});
        QVERIFY2(found.status == 0, found.err.c_str());
        const nlohmann::json services = nlohmann::json::parse(found.out)["services"];
        QCOMPARE(services.size(), 1U);
        QVERIFY2(services[0]["service"] == 0x1234 && services[0]["instance"] == 7 && services[0]["state"] == "offered",
                 services.dump().c_str());
        QCOMPARE(server.state(), QProcess::Running);
    }
};

int main(int count, char** arguments)
{
    return inOwnNetwork<QCoreApplication, DiscoverTest>(count, arguments);
}

#include "discover_test.moc"
