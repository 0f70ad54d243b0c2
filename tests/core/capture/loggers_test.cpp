#include "core/session/saving.h"
#include "core/util/text.h"
#include "tests/support/loggers.h"
#include "tests/support/support.h"

#include <QDir>

using namespace reprowire;
using namespace reprowire::test;

namespace {

const std::vector<std::string> rowFields{"frame.time_epoch", "frame.len", "eth.src", "vlan.id", "ip.dst", "summary"};

std::vector<std::string> findingsIn(const Loaded& capture)
{
    std::vector<std::string> texts;
    const analysis::AnalysisResult result = capture.session->analysisResult({});
    for (const analysis::Finding& finding : result.findings)
        texts.push_back(result.textOf(finding));
    return texts;
}

Traffic withTags(Traffic traffic)
{
    const Bytes tag = hex("8100 6049");
    for (TestFrame& frame : traffic.frames)
        frame.data.insert(frame.data.begin() + 12, tag.begin(), tag.end());
    return traffic;
}

} // namespace

class LoggersTest : public QObject {
    Q_OBJECT
    const Traffic m_traffic = Traffic::read(recorded("someip/01"));

private Q_SLOTS:
    void blfReadsLikeTheOriginal()
    {
        const QStringList fields{"frame.time_epoch", "frame.md5_hash"};
        const QStringList hashing{"-o", "frame.generate_md5_hash:TRUE"};
        for (const Traffic& traffic : {m_traffic, withTags(Traffic::read(recorded("rtps/03b")))}) {
            const QString original = traffic.write();
            const std::vector<std::string> truth = tshark(original, "frame", fields, hashing);
            QCOMPARE(truth.size(), traffic.frames.size());
            const Loaded expected(original);
            for (const BlfStyle& style :
                 {BlfStyle{}, {.containerSize = 77}, {.containerSize = 4096, .compressed = false}}) {
                const QString path = writeFile("log.bin", asBlf(traffic, style));
                if (style.containerSize >= 1000)
                    QCOMPARE(tshark(path, "frame", fields, hashing), truth);
                const Loaded read(path);
                QVERIFY(read.status.whole);
                QCOMPARE(read.fields({}, rowFields), expected.fields({}, rowFields));
                QCOMPARE(read.messages(), expected.messages());
                QVERIFY(!read.rows("frame.interface_name == \"ETH-2\"").empty());
            }
        }
    }

    void blfMayBeCompressedOrPiped()
    {
        const Bytes log = asBlf(m_traffic);
        const Loaded read(writeFile("log.blf.gz", asBytes(run("gzip", {}, log).out)));
        QCOMPARE(read.summaries(), Loaded(m_traffic.write()).summaries());
    }

    void damagedBlfGivesWhatCameBefore()
    {
        Bytes log = asBlf(m_traffic);
        const Loaded cut(writeFile("cut.blf", ByteView(log).first(log.size() - 200)));
        VERIFY_CONTAINS(cut.status.problems.at(0), "the BLF file is cut short after");
        QVERIFY(cut.status.frames > m_traffic.frames.size() / 2 && cut.status.frames < m_traffic.frames.size());

        std::fill_n(&log[log.size() / 2], 40, 0xFF);
        const Loaded broken(writeFile("broken.blf", log));
        VERIFY_CONTAINS(broken.status.problems.at(0), "the BLF file is damaged after");
        QVERIFY(broken.status.frames > 10);

        std::fill_n(&log[144 + 24], 4, 0xFF);
        VERIFY_CONTAINS(Loaded(writeFile("huge.blf", log)).status.problems.at(0),
                        "a container claims 4294967295 bytes");
    }

    void tecmpReadsLikeTheOriginal()
    {
        for (const char* name : {"someip/01", "someip/07", "rtps/03b", "rtps/07c"}) {
            Traffic traffic = Traffic::read(recorded(name));
            // tshark also finds the messages that ICMP quotes.
            std::erase_if(traffic.frames,
                          [](const TestFrame& frame) { return frame.data.at(12) == 8 && frame.data.at(23) == 1; });
            const Loaded expected(traffic.write());
            const Traffic packets = asTecmp(traffic, 5);
            const QString path = packets.write();
            const Loaded read(path);
            QCOMPARE(read.status.frames, packets.frames.size());
            QCOMPARE(read.session->analysisResult({}).counts.frames, packets.frames.size());
            QCOMPARE(read.fields({}, rowFields), expected.fields({}, rowFields));
            QCOMPARE(read.messages(), expected.messages());
            QCOMPARE(findingsIn(read), findingsIn(expected));
            QCOMPARE(read.rows("tecmp.device_id == 0x62 and tecmp.payload.interface_id == 7"), read.rows());

            std::vector<std::string> numbers = read.fields("someipsd or rtps", {"frame.number"});
            numbers.erase(std::unique(numbers.begin(), numbers.end()), numbers.end());
            QCOMPARE(numbers,
                     tshark(path, "someipsd or rtps.sm.id", {"frame.number"}, {"-d", "udp.port==30490,someip"}));
        }
    }

    void segmentedFramesReadLikeTheOriginal()
    {
        for (const ModuleFormat format : {ModuleFormat::Tecmp, ModuleFormat::AsamCmp}) {
            for (const char* name : {"someip/01", "someip/07", "rtps/07c"}) {
                const Traffic traffic = Traffic::read(recorded(name));
                const Loaded expected(traffic.write());
                for (const std::size_t size : {100U, 2000U}) {
                    const Loaded read(inSegments(traffic, format, size).writeUnsorted());
                    QCOMPARE(read.fields({}, rowFields), expected.fields({}, rowFields));
                    QCOMPARE(read.messages(), expected.messages());

                    CancelToken control;
                    QVERIFY(session::save(read.snapshot, session::Rows{read.rows().back()},
                                          scratch("part.pcapng").toStdString(), control));
                    QCOMPARE(Loaded(scratch("part.pcapng")).messages().back(), read.messages().back());
                }
            }
        }
    }

    void aFrameThatLacksASegmentIsNotJoined()
    {
        Traffic traffic = Traffic::read(recorded("rtps/01"));
        std::erase_if(traffic.frames, [](const TestFrame& frame) { return frame.data.size() < 300; });
        traffic.frames.resize(2);
        Traffic packets = inSegments(traffic, ModuleFormat::Tecmp, 100);
        packets.frames.erase(packets.frames.begin() + 1);
        QCOMPARE(Loaded(packets.writeUnsorted()).messages(),
                 std::vector<Bytes>{Loaded(traffic.write()).messages().at(1)});
    }

    void framesMayHaveTheirPreamble()
    {
        Traffic traffic = m_traffic;
        for (TestFrame& frame : traffic.frames)
            frame.data = hex("55555555555555d5" + toHex(frame.data) + "00000000");
        QCOMPARE(run("editcap", {"-T", "ether-mpacket", traffic.write(), scratch("preamble.pcapng")}).status, 0);
        QCOMPARE(Loaded(scratch("preamble.pcapng")).messages(), Loaded(m_traffic.write()).messages());
    }

    void aZipMayHoldACapture()
    {
        const QString capture = m_traffic.write();
        const auto zipOf = [](const QString& name, const QStringList& files) {
            run("/usr/bin/python3", QStringList{"-m", "zipfile", "-c", scratch(name)} + files);
            return Loaded(scratch(name));
        };
        const QString notes = writeFile("notes.txt", asBytes("notes"));
        const Loaded one = zipOf("one.zip", {notes, capture});
        QVERIFY(one.status.whole);
        QCOMPARE(one.messages(), Loaded(capture).messages());
        VERIFY_CONTAINS(zipOf("two.zip", {capture, m_traffic.write()}).status.problems.at(0), "holds several captures");
        VERIFY_CONTAINS(zipOf("none.zip", {notes}).status.problems.at(0), "holds no pcap");
    }

    void aModuleWithItsOwnClockKeepsItsIntervals()
    {
        const Loaded expected(m_traffic.write());
        const Loaded read(asTecmp(m_traffic, 3, m_traffic.frames.front().time).write());
        QCOMPARE(read.fields({}, rowFields), expected.fields({}, rowFields));
    }

    void savingAnEncapsulatedRowKeepsItsFragments()
    {
        const Loaded read(asTecmp(Traffic::read(recorded("rtps/07c")), 2).write());
        session::Rows rows = read.rows("rtps.reassembled");
        rows.resize(1);
        CancelToken control;
        QVERIFY(session::save(read.snapshot, rows, scratch("part.pcapng").toStdString(), control));
        QCOMPARE(Loaded(scratch("part.pcapng")).messages("rtps.reassembled").at(0),
                 read.messages("rtps.reassembled").at(0));
    }

    void readsTheLoggersOwnFiles()
    {
        const QDir folder(sourcePath("../shared/public/captures/containers"));
        if (!folder.exists())
            QSKIP("The public captures are not here.");
        const QFileInfoList logs = folder.entryInfoList({"*.blf"});
        QVERIFY(!logs.isEmpty());
        for (const QFileInfo& file : logs)
            QCOMPARE(Loaded(file.filePath()).status.frames, tshark(file.filePath(), "frame", {"frame.number"}).size());
        const QString path = folder.filePath("tecmp-sd-aggregated.pcap");
        std::vector<std::string> expected;
        for (const std::string& line : tshark(path, "someipsd", {"someip.sessionid"},
                                              {"-d", "ethertype==0x2090,tecmp", "-d", "udp.port==30490,someip"})) {
            for (const QString& id : QString::fromStdString(line).split(u','))
                expected.push_back(id.toStdString());
        }
        QCOMPARE(expected.size(), 9U);
        QCOMPARE(Loaded(path).fields("someipsd", {"someip.sessionid"}), expected);
    }

    void severalFilesMergeAsMergecapDoes()
    {
        std::array<Traffic, 3> parts;
        for (std::size_t index = 0; index < m_traffic.frames.size(); ++index)
            parts.at(index * index % 7 % 3).frames.push_back(m_traffic.frames[index]);
        const QStringList paths{writeFile("a.pcapng", readFile(parts[0].write(5))),
                                writeFile("b.pcapng", readFile(parts[1].write(2))),
                                writeFile("c.blf", asBlf(parts[2]))};
        QCOMPARE(run("mergecap", {"-w", scratch("merged.pcapng"), paths[0], paths[1], parts[2].write()}).status, 0);
        const Loaded read = Loaded(paths);
        QVERIFY(read.status.whole);
        QCOMPARE(read.status.drops, 7U);
        QCOMPARE(read.fields({}, rowFields), Loaded(scratch("merged.pcapng")).fields({}, rowFields));
        QVERIFY(!read.rows("frame.interface_name == \"ETH-1 (c.blf)\"").empty());
    }

    void aBadPartIsNamed()
    {
        const Bytes whole = readFile(m_traffic.write());
        const QString good = writeFile("good.pcapng", whole);
        const Loaded cut =
            Loaded(QStringList{good, writeFile("cut.pcapng", ByteView(whole).first(whole.size() - 200))});
        VERIFY_CONTAINS(cut.status.problems.at(0), "cut.pcapng: the file is cut short");
        QVERIFY(cut.status.frames > 2 * m_traffic.frames.size() - 4);
        VERIFY_CONTAINS(Loaded(QStringList{good, writeFile("notes.txt", asBytes("notes"))}).status.problems.at(0),
                        "notes.txt: this is not a pcap");
    }
};

QTEST_GUILESS_MAIN(LoggersTest)
#include "loggers_test.moc"
