#include "tests/support/own_network.h"
#include "tests/ui/driver.h"
#include "ui/common/banner.h"
#include "ui/window/file_actions.h"

#include <QProcess>

using namespace reprowire;
using namespace reprowire::test;

namespace {

/// Cyclone's own test tool; it ends by itself, and with this object at the latest.
class DdsPerf {
public:
    DdsPerf()
    {
        m_reader.start("ddsperf", {"-D", "20", "sub"});
        m_writer.start("ddsperf", {"-D", "20", "pub", "50Hz"});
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

constexpr auto userData = "topic == DDSPerfRDataKS and rtps.sm.wrEntityId.entityKind == 2 and rtps.sm.id == DATA";

} // namespace

class LiveTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void initTestCase()
    {
        QCOMPARE(run("ip", {"link", "set", "lo", "up", "multicast", "on"}).err, ""s);
        QCOMPARE(lines(run("ip", {"-o", "link", "show", "up"}).out).size(), 1U);
    }

    void theCommandLineCapturesDdsperfAndFindsItsTopic()
    {
        const QString path = scratch("live.pcapng");
        QProcess capture;
        capture.start(built("reprowire-cli"),
                      {"capture", "-i", "lo", "-f", "udp", "-w", path, "-c", "200", "--duration", "30s"});
        QTRY_VERIFY(QFileInfo::exists(path));
        const DdsPerf peers;
        QVERIFY(capture.waitForFinished(60'000));
        QCOMPARE(capture.exitCode(), 0);
        VERIFY_CONTAINS(capture.readAllStandardOutput().toStdString(), "200 frames");
        const Loaded live(path);
        QVERIFY(live.rows(userData).size() > 20);
        QCOMPARE(live.fields("", {"frame.number", "rtps.sm.id"}), tshark(path, "rtps", {"frame.number", "rtps.sm.id"}));
    }

    void theWindowShowsRowsAsTheyCome()
    {
        Driver driver;
        driver.window.capture("lo");
        QTRY_VERIFY(driver.document.isLive());
        Driver::enter(&driver.find<ui::FilterEdit>(), userData);
        const DdsPerf peers;
        QTRY_VERIFY_WITH_TIMEOUT(driver.rows().rowCount() > 20, 15'000);
        QVERIFY(driver.document.isLive());
        driver.press("Ctrl+E");
        QVERIFY(driver.settle());
        QVERIFY(driver.document.status().whole && driver.document.hasUnsavedWork());
        QVERIFY(driver.window.findChild<ui::FileActions*>()->saveTo(scratch("saved.pcapng"), false));
        QCOMPARE(tshark(scratch("saved.pcapng"), "", {"frame.number"}).size(), driver.document.status().frames);
        driver.press("Ctrl+W");
        QVERIFY(QDir(ui::Document::spoolFolder()).isEmpty());
    }

    void aCaptureThatCannotStartSaysWhyAndKeepsTheFile()
    {
        const QString path = writeFile("precious", asBytes("keep"));
        const QStringList capture{built("reprowire-cli"), "capture", "-w", path, "--duration", "1s", "-i"};
        VERIFY_CONTAINS(run("env", capture + QStringList{"nothing0"}).err, "no interface named nothing0");
        VERIFY_CONTAINS(run("env", capture + QStringList{"lo", "-f", "udp.port == 1"}).err,
                        "capture filter is not valid");
        const Ran powerless =
            run("setpriv", QStringList{"--bounding-set", "-all", "--inh-caps", "-all"} + capture + QStringList{"lo"});
        VERIFY_CONTAINS(powerless.err,
                        "sudo setcap cap_net_raw,cap_net_admin=eip '" + built("reprowire-capture").toStdString());
        QCOMPARE(powerless.status, 2);
        QCOMPARE(asText(readFile(path)), "keep");
    }
};

int main(int count, char** arguments)
{
    return inOwnNetwork<QApplication, LiveTest>(count, arguments);
}

#include "live_test.moc"
