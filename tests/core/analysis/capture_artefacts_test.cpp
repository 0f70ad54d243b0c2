#include "core/analysis/dds/policies.h"
#include "core/analysis/extract.h"
#include "core/report/deliveries.h"
#include "core/session/saving.h"
#include "tests/support/analysed.h"

#include <QDir>

#include <random>

using namespace reprowire;
using namespace reprowire::test;

namespace {

void addHealthyRows()
{
    QTest::addColumn<QString>("name");
    for (const char* name : {"rtps/01", "rtps/03a", "rtps/03c", "rtps/09a_dispose_unregister_fast", "rtps/09b",
                             "rtps/10a", "rtps/11", "rtps/12a", "rtps/12b", "rtps/12c", "rtps/14a", "someip/01",
                             "someip/02_tcp.", "someip/09_ipv6", "someip/09_npdu", "someip/09_two", "someip/10_vlan"})
        QTest::newRow(name) << QString(name);
    const QStringList patterns{"healthy-*.case.json", "fast3-server-healthy.case.json", "fast3-both-*.case.json"};
    for (const QFileInfo& file : QDir(sourcePath("tests/data/causes")).entryInfoList(patterns))
        QTest::newRow(qPrintable(file.baseName())) << file.baseName();
}

Traffic healthyTraffic(const QString& name)
{
    return Traffic::read(name.contains('/') ? recorded(name) : causeCapture(name));
}

std::string warningsOf(const Traffic& traffic)
{
    const Analysed capture(traffic.writeUnsorted());
    std::string texts;
    for (const analysis::Finding& finding : capture.analysisResult.findings) {
        if (finding.severity > analysis::Severity::Info)
            texts += capture.analysisResult.textOf(finding) + '\n';
    }
    return texts + capture.failedSteps();
}

Analysed extractOf(const Analysed& original, std::string_view filter, const QString& name = "extract.pcapng",
                   bool explained = true)
{
    CancelToken token;
    const session::Extract extract =
        session::extractOf(original.snapshot, original.analysisResult, original.session->options(),
                           original.rows(filter), explained, token);
    if (!session::saveExtract(original.snapshot, extract, scratch(name).toStdString(), token))
        qFatal("the extract is not saved");
    return Analysed(scratch(name));
}

} // namespace

/// The way in which a capture was made or cut must never add a warning.
class CaptureArtefactsTest : public QObject {
    Q_OBJECT
    std::mt19937 m_random;

private Q_SLOTS:
    void init() { m_random.seed(static_cast<u32>(qChecksum(QByteArray(QTest::currentDataTag())))); }

    void snapLengths_data() { addHealthyRows(); }
    void snapLengths()
    {
        QFETCH(QString, name);
        Traffic traffic = healthyTraffic(name);
        for (const std::size_t length :
             {257 + m_random() % 400, 256UL, 97 + m_random() % 159, 96UL, 54 + m_random() % 42}) {
            for (TestFrame& frame : traffic.frames) {
                const std::size_t kept = std::min(frame.data.size(), length);
                frame.missing += static_cast<u32>(frame.data.size() - kept);
                frame.data.resize(kept);
            }
            QVERIFY2(warningsOf(traffic).empty(), fmt::format("at {}: {}", length, warningsOf(traffic)).c_str());
        }
    }

    void swappedNeighbours_data() { addHealthyRows(); }
    void swappedNeighbours()
    {
        QFETCH(QString, name);
        const Traffic original = healthyTraffic(name);
        for (int round = 0; round < 3; ++round) {
            Traffic traffic = original;
            for (std::size_t i = 1; i < traffic.frames.size(); ++i) {
                if (m_random() % 3 == 0 && traffic.frames[i].time - traffic.frames[i - 1].time < second / 2) {
                    std::swap(traffic.frames[i - 1], traffic.frames[i]);
                    ++i;
                }
            }
            QCOMPARE(warningsOf(traffic), ""s);
        }
    }

    void oneDirectionRemoved_data() { addHealthyRows(); }
    void oneDirectionRemoved()
    {
        QFETCH(QString, name);
        const Traffic original = healthyTraffic(name);
        const auto senderOf = [](const TestFrame& frame) { return Bytes(&frame.data[6], &frame.data[12]); };
        std::set<Bytes> senders;
        std::ranges::transform(original.frames, std::inserter(senders, senders.end()), senderOf);
        QVERIFY(senders.size() >= 2);
        for (const Bytes& sender : senders) {
            // A tap shows nothing of the other side. A port of a switch still shows its multicast.
            for (const bool keepsMulticast : {false, true}) {
                Traffic traffic = original;
                std::erase_if(traffic.frames, [&](const TestFrame& frame) {
                    return senderOf(frame) == sender && !(keepsMulticast && frame.data[0] % 2);
                });
                QCOMPARE(warningsOf(traffic), ""s);
            }
        }
    }

    void lateStarts_data() { addHealthyRows(); }
    void lateStarts()
    {
        QFETCH(QString, name);
        Traffic traffic = healthyTraffic(name);
        for (int round = 0; round < 5; ++round) {
            traffic.frames.erase(traffic.frames.begin(),
                                 traffic.frames.begin() +
                                     static_cast<std::ptrdiff_t>(m_random() % (traffic.frames.size() / 3 + 1)));
            QVERIFY2(warningsOf(traffic).empty(),
                     fmt::format("with {} frames: {}", traffic.frames.size(), warningsOf(traffic)).c_str());
        }
    }

    void anExtractHasNoNewFindings_data() { addRecordedRows({"rtps", "someip"}); }
    void anExtractHasNoNewFindings()
    {
        QFETCH(QString, path);
        const Analysed original(path);
        std::set<const analysis::FindingRule*> rules;
        for (const analysis::Finding& finding : original.analysisResult.findings)
            rules.insert(finding.rule);
        for (const char* filter :
             {"rtps.sm.id == DATA or someip.messagetype == REQUEST or someip.methodid == 0x8001",
              "frame.number < 20 or (frame.number > 40 and frame.number < 50) or frame.number > 80",
              "rtps.sm.id == HEARTBEAT or someipsd"}) {
            if (original.rows(filter).empty())
                continue;
            const Analysed extract = extractOf(original, filter);
            for (const analysis::Finding& finding : extract.analysisResult.findings)
                QVERIFY2(rules.contains(finding.rule), extract.analysisResult.textOf(finding).c_str());
            QVERIFY(extract.failedSteps().empty() || !original.failedSteps().empty());
        }
    }

    void anExtractKeepsTheFindingsOfWhatItHolds_data()
    {
        QTest::addColumn<QString>("path");
        QTest::addColumn<QString>("filter");
        QTest::addColumn<QString>("rule");
        QTest::newRow("loss") << recorded("someip/07_loss.") << "someip.methodid == 0x8001"
                              << "someip.events_lost";
        QTest::newRow("no response") << recorded("someip/06_killed") << "someip.messagetype == REQUEST"
                                     << "someip.no_response";
        QTest::newRow("lease") << recorded("rtps/08") << "topic and rtps.sm.id == DATA"
                               << "rtps.lease_expired";
        QTest::newRow("ICMP") << causeCapture("port-unreachable") << "someip.messagetype == REQUEST"
                              << "net.rejected";
        QTest::newRow("TCP") << causeCapture("tcp-refused") << "someipsd"
                             << "net.tcp_refused";
        QTest::newRow("stall") << recorded("rtps/13a") << "topic"
                               << "rtps.reader_stalled";
    }
    void anExtractKeepsTheFindingsOfWhatItHolds()
    {
        QFETCH(QString, path);
        QFETCH(QString, filter);
        QFETCH(QString, rule);
        const Analysed extract = extractOf(Analysed(path), filter.toStdString());
        VERIFY_CONTAINS(extract.alarms(), rule.toStdString());
        VERIFY_CONTAINS(extractOf(extract, filter.toStdString() + " and frame.number != 4", "again.pcapng").alarms(),
                        rule.toStdString());
    }

    void anExtractOfOneCitedFrameKeepsItsFinding_data()
    {
        addRecordedRows({"rtps", "someip"});
        for (const QString& file : QDir(sourcePath("tests/data/causes")).entryList({"*.pcapng.xz"}))
            QTest::newRow(qPrintable(file)) << causeCapture(file.section(".pcapng", 0, 0));
    }
    void anExtractOfOneCitedFrameKeepsItsFinding()
    {
        QFETCH(QString, path);
        const Analysed original(path);
        std::set<const analysis::FindingRule*> tried;
        for (const analysis::Finding& finding : original.analysisResult.findings) {
            if (finding.evidence.rows.empty() || !tried.insert(finding.rule).second)
                continue;
            CancelToken token;
            const session::Extract extract =
                session::extractOf(original.snapshot, original.analysisResult, original.session->options(),
                                   {finding.evidence.rows.front()}, true, token);
            QVERIFY(session::saveExtract(original.snapshot, extract, scratch("cited.pcapng").toStdString(), token));
            const Analysed cited(scratch("cited.pcapng"));
            if (finding.severity > analysis::Severity::Info)
                VERIFY_CONTAINS(cited.alarms(), finding.rule->id);
            // A note about the whole capture may be lost, but then it is named.
            const bool isNamed = finding.subject == analysis::FindingSubject() &&
                                 extract.lostFindings.contains(analysis::ExtractNote::identityOf(finding));
            QVERIFY2(isNamed || !cited.findingText(finding.rule->id).empty(), std::string(finding.rule->id).c_str());
        }
    }

    void anExtractNamesTheFindingsThatItLacks()
    {
        const Analysed original(recorded("someip/07_stall"));
        const Analysed bare = extractOf(original, "frame.number == 92", "bare.pcapng", false);
        QCOMPARE(bare.alarms(), ""s);
        VERIFY_CONTAINS(report::deliveriesSummary(bare.analysisResult),
                        "these frames do not show: someip.cycle_stall.");
        const Analysed explained = extractOf(original, "frame.number == 92");
        QVERIFY(explained.analysisResult.onlyInOriginal.empty());
        QVERIFY(explained.snapshot.rowCount < original.snapshot.rowCount);
    }

    void anExtractKeepsTheNamesOfRosNodes()
    {
        const Analysed extract =
            extractOf(Analysed(recorded("rtps/11")), "topic == \"rt/chatter\" and rtps.sm.id == DATA");
        const analysis::AnalysisResult& result = extract.analysisResult;
        QCOMPARE(result.deliveriesAbout({{.topic = "rt/chatter"}}).at(0)->title(result.names()),
                 "/chatter from talker on 192.0.2.11 to listener on 192.0.2.12"s);
    }

    void framesThatAreMergedIntoAnExtractAreJudgedInFull()
    {
        const Analysed extract = extractOf(Analysed(recorded("someip/01")), "someip.messagetype == REQUEST");
        QVERIFY(extract.analysisResult.isExtract);
        Bytes joined = readFile(scratch("extract.pcapng"));
        append(joined, readFile(recorded("someip/05_nack")));
        VERIFY_CONTAINS(Analysed(writeFile("joined.pcapng", joined)).alarms(), "sd.subscription_refused");
    }

    void aCutAnnouncementShowsNoDefaultQos()
    {
        QCOMPARE(run("editcap", {"-s", "300", recorded("rtps/11"), scratch("cut.pcapng")}).status, 0);
        const Analysed capture(scratch("cut.pcapng"));
        int cut = 0;
        for (const analysis::EndpointRecord& endpoint : capture.analysisResult.records->endpoints) {
            if (endpoint.announcement && endpoint.announcement->isCut) {
                ++cut;
                QVERIFY(analysis::qosTableOf(&endpoint).empty());
            }
        }
        QVERIFY(cut > 0);
    }

    void aCaptureOfOnlyAnUnknownLinkTypeIsIncomplete()
    {
        QCOMPARE(run("editcap", {"-T", "ieee-802-11", recorded("someip/01"), scratch("radio.pcapng")}).status, 0);
        VERIFY_CONTAINS(Analysed(scratch("radio.pcapng")).analysisResult.incompleteReason, "link type 105");
    }
};

QTEST_GUILESS_MAIN(CaptureArtefactsTest)
#include "capture_artefacts_test.moc"
