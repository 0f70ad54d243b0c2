#include "tests/support/file_size_limit.h"
#include "tests/ui/driver.h"
#include "ui/common/application.h"
#include "ui/common/banner.h"
#include "ui/common/settings.h"
#include "ui/common/waiting.h"
#include "ui/compose/composition.h"
#include "ui/compose/recovery.h"
#include "ui/definitions/definition_actions.h"
#include "ui/export/export_actions.h"
#include "ui/window/file_actions.h"

#include <new>

using namespace reprowire;
using namespace reprowire::test;

namespace {

constexpr int timeoutMilliseconds = 60'000;

std::string bannerOf(const Driver& driver)
{
    return driver.window.findChild<ui::Banner*>("banner")->text().toStdString();
}

void addComment(Driver& driver)
{
    driver.document.annotate([](index::Annotations& annotations) { annotations.comments[0] = "mine"; });
}

} // namespace

/// How the window behaves when the disk is full or an exception is thrown.
class WindowFailuresTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void savingOverTheOpenCaptureKeepsItOnAFullDisk()
    {
        const Bytes original = readFile(recorded("rtps/01"));
        const QString path = writeFile("open.pcapng", original);
        Driver driver;
        QVERIFY(driver.open(path));
        addComment(driver);
        auto& files = *driver.window.findChild<ui::FileActions*>();
        for (const std::size_t room : {original.size() / 3, original.size() - 1}) {
            const FileSizeLimit limit(room);
            QVERIFY(!files.saveTo(path, false));
            QCOMPARE(bannerOf(driver), "Cannot write " + path.toStdString() + ": File too large.");
            QVERIFY(readFile(path) == original && driver.document.hasUnsavedWork());
        }
        QVERIFY(files.saveTo(path, false));
        QCOMPARE(Loaded(path).rows("frame.comment == \"mine\"", true).size(), 1U);
    }

    void everyExportKeepsTheOldFile()
    {
        Driver driver;
        QVERIFY(driver.open(recorded("rtps/10a")));
        auto& exports = *driver.window.findChild<ui::ExportActions*>();
        auto& definitions = *driver.window.findChild<ui::DefinitionActions*>();
        using Writer = std::function<void(const QString&)>;
        const std::vector<std::pair<QStringList, Writer>> writers{
            {{"report.html", "report.txt", "report.json"}, std::bind_front(&ui::ExportActions::exportReport, &exports)},
            {{"chart.png", "chart.svg", "chart.csv"}, std::bind_front(&ui::ExportActions::exportTimeline, &exports)},
            {{"rows.txt", "rows.json"}, std::bind_front(&ui::ExportActions::exportMessages, &exports)},
            {{"values.csv", "values.json"}, std::bind_front(&ui::ExportActions::exportValues, &exports)},
            {{"workspace.yaml"}, std::bind_front(&ui::DefinitionActions::saveWorkspace, &definitions)},
        };
        for (const auto& [names, write] : writers) {
            for (const QString& name : names) {
                const QString path = writeFile(name, asBytes("old"));
                const FileSizeLimit limit(10);
                write(path);
                QCOMPARE(bannerOf(driver), "Cannot write " + path.toStdString() + ": File too large.");
                QCOMPARE(asText(readFile(path)), "old");
            }
        }
    }

    void exportedReportsSayThatACaptureWasReadInPart()
    {
        Driver driver;
        QVERIFY(driver.open(writeFile("cut.pcapng", clip(readFile(recorded("someip/01")), 0, 5001))));
        for (const QString name : {"part.html", "part.txt", "part.json"}) {
            driver.window.findChild<ui::ExportActions*>()->exportReport(scratch(name));
            VERIFY_CONTAINS(asText(readFile(scratch(name))), "the file is cut short");
        }
    }

    void theAutosavedDraftIsNeverCut()
    {
        Driver driver;
        QVERIFY(driver.open(recorded("someip/01")));
        driver.document.select(driver.rows().rowAt(0));
        driver.press("Ctrl+D");
        const auto drafts = [] { return QDir(ui::Recovery::folder()).entryInfoList({"*.yaml"}); };
        QTRY_COMPARE_WITH_TIMEOUT(drafts().size(), 1, timeoutMilliseconds);
        const Bytes saved = readFile(drafts().front().filePath());

        const FileSizeLimit limit(saved.size() / 2);
        ui::Composition& composition = driver.window.findChild<ui::ComposePage*>()->composition();
        composition.change("Slow down", [](compose::Scenario& scenario) { scenario.speed = 0.5; });
        QTRY_VERIFY_WITH_TIMEOUT(bannerOf(driver).starts_with("Unsaved work is not safe"), timeoutMilliseconds);
        VERIFY_CONTAINS(bannerOf(driver), ".yaml: File too large");
        QVERIFY(readFile(drafts().front().filePath()) == saved);
    }

    void theSettingsAreNeverCut()
    {
        const Driver driver;
        const QString names(3000, u'n');
        ui::storeSetting("test/names", names);
        const Bytes saved = readFile(QSettings().fileName());
        QVERIFY(saved.size() > 3000);

        const FileSizeLimit limit(2000);
        ui::storeSetting("test/other", 1);
        QSettings().sync();
        VERIFY_CONTAINS(bannerOf(driver), "A setting was not saved: cannot write ");
        QVERIFY(readFile(QSettings().fileName()) == saved);
    }

    void aFullTemporaryFolderKeepsTheRowsThatWereRead()
    {
        const QString large = recorded("rtps/07e");
        const QString packed = writeFile("packed.gz", asBytes(run("gzip", {"-c", large}).out));
        const u64 allFrames = Loaded(large).status.frames;
        Driver driver;
        const FileSizeLimit limit(readFile(large).size() - 1000);
        QVERIFY(driver.open(packed));
        QVERIFY(driver.rows().rowCount() > 0 && driver.document.status().frames < allFrames);
        VERIFY_CONTAINS(bannerOf(driver), "Reading has stopped: cannot write a temporary file in ");
    }

    void anExceptionOnTheWindowsThreadKeepsUnsavedWork()
    {
        Driver driver;
        QVERIFY(driver.open(recorded("someip/01")));
        addComment(driver);
        QTimer::singleShot(0, &driver.window, [] { throw std::bad_alloc(); });
        QTRY_COMPARE_WITH_TIMEOUT(bannerOf(driver),
                                  "The last action has failed: there is not enough memory. Save your work."s,
                                  timeoutMilliseconds);
        QVERIFY(driver.filter("someipsd") && driver.rows().rowCount() > 0 && driver.document.hasUnsavedWork());
        QVERIFY(driver.window.findChild<ui::FileActions*>()->saveTo(scratch("rescued.pcapng"), false));
        QCOMPARE(Loaded(scratch("rescued.pcapng")).rows("frame.comment == \"mine\"", true).size(), 1U);
    }

    void anExceptionBehindAProgressDialogIsAFailure()
    {
        const Result<> done = ui::waitFor("Working", nullptr, [](CancelToken&) -> Result<> { throw std::bad_alloc(); });
        QCOMPARE(done.error(), "there is not enough memory"s);
    }
};

int main(int count, char** arguments)
{
    const ui::Application application(count, arguments);
    WindowFailuresTest test;
    return QTest::qExec(&test, count, arguments);
}

#include "failures_test.moc"
