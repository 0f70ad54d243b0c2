#include "core/analysis/rules.h"
#include "core/report/deliveries.h"
#include "core/util/text.h"
#include "tests/support/analysed.h"

#include <QDir>

using namespace reprowire;
using namespace reprowire::test;

namespace {

constexpr std::array recordings{"rtps/01", "someip/01", "someip/02_tcp."};

QString hidden(const QString& recording, const QString& way)
{
    return scratch(QString(recording).replace(u'/', u'-') + u'/' + way + ".pcap");
}

/// It includes the ICMP errors that quote a message.
std::size_t framesWithMessages(const QString& capture)
{
    return tshark(capture, "rtps.sm.id or udp.port == 30490 or udp.port == 30510", {"frame.number"}).size();
}

} // namespace

/// Scapy hides recorded traffic in tunnels, behind tags and in encryption. The report must say so.
class UndecodedTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void initTestCase()
    {
        for (const char* recording : recordings) {
            const QString folder = QFileInfo(hidden(recording, "vxlan")).path();
            QVERIFY(QDir().mkpath(folder));
            const Ran made =
                run("/usr/bin/python3", {sourcePath("tests/interop/undecoded.py"), recorded(recording), folder});
            QVERIFY2(made.status == 0, made.err.c_str());
        }
    }

    void messagesBehindAnyHeaderAreCounted_data()
    {
        QTest::addColumn<QString>("way");
        QTest::addColumn<QString>("header");
        for (const auto& [way, header] : {std::pair("vxlan", "a tunnel to UDP port 4789"),
                                          {"vxlan-in-fragments", "a tunnel to UDP port 4789"},
                                          {"geneve", "a tunnel to UDP port 6081"},
                                          {"erspan", "IP protocol 47 (GRE)"},
                                          {"ip-in-ip", "IP protocol 4"},
                                          {"authenticated", "IP protocol 51 (AH)"},
                                          {"mpls", "EtherType 0x8847"},
                                          {"redundancy-tag", "EtherType 0xf1c1"},
                                          {"macsec", "EtherType 0x88e5 (MACsec)"},
                                          {"ppi-around-ppp", "an unknown link layer"}})
            QTest::newRow(way) << way << header;
    }
    void messagesBehindAnyHeaderAreCounted()
    {
        QFETCH(QString, way);
        QFETCH(QString, header);
        for (const char* recording : {"rtps/01", "someip/01"}) {
            const Analysed capture(hidden(recording, way));
            QCOMPARE(capture.alarms(), "capture.not_decoded"s);
            VERIFY_CONTAINS(
                capture.findingText("capture.not_decoded"),
                fmt::format(" {} frames inside {},", framesWithMessages(hidden(recording, way)), header.toStdString()));
            VERIFY_CONTAINS(capture.analysisResult.incompleteReason, "not decoded");
        }
    }

    void theAdviceMakesATunnelReadable()
    {
        const std::string_view advice = analysis::ruleWithId("capture.not_decoded").advice;
        QStringList command = QString::fromStdString(std::string(split(advice, '"').at(1))).split(u' ');
        command.replaceInStrings("in.pcap", hidden("someip/01", "vxlan"));
        command.last() = scratch("cut.pcap");
        QCOMPARE(run(command.front(), command.mid(1)).status, 0);
        const Analysed cut(scratch("cut.pcap"));
        QVERIFY(cut.analysisResult.findings.empty());
        QCOMPARE(cut.analysisResult.counts.someIpMessages, 73U);
    }

    void aTunnelWhoseContentIsAlsoCapturedIsANote()
    {
        for (const char* recording : {"rtps/01", "someip/01"}) {
            const Analysed capture(hidden(recording, "vxlan-and-plain"));
            QCOMPARE(capture.alarms(), ""s);
            VERIFY_CONTAINS(capture.findingText("capture.not_decoded"), "may be copies");
            QCOMPARE(capture.analysisResult.incompleteReason, ""s);
        }
    }

    void unrelatedTrafficAddsNoFinding()
    {
        for (const char* recording : recordings) {
            const Analysed capture(hidden(recording, "with-unrelated"));
            QCOMPARE(capture.findingText("capture.not_decoded") + capture.findingText("capture.partial_view"), ""s);
        }
    }

    void messagesThatARuleHidesAddNoFinding()
    {
        const Ran report = run(built("reprowire-cli"), {"report", recorded("rtps/01"), "-d", "udp.port==7400,none"});
        QCOMPARE(report.status, 0);
        QVERIFY(report.out.find("109 RTPS messages") == std::string::npos);
        QVERIFY(report.out.find("capture.not_decoded") == std::string::npos);
    }

    void encryptedFramesAreCounted()
    {
        for (const auto& [way, filter, protocol] : {std::tuple("macsec-encrypted", "macsec.TCI.E == 1", "MACsec"),
                                                    {"esp", "esp", "IPsec"},
                                                    {"secured", "dtls", "DTLS"}}) {
            const QString path = hidden("someip/01", way);
            const Analysed capture(path);
            VERIFY_CONTAINS(
                capture.findingText("capture.partial_view"),
                fmt::format("{} protects {} frames.", protocol, tshark(path, filter, {"frame.number"}).size()));
            QCOMPARE(capture.alarms(), ""s);
        }
    }

    void aServiceOverTlsOrDtlsIsNotJudged()
    {
        for (const char* recording : {"someip/01", "someip/02_tcp."}) {
            const Analysed capture(hidden(recording, "secured"));
            QCOMPARE(capture.analysisResult.findings.size(), 1U);
            VERIFY_CONTAINS(capture.findingText("capture.partial_view"), "TLS protects");
            QCOMPARE(capture.failedSteps(), ""s);
            VERIFY_CONTAINS(report::deliveriesSummary(capture.analysisResult), "because messages are encrypted");
        }
    }

    void dtlsRecordsHaveTheFieldsOfTshark()
    {
        const QString path = hidden("someip/01", "secured");
        const QStringList fields{"frame.number", "dtls.record.epoch", "dtls.record.length"};
        const std::vector<std::string> theirs = tshark(path, "dtls.record.content_type == 23", fields);
        QVERIFY(theirs.size() > 30);
        QCOMPARE(Loaded(path).fields("dtls.record.content_type == 23",
                                     {"frame.number", "dtls.record.epoch", "dtls.record.length"}),
                 theirs);
    }
};

QTEST_GUILESS_MAIN(UndecodedTest)
#include "undecoded_test.moc"
