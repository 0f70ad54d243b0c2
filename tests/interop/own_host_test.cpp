// Peers that are hosts of their own, against the kernel's TCP/IP stack and real DDS stacks. someip_peers_test.cpp runs
// them against Scapy.

#include "tests/support/drafts.h"
#include "tests/support/own_network.h"
#include "tests/support/runs.h"
#include "tests/support/samples.h"
#include "tests/support/vlan_bench.h"

#include <QDir>
#include <QTcpServer>
#include <QTcpSocket>
#include <QUdpSocket>

using namespace reprowire;
using namespace reprowire::test;

namespace {

Run runOnLaptop(const std::string& steps)
{
    return Run(scenarioOf("steps:\n" + steps), "laptop");
}

/// A scenario that the command line runs beside the test.
struct RunningScenario : Program {
    explicit RunningScenario(const std::string& steps)
        : Program(built("reprowire-cli"),
                  {"run", writeFile("host.yaml", asBytes("reprowire: 1\nsteps:\n" + steps)), "-i", "laptop"})
    {
    }
};

std::string pingAnswers(const QString& address)
{
    return run("/usr/bin/python3", {sourcePath("tests/interop/ping.py"), address}).out;
}

/// What the system knows about the interface. It includes the counts of promiscuous and multicast users.
std::string laptopConfiguration()
{
    return run("sh", {"-c", "ip -d address show laptop; ip maddress show laptop; ip route show table all dev laptop"})
        .out;
}

QStringList childrenOf(qint64 process)
{
    QStringList children;
    const QDir tasks(QString("/proc/%1/task").arg(process));
    for (const QString& task : tasks.entryList(QDir::Dirs | QDir::NoDotAndDotDot))
        children +=
            QString::fromStdString(run("cat", {tasks.filePath(task + "/children")}).out).split(' ', Qt::SkipEmptyParts);
    return children;
}

/// A process that has ended may stay as a zombie, which has no command line.
bool isRunning(const QString& process)
{
    return !run("cat", {"/proc/" + process + "/cmdline"}).out.empty();
}

} // namespace

class OwnHostTest : public QObject {
    Q_OBJECT

    VlanBench m_bench;

private Q_SLOTS:
    void initTestCase()
    {
        QVERIFY(m_bench.isReady());
        QCOMPARE(run("ip", {"route", "add", "default", "dev", "device"}).status, 0);
    }

    void severalHostsAnswerPingAndLeaveNothingAfterACrash()
    {
        const std::string before = laptopConfiguration();
        RunningScenario hosts(R"(
- someip_server: {name: a, service: 1, address: 10.8.7.50/24, vlan: 7, priority: 5, mac: "02:00:00:00:00:50"}
- someip_server: {name: b, service: 2, address: "fd08:7::51/64", vlan: 7, priority: 2, mac: 02-00-00-00-00-51}
- participant: {name: c, address: 10.8.0.52/24}
- someip_client: {name: d, service: 1, address: "fd08::53/64"}
- wait: 60s)");
        for (const char* address : {"10.8.7.50", "fd08:7::51", "10.8.0.52", "fd08::53"})
            QCOMPARE(pingAnswers(address), "32\n40000\n"s);
        QCOMPARE(m_bench.newSenders(), "02:00:00:00:00:50 priority 5\n02:00:00:00:00:51 priority 2\n"s);
        VERIFY_CONTAINS(run("ip", {"neighbour", "show", "10.8.0.52"}).out, "dev trunk lladdr 02:00:0a:08:00:34");

        const QStringList children = childrenOf(hosts.processId());
        QCOMPARE(children.size(), 5);
        hosts.kill();
        QTRY_VERIFY(std::ranges::none_of(children, isRunning));
        QTRY_COMPARE(laptopConfiguration(), before);
    }

    void largeSamplesPassInAVlan_data()
    {
        QTest::addColumn<QString>("stack");
        QTest::addColumn<bool>("weWrite");
        QTest::addColumn<bool>("isIpv6");
        for (const bool weWrite : {true, false}) {
            for (const auto& [stack, isIpv6] : {std::pair("cyclone", false), {"fast", false}, {"cyclone", true}})
                QTest::addRow("%s %s%s", weWrite ? "to" : "from", stack, isIpv6 ? " IPv6" : "")
                    << stack << weWrite << isIpv6;
        }
    }
    void largeSamplesPassInAVlan()
    {
        QFETCH(QString, stack);
        QFETCH(bool, weWrite);
        QFETCH(bool, isIpv6);
        qputenv(
            "CYCLONEDDS_URI",
            isIpv6
                ? R"(<General><Transport>udp6</Transport><Interfaces><NetworkInterface address="fd08:7::2"/></Interfaces></General>)"
                : R"(<General><Interfaces><NetworkInterface name="device"/></Interfaces></General>)");
        Stack other(stack, {weWrite ? "read" : "write", "Camera", "reliable", "5", "100000"});
        // Our datagrams are as large as those of Fast DDS, so IP fragments go both ways.
        const Run ours(scenarioOf(fmt::format(
                           "types: {}\nsteps:\n- participant: {{address: \"{}\", vlan: 7, fragment_size: 64000}}\n"
                           "- {}: {{topic: Camera, type: \"vehicle::CameraFrame\"}}\n- await: {{state: matched, "
                           "within: 10s}}\n{}\n- wait: 200ms",
                           sourcePath("tests/data/idl/vehicle.idl").toStdString(),
                           isIpv6 ? "fd08:7::60/64" : "10.8.7.60/24", weWrite ? "writer" : "reader",
                           weWrite ? "- publish: {value: {counter: {count: 1}, data: {fill: count, size: 100000}}, "
                                     "times: 5, every: 30ms}\n"
                                     "- await: {state: acknowledged, within: 15s}"
                                   : "- await: {state: received, count: 5, within: 15s}")),
                       "laptop");
        QCOMPARE(ours.verdict, "passed"s);
        QCOMPARE(other.verdict(), "passed"s);
        QCOMPARE(ours.received.size(), weWrite ? 0U : 5U);
        for (std::size_t i = 0; i < ours.received.size(); ++i) {
            const nlohmann::json& value = ours.received[i]["value"];
            QVERIFY(value["counter"] == i + 1 && value["data"].size() == 100'000 &&
                    value["data"].back() == 99'999 % 256);
        }
        QCOMPARE(Analysed(ours.capture, optionsWith(recordedTypes())).alarms(), ""s);
        QCOMPARE(tshark(ours.capture, "not vlan.id == 7", {"frame.number"}).size(), 0U);
    }

    void theFirstDatagramToANeighbourArrivesWhole_data()
    {
        QTest::addColumn<QString>("own");
        QTest::addColumn<QString>("server");
        QTest::newRow("IPv4") << "10.8.0.61/24"
                              << "10.8.0.2:30700";
        QTest::newRow("IPv6") << "fd08::61/64"
                              << "[fd08::2]:30700";
        QTest::newRow("IPv4 gateway") << R"(10.8.0.61/24", gateway: "10.8.0.2)"
                                      << "10.8.7.2:30700";
        QTest::newRow("IPv6 gateway") << R"(fd08::61/64", gateway: "fd08::2)"
                                      << "[fd08:7::2]:30700";
    }
    void theFirstDatagramToANeighbourArrivesWhole()
    {
        QFETCH(QString, own);
        QFETCH(QString, server);
        QUdpSocket socket;
        QVERIFY(socket.bind(30700));
        const Run ours = runOnLaptop(
            fmt::format("- someip_client: {{service: 1, address: \"{}\", sd: none, server: \"{}\"}}\n"
                        "- send: {{via: client, someip: {{service_id: 1, payload: {{fill: count, size: 65000}}}}}}",
                        own.toStdString(), server.toStdString()));
        QCOMPARE(ours.verdict, "passed"s);
        QTRY_VERIFY(socket.hasPendingDatagrams());
        QCOMPARE(socket.pendingDatagramSize(), 65'016);
    }

    void aLargeTcpTransferIsWhole()
    {
        constexpr int size = 3'000'000;
        RunningScenario server("- someip_server: {service: 0x1234, address: 10.8.0.62/24, tcp: 30510}\n"
                               "- answer: {method: 1, echo: true}\n- wait: 60s");
        QCOMPARE(pingAnswers("10.8.0.62"), "32\n40000\n"s);
        Bytes request = hex("12340001");
        appendNumber(request, size + 8, 4, ByteOrder::Big);
        append(request, hex("0001000101010000"));
        for (int i = 0; i < size; ++i)
            request.push_back(static_cast<u8>(i % 251));
        QTcpSocket socket;
        socket.connectToHost("10.8.0.62", 30510);
        socket.write(asText(request).data(), std::ssize(request));
        QTRY_COMPARE_WITH_TIMEOUT(socket.bytesAvailable(), std::ssize(request), 20'000);
        QVERIFY(socket.readAll().toStdString().substr(16) == asText(request).substr(16));
    }

    void peersOfOneRunReachEachOther_data()
    {
        QTest::addColumn<QString>("client");
        QTest::addColumn<QString>("over");
        for (const char* over : {"udp", "tcp"}) {
            QTest::addRow("two hosts, %s", over) << "10.8.9.2/24" << over;
            QTest::addRow("one host, %s", over) << "10.8.9.1/24" << over;
        }
    }
    void peersOfOneRunReachEachOther()
    {
        QFETCH(QString, client);
        QFETCH(QString, over);
        const Run ours = runOnLaptop(fmt::format(R"(
- someip_server: {{service: 0x1234, address: 10.8.9.1/24, vlan: 9, priority: 3, tcp: 30510}}
- answer: {{method: 1, echo: true}}
- someip_client: {{service: 0x1234, address: {}, vlan: 9, priority: 6, over: {}}}
- call: {{method: 1, payload: {{fill: count, size: 5000}}}}
- expect: {{filter: someip.messagetype == RESPONSE, from: server}}
- reboot: {{peer: server}}
- wait: 100ms
- call: {{method: 1, payload: "01", peer: client, within: 3s}}
- expect: {{filter: someip, from: outside, absent: true, within: 10ms}})",
                                                 client.toStdString(), over.toStdString()));
        QCOMPARE(ours.verdict, "passed"s);
        const std::vector<std::string> priorities =
            tshark(ours.capture, "ip.dst == 224.244.224.245 and udp", {"vlan.priority", "someipsd.entry.type"},
                   {"-d", "udp.port==30490,someip"});
        QVERIFY(std::ranges::count(priorities, "3\t0x01") > 0);
        QCOMPARE(std::ranges::count(priorities, "6\t0x01") + std::ranges::count(priorities, "3\t0x00"), 0);
    }

    void aHostHearsOnlyItsOwnVlan()
    {
        const Run ours = runOnLaptop(R"(
- someip_server: {service: 0x1234, address: 10.8.9.1/24, vlan: 9}
- someip_client: {service: 0x1234, address: 10.8.9.1/24, vlan: 10}
- await: {state: offered, within: 400ms})");
        QCOMPARE(ours.verdict, "step 3: after 400 ms, no Offer of the service 0x1234 has come"s);
        QCOMPARE(ours.results.at(2), ""s);
    }

    void anAddressInUseGivesAWarning_data()
    {
        QTest::addColumn<QString>("settings");
        QTest::addColumn<QString>("holder");
        QTest::newRow("IPv4") << "10.8.0.2/24"
                              << "trunk";
        QTest::newRow("VLAN") << "10.8.7.2/24, vlan: 7"
                              << "device";
        QTest::newRow("IPv6") << "\"fd08:7::2/64\", vlan: 7"
                              << "device";
        QTest::newRow("free") << "10.8.7.3/24, vlan: 7"
                              << "";
        QTest::newRow("free IPv6") << "\"fd08:7::3/64\", vlan: 7"
                                   << "";
    }
    void anAddressInUseGivesAWarning()
    {
        QFETCH(QString, settings);
        QFETCH(QString, holder);
        RunningScenario host("- someip_server: {service: 1, address: " + settings.toStdString() + "}");
        QCOMPARE(host.verdict(), "passed"s);
        const std::string warnings = host.readAllStandardError().toStdString();
        if (holder.isEmpty()) {
            QVERIFY2(warnings.find("warning") == std::string::npos, warnings.c_str());
            return;
        }
        const std::string mac = nlohmann::json::parse(run("ip", {"-json", "link", "show", holder}).out)[0]["address"];
        VERIFY_CONTAINS(warnings, "is in use by " + mac);
    }

    void theLaptopsOwnAddressGivesAWarning()
    {
        const Run ours(scenarioOf("steps:\n- participant: {address: 10.8.0.2/24}"), "trunk");
        VERIFY_CONTAINS(ours.results.at(1), "the address 10.8.0.2/24 is in use by this machine");
    }

    void aMessageThatNeverLeavesFailsTheRun()
    {
        const Run ours = runOnLaptop(R"(
- someip_client: {service: 1, address: 10.8.7.50/24, vlan: 8, sd: none, server: "10.8.7.2:30509"}
- call: {method: 1, returns: nothing, within: 100ms})");
        QCOMPARE(ours.verdict, "peer client: 10.8.7.2 does not answer the ARP requests of 10.8.7.50/24 in VLAN 8"s);
    }

    void aMistakeIsNamed_data()
    {
        QTest::addColumn<QString>("settings");
        QTest::addColumn<QString>("message");
        QTest::newRow("no address") << ""
                                    << "laptop has no address. To make the peer a host of its own";
        QTest::newRow("no prefix") << "address: 10.8.0.9"
                                   << "add a prefix length, as in 10.8.0.9/24";
        QTest::newRow("only a VLAN") << "vlan: 7"
                                     << "vlan: only a host of its own has this setting";
        QTest::newRow("prefix") << "address: 10.8.0.9/33"
                                << "address: give an address and a prefix length";
        QTest::newRow("group") << "address: 224.0.0.9/24"
                               << "a host cannot have the address 224.0.0.9";
        QTest::newRow("MAC") << "address: 10.8.0.9/24, mac: \"01:00:5e:00:00:01\""
                             << "mac: give a unicast MAC address";
        QTest::newRow("VLAN") << "address: 10.8.0.9/24, vlan: 4095"
                              << "vlan: give a number up to 4094";
        QTest::newRow("priority") << "address: 10.8.0.9/24, priority: 8"
                                  << "priority: give a number up to 7";
        QTest::newRow("gateway") << "address: 10.8.0.9/24, gateway: 10.8.1.1"
                                 << "in the subnet of 10.8.0.9/24";
        QTest::newRow("IP version") << "address: \"fd08::9/64\", server: \"10.8.0.2:1\""
                                    << "must have the same IP version";
        QTest::newRow("subnet") << "address: 10.8.0.9/24, server: \"10.8.1.2:1\""
                                << "cannot send to 10.8.1.2:1: it is outside 10.8.0.9/24";
    }
    void aMistakeIsNamed()
    {
        QFETCH(QString, settings);
        QFETCH(QString, message);
        VERIFY_CONTAINS(runOnLaptop("- someip_client: {service: 1, " + settings.toStdString() + "}\n- call: 1").verdict,
                        message.toStdString());
    }

    void twoPeersOfOneHostMustAgree()
    {
        VERIFY_CONTAINS(runOnLaptop("- participant: {address: 10.8.0.9/24}\n"
                                    "- someip_server: {service: 1, address: 10.8.0.9/16}")
                            .verdict,
                        "the peer participant is on the same host");
    }

    void loopbackHasNoHosts()
    {
        VERIFY_CONTAINS(runOf("steps:\n", "- participant: {address: 10.8.0.9/24}").verdict,
                        "needs an Ethernet interface");
    }
};

int main(int count, char** arguments)
{
    return inOwnNetwork<QCoreApplication, OwnHostTest>(count, arguments);
}

#include "own_host_test.moc"
