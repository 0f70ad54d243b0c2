#include "core/util/text.h"
#include "tests/support/support.h"
#include "tests/support/traffic.h"

#include <QProcess>
#include <nlohmann/json.hpp>

using namespace reprowire;
using namespace reprowire::test;

namespace {

Ran cli(const QStringList& arguments, ByteView input = {})
{
    return run(built("reprowire-cli"), arguments, input);
}

} // namespace

class CliTest : public QObject {
    Q_OBJECT
    const QString m_capture = recorded("someip/01");

private Q_SLOTS:
    void anExtractExplainsItself()
    {
        const QString small = scratch("small.pcapng");
        QCOMPARE(
            cli({"extract", recorded("rtps/01"), "-Y", "topic == WheelState and rtps.sm.writerSN == 7", "-o", small})
                .status,
            0);
        QCOMPARE(tshark(small, "rtps.sm.wrEntityId.entityKind == 2 && rtps.sm.seqNumber == 7", {"rtps.param.topicName"})
                     .at(0)
                     .substr(0, 10),
                 "WheelState"s);
        QVERIFY(Traffic::read(small).frames.size() < 10);
        QCOMPARE(nlohmann::json::parse(cli({"report", small, "--json"}).out)["pairs"][0]["matched"].dump(), "true"s);

        QCOMPARE(cli({"extract", m_capture, "-Y", "someip.messagetype == REQUEST ", "-o", small}).status, 0);
        QVERIFY(!Loaded(small).rows("someipsd.entry.offerservice").empty());
        VERIFY_CONTAINS(cli({"extract", m_capture, "-Y", "rtps", "-o", small}).err, "no message passes");
        VERIFY_CONTAINS(cli({"extract", m_capture, "-o", scratch("out.txt")}).err, ".yaml, .pcapng, .mcap or .idl");
    }

    void theViewsOfTheWindowArePrinted()
    {
        const QString ros = recorded("rtps/11");
        const std::vector<std::string> streams = lines(cli({"streams", ros, "--csv", "-Y", "topic == \"/imu\""}).out);
        QVERIFY2(streams.at(0).starts_with("stream,from,wire_bytes,"), streams.at(0).c_str());
        QVERIFY2(streams.at(1).starts_with("\"/imu\",\"talker on 192.0.2.11\","), streams.at(1).c_str());
        QVERIFY(lines(cli({"streams", ros, "--by", "Sender"}).out).at(1).starts_with("talker on"));
        VERIFY_CONTAINS(cli({"streams", ros, "--by", "host"}).err, "stream");
        VERIFY_CONTAINS(cli({"graph", ros}).out, ">/chatter</text>");
        VERIFY_CONTAINS(cli({"sequence", recorded("someip/05_nack")}).out, "Nack 0x1205.0x0001");
        QCOMPARE(cli({"sequence", ros, "-o", scratch("diagram.SVG")}).status, 0);
        QVERIFY(asText(readFile(scratch("diagram.SVG"))).find("<svg") != std::string::npos);
        QCOMPARE(cli({"sequence", ros, "-Y", "someip"}).status, 2);
    }

    void explainGivesTheDeliveriesOfTheReport()
    {
        const auto all = nlohmann::json::parse(cli({"report", m_capture, "--json"}).out)["deliveries"];
        const auto asked =
            nlohmann::json::parse(cli({"explain", m_capture, "--service", "0x1201", "--json"}).out)["deliveries"];
        QVERIFY(all.size() == 7 && std::is_permutation(all.begin(), all.end(), asked.begin(), asked.end()));
        QCOMPARE(asked[0]["verdict"].dump() + asked[0]["steps"][2]["name"].dump(), R"("unknown""response")"s);
        VERIFY_CONTAINS(cli({"explain", m_capture, "--service", "0x1201", "--instance", "2"}).out,
                        "nobody looks for 0x1201.0x0002");
        VERIFY_CONTAINS(cli({"explain", recorded("rtps/04"), "--topic", "WheelState"}).out,
                        "✗ The reader acknowledges the samples");
        for (const QStringList& wrong : {QStringList{}, {"--service", "Nobody"}, {"--topic", "a", "--service", "1"}})
            QCOMPARE(cli(QStringList{"explain", m_capture} + wrong).status, 2);
    }

    void failOnCountsAnErrorThatIsFoldedUnderAWarning()
    {
        QCOMPARE(cli({"report", causeCapture("ttl-shorter-than-offer-cycle"), "--fail-on", "error"}).status, 1);
    }

    void aRegularExpressionThatGivesUpIsAnError()
    {
        const QString hopeless = R"x(frame.number > 3 and frame ~ "^(.+)+(?!)")x";
        const std::string frame = Loaded(m_capture).fields("frame.number > 3", {"frame.number"}).at(0);
        const QString output = scratch("untested.pcapng");
        for (const QStringList& command : {QStringList{"dump"}, {"dump", "--csv"}, {"extract", "-o", output}}) {
            const Ran ran = cli(command + QStringList{m_capture, "-Y", hopeless});
            QCOMPARE(ran.status, 2);
            VERIFY_CONTAINS(ran.err, "frame " + frame + " could not be tested: the regular expression");
        }
        QVERIFY(!QFile::exists(output));
    }

    void reportFailsOnTheChosenSeverity()
    {
        const QString lossy = recorded("someip/07_loss.");
        QCOMPARE(cli({"report", m_capture, "--fail-on", "warning"}).status, 0);
        QCOMPARE(cli({"report", lossy}).status, 0);
        QCOMPARE(cli({"report", lossy, "--fail-on", "error"}).status, 0);
        const Ran failed = cli({"report", lossy, "--fail-on", "Warning", "--name", "0x1209=Door"});
        QCOMPARE(failed.status, 1);
        VERIFY_CONTAINS(failed.out, "Door 0x1209.0x0001 event 0x8001: 5 events");
        QCOMPARE(cli({"report", recorded("someip/07_stall"), "--fail-on", "warning", "--threshold", "stall_cycles=30"})
                     .status,
                 0);
        for (const QStringList& wrong : {QStringList{"--fail-on", "note"},
                                         {"--threshold", "stall=1"},
                                         {"--name", "Door"},
                                         {"--html", scratch("no/such.html")}})
            QCOMPARE(cli(QStringList{"report", lossy} + wrong).status, 2);
        QCOMPARE(cli({"report", lossy, "--html", scratch("page.html")}).out, ""s);
        VERIFY_CONTAINS(asText(readFile(scratch("page.html"))), "<svg");
    }

    void dumpPrintsLinesFieldsTreesAndBytes()
    {
        const QString path =
            Traffic().udp(0.5, {1, 4000}, {2, 5000}, hex("1234 8421 0000000C 0013 0001 01010200 0000002A")).write();
        QCOMPARE(
            cli({"dump", path}).out,
            "     1    0.000000        192.0.2.1:4000 > 192.0.2.2:5000        SOME/IP       20 Event 0x1234 id 0x8421, session 1\n"s);
        QCOMPARE(cli({"dump", path, "-e", "udp.port", "-e", "topic", "-e", "someip.methodid"}).out,
                 "4000,5000\t\t0x8421\n"s);
        VERIFY_CONTAINS(cli({"dump", path, "-V"}).out, "    Message type: NOTIFICATION (0x02)\n");
        VERIFY_CONTAINS(cli({"dump", path, "-x"}).out, "00 2a");
        QCOMPARE(nlohmann::json::parse(cli({"dump", path, "--json"}).out).dump(),
                 nlohmann::json::parse(R"({"frame": 1, "time": 1700000000.5, "protocol": "someip",
        "source": "192.0.2.1:4000", "destination": "192.0.2.2:5000", "malformed": false, "service": 4660, "method": 33825, "client": 19,
        "session": 1, "type": 2, "return_code": 0, "payload": "0000002a"})")
                     .dump());
    }

    void aPipeGivesWhatTheFileGives()
    {
        const std::string expected = cli({"dump", m_capture}).out;
        QCOMPARE(lines(expected).size(), 73U);
        QCOMPARE(cli({"dump", "-"}, readFile(m_capture)).out, expected);
        QCOMPARE(cli({"dump", "-"}, asBytes(run("gzip", {"-c", m_capture}).out)).out, expected);
    }

    void anOpenPipeIsPrintedAsItComes()
    {
        const Bytes content = readFile(m_capture);
        QProcess dump;
        dump.start(built("reprowire-cli"), {"dump", "-"});
        dump.write(asText(content).data(), 3000);
        QVERIFY(dump.waitForReadyRead());
        VERIFY_CONTAINS(dump.readAllStandardOutput().toStdString(), "Offer 0x1201.0x0001");
        dump.closeWriteChannel();
        QVERIFY(dump.waitForFinished());
    }

    void aCutCaptureIsAWarning()
    {
        const Ran ran = cli({"dump", writeFile("cut.pcapng", clip(readFile(m_capture), 0, 5001))});
        QCOMPARE(ran.status, 0);
        QVERIFY(lines(ran.out).size() > 10);
        VERIFY_CONTAINS(ran.err, "warning: " + scratch("cut.pcapng").toStdString() + ": the file is cut short");
    }

    void aBindingThatFindsNoTopicIsAWarning()
    {
        const QString idl = writeFile("bound.idl", asBytes("struct Wheel { long id; };"));
        const auto remarks = [&](const QString& capture, const QString& topic) {
            return cli({"dump", recorded(capture), "--types", idl, "--bind", topic + "=Wheel"}).err;
        };
        QCOMPARE(remarks("rtps/01", "WheelState"), std::string());
        VERIFY_CONTAINS(remarks("rtps/01", "WeelState"), "no topic WeelState; the nearest is WheelState");
        VERIFY_CONTAINS(remarks("rtps/12e", "WheelState"), "bind a writer by its GUID");
    }

    void badUsageNamesTheCause()
    {
        const std::vector<std::pair<QStringList, std::string>> cases{
            {{}, "give a command"},
            {{"dmup"}, "is not a command"},
            {{"dump"}, "give a capture file"},
            {{"dump", m_capture, "--nope"}, "Unknown option"},
            {{"dump", scratch("absent")}, "No such file"},
            {{"dump", writeFile("empty", {})}, "empty"},
            {{"dump", m_capture, "-Y", "udp.prot == 1"}, "^^^^^^^^"},
            {{"dump", m_capture, "-e", "topik"}, "did you mean topic"},
            {{"dump", m_capture, "-d", "53"}, "is not a rule"},
            {{"capture", "-i", "lo"}, "give an interface and a file"},
            {{"capture", "-i", "lo", "-w", scratch("out"), "--duration", "soon"}, "not a duration"},
        };
        for (const auto& [arguments, cause] : cases) {
            const Ran ran = cli(arguments);
            VERIFY_CONTAINS(ran.err, cause);
            QCOMPARE(ran.status, 2);
            QCOMPARE(ran.out, ""s);
        }
    }

    void wireTextReachesTheTerminalAsText()
    {
        Traffic traffic = Traffic::read(recorded("rtps/01"));
        for (TestFrame& frame : traffic.frames) {
            if (const std::size_t name = asText(frame.data).find("WheelState"); name != std::string_view::npos)
                std::copy_n("\x1b[2J\n\t\xff", 7, &frame.data[name]);
        }
        for (const QStringList& format : QList<QStringList>{{}, {"-V", "-x"}, {"-e", "topic"}, {"--json"}}) {
            const Ran ran = cli(QStringList{"dump", traffic.write()} + format);
            VERIFY_CONTAINS(ran.out, "1b[2J");
            QCOMPARE(ran.out.find_first_of("\x1b\t\xff"), std::string::npos);
        }
    }

    void listsFieldsAndInterfaces()
    {
        const std::string fields = cli({"fields"}).out;
        VERIFY_CONTAINS(fields, "\nsomeip.serviceid\tunsigned\tService ID\n");
        // These descriptors are made on demand, and nothing else in this command needs them.
        VERIFY_CONTAINS(fields, "\ndds.xtypes.is_external\tflag\t");
        VERIFY_CONTAINS(cli({"interfaces"}).out, "lo\t");
    }

    void theWindowSaysWhenThereIsNoDisplay()
    {
        const Ran ran =
            run("env", {"-u", "DISPLAY", "-u", "WAYLAND_DISPLAY", "-u", "QT_QPA_PLATFORM", built("reprowire")});
        QCOMPARE(ran.status, 2);
        VERIFY_CONTAINS(ran.err, "no display");
    }
};

QTEST_GUILESS_MAIN(CliTest)
#include "cli_test.moc"
