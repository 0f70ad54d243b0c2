#include "core/index/samples.h"
#include "core/transmit/sockets.h"
#include "tests/support/analysed.h"
#include "tests/support/handmade.h"
#include "tests/support/own_network.h"
#include "tests/support/veth.h"
#include "tests/ui/driver.h"
#include "ui/common/banner.h"
#include "ui/window/file_actions.h"

#include <QListWidget>
#include <QProcess>
#include <QTreeWidget>
#include <QUdpSocket>

using namespace reprowire;
using namespace reprowire::test;

namespace {

/// The tests wait for conditions. This limit only ends a test that has failed, so it allows for a very busy machine.
constexpr int timeoutMilliseconds = 60'000;

/// A reader and a writer of Cyclone's own test tool. They end with this object, or after two minutes.
class DdsPerf {
public:
    DdsPerf()
    {
        m_reader.start("ddsperf", {"-D", "120", "sub"});
        m_writer.start("ddsperf", {"-D", "120", "pub", "50Hz"});
    }
    ~DdsPerf()
    {
        for (QProcess* process : {&m_writer, &m_reader}) {
            process->kill();
            process->waitForFinished();
        }
    }

private:
    QProcess m_reader;
    QProcess m_writer;
};

/// Starts `reprowire-cli capture`, and waits until it is capturing.
struct Capture : QProcess {
    Capture(const QString& path, const QStringList& options)
    {
        start(built("reprowire-cli"), QStringList{"capture", "-w", path, "--duration", "120s"} + options);
        std::ignore = QTest::qWaitFor([&] { return QFileInfo::exists(path); }, timeoutMilliseconds);
    }
};

void sendEvent(const char* to, int session, std::size_t size = 1)
{
    const Bytes message = SomeIp{.session = session, .payload = std::string(2 * size, '0')}.bytes();
    transmit::Direct<QUdpSocket>().writeDatagram(asText(message).data(), std::ssize(message), QHostAddress(to), 30509);
}

constexpr auto userData = "topic == DDSPerfRDataKS and rtps.sm.wrEntityId.entityKind == 2 and rtps.sm.id == DATA";

/// A busy writer puts several samples into one message, or discovery data beside a HEARTBEAT of the topic.
std::vector<i64> sampleNumbersIn(const Loaded& capture)
{
    std::vector<i64> numbers;
    index::RowReader reader(capture.snapshot);
    for (const index::RowId row : capture.rows(userData)) {
        index::forEachUserSample(reader, row, [&](const index::Sample& sample) {
            const auto* writer = capture.snapshot.discoveryDatabase->endpoint(sample.stream.writer);
            if (writer && writer->topic == "DDSPerfRDataKS")
                numbers.push_back(sample.number);
        });
    }
    return numbers;
}

} // namespace

class LiveTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void initTestCase()
    {
        QCOMPARE(run("ip", {"link", "set", "lo", "up", "multicast", "on"}).err, ""s);
        QCOMPARE(lines(run("ip", {"-o", "link", "show", "up"}).out).size(), 1U);
        qputenv("CYCLONEDDS_URI", R"(<General><Interfaces><NetworkInterface name="lo"/></Interfaces></General>)");
        QVERIFY(createVethPair());
    }

    void theCommandLineCapturesDdsperfAndFindsItsTopic()
    {
        const QString path = scratch("live.pcapng");
        QProcess capture;
        capture.start(built("reprowire-cli"),
                      {"capture", "-i", "lo", "-f", "udp", "-w", path, "-c", "200", "--duration", "120s"});
        QTRY_VERIFY_WITH_TIMEOUT(QFileInfo::exists(path), timeoutMilliseconds);
        const DdsPerf peers;
        QVERIFY(capture.waitForFinished(timeoutMilliseconds));
        QCOMPARE(capture.exitCode(), 0);
        VERIFY_CONTAINS(capture.readAllStandardOutput().toStdString(), "200 frames");
        const Loaded live(path);
        QVERIFY(live.rows(userData).size() > 20);
        QCOMPARE(live.fields("", {"frame.number", "rtps.sm.id"}), tshark(path, "rtps", {"frame.number", "rtps.sm.id"}));
    }

    void theWindowShowsRowsAsTheyCome()
    {
        Driver driver;
        driver.window.capture({"lo"});
        QTRY_VERIFY_WITH_TIMEOUT(driver.document.isLive(), timeoutMilliseconds);
        Driver::enter(&driver.find<ui::FilterEdit>(), userData);
        const DdsPerf peers;
        QTRY_VERIFY_WITH_TIMEOUT(driver.rows().rowCount() > 20, timeoutMilliseconds);
        QVERIFY(driver.document.isLive());
        driver.press("Ctrl+E");
        QVERIFY(driver.settle());
        QVERIFY(driver.document.status().whole && driver.document.hasUnsavedWork());
        QVERIFY(driver.window.findChild<ui::FileActions*>()->saveTo(scratch("saved.pcapng"), false));
        QCOMPARE(tshark(scratch("saved.pcapng"), "", {"frame.number"}).size(), driver.document.status().frames);
        driver.press("Ctrl+W");
        QVERIFY(QDir(ui::Spool::folder()).isEmpty());
    }

    void theWindowStopsByItselfAndSavesNoPartOfAReread()
    {
        Driver driver;
        const auto stopAfter = [&](const QString& end) {
            driver.answer<QDialog>([end](QDialog& form) {
                form.findChild<QListWidget*>()->findItems("lo", Qt::MatchExactly).front()->setCheckState(Qt::Checked);
                Driver::enter(form.findChildren<QLineEdit*>().back(), end);
            });
            driver.trigger("Options…");
            driver.window.capture({"lo"});
        };
        stopAfter("300ms");
        QVERIFY(driver.settle() && driver.document.status().whole);
        driver.document.close();
        stopAfter("2");
        QTRY_VERIFY_WITH_TIMEOUT(driver.document.isLive(), timeoutMilliseconds);
        for (int session = 1; session <= 3; ++session)
            sendEvent("127.0.0.1", session);
        QVERIFY(driver.settle());
        QCOMPARE(driver.document.status().frames, 2U);

        driver.document.setOverlap(index::Overlap::First);
        QVERIFY(driver.document.hasUnsavedWork());
        const bool saved = driver.window.findChild<ui::FileActions*>()->saveTo(scratch("reread.pcapng"), false);
        QVERIFY(!saved || Loaded(scratch("reread.pcapng")).snapshot.store->frames.size() == 2);
    }

    void twoInterfacesAreMergedByTime()
    {
        const QString path = scratch("two.pcapng");
        Capture capture(path, {"-i", "lo", "-i", "far", "-f", "udp port 30509", "-c", "100"});
        std::vector<std::string> expected;
        for (int session = 1; session <= 100; ++session) {
            sendEvent(session % 2 ? "127.0.0.1" : "10.9.0.255", session);
            expected.emplace_back(session % 2 ? "lo" : "far");
        }
        QVERIFY(capture.waitForFinished(timeoutMilliseconds));
        QCOMPARE(tshark(path, "", {"frame.interface_name"}), expected);
    }

    void aRingKeepsNamesAndQosAndLosesNoLaterFrame()
    {
        Driver driver;
        QSettings().setValue("capture/keep", "20kB");
        driver.window.capture({"lo"});
        QTRY_VERIFY_WITH_TIMEOUT(driver.document.isLive(), timeoutMilliseconds);
        // The limit is a size, so the number of kept samples does not depend on how fast the writer runs.
        const auto oldestKeptSample = [] {
            const QString spool = QDir(ui::Spool::folder()).entryInfoList({"*.pcapng"}).value(0).filePath();
            const std::vector<i64> kept = sampleNumbersIn(Loaded(spool));
            return kept.empty() ? 0 : kept.front();
        };
        int rotations = 0;
        connect(&driver.document, &ui::Document::replaced, &driver.window, [&] { ++rotations; });
        const DdsPerf peers;
        QTRY_VERIFY_WITH_TIMEOUT(rotations >= 4 && oldestKeptSample() > 40, timeoutMilliseconds);
        driver.press("Ctrl+E");
        QVERIFY(driver.settle());
        QVERIFY(driver.window.findChild<ui::FileActions*>()->saveTo(scratch("ring.pcapng"), false));
        const Analysed kept(scratch("ring.pcapng"));
        const std::vector<i64> numbers = sampleNumbersIn(kept);
        QVERIFY(numbers.size() >= 20 && numbers.front() > 40);
        QCOMPARE(numbers.back() - numbers.front() + 1, std::ssize(numbers));
        QVERIFY(!kept.rows("topic == DDSPerfRDataKS and rtps.param.id == PID_RELIABILITY").empty());
        QCOMPARE(kept.alarms(), ""s);
        driver.document.close();
    }

    void aRingBoundsTheFile()
    {
        const QString path = scratch("bounded.pcapng");
        Capture capture(path, {"-i", "lo", "-f", "udp port 30509", "--keep", "100kB", "-c", "2000"});
        for (int session = 1; session <= 2000; ++session) {
            sendEvent("127.0.0.1", session, 1000);
            if (session % 50 != 0 || session == 2000)
                continue;
            const auto hasCaughtUp = [&] {
                return QFileInfo(path).size() < 300'000 &&
                       !Loaded(path).rows(fmt::format("someip.sessionid == {}", session)).empty();
            };
            QTRY_VERIFY_WITH_TIMEOUT(hasCaughtUp(), timeoutMilliseconds);
        }
        QVERIFY(capture.waitForFinished(timeoutMilliseconds) && capture.exitCode() == 0);
        const std::vector<std::string> sessions = Loaded(path).fields("", {"someip.sessionid"});
        QVERIFY(sessions.size() >= 90 && sessions.size() < 350);
        QCOMPARE(std::stoul(sessions.front(), nullptr, 16) + sessions.size(), 2001U);
    }

    void anInterfaceThatGoesAwayKeepsWhatCame()
    {
        QCOMPARE(run("sh", {"-c", "ip link add usb0 type veth peer name usb1 && ip link set usb0 up"}).status, 0);
        const QString path = scratch("unplugged.pcapng");
        Capture capture(path, {"-i", "lo", "-i", "usb0", "-f", "udp port 30509"});
        sendEvent("127.0.0.1", 1);
        QTRY_COMPARE_WITH_TIMEOUT(Loaded(path).rows().size(), 1U, timeoutMilliseconds);
        QCOMPARE(run("ip", {"link", "del", "usb0"}).status, 0);
        QVERIFY(capture.waitForFinished(timeoutMilliseconds));
        VERIFY_CONTAINS(capture.readAllStandardError().toStdString(), "the capture on usb0 has stopped");
        QCOMPARE(Loaded(path).rows().size(), 1U);
    }

    void aFullDiskKeepsWhatFits()
    {
        QDir().mkpath(scratch("small"));
        QProcess capture;
        capture.start(
            "unshare",
            {"-m", "sh", "-c",
             R"(mount -t tmpfs -o size=64k none "$1" && "$0" capture -i lo -f 'udp port 30509' --duration 120s -w "$1/x"; echo "status $?"; cp "$1/x" "$1.pcapng")",
             built("reprowire-cli"), scratch("small")});
        for (int session = 1; !capture.waitForFinished(5); ++session)
            sendEvent("127.0.0.1", session, 1000);
        VERIFY_CONTAINS(capture.readAllStandardError().toStdString(), "No space left on device");
        VERIFY_CONTAINS(capture.readAllStandardOutput().toStdString(), "status 2");
        const Loaded kept(scratch("small.pcapng"));
        QVERIFY(kept.status.whole && kept.rows().size() >= 55);
    }

    void echoFailsIfItsOutputIsFull()
    {
        const DdsPerf peers;
        const Ran ran =
            run("sh", {"-c", R"("$0" echo -i lo --topic DDSPerfRDataKS --count 5 >/dev/full)", built("reprowire-cli")});
        VERIFY_CONTAINS(ran.err, "cannot write to standard output: No space left on device");
        QCOMPARE(ran.status, 2);
    }

    void theWindowHasNoRightsAndItsCaptureOutlivesAKill()
    {
        Driver driver;
        QDir().mkpath(scratch("bin"));
        for (const QString name : {"reprowire", "reprowire-capture"})
            QVERIFY(QFile::copy(built(name), scratch("bin/" + name)));
        if (run("/sbin/setcap", {"cap_net_raw,cap_net_admin=eip", scratch("bin/reprowire-capture")}).status != 0)
            QSKIP("the temporary folder takes no file capabilities");
        QProcess window;
        window.start("setpriv",
                     {"--securebits", "+noroot", "--inh-caps", "-all", scratch("bin/reprowire"), "-i", "lo"});
        const QDir spools(scratch("home/reprowire/reprowire/live"));
        const auto spool = [&] { return QDir(spools.path()).entryInfoList({"*.pcapng"}).value(0); };
        QTRY_VERIFY_WITH_TIMEOUT(spool().size() > 0, timeoutMilliseconds);
        VERIFY_CONTAINS(run("grep", {"CapPrm", QString("/proc/%1/status").arg(window.processId())}).out,
                        "0000000000000000");
        sendEvent("127.0.0.1", 7);
        QTRY_COMPARE_WITH_TIMEOUT(Loaded(spool().filePath()).rows("someip.sessionid == 7").size(), 1U,
                                  timeoutMilliseconds);
        window.kill();
        QVERIFY(window.waitForFinished(timeoutMilliseconds));

        const QString ownName = QCoreApplication::applicationName();
        QCoreApplication::setApplicationName("reprowire");
        driver.window.hide();
        driver.window.show();
        const auto restore = qScopeGuard([&] { QCoreApplication::setApplicationName(ownName); });
        auto& files = driver.find<QTreeWidget>("Recent files");
        Q_EMIT files.itemActivated(files.topLevelItem(0), 0);
        QVERIFY(driver.settle() && driver.filter("someip.sessionid == 7"));
        QCOMPARE(driver.rows().rowCount(), 1);
        QVERIFY(driver.document.hasUnsavedWork() && ui::Spool::abandoned().isEmpty());
        QVERIFY(driver.window.findChild<ui::FileActions*>()->saveTo(scratch("recovered.pcapng"), false));
        driver.press("Ctrl+W");
        QVERIFY(!spool().exists());
    }

    void aCaptureThatCannotStartSaysWhyAndKeepsTheFile()
    {
        const QString path = writeFile("precious", asBytes("keep"));
        const QStringList capture{built("reprowire-cli"), "capture", "-w", path, "--duration", "1s", "-i"};
        VERIFY_CONTAINS(run("env", capture + QStringList{"nothing0"}).err, "no interface named nothing0");
        VERIFY_CONTAINS(run("env", capture + QStringList{"lo", "-f", "udp.port == 1"}).err,
                        "capture filter is not valid");
        const Ran withoutRights =
            run("setpriv", QStringList{"--bounding-set", "-all", "--inh-caps", "-all"} + capture + QStringList{"lo"});
        VERIFY_CONTAINS(withoutRights.err,
                        "sudo setcap cap_net_raw,cap_net_admin=eip '" + built("reprowire-capture").toStdString());
        QCOMPARE(withoutRights.status, 2);
        QCOMPARE(asText(readFile(path)), "keep");
    }
};

int main(int count, char** arguments)
{
    return inOwnNetwork<QApplication, LiveTest>(count, arguments);
}

#include "live_test.moc"
