#include "core/capture/pcapng.h"
#include "core/index/frame_reader.h"
#include "core/session/ring.h"
#include "core/session/saving.h"
#include "tests/support/file_size_limit.h"
#include "tests/support/handmade.h"
#include "tests/support/support.h"

#include <QDir>

#include <new>
#include <stdexcept>
#include <thread>

using namespace reprowire;
using namespace reprowire::test;
using namespace std::chrono_literals;

namespace {

constexpr int timeoutMilliseconds = 60'000;

/// A live capture of SOME/IP events with sessions 1, 2, 3 and so on, whose timestamps are 10 ms apart.
class EventInput final : public capture::Input {
public:
    /// The input produces events until there are `wanted`. Then it calls `atEnd` if there is one, or waits for more.
    explicit EventInput(const std::atomic<int>& wanted, std::function<void()> atEnd = {})
        : m_wanted(wanted), m_atEnd(std::move(atEnd))
    {
    }

    Result<> copyTo(const capture::Output& output, const std::atomic<bool>& stop) override
    {
        Bytes blocks;
        capture::pcapng::writeSectionHeader(blocks);
        capture::pcapng::writeInterface(blocks, {.linkType = 1});
        Result<> written = output(blocks);
        for (int session = 0; written && !stop; std::this_thread::yield()) {
            blocks.clear();
            while (session < m_wanted) {
                const Bytes event = SomeIp{.session = ++session}.bytes();
                const Bytes frame = Traffic().udp(0, {1, 30509}, {2, 30509}, event).frames.front().data;
                capture::pcapng::writeFrame(
                    blocks, {.time = session * 10 * millisecond, .originalSize = static_cast<u32>(frame.size())},
                    frame);
            }
            if (!blocks.empty())
                written = output(blocks);
            else if (m_atEnd)
                m_atEnd();
        }
        return written;
    }

private:
    const std::atomic<int>& m_wanted;
    std::function<void()> m_atEnd;
};

} // namespace

class SessionTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void aJobHandsItsExceptionToItsOwner()
    {
        QCOMPARE(Job<int>([](CancelToken&) { return 7; }).take().value(), 7);
        QCOMPARE(Job<int>([](CancelToken&) -> int { throw std::bad_alloc(); }).take().error(),
                 "there is not enough memory"s);
        QCOMPARE(Job<Result<>>([](CancelToken&) -> Result<> { throw std::out_of_range("at"); }).take().error(),
                 "an internal error occurred: at"s);
        QCOMPARE(Job<void>([](CancelToken&) { throw 1; }).take().error(), "an internal error occurred"s);
    }

    void anExceptionOnEitherReadingThreadReachesTheCaller()
    {
        /// Gives empty records for ever, and throws when the chosen one of the two threads reads.
        struct Throwing final : capture::Container {
            Throwing(const capture::Source& source, const std::atomic<bool>& cancel, bool onCaller)
                : Container(source, cancel), throwsOnCaller(onCaller)
            {
            }
            bool next(capture::Record& record) override
            {
                if ((std::this_thread::get_id() == caller) == throwsOnCaller)
                    throw std::bad_alloc();
                record.kind = capture::Record::Kind::Numbered;
                return true;
            }
            bool isPcapng() const override { return true; }

            std::thread::id caller = std::this_thread::get_id();
            bool throwsOnCaller;
        };
        const Loaded loaded(recorded("someip/01"));
        const std::atomic<bool> cancel = false;
        for (const bool onCaller : {true, false}) {
            Throwing container(loaded.session->source(), cancel, onCaller);
            const Result<> read = catchExceptions([&] {
                index::readBatches(container, *loaded.snapshot.store, false, true, [](const auto&) { return true; });
            });
            QCOMPARE(read.error(), "there is not enough memory"s);
        }
    }

    void anExceptionInTheInputKeepsTheRows()
    {
        const std::atomic<int> wanted = 30;
        const auto live =
            session::Session::follow(std::make_unique<EventInput>(wanted, [] { throw std::bad_alloc(); }), {}, {});
        const session::Status status = live->status(60s);
        QVERIFY(status.isOver() && status.aborted && !status.whole);
        QCOMPARE(status.problems.front(), "the capture has stopped: there is not enough memory"s);
        QCOMPARE(live->snapshot().rowCount, 30U);
        QCOMPARE(live->analysisResult({}).incompleteReason, status.problems.front());
    }

    void aLiveCaptureOnAFullDiskEndsAtAWholeFrame()
    {
        const QString path = scratch("growing.pcapng");
        const std::atomic<int> wanted = 500;
        for (const rlim_t room : {4000U, 4001U, 4050U}) {
            const FileSizeLimit limit(room);
            const auto live = session::Session::follow(std::make_unique<EventInput>(wanted), path.toStdString(), {});
            const session::Status status = live->status(60s);
            QVERIFY(status.aborted);
            QCOMPARE(status.problems.front(),
                     "the capture has stopped: cannot write " + path.toStdString() + ": File too large");
            const Loaded kept(path);
            QVERIFY(kept.status.whole && readFile(path).size() > room - 100);
            QCOMPARE(kept.status.frames, status.frames);
        }
    }

    void aLiveCaptureThatCannotWriteItsHeaderKeepsTheOldFile()
    {
        const QString path = writeFile("precious.pcapng", asBytes("keep"));
        const std::atomic<int> wanted = 1;
        const FileSizeLimit limit(10);
        const auto live = session::Session::follow(std::make_unique<EventInput>(wanted), path.toStdString(), {});
        VERIFY_CONTAINS(live->status(60s).problems.at(0), "precious.pcapng: File too large");
        QCOMPARE(asText(readFile(path)), "keep");
    }

    void aRingKeepsItsLimitOfTime()
    {
        const QString path = scratch("ring.pcapng");
        std::atomic<int> wanted = 300;
        auto live = session::Session::follow(std::make_unique<EventInput>(wanted), path.toStdString(), {});
        QTRY_COMPARE_WITH_TIMEOUT(live->status().frames, 300U, timeoutMilliseconds);
        session::Ring ring({.time = second}, path.toStdString());
        // These frames arrive while the ring rotates.
        QVERIFY(!ring.poll(*live) && ring.isRotating());
        wanted = 320;
        std::unique_ptr<session::Session> next;
        QTRY_VERIFY_WITH_TIMEOUT(next || (next = ring.poll(*live)), timeoutMilliseconds);
        QTRY_COMPARE_WITH_TIMEOUT(next->status().frames, 121U, timeoutMilliseconds);
        const std::vector<std::string> sessions = Loaded(path).fields("", {"someip.sessionid"});
        QCOMPARE(std::stoi(sessions.front(), nullptr, 16), 200);
        QCOMPARE(std::stoi(sessions.back(), nullptr, 16), 320);
    }

    void aRingThatCannotRotateKeepsEveryFrame()
    {
        QVERIFY(QDir().mkpath(scratch("ring")));
        const QString path = scratch("ring/full.pcapng");
        const std::atomic<int> wanted = 300;
        const auto live = session::Session::follow(std::make_unique<EventInput>(wanted), path.toStdString(), {});
        QTRY_COMPARE_WITH_TIMEOUT(live->status().frames, 300U, timeoutMilliseconds);
        const FileSizeLimit limit(5000);
        session::Ring ring({.time = second}, path.toStdString());
        QTRY_VERIFY_WITH_TIMEOUT(ring.poll(*live) || !ring.error().empty(), timeoutMilliseconds);
        QCOMPARE(ring.error(), "the capture has stopped: cannot write " + path.toStdString() + ": File too large");
        QVERIFY(live->status(60s).isOver());
        QCOMPARE(Loaded(path).rows().size(), 300U);
        QCOMPARE(QDir(scratch("ring")).entryList(QDir::Files | QDir::Hidden), QStringList{"full.pcapng"});
    }

    void nothingIsExportedFromAFileThatHasShrunk()
    {
        const QString path = writeFile("shrinking.pcapng", readFile(recorded("someip/01")));
        const Loaded loaded(path);
        const std::string target = scratch("export.txt").toStdString();
        QVERIFY(session::exportTo(loaded.snapshot, target, "first"));
        QVERIFY(QFile::resize(path, 2000));
        VERIFY_CONTAINS(session::exportTo(loaded.snapshot, target, "second").error(), "has changed on disk");
        QCOMPARE(asText(readFile(scratch("export.txt"))), "first");
    }

    void aRingLimitThatMayBeASizeOrATimeIsRefused()
    {
        QVERIFY(!session::Ring::Limit::parse("500") && !session::Ring::Limit::parse("500M"));
        QCOMPARE(session::Ring::Limit::parse("500mb").value().bytes, 500'000'000U);
        QCOMPARE(session::Ring::Limit::parse("5min").value().time, 300 * second);
    }
};

QTEST_GUILESS_MAIN(SessionTest)
#include "session_test.moc"
