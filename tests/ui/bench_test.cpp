// Discover, Stand In and Edit and Send in the window.

#include "core/compose/scenario_file.h"
#include "core/transmit/transmitter.h"
#include "core/util/text.h"
#include "tests/support/drafts.h"
#include "tests/support/own_network.h"
#include "tests/support/runs.h"
#include "tests/support/veth.h"
#include "tests/ui/driver.h"
#include "ui/common/banner.h"
#include "ui/compose/composition.h"
#include "ui/compose/peer_role_actions.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QToolButton>

#include <ranges>

using namespace reprowire;
using namespace reprowire::test;
using Kind = analysis::SystemNode::Kind;

namespace {

/// Simulated peers that run until the test ends.
struct System : transmit::Transmitter {
    explicit System(const std::string& steps) : Transmitter(std::make_shared<transmit::TrafficLog>(false))
    {
        start(scenarioOf(steps + "- wait: 60s\n"));
    }
};

const std::string publisherAndServer = R"(steps:
- participant: {name: talker}
- writer: {topic: Speed, type: Speed, keyed: false, reliability: best_effort}
- publish: {payload: "000100002a000000", cycle: 20ms}
- participant: {name: listener}
- reader: {topic: Speed}
- someip_server: {service: 0x1234, instance: 5, offer_cycle: 100s}
- notify: {event: 0x8001, payload: "2a", cycle: 20ms}
- await: {state: received, peer: listener}
)";

void pressOk(QDialog& dialog)
{
    dialog.findChild<QDialogButtonBox*>()->button(QDialogButtonBox::Ok)->click();
}

void answerDiscover(Driver& driver)
{
    driver.answer<QDialog>([](QDialog& dialog) {
        dialog.findChild<QComboBox*>()->setCurrentText("lo");
        dialog.findChild<QLineEdit*>("duration")->setText("700ms");
        VERIFY_CONTAINS(dialog.findChild<QPlainTextEdit*>()->toPlainText().toStdString(), "joins DDS domain 0");
        pressOk(dialog);
    });
}

void selectAll(Driver& driver, Kind kind, std::string_view title = {})
{
    session::SystemSelection selection;
    for (const analysis::SystemNode& node : driver.document.analysisResult()->nodes) {
        if (node.kind == kind && node.title.find(title) != std::string::npos)
            selection.nodeKeys.push_back(node.key);
    }
    QVERIFY(!selection.isEmpty());
    driver.document.setSystemSelection(selection);
}

std::string topicsOf(const Driver& driver)
{
    std::vector<std::string> names;
    for (const analysis::TopicRecord& topic : driver.document.analysisResult()->records->topics)
        names.push_back(topic.name.empty() ? "?" : topic.name);
    return joined(names, " ");
}

/// The text is empty while the banner is hidden.
QString bannerOf(const Driver& driver)
{
    return driver.window.findChild<ui::Banner*>("banner")->text();
}

ui::Composition& compositionOf(const Driver& driver)
{
    return driver.window.findChild<ui::ComposePage*>()->composition();
}

void standInOn(Driver& driver, const char* interface)
{
    driver.answer<QDialog>([interface](QDialog& dialog) {
        auto* interfaces = dialog.findChild<QComboBox*>();
        interfaces->setCurrentIndex(interfaces->findData(interface));
        pressOk(dialog);
    });
    driver.trigger("Stand In for This");
}

std::string settingOf(const compose::Step& step, std::string_view key)
{
    const yaml::Item* value = compose::valueIn(step.settings, key);
    return value ? value->text : "";
}

void editAndSend(Driver& driver, const char* filter)
{
    driver.press("Ctrl+1");
    QVERIFY(driver.filter(filter));
    driver.table().selectRow(0);
    driver.trigger("Edit and Send");
}

} // namespace

class BenchTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() { QVERIFY(createVethPair()); }

    void discoverNamesACapture_data()
    {
        QTest::addColumn<QString>("filter");
        QTest::addColumn<bool>("isStopped");
        QTest::newRow("live") << "" << false;
        QTest::newRow("live, with a filter that hides the answers") << "udp[4:2] < 100" << false;
        QTest::newRow("stopped") << "udp[4:2] < 100" << true;
    }
    void discoverNamesACapture()
    {
        QFETCH(QString, filter);
        QFETCH(bool, isStopped);
        const System system(publisherAndServer);
        QTRY_COMPARE(system.status().step, 8U);
        // The endpoints repeat their announcements for a moment.
        QTest::qWait(300);
        Driver driver;
        driver.checkModels();
        driver.document.capture({{"lo"}, filter.toStdString()});
        QTRY_COMPARE(topicsOf(driver), "?"s);
        // The capture may start with the announcement of a participant, so the first row need not be a sample.
        constexpr int earlyRows = 6;
        const auto isAnEarlyRowNamed = [&] {
            return std::ranges::any_of(std::views::iota(0, earlyRows), [&](int row) {
                return driver.cell(row, driver.rows().columnCount() - 1).contains("Speed");
            });
        };
        QTRY_VERIFY(driver.rows().rowCount() >= earlyRows);
        QVERIFY(!isAnEarlyRowNamed());
        if (isStopped) {
            driver.document.stop();
            QVERIFY(driver.settle());
        }
        answerDiscover(driver);
        driver.find<QToolButton>("remedy").click();
        QTRY_COMPARE(topicsOf(driver), "Speed"s);
        QTRY_COMPARE(bannerOf(driver).left(60), "Discover found 2 participants with 1 topic, and 1 service. N");
        QTRY_COMPARE(driver.document.analysisResult()->records->services.size(), 1U);
        QCOMPARE(driver.document.analysisResult()->records->participants.size(), 2U);
        QCOMPARE(driver.document.analysisResult()->countOf(analysis::Severity::Warning), 0U);
        QCOMPARE(driver.document.isLive(), !isStopped);
        QCOMPARE(driver.document.snapshot().store->interfaces.size(), filter.isEmpty() ? 1U : 2U);
        QTRY_VERIFY(isAnEarlyRowNamed());
    }

    void aServiceThatNobodyUsesCanBeSubscribedTo()
    {
        const System system(publisherAndServer);
        Driver driver;
        answerDiscover(driver);
        driver.press("F6");
        QTRY_COMPARE(driver.document.analysisResult()->records->services.size(), 1U);
        QTRY_VERIFY(bannerOf(driver).contains("1 service"));
        selectAll(driver, Kind::Service);
        driver.trigger("Call");
        VERIFY_CONTAINS(bannerOf(driver).toStdString(), "Enter the id of a method");
        driver.press("Ctrl+1");
        // The menu New Step has an action of the same name.
        driver.window.findChild<ui::PeerRoleActions*>()->actions().front()->trigger();
        compose::Scenario scenario = compositionOf(driver).scenario();
        scenario.steps.pop_back();
        scenario.add("await", yaml::Item().add("state", "received"));
        const Run subscribed(scenario);
        QCOMPARE(subscribed.verdict, "passed"s);
        QCOMPARE(subscribed.received.front()["payload"].get<std::string>(), "2a"s);
    }

    void aStandInIsTheCapturedHost_data()
    {
        QTest::addColumn<QString>("path");
        QTest::addColumn<QString>("ip");
        QTest::newRow("VLAN") << recorded("someip/10_vlan") << "ip";
        QTest::newRow("IPv6") << recorded("someip/09_ipv6") << "ipv6";
    }
    void aStandInIsTheCapturedHost()
    {
        QFETCH(QString, path);
        QFETCH(QString, ip);
        Driver driver;
        QVERIFY(driver.open(path));
        selectAll(driver, Kind::Host, driver.document.analysisResult()->records->services.front().host.text());
        standInOn(driver, "far");
        compose::Scenario scenario = compositionOf(driver).scenario();
        scenario.steps.pop_back();
        scenario.add("wait", yaml::Item().add("for", "200ms"));
        const QString wire = scratch("stand-in.pcapng");
        const std::unique_ptr<session::Session> watcher = session::Session::capture({{"near"}}, wire.toStdString());
        QTRY_COMPARE(watcher->status().stage, session::Status::Stage::Reading);
        QCOMPARE(Run(scenario).verdict, "passed"s);
        watcher->stop();
        QVERIFY(watcher->status(std::chrono::seconds(5)).isOver());
        const auto firstOffer = [&](const QString& capture) {
            const std::vector<std::string> offers = tshark(
                capture, "someipsd.entry.type == 1",
                {"eth.src", "vlan.id", ip + ".src", ip + ".dst", "someipsd.entry.serviceid", "someipsd.option.port"},
                {"-d", "udp.port==30490,someip", "-E", "occurrence=l"});
            return offers.empty() ? "" : offers.front();
        };
        QVERIFY(!firstOffer(path).empty());
        QCOMPARE(firstOffer(wire), firstOffer(path));
    }

    void aStandInWarnsOfTheRealDevice()
    {
        Driver driver;
        QVERIFY(driver.open(recorded("someip/01")));
        const std::string address = driver.document.analysisResult()->records->services.front().host.text();
        QCOMPARE(run("ip", {"addr", "add", QString::fromStdString(address + "/32"), "dev", "near"}).status, 0);
        selectAll(driver, Kind::Service);
        standInOn(driver, "far");
        QTest::mouseClick(&driver.find<QPushButton>("sendAll"), Qt::LeftButton);
        QTRY_VERIFY(driver.window.findChild<ui::Banner*>("composeBanner")->text().contains("is in use by"));
        QTest::mouseClick(&driver.find<QPushButton>("stop"), Qt::LeftButton);
        QCOMPARE(run("ip", {"addr", "del", QString::fromStdString(address + "/32"), "dev", "near"}).status, 0);
    }

    void theCommandLineWritesAStandIn()
    {
        const QString out = scratch("stand-in.yaml");
        const auto extract = [&](const char* what) {
            return run(built("reprowire-cli"),
                       {"extract", recorded("someip/10_vlan"), "--stand-in", what, "-i", "far", "-o", out});
        };
        VERIFY_CONTAINS(extract("0x9999").err, "the capture has no host, service, participant or node");
        const Ran made = extract("0x1201");
        QVERIFY2(made.status == 0, made.err.c_str());
        VERIFY_CONTAINS(made.err, "sends two VLAN tags");
        QCOMPARE(settingOf(*compose::loadScenario(out.toStdString()).value().steps.front(), "vlan"),
                 tshark(recorded("someip/10_vlan"), "udp", {"vlan.id"}, {"-E", "occurrence=l"}).front());
    }

    void aStandInTakesOverANodeOnLoopback()
    {
        Driver driver;
        QVERIFY(driver.open(recorded("rtps/11")));
        selectAll(driver, Kind::Participant);
        standInOn(driver, "lo");
        compose::Scenario scenario = compositionOf(driver).scenario();
        QCOMPARE(settingOf(*scenario.steps.front(), "address"), ""s);
        scenario.steps.pop_back();
        scenario.add("wait", yaml::Item().add("for", "1s"));
        const Run ran(scenario);
        QCOMPARE(ran.verdict, "passed"s);
        const auto endpointsIn = [](const analysis::AnalysisResult& result) {
            std::multiset<std::string> all;
            for (const analysis::EndpointRecord& one : result.records->endpoints)
                all.insert(fmt::format("{} {} {}", one.rosNode, one.isWriter,
                                       one.announcement ? one.announcement->topic : ""));
            return joined(all, "\n");
        };
        QCOMPARE(endpointsIn(Analysed(ran.capture).analysisResult), endpointsIn(*driver.document.analysisResult()));
    }

    void serversOfOneHostShareAPort()
    {
        const Run ran = runOf("steps:\n", R"(- someip_server: {service: 1, address: 127.0.0.9}
- someip_server: {name: second, service: 2, address: 127.0.0.9}
- answer: {method: 1, echo: true}
- someip_client: {service: 2}
- call: {method: 1}
- someip_client: {name: lost, service: 3, server: "127.0.0.9:30509"}
- call: {method: 1, returns: E_UNKNOWN_SERVICE}
)");
        QCOMPARE(ran.verdict, "passed"s);
    }

    void editAndSendKeepsWhatTheReceiverNeeds()
    {
        const QString path = recorded("someip/10_vlan");
        Driver driver;
        QVERIFY(driver.open(path));
        editAndSend(driver, "someipsd.entry.offerservice");
        editAndSend(driver, "someipsd.entry.subscribeeventgroup");
        const QStringList options{"-d", "udp.port==30490,someip", "-o", "udp.check_checksum:TRUE",
                                  "-o", "ip.check_checksum:TRUE"};
        QCOMPARE(
            joined(tshark(written(compositionOf(driver).scenario()), "someipsd", {"udp.srcport", "ip.dst"}, options),
                   " "),
            "30490\t127.0.0.1 30490\t127.0.0.1"s);

        auto& transport = driver.find<QComboBox>("Transport");
        Q_EMIT transport.activated(static_cast<int>(compose::Link::Kind::Raw));
        const QString raw = written(compositionOf(driver).scenario());
        const QStringList fields{"eth.src",       "eth.dst",     "eth.type",   "ieee8021ad.id", "vlan.id",
                                 "vlan.priority", "ip.src",      "ip.dst",     "ip.ttl",        "ip.len",
                                 "udp.srcport",   "udp.dstport", "udp.payload"};
        for (const char* filter : {"someipsd.entry.type == 1", "someipsd.entry.type == 6"})
            QCOMPARE(tshark(raw, filter, fields, options).at(0), tshark(path, filter, fields, options).at(0));
        QCOMPARE(tshark(raw, "udp.checksum.status == 1 and ip.checksum.status == 1", {"frame.number"}, options).size(),
                 2U);
        QVERIFY(compositionOf(driver).link()->interface.empty());
    }

    void aNewMessageGoesThroughThePeerThatSuitsIt()
    {
        Driver driver;
        QVERIFY(driver.open(recorded("someip/01")));
        ui::Composition& composition = compositionOf(driver);
        composition.replace(scenarioOf(serviceAndClient));
        composition.select(4);
        driver.trigger("Request");
        QCOMPARE(composition.step()->via, "client"s);
        editAndSend(driver, "someip.messagetype == NOTIFICATION and not someipsd");
        QCOMPARE(composition.step()->via, "server"s);
        QVERIFY(composition.scenario().links.empty());
        QCOMPARE(Run(composition.scenario()).verdict, "passed"s);
        driver.trigger("HEARTBEAT");
        QVERIFY(composition.link());
    }
};

int main(int count, char** arguments)
{
    return inOwnNetwork<QApplication, BenchTest>(count, arguments);
}

#include "bench_test.moc"
