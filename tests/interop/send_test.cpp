#include "core/transmit/transmitter.h"
#include "core/util/text.h"
#include "tests/support/drafts.h"
#include "tests/support/own_network.h"
#include "tests/support/support.h"
#include "tests/support/veth.h"

#include <QProcess>
#include <QTcpServer>
#include <QUdpSocket>

using namespace reprowire;
using namespace reprowire::test;
using namespace std::chrono_literals;

namespace {

/// A peer process. It ends by itself, or at the latest when this object is destroyed.
class Scapy {
public:
    Scapy(const QString& mode, const QString& place, int port, int count)
    {
        m_process.start("/usr/bin/python3", {sourcePath("tests/interop/peer.py"), mode, place, QString::number(port),
                                             QString::number(count)});
        m_process.waitForReadyRead();
        m_process.readLine();
    }
    ~Scapy()
    {
        m_process.kill();
        m_process.waitForFinished();
    }

    std::string output()
    {
        m_process.waitForFinished();
        const QByteArray errors = m_process.exitCode() == 0 ? "" : m_process.readAllStandardError();
        return (m_process.readAllStandardOutput().trimmed().replace('\n', '|') + errors).toStdString();
    }

private:
    QProcess m_process;
};

const std::string request = "someip: {service_id: 0x1234, session_id: {count: 1}, payload: 00010203}";

class Bench {
public:
    /// Returns the run's error, or an empty text.
    std::string send(const std::string& link, const std::string& step)
    {
        start(link, step);
        return transmitter.status(15s).error;
    }
    void start(const std::string& link, const std::string& step)
    {
        transmitter.start(scenarioOf("links: {main: {" + link + "}}\nsteps: [send: {" + step + "}]"));
    }
    [[nodiscard]] bool receives(u64 count) const
    {
        return QTest::qWaitFor([&] { return trafficLog->counts().received >= count; }) &&
               trafficLog->counts().received == count;
    }
    /// The traffic log, as tshark reads it.
    std::string traffic(const QStringList& fields) const
    {
        return joined(tshark(writeFile("traffic.pcapng", trafficLog->take()), "someip", fields,
                             {"-d", "udp.port==30509,someip", "-d", "tcp.port==30509,someip"}),
                      "|");
    }

    std::shared_ptr<transmit::TrafficLog> trafficLog = std::make_shared<transmit::TrafficLog>();
    transmit::Transmitter transmitter{trafficLog};
};

} // namespace

class SendTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void initTestCase() { QVERIFY(createVethPair()); }

    void unicastIsAnswered()
    {
        for (const std::string host : {"10.9.0.1", "[fd09::1]"}) {
            Scapy peer("udp", host[0] == '[' ? "::" : "0.0.0.0", 30509, 2);
            Bench bench;
            QCOMPARE(bench.send("udp: '" + host + ":30509', from: 40001, ttl: 9", "times: 2, every: 100ms, " + request),
                     ""s);
            QCOMPARE(peer.output(),
                     "0x1234 session 0x1 4 bytes from 40001 ttl 9|0x1234 session 0x2 4 bytes from 40001 ttl 9"s);
            QVERIFY(bench.receives(2));
            QCOMPARE(bench.traffic({"udp.dstport", "someip.messagetype"}),
                     "30509\t0x00|40001\t0x80|30509\t0x00|40001\t0x80"s);
        }
    }

    void multicastLeavesThroughTheChosenInterface()
    {
        const std::string offer = "someip: {service_id: 0xffff, method_id: 0x8100, message_type: 2, service_discovery: "
                                  "{entries: [Offer: {service_id: 0x77}], options: [IPv4 endpoint: {port: 5}]}}";
        Scapy v4("udp", "224.244.224.245", 30490, 1);
        Bench bench;
        VERIFY_CONTAINS(bench.send("udp: '224.244.224.245:30490'", offer),
                        "there is no route to 224.244.224.245; choose an interface");
        QCOMPARE(bench.send("udp: '224.244.224.245:30490', from: 30490, interface: near, ttl: 3", offer), ""s);
        QCOMPARE(v4.output(), "SD 0x77 at 5 from 30490 ttl 3"s);
        Scapy v6("udp", "ff05::7", 7400, 1);
        QCOMPARE(bench.send("udp: '[ff05::7]:7400', from: 7411, interface: near",
                            "rtps: {submessages: [HEARTBEAT: {writer: 0x102}]}"),
                 ""s);
        QCOMPARE(v6.output(), "RTPSSubMessage_HEARTBEAT writer 00000102 from 7411 ttl 1"s);
        QCOMPARE(bench.trafficLog->counts().received, 0U);
    }

    void aTcpClientKeepsItsConnection()
    {
        Scapy peer("tcp-server", "127.0.0.1", 30509, 4);
        Bench bench;
        QCOMPARE(bench.send("tcp_client: '127.0.0.1:30509', cookies: true", request), ""s);
        QVERIFY(bench.receives(1));
        QCOMPARE(bench.send("tcp_client: '127.0.0.1:30509', cookies: true",
                            "someip: {service_id: 5, message_type: 1, payload: {fill: ab, size: 3000000}}"),
                 ""s);
        QCOMPARE(
            peer.output(),
            "0xffff session 0xbeef 0 bytes|0x1234 session 0x1 4 bytes|0xffff session 0xbeef 0 bytes|0x5 session 0x1 3000000 bytes"s);
        QVERIFY(bench.traffic({"someip.messagetype"}).starts_with("0x01,0x00|0x80|"));
    }

    void aTcpServerWaitsForItsClient()
    {
        Bench bench;
        bench.start("tcp_server: '127.0.0.1:30509'", request);
        QTRY_COMPARE(bench.transmitter.status().blockedBy, "waiting for a client at 127.0.0.1:30509"s);
        QCOMPARE(Scapy("tcp-client", "127.0.0.1", 30509, 1).output(), "0x1234 session 0x1 4 bytes"s);
        QVERIFY(bench.receives(1));
        QCOMPARE(bench.traffic({"someip.messagetype"}), "0x00|0x80"s);
    }

    void rawFramesCrossTheCable()
    {
        const std::string headers =
            "headers: {ethernet: {source: '02:00:00:00:00:01', destination: '02:00:00:00:00:02', type: 802.1ad}, vlan: "
            "{type: 802.1Q}, vlan_2: {tag: {id: 42}},"
            " ipv4: {source: 10.7.7.7, destination: 10.7.7.8}, udp: {source_port: 5, destination_port: 30509}}";
        Scapy peer("sniff", "far", 30509, 3);
        Bench bench;
        QCOMPARE(bench.send("raw: near, " + headers + ", fragments: {size: 200, pieces: '2,3,1'}",
                            "someip: {service_id: 7, payload: {fill: count, size: 500}}"),
                 ""s);
        QCOMPARE(peer.output(), "0x7 session 0x1 500 bytes 02:00:00:00:00:01 vlan 42 10.7.7.7 checksum True"s);
        QVERIFY(bench.receives(1));
        QCOMPARE(bench.traffic({"someip.messagetype"}), "0x00|0x80"s);
        VERIFY_CONTAINS(bench.send("raw: near, " + headers, "bytes: {fill: 00, size: 2000}"),
                        "the MTU of near is 1500");
    }

    void failuresAreExplained()
    {
        QUdpSocket holder;
        QTcpServer listener;
        QVERIFY(holder.bind(QHostAddress::AnyIPv4, 40002, QUdpSocket::DontShareAddress) &&
                listener.listen(QHostAddress::LocalHost, 40003));
        Bench bench;
        VERIFY_CONTAINS(bench.send("udp: '127.0.0.1:9', from: 40002", request),
                        "port 40002 is in use by another program");
        VERIFY_CONTAINS(bench.send("tcp_server: '127.0.0.1:40003'", request),
                        "port 40003 is in use by another program");
        VERIFY_CONTAINS(bench.send("tcp_client: '127.0.0.1:40004'", request), "127.0.0.1:40004 refused the connection");
        VERIFY_CONTAINS(bench.send("udp: '127.0.0.1:9', interface: eth7", request), "there is no interface named eth7");
        VERIFY_CONTAINS(bench.send("udp: '127.0.0.1:9', interface: near", request),
                        "reached through the loopback interface");
        QCOMPARE(bench.trafficLog->counts().sent, 0U);
    }

    void stopEndsEveryKindOfRun()
    {
        for (const auto& [link, step] : {std::pair("udp: '127.0.0.1:9'", "times: 9000000"),
                                         {"raw: far", "times: 9000000"},
                                         {"udp: '127.0.0.1:9'", "times: forever, every: 1h"}}) {
            Bench bench;
            bench.start(link, step + ", "s + request);
            QTRY_VERIFY(bench.trafficLog->counts().sent > 0);
            bench.transmitter.stop();
            const transmit::Transmitter::RunStatus status = bench.transmitter.status(5s);
            const u64 sent = bench.trafficLog->counts().sent;
            QTest::qWait(30);
            QVERIFY(!status.running && status.stopped && status.error.empty() &&
                    bench.trafficLog->counts().sent == sent && sent < 9'000'000);
        }
    }

    void theCommandLineSendsThroughItsInterfaceOnly()
    {
        const QString file =
            writeFile("call.yaml", asBytes("reprowire: 1\nvariables: {ecu: 10.9.0.77, id: 1}\nlinks: {main: {udp: "
                                           "'${ecu}:30509', from: 40001, interface: far}}\n"
                                           "steps: [send: {note: <call>, someip: {service_id: '${id}'}}]\n"));
        Scapy peer("udp", "0.0.0.0", 30509, 1);
        const Ran ran = run(built("reprowire-cli"),
                            {"run", file, "-i", "lo", "--set", "ecu=127.0.0.1", "--set", "id=0x42", "--listen", "500ms",
                             "--record", scratch("run.pcapng"), "--junit", scratch("run.xml")});
        QCOMPARE(ran.out + ran.err, "1 packet sent, 1 received\n"s);
        QCOMPARE(peer.output(), "0x42 session 0x1 0 bytes from 40001 ttl 64"s);
        QCOMPARE(Loaded(scratch("run.pcapng")).fields("", {"someip.messagetype"}), (std::vector{"0x00"s, "0x80"s}));
        VERIFY_CONTAINS(asText(readFile(scratch("run.xml"))), "name=\"1: &lt;call&gt;\"/>");
        QCOMPARE(run(built("reprowire-cli"), {"run", file}).status, 2);
        VERIFY_CONTAINS(run(built("reprowire-cli"), {"run", file, "-i", "lo", "--set", "ecx=1"}).err,
                        "no variable named ecx");
    }
};

int main(int count, char** arguments)
{
    return inOwnNetwork<QCoreApplication, SendTest>(count, arguments);
}

#include "send_test.moc"
