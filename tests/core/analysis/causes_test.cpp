#include "core/report/report.h"
#include "tests/support/defined.h"
#include "tests/support/handmade.h"
#include "tests/support/loggers.h"

#include <QDir>
#include <nlohmann/json.hpp>

using namespace reprowire;
using namespace reprowire::test;
using nlohmann::json;

namespace {

json reportOf(const Analysed& capture)
{
    return json::parse(report::write({"", capture.analysisResult, capture.snapshot}, report::ReportFormat::Json));
}

std::string textReportOf(const Analysed& capture, bool listsRepeats = false)
{
    return report::write({"", capture.analysisResult, capture.snapshot, listsRepeats}, report::ReportFormat::Text);
}

int rankOf(const json& finding)
{
    return finding["severity"] == "error" ? 2 : finding["severity"] == "warning" ? 1 : 0;
}

bool fulfils(const json& finding, const json& expected)
{
    const json subject = expected.value("subject", json::object());
    return (expected["id"] == "*" || expected["id"] == finding["id"]) && rankOf(finding) >= rankOf(expected) &&
           !finding["frames"].empty() &&
           std::all_of(subject.items().begin(), subject.items().end(),
                       [&](const auto& id) { return finding["subject"].value(id.key(), json()) == id.value(); });
}

session::Options optionsFor(const json& truth)
{
    const json types = truth.value("types", json::array());
    if (types.empty())
        return {};
    const QString name = QString::fromStdString(types[0]);
    return optionsWith(
        loadedDefinitionsOf(std::string(asText(readFile(sourcePath("tests/data/causes/" + name)))), name));
}

constexpr Traffic::Port server{1, 30509};
constexpr Traffic::Port client{2, 30509};

} // namespace

class CausesTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void eachCaseGivesItsCauseAndNoOtherAlarm_data()
    {
        QTest::addColumn<QString>("name");
        for (const QFileInfo& file : QDir(sourcePath("tests/data/causes")).entryInfoList({"*.case.json"}))
            QTest::newRow(qPrintable(file.baseName())) << file.baseName();
    }
    void eachCaseGivesItsCauseAndNoOtherAlarm()
    {
        QFETCH(QString, name);
        const json truth = json::parse(readFile(sourcePath("tests/data/causes/" + name + ".case.json")));
        const json report = reportOf(Analysed(causeCapture(name), optionsFor(truth)));
        const json& findings = report["findings"];
        std::set<std::string> fair = truth.value("tolerate", std::set<std::string>());
        for (const json& expected : truth["expect"]) {
            QVERIFY2(std::ranges::any_of(findings, [&](const json& found) { return fulfils(found, expected); }),
                     findings.dump().c_str());
            fair.insert(expected["id"].get<std::string>());
        }
        for (const json& found : findings)
            QVERIFY2(rankOf(found) == 0 || found.contains("cause") || fair.contains(found["id"]) || fair.contains("*"),
                     found.dump().c_str());
        for (const json& pair : truth.value("pairs", json::array())) {
            for (const json& found : report["pairs"])
                QVERIFY(found["topic"] != pair["topic"] || found["matched"] == pair["matched"]);
        }
        for (const json& delivery : report["deliveries"])
            QVERIFY2(!truth["expect"].empty() || delivery["verdict"] != "failed", delivery.dump().c_str());
    }

    void aCauseComesFirstEvenIfItsConsequenceIsGraver()
    {
        const Analysed capture(causeCapture("ttl-shorter-than-offer-cycle"));
        const json findings = reportOf(capture)["findings"];
        QCOMPARE(findings[0]["id"].get<std::string>(), "sd.ttl_below_cycle"s);
        QVERIFY(!findings[0].contains("cause") && findings[0]["severity"] == "warning");
        QVERIFY(findings[1]["id"] == "sd.offer_expired" && findings[1]["severity"] == "error" &&
                findings[1]["cause"] == "sd.ttl_below_cycle");
        VERIFY_CONTAINS(textReportOf(capture), "    Consequence: error [sd.offer_expired]");
    }

    void findingsThatDifferOnlyInTheirSubjectAreFolded()
    {
        Traffic traffic;
        for (u16 method = 1; method <= 5; ++method) {
            traffic.udp(method, client, server, SomeIp{.type = 0, .method = method}.bytes());
            traffic.udp(method + 0.01, server, client,
                        SomeIp{.type = 0x81, .method = method, .code = method == 5 ? u8{2} : u8{3}}.bytes());
        }
        const Analysed capture(traffic);
        const QString text = QString::fromStdString(textReportOf(capture));
        QCOMPARE(text.count("[someip.call_failed]"), 2);
        VERIFY_CONTAINS(
            text.toStdString(),
            "There are 3 similar findings, about 0x1234 method 0x0002, 0x1234 method 0x0003, 0x1234 method 0x0004.");
        QCOMPARE(QString::fromStdString(textReportOf(capture, true)).count("[someip.call_failed]"), 5);
        QCOMPARE(reportOf(capture)["findings"].size(), 5U);
    }

    void aHandshakeSaysWhoSendsWhatAndHowItEnds()
    {
        const Analysed failed(causeCapture("security-handshake-fails"));
        VERIFY_CONTAINS(failed.findingText("rtps.authentication_failed"), "The receiver never replies to the request");
        VERIFY_CONTAINS(failed.summaries("summary contains handshake").at(0),
                        "(handshake request to participant planner)");
        QCOMPARE(
            failed.fields("rtps.pgm", {"rtps.pgm.data_holder.message_class_id", "rtps.pgm.data_holder.class_id"}).at(0),
            "dds.sec.auth_request,dds.sec.auth\tDDS:Auth:PKI-DH:1.0+AuthReq,DDS:Auth:PKI-DH:1.0+Req"s);
        QCOMPARE(reportOf(failed)["participants"][0]["authenticated"].size(), 0U);

        for (const QString& path : {causeCapture("healthy-secure-pair"), recorded("rtps/14a")}) {
            const Analysed secure(path);
            for (const char* stage : {"request", "reply", "final message"})
                QVERIFY2(!secure.rows(fmt::format("summary contains \"handshake {} to\"", stage)).empty(), stage);
            const json participants = reportOf(secure)["participants"];
            QCOMPARE(participants[0]["authenticated"].dump(), json::array({participants[1]["guid_prefix"]}).dump());
        }
    }

    void aRepairGivesTheWaitSinceTheLoss()
    {
        using namespace rtps_hex;
        Traffic traffic;
        const auto write = [&](double time, const std::string& content) {
            traffic.udp(time, {1, 7411}, {2, 7411}, message(1, to(2) + content));
        };
        write(1, stamp(1) + data(1) + heartbeat(1, 1));
        traffic.udp(1.001, {2, 7411}, {1, 7411}, message(2, to(1) + ackNack(2)));
        write(2.395, heartbeat(1, 2));
        traffic.udp(2.396, {2, 7411}, {1, 7411}, message(2, to(1) + ackNack(2, true)));
        write(2.4, stamp(2) + data(2));
        VERIFY_CONTAINS(Analysed(traffic).findingText("rtps.loss_repaired"), "so it arrived 400 ms late");
    }

    void theRepairsOfAStartAreOneNote()
    {
        using namespace rtps_hex;
        const auto withRepairsAt = [](double time) {
            Traffic traffic;
            traffic.udp(0, {1, 7410}, {Traffic::multicast, 7400},
                        message(1, participant(1, 1) + endpoint(1, true, "Speed", true)));
            for (const u8 host : {u8{2}, u8{3}}) {
                const auto write = [&](double at, const std::string& content) {
                    traffic.udp(at, {1, 7411}, {host, 7411}, message(1, to(host) + content));
                };
                const auto reply = [&](double at, const std::string& content) {
                    traffic.udp(at, {host, 7411}, {1, 7411}, message(host, to(1) + content));
                };
                reply(0, participant(host, host) + endpoint(host, false, "Speed", true));
                write(0.1, data(1) + heartbeat(1, 1));
                reply(0.11, ackNack(2));
                write(time, data(2) + heartbeat(1, 2));
                reply(time + 0.01, ackNack(2, true));
                write(time + 0.02, data(2));
                reply(time + 0.03, ackNack(3));
            }
            return QString::fromStdString(Analysed(traffic).findingText("rtps.loss_repaired"));
        };
        QCOMPARE(withRepairsAt(0.2).count("note:"), 1);
        VERIFY_CONTAINS(withRepairsAt(0.2).toStdString(), "2 readers asked again for their first samples");
        QCOMPARE(withRepairsAt(5).count("note:"), 2);
    }

    void aMissingResponseCountsOnlyThatClientsRequests()
    {
        Traffic traffic;
        for (int i = 1; i <= 8; ++i) {
            const Traffic::Port served{3, 30509};
            traffic.udp(i, served, server, SomeIp{.type = 0, .method = 1, .session = i}.bytes());
            traffic.udp(i + 0.01, server, served, SomeIp{.type = 0x80, .method = 1, .session = i}.bytes());
            if (i <= 2)
                traffic.udp(i + 0.5, client, server, SomeIp{.type = 0, .method = 1, .session = i}.bytes());
        }
        traffic.udp(1.51, server, client, SomeIp{.type = 0x80, .method = 1, .session = 1}.bytes());
        VERIFY_CONTAINS(Analysed(traffic).findingText("someip.no_response"),
                        "never answered 1 of 2 requests from 192.0.2.2.");
    }

    void fragmentsThatOverlapWithOtherBytesDisagree()
    {
        using namespace rtps_hex;
        const auto withRepeat = [](u8 lastByte) {
            Bytes again = message(1, fragment(1, 1, 2));
            again.back() = lastByte;
            return Analysed(Traffic()
                                .udp(1, {1, 7411}, {2, 7411}, message(1, fragment(1, 1, 2)))
                                .udp(2, {1, 7411}, {2, 7411}, again)
                                .udp(2.1, {1, 7411}, {2, 7411}, message(1, fragment(1, 2, 2))));
        };
        QCOMPARE(withRepeat(0).alarms(), ""s);
        QCOMPARE(withRepeat(1).alarms(), "rtps.fragments_disagree"s);
    }

    void aStallIsNoLossBecauseAnotherEventOfTheCounterHasStopped()
    {
        // The second event still uses up its ids after it has stopped reaching the wire.
        Traffic traffic;
        for (int i = 0; i < 60; ++i) {
            const double time = i * 0.1 + (i >= 45 ? 0.6 : 0);
            traffic.udp(time, server, client, SomeIp{.session = 2 * i + 1}.bytes());
            if (i < 20)
                traffic.udp(time + 0.05, server, client, SomeIp{.method = 0x8002, .session = 2 * i + 2}.bytes());
        }
        QCOMPARE(Analysed(traffic).alarms(), "someip.cycle_stall"s);
    }

    void equalFramesAtTheStreamsCycleAreNoCopies()
    {
        Traffic traffic;
        for (int i = 0; i < 50; ++i) {
            traffic.udp(i * 0.01, server, client, SomeIp{.session = 0}.bytes());
            traffic.frames.back().data[19] = 7; // The IP id.
        }
        const json report = reportOf(Analysed(traffic));
        QCOMPARE(report["streams"][0]["count"].get<int>(), 50);
        QVERIFY(report["findings"].dump().find("second copy") == std::string::npos);
    }

    void aMalformedMessageNamesItsServiceAndPart()
    {
        VERIFY_CONTAINS(
            Analysed(causeCapture("config-option-one-short")).findingText("message.malformed"),
            "for 0x1462: Too short for its fields. The wrong part is: Service discovery > Options > Option.");
    }

    void aCaptureModuleThatLosesFramesIsReported()
    {
        constexpr std::size_t deviceFlags = 24;
        const Traffic module = asTecmp(Traffic::read(recorded("someip/01")), 1);
        QCOMPARE(Analysed(module).alarms(), ""s);
        Traffic overflowing = module;
        overflowing.frames[20].data[deviceFlags] |= 0x80;
        QCOMPARE(tshark(overflowing.write(), "tecmp.dev_flags.device_overflow == 1", {"frame.number"}).size(), 1U);
        VERIFY_CONTAINS(Analysed(overflowing).findingText("capture.drops"),
                        "warning: A capture module reports an overflow once");
        Traffic thinned = module;
        thinned.frames.erase(thinned.frames.begin() + 20, thinned.frames.begin() + 26);
        const Analysed capture(thinned);
        VERIFY_CONTAINS(capture.findingText("capture.drops"), "skips 6 packets");
        QCOMPARE(capture.alarms(), "capture.drops"s);
    }

    void theCapturingHostsUnicastDoesNotProveThatOfOthers()
    {
        using namespace rtps_hex;
        Traffic traffic;
        for (const u8 host : {u8{1}, u8{2}})
            traffic.udp(host, {host, 7410}, {Traffic::multicast, 7400}, message(host, participant(host, host)));
        VERIFY_CONTAINS(Analysed(traffic).findingText("capture.partial_view"), "Only multicast");
        for (const u8 host : {u8{1}, u8{2}}) {
            traffic.udp(2.1, {9, 7410}, {host, 7410}, message(9, to(host) + participant(9, 9)));
            traffic.udp(2.2, {host, 7410}, {9, 7410}, message(host, to(9) + participant(host, host)));
        }
        VERIFY_CONTAINS(Analysed(traffic).findingText("capture.partial_view"),
                        "All unicast in the capture is from or to 192.0.2.9.");
    }
};

QTEST_GUILESS_MAIN(CausesTest)
#include "causes_test.moc"
