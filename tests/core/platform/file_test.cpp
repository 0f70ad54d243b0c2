#include "core/platform/file.h"
#include "core/util/job.h"
#include "tests/support/file_size_limit.h"
#include "tests/support/support.h"

#include <QDir>
#include <QScopeGuard>
#include <sys/stat.h>
#include <unistd.h>

#include <filesystem>

using namespace reprowire;
using namespace reprowire::test;

namespace fs = std::filesystem;

class FileTest : public QObject {
    Q_OBJECT
    QDir m_folder;

    std::string pathOf(const char* name) const { return m_folder.filePath(name).toStdString(); }
    std::string contentOf(const char* name) const { return std::string(asText(readFile(m_folder.filePath(name)))); }
    QStringList names() const { return m_folder.entryList(QDir::Files | QDir::Hidden | QDir::System); }

private Q_SLOTS:
    void init()
    {
        m_folder.setPath(scratch(QTest::currentTestFunction()));
        QVERIFY(m_folder.mkpath("."));
        QVERIFY(platform::writeWhole(pathOf("file"), "old"));
    }

    void aShortWriteKeepsTheOldFile()
    {
        const std::string content(10'000, 'x');
        for (const rlim_t room : {0U, 1U, 4096U, 9999U}) {
            const FileSizeLimit limit(room);
            QCOMPARE(platform::writeWhole(pathOf("file"), content).error(),
                     "cannot write " + pathOf("file") + ": File too large");
            QVERIFY(!platform::writeWhole(pathOf("new"), content));
            QCOMPARE(contentOf("file"), "old"s);
            QCOMPARE(names(), QStringList{"file"});
        }
        const FileSizeLimit limit(content.size());
        QVERIFY(platform::writeWhole(pathOf("file"), content));
        QCOMPARE(contentOf("file"), content);
    }

    void aFileWithAFailedWriteCannotBeCommitted()
    {
        Result<platform::OutputFile> file = platform::OutputFile::create(pathOf("file"));
        {
            const FileSizeLimit limit(2);
            QVERIFY(!file->write(asBytes("first")));
        }
        QVERIFY(!file->write(asBytes("second")));
        QVERIFY(!file->commit());
        QCOMPARE(contentOf("file"), "old"s);
    }

    void aFileThatIsNotCommittedLeavesNothing()
    {
        QVERIFY(platform::OutputFile::create(pathOf("file"))->write(asBytes("new")));
        QCOMPARE(contentOf("file"), "old"s);
        QCOMPARE(names(), QStringList{"file"});
    }

    void aFailedRenameLeavesNoTemporaryFile()
    {
        {
            Result<platform::OutputFile> file = platform::OutputFile::create(pathOf("taken"));
            QVERIFY(m_folder.mkdir("taken"));
            VERIFY_CONTAINS(file->commit().error(), "taken: Is a directory");
        }
        QCOMPARE(names(), QStringList{"file"});
    }

    void permissionsAndLinksAreKept()
    {
        const fs::perms ownerAndGroup = fs::perms::owner_all | fs::perms::group_read;
        fs::permissions(pathOf("file"), ownerAndGroup);
        fs::create_symlink("file", pathOf("link"));
        fs::create_symlink("link", pathOf("link to link"));
        QVERIFY(platform::writeWhole(pathOf("link to link"), "new"));
        QCOMPARE(contentOf("file"), "new"s);
        QVERIFY(fs::is_symlink(pathOf("link")) && fs::is_symlink(pathOf("link to link")));
        QVERIFY(fs::status(pathOf("file")).permissions() == ownerAndGroup);

        fs::create_symlink("later", pathOf("dangling"));
        QVERIFY(platform::writeWhole(pathOf("dangling"), "made"));
        QCOMPARE(contentOf("later"), "made"s);
        fs::create_symlink("loop", pathOf("loop"));
        VERIFY_CONTAINS(platform::writeWhole(pathOf("loop"), "").error(), "Too many levels of symbolic links");
    }

    void aWriteProtectedFileIsNotReplaced()
    {
        fs::permissions(scratch("").toStdString(), fs::perms::group_exec | fs::perms::others_exec,
                        fs::perm_options::add);
        fs::permissions(pathOf(""), fs::perms::all);
        fs::permissions(pathOf("file"), fs::perms::owner_read | fs::perms::group_read | fs::perms::others_read);
        // Root may write any file, so root runs this test as the user "nobody".
        const uid_t user = geteuid();
        if (user == 0 && seteuid(65534) != 0)
            QSKIP("this user namespace has no user other than root");
        const auto restore = qScopeGuard([&] { std::ignore = seteuid(user); });
        QVERIFY(platform::writeWhole(pathOf("other"), "new"));
        VERIFY_CONTAINS(platform::writeWhole(pathOf("file"), "new").error(), "file: Permission denied");
        QCOMPARE(contentOf("file"), "old"s);
    }

    void aPipeIsWrittenDirectly()
    {
        QCOMPARE(mkfifo(pathOf("pipe").c_str(), 0600), 0);
        const std::string content(200'000, 'x');
        Job<Result<Bytes>> reader([&](CancelToken&) { return platform::readWhole(pathOf("pipe"), 1 << 20); });
        QVERIFY(platform::writeWhole(pathOf("pipe"), content));
        QCOMPARE(reader.take().value().size(), content.size());
        QVERIFY(fs::is_fifo(pathOf("pipe")));
    }

    void aBadTargetIsNamedWithTheCause()
    {
        QCOMPARE(platform::writeWhole("/dev/full", "x").error(), "cannot write /dev/full: No space left on device"s);
        VERIFY_CONTAINS(platform::writeWhole(pathOf("no/such"), "x").error(), "no/such: No such file or directory");
        VERIFY_CONTAINS(platform::writeWhole(pathOf(""), "x").error(), "Is a directory");
        VERIFY_CONTAINS(platform::writeWhole("", "x").error(), "No such file or directory");
    }

    void aReadErrorIsRemembered()
    {
        // Nothing is mapped at address 0 of this process, so the kernel answers with an I/O error.
        const platform::File file = platform::File::open("/proc/self/mem").value();
        QVERIFY(file.checkReads());
        Bytes bytes(16);
        QCOMPARE(file.readAt(0, bytes), 0U);
        VERIFY_CONTAINS(file.checkReads().error(), "Input/output error");
    }
};

QTEST_GUILESS_MAIN(FileTest)
#include "file_test.moc"
