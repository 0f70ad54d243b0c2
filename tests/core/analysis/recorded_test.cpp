#include "core/analysis/property.h"
#include "core/analysis/rules.h"
#include "core/chart/choice.h"
#include "core/report/report.h"
#include "core/session/system_selection.h"
#include "tests/support/analysed.h"

#include <QFileInfo>
#include <nlohmann/json.hpp>

#include <set>

using namespace reprowire;
using namespace reprowire::test;
using nlohmann::json;

namespace {

/// The findings that each capture with a fault must raise. All other captures are healthy.
const std::map<QString, std::string> faults{
    {"04_best_effort_loss", "rtps.samples_lost"},
    {"05_qos_cyclone_to_fast", "rtps.endpoints_incompatible rtps.topic_near_miss"},
    {"05_qos_fast_to_cyclone", "rtps.endpoints_incompatible rtps.topic_near_miss"},
    {"07e_first_sample_acked_but_not_delivered", "net.fragments_incomplete rtps.sample_incomplete"},
    {"08_killed_and_graceful", "rtps.lease_expired"},
    {"10c_xtypes_evolution", "rtps.endpoints_incompatible"},
    {"12f_ipv6_default_groups_differ", "rtps.discovery_failed"},
    {"13a_reader_stopped_cyclone_writer", "rtps.reader_stalled"},
    {"13b_deadline_missed", "rtps.deadline_missed"},
    {"14b_unreachable_locator", "rtps.unreachable_locator"},
    {"03_tp_loss", "someip.tp_incomplete"},
    {"04_errors", "someip.call_failed someip.no_response someip.protocol_violation someip.response_late"},
    {"05_nack", "sd.subscription_refused"},
    {"05_no_service", "sd.service_not_offered"},
    {"05_wrong_major", "sd.version_mismatch"},
    {"06_killed_icmp", "sd.offer_expired someip.no_response"},
    {"06_reboot", "sd.reboot"},
    {"06_ttl_expiry", "sd.offer_expired"},
    {"07_loss", "someip.events_lost"},
    {"07_loss_shared_counter", "someip.events_lost"},
    {"07_stall", "someip.cycle_stall"},
    {"11_handmade", "message.malformed sd.bad_endpoint sd.reboot sd.subscription_refused someip.call_failed "
                    "someip.no_response someip.protocol_violation someip.tp_incomplete"},
};

std::string faultsOf(const QString& path)
{
    const auto found = faults.find(QFileInfo(path).baseName());
    return found == faults.end() ? "" : found->second;
}

json reportOf(const QString& path)
{
    const Analysed capture(path);
    return json::parse(report::write({"", capture.analysisResult, capture.snapshot}, report::ReportFormat::Json));
}

std::string numbersIn(const json& ranges)
{
    json numbers = json::array();
    for (const json& range : ranges) {
        for (int number = range[0]; number <= range[1]; ++number)
            numbers.push_back(number);
    }
    return numbers.dump();
}

void addAllRows()
{
    addRecordedRows({"rtps", "someip"});
}

bool isEthernet(const QString& path)
{
    return !path.contains("_any_");
}

} // namespace

class RecordedTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void namesEveryFaultAndNothingElse_data() { addAllRows(); }
    void namesEveryFaultAndNothingElse()
    {
        QFETCH(QString, path);
        const Analysed capture(path);
        QCOMPARE(capture.alarms(), faultsOf(path));
        for (const analysis::Finding& finding : capture.analysisResult.findings)
            QVERIFY2(!finding.evidence.rows.empty() && finding.evidence.rows.back() < capture.snapshot.rowCount,
                     finding.key.c_str());
    }

    void namesTheFaultsOfHandmadePackets()
    {
        const QString path = recorded("someip/11");
        QCOMPARE(Analysed(path).alarms(), faultsOf(path));
    }

    void pairsAreAsTheApplicationsSawThem()
    {
        for (const char* name :
             {"rtps/01", "rtps/04", "rtps/05_qos_c", "rtps/05_qos_f", "rtps/09b", "rtps/10c", "rtps/11"}) {
            const json truth = truthOf(recorded(name));
            const json pairs = reportOf(recorded(name))["pairs"];
            std::map<std::string, std::string> guids;
            for (const json& endpoint : truth["endpoints"])
                guids[endpoint["name"]] = endpoint["guid"];
            QVERIFY2(!truth["pairs"].empty(), name);
            for (const json& wanted : truth["pairs"]) {
                const auto pair = std::find_if(pairs.begin(), pairs.end(), [&](const json& one) {
                    return one["writer"] == guids[wanted["writer"]] && one["reader"] == guids[wanted["reader"]];
                });
                QCOMPARE(pair == pairs.end(), wanted.contains("reader_topic"));
                QVERIFY2(pair == pairs.end() || (*pair)["matched"] == wanted["matched"], wanted.dump().c_str());
            }
        }
    }

    void lostAndRepairedNumbersAreExact()
    {
        QCOMPARE(numbersIn(reportOf(recorded("rtps/04"))["pairs"][0]["lost"]),
                 truthOf(recorded("rtps/04"))["pairs"][0]["sn_never_received"].dump());
        for (const char* name : {"rtps/03a", "rtps/03b"}) {
            const json pair = reportOf(recorded(name))["pairs"][0];
            QCOMPARE(numbersIn(pair["repaired"]),
                     json(truthOf(recorded(name))["fault"]["data_sn_in_dropped_packets"].get<std::set<int>>()).dump());
            QVERIFY(pair["lost"].empty());
        }
        QVERIFY(Analysed(recorded("rtps/09b")).findingText("rtps.loss_repaired").empty());
        for (const char* name : {"someip/07_loss.", "someip/07_loss_s"})
            QCOMPARE(numbersIn(reportOf(recorded(name))["findings"][0]["sessions"]),
                     truthOf(recorded(name))["facts"]["session_ids_never_arrived"].dump());
    }

    void streamsAreMeasured()
    {
        const json truth = truthOf(recorded("someip/07_loss."))["facts"];
        const json stream = reportOf(recorded("someip/07_loss."))["streams"][0];
        QCOMPARE(stream["count"].dump(), truth["delivered"].dump());
        QVERIFY(std::abs(stream["cycle"].get<double>() * 1000 - truth["cycle_ms"].get<double>()) < 1);
        QCOMPARE(reportOf(recorded("someip/09_two"))["services"].size(), 2U);
    }

    void requestsAndAnswersLeadToEachOther()
    {
        const Analysed capture(recorded("someip/01"));
        const session::Rows requests = capture.rows("someip.messagetype == 0");
        const session::Rows answers = capture.rows("someip.messagetype == 0x80");
        QVERIFY(!requests.empty() && requests.size() == answers.size());
        for (std::size_t i = 0; i < requests.size(); ++i)
            QVERIFY(capture.analysisResult.counterpartOf(requests[i]) == answers[i] &&
                    capture.analysisResult.counterpartOf(answers[i]) == requests[i]);
        QVERIFY(!capture.analysisResult.counterpartOf(capture.rows("someipsd").front()));
    }

    void everyItemNarrowsToItsOwnMessages_data() { addAllRows(); }
    void everyItemNarrowsToItsOwnMessages()
    {
        QFETCH(QString, path);
        const Analysed capture(path);
        capture.analysisResult.forEachNode([&](const analysis::SystemNode& item, std::size_t) {
            QVERIFY2(filter::Filter::compile(item.filter).has_value(), item.filter.c_str());
            const session::Rows rows = capture.rows(item.filter);
            QVERIFY2(!rows.empty(), item.filter.c_str());
            for (const analysis::LaneId lane :
                 analysis::streamOf(item.record) ? item.lanes : std::vector<analysis::LaneId>()) {
                capture.analysisResult.lanes[lane].forEach([&](const analysis::Event& event) {
                    QVERIFY2(!event.isFresh() || std::binary_search(rows.begin(), rows.end(), event.row),
                             item.filter.c_str());
                });
            }
        });
    }

    void aMirrorPortChangesNoVerdict_data() { addAllRows(); }
    void aMirrorPortChangesNoVerdict()
    {
        QFETCH(QString, path);
        if (!isEthernet(path))
            return;
        Traffic traffic = Traffic::read(path);
        for (const TestFrame& frame : Traffic::read(path).frames)
            traffic.frames.push_back({frame.time + 2000, frame.data});
        QCOMPARE(Analysed(traffic).alarms(), faultsOf(path));
    }

    void healthyTrafficStaysQuietWhereverItIsCut_data() { addAllRows(); }
    void healthyTrafficStaysQuietWhereverItIsCut()
    {
        QFETCH(QString, path);
        if (!isEthernet(path) || !faultsOf(path).empty())
            return;
        const std::vector<TestFrame> frames = Traffic::read(path).frames;
        for (std::ptrdiff_t cut = 1; cut < std::ssize(frames); cut += std::ssize(frames) / 25 + 1) {
            QCOMPARE(fmt::format("from {} {}", cut, Analysed(Traffic{{frames.begin() + cut, frames.end()}}).alarms()),
                     fmt::format("from {} ", cut));
            QCOMPARE(fmt::format("to {} {}", cut, Analysed(Traffic{{frames.begin(), frames.begin() + cut}}).alarms()),
                     fmt::format("to {} ", cut));
        }
    }

    void damagedTrafficStillGivesAWholeReport_data() { addAllRows(); }
    void damagedTrafficStillGivesAWholeReport()
    {
        QFETCH(QString, path);
        std::mt19937 random(qChecksum(QFileInfo(path).fileName().toUtf8()));
        const Traffic original = Traffic::read(path);
        for (int round = 0; round < 4; ++round) {
            Traffic traffic = original;
            for (TestFrame& frame : traffic.frames) {
                for (int i = 0; i < round && frame.data.size() > 44; ++i)
                    frame.data[42 + random() % (frame.data.size() - 42)] = random() % 2 ? 0xFF : 0x7F;
                if (random() % 8 == 0)
                    mutate(frame.data, random);
            }
            const Analysed capture(traffic);
            QVERIFY(json::accept(
                report::write({"", capture.analysisResult, capture.snapshot}, report::ReportFormat::Json)));
            QVERIFY(report::write({"", capture.analysisResult, capture.snapshot}, report::ReportFormat::Html)
                        .ends_with("</html>\n"));
        }
    }

    void theManualExplainsEveryRuleAndThreshold()
    {
        const std::string page(asText(readFile(sourcePath("resources/docs/findings.md"))));
        for (const analysis::FindingRule& rule : analysis::findingRules)
            QVERIFY2(page.find(rule.id) != std::string::npos, std::string(rule.id).c_str());
        for (const analysis::Threshold& threshold : analysis::allThresholds())
            VERIFY_CONTAINS(page, fmt::format("`{}={}`", threshold.name, threshold.textOf({})));
    }
};

QTEST_GUILESS_MAIN(RecordedTest)
#include "recorded_test.moc"
