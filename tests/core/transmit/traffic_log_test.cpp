#include "core/transmit/traffic_log.h"
#include "tests/support/analysed.h"
#include "tests/support/handmade.h"

using namespace reprowire;
using namespace reprowire::test;

class TrafficLogTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void silenceAfterThePeersHaveStoppedIsNoExpiredLease()
    {
        constexpr auto leaseOf100Milliseconds = "0002 0008 00000000 19999999";
        const auto log = std::make_shared<transmit::TrafficLog>();
        const auto traffic = session::Session::follow(transmit::follow(log), {}, {});
        const net::Flow flow{{*net::IpAddress::parse("192.0.2.1"), 7410},
                             {*net::IpAddress::parse("239.255.0.1"), 7400},
                             net::Transport::Udp};
        log->add(transmit::TrafficLog::Way::In, second, flow,
                 rtps_hex::message(1, rtps_hex::participant(1, 1, leaseOf100Milliseconds)));
        const auto hasExpired = [&] {
            return std::ranges::any_of(traffic->analysisResult({}).findings, [](const analysis::Finding& finding) {
                return finding.rule->id == "rtps.lease_expired";
            });
        };
        QTRY_VERIFY_WITH_TIMEOUT(hasExpired(), 30'000);
        log->stopListening();
        QVERIFY(!hasExpired());
    }
};

QTEST_GUILESS_MAIN(TrafficLogTest)
#include "traffic_log_test.moc"
