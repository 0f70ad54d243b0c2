#include "core/util/text.h"
#include "tests/support/support.h"

#include <QDir>
#include <QProcess>
#include <QXmlStreamReader>
#include <nlohmann/json.hpp>

using namespace reprowire;
using namespace reprowire::test;
using nlohmann::json;

namespace {

Ran cli(const QStringList& arguments, ByteView input = {})
{
    return run(built("reprowire-cli"), arguments, input);
}

void addCases(const QString& kind)
{
    QTest::addColumn<QString>("name");
    for (const QString& name : QDir(changesFile("")).entryList({kind + "-*.case.json"}))
        QTest::newRow(qPrintable(name)) << name;
}

json caseOf(const QString& name)
{
    return json::parse(asText(readFile(changesFile(name))));
}

QStringList filesOf(const json& names)
{
    QStringList paths;
    for (const json& name : names)
        paths.append(changesFile(QString::fromStdString(name)));
    return paths;
}

bool isWithin(const json& part, const json& whole)
{
    for (const auto& entry : part.items()) {
        if (!whole.contains(entry.key()) || (entry.value().is_object() ? !isWithin(entry.value(), whole[entry.key()])
                                                                       : entry.value() != whole[entry.key()]))
            return false;
    }
    return true;
}

/// The datagrams that the streams with that subject have lost, on the hops that fit `hop`; -1 if there is no such hop.
int lostIn(const json& trace, const json& subject, const json& hop = json::object())
{
    int lost = -1;
    for (const json& stream : trace["streams"]) {
        for (const json& one : stream["hops"]) {
            if (isWithin(subject, stream["subject"]) && isWithin(hop, one))
                lost = std::max(lost, 0) + one["lost"].get<int>();
        }
    }
    return lost;
}

} // namespace

class ChangesTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void compareFindsWhatWasChanged_data() { addCases("compare"); }
    void compareFindsWhatWasChanged()
    {
        QFETCH(QString, name);
        const json wanted = caseOf(name);
        const Ran ran = cli(QStringList{"compare", "--json"} + filesOf(wanted["compare"]));
        QCOMPARE(ran.status, wanted["changes"].empty() ? 0 : 1);
        const json changes = json::parse(ran.out)["changes"];
        for (const json& change : wanted["changes"])
            QVERIFY2(
                std::any_of(changes.begin(), changes.end(), [&](const json& one) { return isWithin(change, one); }),
                change.dump().c_str());
        for (const json& change : changes) {
            QVERIFY(!change["frames_before"].empty() || !change["frames_after"].empty());
            for (const json& subject : wanted["unchanged"])
                QVERIFY2(!isWithin(subject, change["subject"]), change["text"].dump().c_str());
        }
    }

    void traceFindsWhatTheRelayDropped_data() { addCases("trace"); }
    void traceFindsWhatTheRelayDropped()
    {
        QFETCH(QString, name);
        const json wanted = caseOf(name);
        const json trace = json::parse(cli(QStringList{"trace", "--json"} + filesOf(wanted["trace"])).out);
        for (std::size_t i = 0; i < wanted["clock_offsets"].size(); ++i)
            QVERIFY(std::abs(trace["points"][i]["clock_offset"].get<double>() -
                             wanted["clock_offsets"][i].get<double>()) < 2e-4);
        int all = 0;
        for (const json& loss : wanted["lost"]) {
            QCOMPARE(lostIn(trace, loss["subject"], {{"from", loss["from"]}, {"to", loss["to"]}}),
                     loss["lost"].get<int>());
            all += loss["lost"].get<int>();
        }
        QCOMPARE(lostIn(trace, json::object()), all);
        for (const json& subject : wanted["lossless"])
            QCOMPARE(lostIn(trace, subject), 0);

        // The merged files give the same, although their clocks differ.
        const json report = json::parse(cli(QStringList{"report", "--json"} + filesOf(wanted["trace"])).out);
        for (const json& finding : report["findings"]) {
            all -= finding["id"] == "net.datagrams_lost" ? finding["count"].get<int>() : 0;
            QVERIFY2(finding["severity"] == "note" ||
                         QString::fromStdString(finding["id"]).contains(QRegularExpression("_lost$|no_response")),
                     finding["text"].dump().c_str());
        }
        QCOMPARE(all, 0);
    }

    void checkGivesTheVerdicts_data() { addCases("check"); }
    void checkGivesTheVerdicts()
    {
        QFETCH(QString, name);
        const json wanted = caseOf(name);
        const QStringList files = filesOf(wanted["check"]);
        const Ran ran = cli({"check", "-", "--requirements", files[1], "--json", "--junit", scratch("out.xml")},
                            readFile(files[0]));
        json verdicts;
        std::map<std::string, int> counts;
        for (const json output = json::parse(ran.out); const json& one : output["requirements"]) {
            verdicts[one["name"].get<std::string>()] = one["verdict"];
            ++counts[one["verdict"]];
        }
        QCOMPARE(verdicts.dump(), wanted["verdicts"].dump());
        QCOMPARE(ran.status, counts["failed"] + counts["untested"] > 0 ? 1 : 0);
        QXmlStreamReader junit(QByteArray::fromStdString(std::string(asText(readFile(scratch("out.xml"))))));
        QVERIFY(junit.readNextStartElement());
        QCOMPARE(junit.attributes().value("failures").toInt(), counts["failed"]);
        QCOMPARE(junit.attributes().value("skipped").toInt(), counts["untested"]);
    }

    void bothEndsOfALinkDoNotHideItsLoss()
    {
        const Ran receiver = cli({"report", changesFile("merged-ends.b.pcapng")});
        const Ran both = cli({"report", changesFile("merged-ends.a.pcapng"), changesFile("merged-ends.b.pcapng"),
                              "--fail-on", "warning"});
        for (const Ran& ran : {receiver, both})
            VERIFY_CONTAINS(
                ran.out, "warning [rtps.samples_lost]\n  /image_raw: 12 samples (3–5, 7–8, 10–11, 13–14, 16, 18–19)");
        QCOMPARE(both.status, 1);
        VERIFY_CONTAINS(both.out, "1,007 frames");
        VERIFY_CONTAINS(both.out, "note [capture.several_points]");
    }

    void twoRunsAreNoReboot()
    {
        for (const QString protocol : {"dds", "someip"}) {
            const QString baseline = changesFile("compare-" + protocol + "-baseline.pcapng");
            const Ran same = cli(
                {"report", baseline, changesFile("compare-" + protocol + "-unchanged.pcapng"), "--fail-on", "warning"});
            QVERIFY2(same.status == 0, same.out.c_str());
            VERIFY_CONTAINS(same.out, "note [capture.several_runs]");
            VERIFY_CONTAINS(cli({"trace", baseline, changesFile("compare-" + protocol + "-unchanged.pcapng")}).err,
                            "no traffic passes two");
        }
        VERIFY_CONTAINS(cli({"report", changesFile("compare-someip-baseline.pcapng"),
                             changesFile("compare-someip-version-loss.pcapng")})
                            .out,
                        "warning [someip.events_lost]");
    }

    void requirementsFromAGoodRunJudgeOtherRuns_data()
    {
        QTest::addColumn<QString>("protocol");
        QTest::addColumn<QString>("lossy");
        QTest::newRow("DDS") << "dds"
                             << "gone-loss";
        QTest::newRow("SOME/IP") << "someip"
                                 << "version-loss";
    }
    void requirementsFromAGoodRunJudgeOtherRuns()
    {
        QFETCH(QString, protocol);
        QFETCH(QString, lossy);
        const QString file = scratch(protocol + ".yaml");
        const auto runOf = [&](const QString& name) {
            return changesFile("compare-" + protocol + '-' + name + ".pcapng");
        };
        QCOMPARE(cli({"check", runOf("baseline"), "--make", file}).status, 0);
        VERIFY_CONTAINS(cli({"check", runOf("unchanged"), "--make", file}).err, "exists");
        for (const char* good : {"baseline", "unchanged"}) {
            const Ran ran = cli({"check", runOf(good), "--requirements", file});
            QVERIFY2(ran.status == 0, ran.out.c_str());
        }
        QVERIFY(QString::fromStdString(cli({"check", runOf(lossy), "--requirements", file}).out)
                    .contains(QRegularExpression("\nfailed .* keeps its cycle")));
    }

    void aViolationInAnOpenPipeShowsAsItHappens()
    {
        QProcess check;
        check.start(built("reprowire-cli"), {"check", "-", "--requirements", changesFile("check-someip.yaml")});
        check.write(QByteArray::fromStdString(std::string(asText(readFile(changesFile("check-mixed.pcapng"))))));
        QByteArray shown;
        QTRY_VERIFY_WITH_TIMEOUT(
            (shown += check.readAllStandardError()).contains("violated: Third event never pauses: At 1.739 s, 500 ms"),
            20'000);
        QCOMPARE(check.state(), QProcess::Running);
        check.closeWriteChannel();
        QVERIFY(check.waitForFinished());
        QCOMPARE(check.exitCode(), 1);
    }

    void eachCommandWritesAPageAndKeepsItsInputs()
    {
        const QString first = changesFile("trace-someip-events.a.pcapng");
        const QString other = changesFile("trace-someip-events.b.pcapng");
        const Bytes content = readFile(other);
        for (const auto& [command, part] :
             {std::pair(QStringList{"trace", first, other}, "Lost between the points: 8 of"),
              {{"compare", first, other}, "Loss was 0 of"},
              {{"check", other, "--requirements", changesFile("check-someip.yaml")}, "Requirement violated"}}) {
            const std::string page = cli(command + QStringList{"--html", "-"}).out;
            VERIFY_CONTAINS(page, part);
            VERIFY_CONTAINS(page, "<svg");
            QCOMPARE(cli(command + QStringList{"--html", other}).status, 2);
            QVERIFY(readFile(other) == content);
        }
    }

    void twoMessagesAreComparedFieldByField()
    {
        const QString capture = recorded("someip/01");
        const std::vector<std::string> events =
            tshark(capture, "udp.port == 30490 && ip.dst == 224.0.0.0/4", {"frame.number"});
        const auto compare = [&](const std::string& other) {
            return cli({"compare", capture, capture, "--frames", QString::fromStdString(events.at(0) + ',' + other)});
        };
        QCOMPARE(compare(events.at(0)).status, 0);
        VERIFY_CONTAINS(compare(events.at(1)).out, "  Session ID: 1 → 2\n");
        VERIFY_CONTAINS(compare("99999").err, "has no frame");
    }
};

QTEST_GUILESS_MAIN(ChangesTest)
#include "changes_test.moc"
