#include "core/analysis/someip/findings.h"
#include "core/report/report.h"
#include "core/util/text.h"
#include "tests/support/analysed.h"
#include "tests/support/handmade.h"

#include <nlohmann/json.hpp>

#include <QDateTime>
#include <set>

using namespace reprowire;
using namespace reprowire::test;

namespace {

std::string reportOf(const Analysed& capture, report::ReportFormat format)
{
    return report::write({"", capture.analysisResult, capture.snapshot}, format);
}

std::set<std::string> keysOf(const Analysed& capture)
{
    std::set<std::string> keys;
    for (const analysis::Finding& finding : capture.analysisResult.findings)
        keys.insert(finding.key);
    return keys;
}

} // namespace

class ReportTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void eachFindingHasItsOwnKeyAndWholeSentences_data() { addRecordedRows({"rtps", "someip"}); }
    void eachFindingHasItsOwnKeyAndWholeSentences()
    {
        QFETCH(QString, path);
        const Analysed capture(path);
        QCOMPARE(keysOf(capture).size(), capture.analysisResult.findings.size());
        const std::string text =
            QString::fromStdString(reportOf(capture, report::ReportFormat::Text)).simplified().toStdString();
        const auto json = nlohmann::json::parse(reportOf(capture, report::ReportFormat::Json));
        QCOMPARE(json["findings"].size(), capture.analysisResult.findings.size());
        for (const analysis::Finding& finding : capture.analysisResult.findings) {
            for (const std::string& sentence : finding.sentences(capture.analysisResult.names())) {
                QVERIFY2(sentence.ends_with('.') && !sentence.starts_with(' '), sentence.c_str());
                VERIFY_CONTAINS(text, sentence);
            }
        }
    }

    void aKeyStaysTheSameWhileTheCaptureGrowsAndHostsAreNamed()
    {
        Traffic traffic = Traffic::read(recorded("someip/05_nack"));
        const Analysed named(traffic.write(), {.names = std::make_shared<index::DecodeSettings>(index::DecodeSettings{
                                                   {{net::IpAddress::parse("198.51.100.10").value(), "Gateway"}}})});
        traffic.frames.resize(traffic.frames.size() / 2);
        const Analysed half(traffic);
        VERIFY_CONTAINS(named.findingText("sd.subscription_refused"), "Gateway");
        QCOMPARE(half.alarms(), "sd.subscription_refused"s);
        for (const analysis::Finding& finding : half.analysisResult.findings) {
            if (finding.severity == analysis::Severity::Error)
                QVERIFY2(named.analysisResult.finding(finding.key), finding.key.c_str());
        }
    }

    void aFindingHasTypedValues()
    {
        const Analysed capture(recorded("someip/05_nack"));
        const analysis::Finding& finding = capture.analysisResult.findings.at(0);
        const auto* refused = finding.valuesAs<analysis::someip::SubscriptionRefused>();
        QVERIFY(refused && !refused->grantedAtAnotherTime);
        QCOMPARE(finding.subject.service, std::optional<u16>(0x1205));
        QCOMPARE(finding.subject.eventgroup, std::optional<u16>(0x0011));
    }

    void thePageForASupplierStartsWithTheCauses()
    {
        const QString path = recorded("someip/05_nack");
        const std::string page = reportOf(Analysed(path), report::ReportFormat::Html);
        const qint64 start = std::stoll(tshark(path, "frame.number == 1", {"frame.time_epoch"}).at(0));
        std::size_t position = 0;
        for (const std::string& part :
             {QDateTime::fromSecsSinceEpoch(start).toUTC().toString("yyyy-MM-dd").toStdString(),
              "Subscription refused"s, "Nack 0x1205.0x0001"s, "<h2>Graph</h2>\n<"s, "<h2>Streams</h2>"s,
              "<h2>Timeline</h2>"s}) {
            position = page.find(part, position);
            QVERIFY2(position != std::string::npos, part.c_str());
        }
    }

    void aClockThatIsBehindGivesANegativeLatency()
    {
        using namespace rtps_hex;
        Traffic traffic;
        traffic.udp(0, {1, 7410}, {2, 7410}, message(1, participant(1, 1) + endpoint(1, true, "Speed", false)));
        for (int i = 1; i <= 20; ++i)
            traffic.udp(i * 0.1, {1, 7411}, {2, 7411}, message(1, stamp(i * 0.1 + 0.09) + data(i)));
        const Analysed capture(traffic);
        const Nanoseconds latency = capture.analysisResult.records->streams.at(0).latency.value_or(0);
        QVERIFY2(std::abs(latency + 90 * millisecond) < 2 * millisecond, std::to_string(latency).c_str());
    }

    void textFromTheWireStaysText()
    {
        using namespace rtps_hex;
        const std::string topic = "<b>\x1b[2J</b>";
        Traffic traffic;
        traffic.udp(0, {1, 7410}, {Traffic::multicast, 7400}, message(1, participant(1, 1)));
        traffic.udp(0.1, {1, 7410}, {2, 7410}, message(1, endpoint(1, true, topic, true)));
        const Analysed capture(traffic);
        const std::string html = reportOf(capture, report::ReportFormat::Html);
        VERIFY_CONTAINS(html, "&lt;b&gt;\\x1b[2J&lt;/b&gt;");
        QVERIFY(html.find("<b>\\x1b") == std::string::npos);
        VERIFY_CONTAINS(reportOf(capture, report::ReportFormat::Text), "<b>\\x1b[2J</b>");
        const auto json = nlohmann::json::parse(reportOf(capture, report::ReportFormat::Json));
        QCOMPARE(json["endpoints"].at(0)["topic"].get<std::string>(), topic);
    }
};

QTEST_GUILESS_MAIN(ReportTest)
#include "report_test.moc"
