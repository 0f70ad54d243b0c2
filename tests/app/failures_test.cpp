#include "core/util/text.h"
#include "tests/support/handmade.h"
#include "tests/support/own_network.h"

#include <QDir>
#include <QProcess>
#include <nlohmann/json.hpp>

using namespace reprowire;
using namespace reprowire::test;

namespace {

/// Runs a shell script, in which "$0" is reprowire-cli and "$@" are the arguments.
Ran shell(const QString& script, const QStringList& arguments)
{
    return run("sh", QStringList{"-c", script, built("reprowire-cli")} + arguments);
}

Ran limited(const QString& limit, const QStringList& arguments)
{
    return run("prlimit", QStringList{limit, built("reprowire-cli")} + arguments);
}

QString compressed(const QString& path, const QString& program)
{
    return writeFile(QFileInfo(path).fileName() + u'.' + program, asBytes(run(program, {"-c", path}).out));
}

/// Every event has a flow of its own, so that indexing and the analysis allocate all the time.
QString captureOfManyFlows(u16 count)
{
    Traffic traffic;
    for (u16 i = 1; i <= count; ++i)
        traffic.udp(i * 0.001, {1, 30509}, {2, i},
                    SomeIp{.session = i, .service = static_cast<u16>(i % 200 + 1)}.bytes());
    return traffic.write();
}

} // namespace

/// How the command line behaves when the machine lets it down: a full disk, no memory, or broken standard streams.
class FailuresTest : public QObject {
    Q_OBJECT
    const QString m_capture = recorded("someip/01");
    const QString m_cut = writeFile("cut.pcapng", clip(readFile(m_capture), 0, 5001));
    const QString m_scenario =
        writeFile("events.yaml", asBytes("reprowire: 1\nlinks: {main: {udp: '127.0.0.1:9'}}\n"
                                         "steps: [send: {times: 300, someip: {service_id: 1}}]\n"));

private Q_SLOTS:
    void everyWriterKeepsTheOldFile_data()
    {
        QTest::addColumn<QStringList>("arguments");
        QTest::newRow("report.html") << QStringList{"report", m_capture, "--html"};
        QTest::newRow("extract.pcapng") << QStringList{"extract", m_capture, "-o"};
        QTest::newRow("extract.yaml") << QStringList{"extract", m_capture, "-o"};
        QTest::newRow("extract.idl") << QStringList{"extract", recorded("rtps/10a"), "-o"};
        QTest::newRow("write.pcapng") << QStringList{"run", m_scenario, "--write"};
        QTest::newRow("junit.xml") << QStringList{"run", m_scenario, "--write", "/dev/null", "--junit"};
    }
    void everyWriterKeepsTheOldFile()
    {
        QFETCH(QStringList, arguments);
        const QString name = QTest::currentDataTag();
        QVERIFY(QDir().mkpath(scratch(name + ".d")));
        const QString path = scratch(name + ".d/" + name);
        const Ran unlimited = run(built("reprowire-cli"), arguments + QStringList{path});
        QVERIFY2(unlimited.status == 0, unlimited.err.c_str());
        const std::size_t size = readFile(path).size();
        writeFile(name + ".d/" + name, asBytes("old"));
        // TSan writes a file of its own at the start, and ends if not one byte fits.
        for (const std::size_t room : {std::size_t{isSanitized ? 1 : 0}, size / 2, size - 1}) {
            const Ran ran = limited(QString("--fsize=%1").arg(room), arguments + QStringList{path});
            QCOMPARE(ran.err, "reprowire-cli: cannot write " + path.toStdString() + ": File too large\n");
            QCOMPARE(ran.status, 2);
            QCOMPARE(asText(readFile(path)), "old");
            QCOMPARE(QFileInfo(path).dir().entryList(QDir::Files | QDir::Hidden), QStringList{name});
        }
    }

    void aFullFileSystemKeepsTheOldFile()
    {
        QVERIFY(QDir().mkpath(scratch("small")));
        const Ran ran =
            run("unshare", {"-m", "sh", "-c", R"(mount -t tmpfs -o size=8k none "$1" && echo old > "$1/x.pcapng"
            "$0" extract "$2" -o "$1/x.pcapng"; echo "status $?"; ls -A "$1"; cat "$1/x.pcapng")",
                            built("reprowire-cli"), scratch("small"), m_capture});
        QCOMPARE(ran.out, "status 2\nx.pcapng\nold\n"s);
        VERIFY_CONTAINS(ran.err, "x.pcapng: No space left on device");
    }

    void aRecordingThatDoesNotFitFailsTheRun()
    {
        const QString path = scratch("record.pcapng");
        const Ran ran = limited("--fsize=5000", {"run", m_scenario, "-i", "lo", "--record", path});
        VERIFY_CONTAINS(ran.err, "the recording is incomplete: cannot write " + path.toStdString());
        QCOMPARE(ran.status, 2);
        const Loaded kept(path);
        QVERIFY(kept.status.whole && kept.status.frames > 40);
    }

    void aFullTemporaryFolderIsNoResult()
    {
        const QString packed = compressed(m_capture, "gzip");
        const QString target = scratch("never.yaml");
        for (const QStringList& arguments : {QStringList{"report", packed, "--fail-on", "warning"},
                                             {"report", m_capture, m_capture, "--json"},
                                             {"report", m_capture, packed},
                                             {"dump", packed},
                                             {"extract", packed, "-Y", "frame.number == 0", "-o", target}}) {
            const Ran ran = limited("--fsize=5000", arguments);
            VERIFY_CONTAINS(ran.err, "cannot write a temporary file in");
            QCOMPARE(ran.status, 2);
            QCOMPARE(ran.out, ""s);
        }
        const Ran piped = shell(R"(cat "$1" | prlimit --fsize=5000 "$0" report -)", {m_capture});
        VERIFY_CONTAINS(piped.err, "File too large");
        QCOMPARE(piped.status, 2);
    }

    void aFileThatShrinksWhileItIsPrintedIsAFailure()
    {
        const QString path = captureOfManyFlows(20'000);
        QProcess dump;
        dump.start(built("reprowire-cli"), {"dump", path, "--json"});
        // The program is now blocked, because the rest of its output does not fit in the pipe.
        QVERIFY(dump.waitForReadyRead(60'000));
        QVERIFY(QFile::resize(path, 1000));
        QVERIFY(dump.waitForFinished(60'000));
        VERIFY_CONTAINS(dump.readAllStandardError().toStdString(), "the file has changed on disk");
        QCOMPARE(dump.exitCode(), 2);
    }

    void everyReportSaysThatACaptureWasReadInPart()
    {
        const QString packed = compressed(recorded("rtps/07e"), "gzip");
        for (const QString& path :
             {m_cut, writeFile("cut.gz", clip(readFile(packed), 0, readFile(packed).size() - 99))}) {
            for (const QStringList& format : {QStringList{}, {"--html", "-"}}) {
                const Ran ran = run(built("reprowire-cli"), QStringList{"report", path} + format);
                QCOMPARE(ran.status, 0);
                VERIFY_CONTAINS(ran.err, "warning: ");
                VERIFY_CONTAINS(ran.out, "The capture was read only in part: the ");
            }
            const auto json = nlohmann::json::parse(run(built("reprowire-cli"), {"report", path, "--json"}).out);
            QCOMPARE(json["complete"].dump(), "false"s);
            VERIFY_CONTAINS(json["incomplete_reason"].get<std::string>(), " is cut ");
        }
        const auto whole = nlohmann::json::parse(run(built("reprowire-cli"), {"report", m_capture, "--json"}).out);
        QCOMPARE(whole["complete"].dump(), "true"s);
        QVERIFY(!whole.contains("incomplete_reason"));
    }

    void aLackOfMemoryIsStatusTwo_data()
    {
        QTest::addColumn<QString>("resource");
        QTest::addColumn<int>("stepMegabytes");
        QTest::addColumn<QStringList>("arguments");
        const QString path = captureOfManyFlows(8000);
        QTest::newRow("report") << "data" << 2 << QStringList{"report", path, "--json"};
        QTest::newRow("dump") << "data" << 3 << QStringList{"dump", path, "--json"};
        QTest::newRow("packed") << "data" << 3 << QStringList{"report", compressed(path, "xz")};
        QTest::newRow("merged") << "as" << 12 << QStringList{"report", compressed(path, "zstd"), m_capture};
    }
    void aLackOfMemoryIsStatusTwo()
    {
        if (isSanitized)
            QSKIP("a sanitizer cannot run under a memory limit");
        QFETCH(QString, resource);
        QFETCH(int, stepMegabytes);
        QFETCH(QStringList, arguments);
        const auto limit = [&](int megabytes) { return QString("--%1=%2000000").arg(resource).arg(megabytes); };
        // With less than this, the system cannot even load the program.
        int megabytes = stepMegabytes;
        while (limited(limit(megabytes), {"--version"}).status != 0 && megabytes < 2000)
            megabytes += stepMegabytes;
        const int smallest = megabytes;
        Ran ran;
        for (; (ran = limited(limit(megabytes), arguments)).status != 0; megabytes += stepMegabytes) {
            QVERIFY2(ran.status == 2 && megabytes < 4000, (limit(megabytes).toStdString() + ": " + ran.err).c_str());
            VERIFY_CONTAINS(ran.err, " memory");
        }
        QVERIFY(megabytes > smallest);
        QCOMPARE(ran.err, ""s);
        QVERIFY(ran.out == run(built("reprowire-cli"), arguments).out);
    }

    void aFullOrClosedStandardOutputIsStatusTwo()
    {
        for (const QStringList& arguments : {QStringList{"dump", m_capture},
                                             {"report", m_capture},
                                             {"report", m_capture, "--html", "/dev/stdout"},
                                             {"extract", m_capture, "-o", scratch("out.pcapng")},
                                             {"fields"},
                                             {"--help"}}) {
            for (const QString redirection : {">/dev/full", ">&-"}) {
                const Ran ran = shell(R"("$0" "$@" )" + redirection, arguments);
                VERIFY_CONTAINS(ran.err, "cannot write ");
                QCOMPARE(ran.status, 2);
            }
        }
        QVERIFY(Loaded(scratch("out.pcapng")).status.whole);
        QCOMPARE(shell(R"("$1" --help >/dev/full)", {built("reprowire")}).status, 2);
    }

    void aReaderThatLeavesEndsTheProgramSilently()
    {
        const Ran ran = shell(R"("$0" dump "$1" -V -x | head -n 1)", {captureOfManyFlows(2000)});
        QCOMPARE(lines(ran.out).size(), 1U);
        QCOMPARE(ran.err, ""s);
    }

    void devStdoutIsWrittenAtThePositionOfStandardOutput()
    {
        const QString log = writeFile("log", asBytes("before\n"));
        QCOMPARE(shell(R"({ "$0" report "$1" --html /dev/stdout; echo after; } >> "$2")", {m_capture, log}).status, 0);
        const std::string page = shell(R"("$0" report "$1" --html /dev/stdout | cat)", {m_capture}).out;
        VERIFY_CONTAINS(page, "</html>");
        QVERIFY(asText(readFile(log)) == "before\n" + page + "after\n");
    }

    void aBrokenStandardErrorChangesNothing()
    {
        // In the last script, standard error is a named pipe whose only reader has been closed.
        const std::string expected = run(built("reprowire-cli"), {"dump", m_cut}).out;
        const QString withoutReader =
            QString(R"(rm -f '%1'; mkfifo '%1'; exec 3<>'%1' 4>'%1' 3<&-; "$0" "$@" 2>&4)").arg(scratch("pipe"));
        for (const QString& script :
             {QString(R"("$0" "$@" 2>/dev/full)"), QString(R"("$0" "$@" 2>&- <&-)"), withoutReader}) {
            const Ran warned = shell(script, {"dump", m_cut});
            QCOMPARE(warned.status, 0);
            QCOMPARE(warned.out, expected);
            // If the spool file got descriptor 2, the warning would be written into it.
            QCOMPARE(shell(script, {"dump", compressed(m_cut, "gzip")}).out, expected);
            QCOMPARE(shell(script, {"dump", scratch("absent")}).status, 2);
            QCOMPARE(run("sh", {"-c", script, built("reprowire"), "--nope"}).status, 2);
            QCOMPARE(run("sh", {"-c", script, built("reprowire-capture")}).status, 2);
        }
    }

    void aReadErrorIsStatusTwo()
    {
        const Ran ran = shell(R"("$0" report - <&-)", {});
        VERIFY_CONTAINS(ran.err, "standard input: the file cannot be read: Bad file descriptor");
        QCOMPARE(ran.status, 2);
    }
};

int main(int count, char** arguments)
{
    return inOwnNetwork<QCoreApplication, FailuresTest>(count, arguments);
}

#include "failures_test.moc"
