#include "core/capture/container.h"
#include "core/capture/pcapng.h"
#include "core/platform/file.h"
#include "core/report/report.h"
#include "core/session/saving.h"
#include "core/util/text.h"
#include "tests/support/analysed.h"
#include "tests/support/traffic.h"

#include <QRegularExpression>

using namespace reprowire;
using namespace reprowire::test;

namespace {

struct Read {
    std::vector<TestFrame> frames;
    std::string problem;
};

Read readAll(const QString& path)
{
    const std::atomic<bool> cancel = false;
    const auto source = capture::Source::open(path.toStdString());
    if (!source)
        return {{}, source.error()};
    const auto container = capture::Container::open(**source, cancel);
    if (!container)
        return {{}, container.error()};
    Read read;
    for (capture::Record record; (*container)->next(record);) {
        if (record.kind == capture::Record::Kind::Frame)
            read.frames.push_back({record.frame.time,
                                   {record.data.begin(), record.data.end()},
                                   record.frame.originalSize - record.frame.size});
    }
    read.problem = (*container)->damage();
    return read;
}

bool areSame(const std::vector<TestFrame>& left, const std::vector<TestFrame>& right)
{
    return std::equal(left.begin(), left.end(), right.begin(), right.end(),
                      [](const TestFrame& one, const TestFrame& other) {
                          return one.time == other.time && one.data == other.data && one.missing == other.missing;
                      });
}

QString converted(const QString& path, const QStringList& options)
{
    // The extension is wrong on purpose.
    return run("editcap", options + QStringList{path, scratch("converted.txt")}).status == 0 ? scratch("converted.txt")
                                                                                             : QString();
}

} // namespace

class ContainerTest : public QObject {
    Q_OBJECT
    const QString m_original = recorded("someip/01");

private Q_SLOTS:
    void readsWhatLibpcapReads()
    {
        for (const QStringList& options : QList<QStringList>{
                 {"-F", "pcapng"}, {"-F", "pcap"}, {"-F", "nsecpcap"}, {"-F", "modpcap"}, {"-s", "60"}}) {
            const QString path = converted(m_original, options);
            const Read read = readAll(path);
            QCOMPARE(read.problem, ""s);
            QVERIFY2(read.frames.size() > 70 && areSame(read.frames, Traffic::read(path).frames),
                     qPrintable(options.join(' ')));
        }
    }

    void aRecordStaysValidWhileItsBufferIsHeld()
    {
        Traffic traffic;
        for (int i = 0; i < 200; ++i)
            traffic.udp(i, {1, 7}, {2, 7}, Bytes(static_cast<std::size_t>(i) * 100, static_cast<u8>(i)));
        const std::atomic<bool> cancel = false;
        const auto source = capture::Source::open(traffic.write().toStdString());
        const auto container = capture::Container::open(*source.value(), cancel);
        std::map<std::size_t, std::pair<capture::SharedWindow::Buffer, ByteView>> kept;
        std::size_t count = 0;
        for (capture::Record record; container.value()->next(record);) {
            if (record.kind == capture::Record::Kind::Frame && count++ % 30 == 0)
                kept[count - 1] = {container.value()->buffer(), record.data};
        }
        QCOMPARE(kept.size(), 7U);
        for (const auto& [number, held] : kept)
            QVERIFY(std::ranges::equal(held.second, traffic.frames[number].data));
    }

    void readsBothByteOrdersAndEveryResolution()
    {
        const std::string frame = "0000000E 0000000E 020000000002 020000000001 0806";
        const auto pcapng = [&](const std::string& resolution) {
            return "0A0D0D0A 0000001C 1A2B3C4D 00010000 FFFFFFFFFFFFFFFF 0000001C 00000001 0000002C 00010000 00000000 "
                   "0009 0001" +
                   resolution +
                   "000000 000E 0008 0000000000000064 00000000 0000002C 00000006 00000030 00000000 00000001 23456789" +
                   frame + "0000 00000030";
        };
        for (const std::string& file :
             {"A1B2C3D4 00020004 00000000 00000000 0000FFFF 00000001 00000005 00000007" + frame,
              "A1B23C4D 00020004 00000000 00000000 0000FFFF 00000001 00000005 00000007" + frame, pcapng("03"),
              pcapng("09"), pcapng("0C"), pcapng("8A")}) {
            const QString path = writeFile("big-endian", hex(file));
            const Read read = readAll(path);
            QVERIFY2(read.frames.size() == 1 && areSame(read.frames, Traffic::read(path).frames), file.c_str());
        }
    }

    void unpacksByContent()
    {
        for (const char* packer : {"gzip", "zstd", "xz"}) {
            const std::string packed = run(packer, {"-c", m_original}).out;
            QVERIFY2(
                areSame(readAll(writeFile("packed.pcap", asBytes(packed))).frames, Traffic::read(m_original).frames),
                packer);
            VERIFY_CONTAINS(readAll(writeFile("cut.pcap", asBytes(packed).first(packed.size() / 2))).problem,
                            "compressed data is cut or damaged");
        }
    }

    void readsMixedLinkTypesAndSeveralSections()
    {
        const QString cooked = recorded("someip/09_any_sll2");
        QCOMPARE(run("mergecap", {"-w", scratch("mixed.pcapng"), m_original, cooked}).status, 0);
        QCOMPARE(Loaded(scratch("mixed.pcapng")).rows().size(), 73U + 77U);
        Bytes sections = readFile(cooked);
        append(sections, readFile(m_original));
        QCOMPARE(Loaded(writeFile("sections.pcapng", sections)).rows().size(), 73U + 77U);
    }

    void readsThePcapngTestSuite()
    {
        const QDir suite(sourcePath("../shared/public/pcapng-format"));
        if (!suite.exists())
            QSKIP("the public pcapng test files are not here");
        for (const char* order : {"le", "be"}) {
            const QFileInfoList files = QDir(suite.filePath(order)).entryInfoList({"*.pcapng"});
            QVERIFY2(!files.isEmpty(), order);
            for (const QFileInfo& file : files) {
                const QString description =
                    QString::fromStdString(std::string(asText(readFile(file.filePath().replace(".pcapng", ".txt")))));
                std::size_t listed = 0;
                for (auto counts = QRegularExpression(R"(\b[ES]PB: (\d+))").globalMatch(description); counts.hasNext();)
                    listed += counts.next().captured(1).toUInt();
                const Read read = readAll(file.filePath());
                QVERIFY2(read.frames.size() == listed && read.problem.empty(), qPrintable(file.filePath()));
            }
        }
    }

    void namesTheCauseOfBadInput()
    {
        VERIFY_CONTAINS(readAll(writeFile("empty", {})).problem, "empty");
        VERIFY_CONTAINS(readAll(writeFile("foreign", asBytes("<html>\x1b"))).problem,
                        "not a pcap, pcapng or BLF capture");
        VERIFY_CONTAINS(readAll(scratch("absent")).problem, "No such file");
        VERIFY_CONTAINS(readAll(scratch("")).problem, "folder");
        VERIFY_CONTAINS(
            readAll(
                writeFile(
                    "huge",
                    hex("D4C3B2A1 02000400 00000000 00000000 FFFF0000 01000000 01000000 00000000 FFFFFF7F FFFFFF7F")))
                .problem,
            "the limit is");
    }

    void aCutFileGivesWhatCameBefore()
    {
        const std::vector<TestFrame> all = Traffic::read(m_original).frames;
        for (const QString& path : {m_original, converted(m_original, {"-F", "nsecpcap"})}) {
            const Bytes whole = readFile(path);
            for (std::size_t size = 401; size < whole.size(); size += 202) {
                const QString cut = writeFile("cut", clip(whole, 0, size));
                const Read read = readAll(cut);
                QVERIFY(areSame(read.frames, Traffic::read(cut).frames));
                VERIFY_CONTAINS(read.problem, "cut short");
            }
        }
    }

    void aFileThatChangesWhileOpenDoesNoHarm()
    {
        const Bytes original = readFile(recorded("rtps/07e"));
        const QString path = writeFile("changing.pcapng", original);
        const Loaded open(path);
        const std::vector<std::string> before = open.summaries();
        QFile file(path);
        QVERIFY(file.open(QIODevice::Append | QIODevice::Unbuffered) && file.write("more") == 4);
        QCOMPARE(open.summaries(), before);
        QVERIFY(file.resize(std::ssize(original) / 2));
        QCOMPARE(open.summaries().front(), before.front());
        QVERIFY(open.summaries().back() != before.back());
        CancelToken control;
        VERIFY_CONTAINS(session::save(open.snapshot, {}, scratch("copy.pcapng").toStdString(), control).error(),
                        "has changed on disk");

        const Loaded again(writeFile("replaced.pcapng", original));
        QVERIFY(platform::writeWhole(scratch("replaced.pcapng").toStdString(), "something else"));
        QCOMPARE(again.summaries(), before);
    }

    void timeThatRunsBackwardsLosesNoRow()
    {
        for (const char* name : {"rtps/07c", "someip/03_tp"}) {
            Bytes file;
            capture::pcapng::writeSectionHeader(file);
            capture::pcapng::writeInterface(file, {1, 262144});
            const std::vector<TestFrame> frames = Traffic::read(recorded(name)).frames;
            for (const TestFrame& frame : frames)
                capture::pcapng::writeFrame(
                    file,
                    {.time = 2 * frames.front().time - frame.time, .originalSize = static_cast<u32>(frame.data.size())},
                    frame.data);
            const Analysed backwards(writeFile("backwards.pcapng", file));
            QCOMPARE(backwards.summaries(), Loaded(recorded(name)).summaries());
            VERIFY_CONTAINS(
                report::write({"", backwards.analysisResult, backwards.snapshot}, report::ReportFormat::Html), "<svg");
        }
    }

    void aCompressionBombIsRefused()
    {
        // A header, and then one frame of 64 KiB over and over.
        const QString script =
            "import os, struct\nos.write(1, struct.pack('<IHHIIII', 0xa1b2c3d4, 2, 4, 0, 0, 65536, 1))\n"
            "for _ in range(5000): os.write(1, struct.pack('<IIII', 1, 0, 65536, 65536) + bytes(65536))";
        QCOMPARE(run("sh", {"-c", R"(/usr/bin/python3 -c "$0" | zstd -q -o "$1")", script, scratch("bomb.zst")}).status,
                 0);
        VERIFY_CONTAINS(joined(Loaded(scratch("bomb.zst")).status.problems, ""), "unpacks to more than 5000 times");
    }

    void savesCommentsThatTsharkReads()
    {
        for (const QString& path : {m_original, converted(m_original, {"-F", "pcap"})}) {
            const Loaded capture(path);
            capture.session->annotate({.comments = {{4, "T\xC3\xBCr <b>open</b>"}}});
            CancelToken control;
            QVERIFY(session::save(capture.session->snapshot(), std::nullopt, scratch("saved.pcapng").toStdString(),
                                  control));
            QCOMPARE(tshark(scratch("saved.pcapng"), "frame.comment", {"frame.number", "frame.comment"}),
                     std::vector{"5\tT\xC3\xBCr <b>open</b>"s});
            QVERIFY(areSame(Traffic::read(scratch("saved.pcapng")).frames, Traffic::read(path).frames));
            QCOMPARE(Loaded(scratch("saved.pcapng")).snapshot.commentOf(4), "T\xC3\xBCr <b>open</b>");
        }
    }

    void savingSomeRowsKeepsTheFramesThatTheyNeed()
    {
        const Loaded capture(recorded("rtps/07c"));
        CancelToken control;
        QVERIFY(session::save(capture.snapshot, capture.rows("rtps.reassembled"), scratch("part.pcapng").toStdString(),
                              control));
        const Loaded part(scratch("part.pcapng"));
        QVERIFY(part.status.frames < capture.status.frames && !part.rows("rtps.reassembled").empty());
        QCOMPARE(part.fields("rtps.reassembled", {"rtps.issueData"}),
                 capture.fields("rtps.reassembled", {"rtps.issueData"}));
    }
};

QTEST_GUILESS_MAIN(ContainerTest)
#include "container_test.moc"
