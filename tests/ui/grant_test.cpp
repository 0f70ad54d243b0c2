#include "core/capture/helper.h"
#include "core/platform/rights.h"
#include "core/util/shell.h"
#include "tests/support/own_network.h"
#include "tests/support/veth.h"
#include "tests/ui/driver.h"
#include "ui/common/banner.h"

#include <QDialogButtonBox>
#include <QLabel>
#include <QPlainTextEdit>
#include <QProcess>
#include <QProgressDialog>
#include <QPushButton>

using namespace reprowire;
using namespace reprowire::test;

namespace {

constexpr int timeoutMilliseconds = 60'000;
constexpr auto withoutRightsVariable = "REPROWIRE_TEST_WITHOUT_RIGHTS";
constexpr auto runsTheCommands = R"(shift; PATH=/usr/sbin:/usr/bin:/sbin:/bin exec "$@")";

/// The mock is the only program on the path, so the real pkexec cannot be started.
void mockPkexec(const std::string& script)
{
    QFile::setPermissions(writeFile("path/pkexec", asBytes("#!/bin/sh\n" + script + '\n')),
                          QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
}

platform::ProgramRights helper()
{
    return platform::rightsOf(capture::helperPath()).value_or(platform::ProgramRights());
}

/// The window, after it has tried to capture.
struct Refused : Driver {
    Refused()
    {
        window.capture({"lo"});
        std::ignore = QTest::qWaitFor([&] { return !text().empty(); }, timeoutMilliseconds);
    }

    ui::Banner& banner() const { return *window.findChild<ui::Banner*>(bannerName); }
    std::string text() const { return banner().text().toStdString(); }
    QPushButton& button() const { return *banner().findChild<QPushButton*>("offer"); }
    /// Presses the banner's button, and then one of the dialog. Returns the dialog's texts.
    std::string grant(QDialogButtonBox::StandardButton choice = QDialogButtonBox::Ok)
    {
        QString shown;
        answer<QDialog>([&](QDialog& dialog) {
            shown = dialog.findChild<QLabel*>("effect")->text() + dialog.findChild<QPlainTextEdit*>()->toPlainText();
            dialog.findChild<QDialogButtonBox*>()->button(choice)->click();
        });
        button().click();
        return shown.toStdString();
    }

    QString bannerName = "banner";
};

/// Runs a copy of this test as a user whose only capability is the one that the mock needs for setcap.
int runWithoutRights(int count, char** arguments)
{
    if (!enterOwnNetwork())
        return statusWithoutNamespace();
    const QCoreApplication application(count, arguments);
    const QDir folder(scratch("ada's tools"));
    if (!createVethPair() || !folder.mkpath(".") ||
        !QFile::copy(QCoreApplication::applicationFilePath(), folder.filePath("test")))
        qFatal("The test cannot be set up.");
    qputenv(withoutRightsVariable, built("reprowire-capture").toUtf8());
    return QProcess::execute("setpriv", QStringList{"--securebits", "+noroot", "--inh-caps", "-all,+setfcap",
                                                    "--ambient-caps", "+setfcap", folder.filePath("test")} +
                                            QCoreApplication::arguments().mid(1));
}

} // namespace

class GrantTest : public QObject {
    Q_OBJECT
    const std::string m_command = "sudo setcap cap_net_raw,cap_net_admin=eip " + shellQuoted(capture::helperPath());

private Q_SLOTS:
    void init()
    {
        const QString path = QString::fromStdString(capture::helperPath());
        QFile::remove(path);
        QVERIFY(QFile::copy(qEnvironmentVariable(withoutRightsVariable), path));
        if (helper().ignoresCapabilities)
            QSKIP("the temporary folder takes no file capabilities");
        QVERIFY(QDir().mkpath(scratch("path")));
        qputenv("PATH", scratch("path").toUtf8());
        mockPkexec(runsTheCommands);
    }

    void theCaptureStartsOnceTheRightIsGranted()
    {
        Refused driver;
        QVERIFY2(driver.text().ends_with('\n' + m_command), driver.text().c_str());
        QVERIFY(driver.button().isVisible());
        const std::string shown = driver.grant();
        VERIFY_CONTAINS(shown, "Only you");
        VERIFY_CONTAINS(shown, m_command.substr(5));
        QVERIFY(helper().hasCaptureRight && !helper().everyoneMayRun && !helper().groupMayRun);
        QTRY_VERIFY_WITH_TIMEOUT(driver.document.isOpen() && driver.document.isLive(), timeoutMilliseconds);
        QCOMPARE(driver.text(), "");
    }

    void theComposePageOffersItAndSendsNothingUnasked()
    {
        Refused driver;
        driver.bannerName = "composeBanner";
        driver.window.open(
            {writeFile("host.yaml", asBytes("reprowire: 1\nsteps:\n  - bridge: {between: [near, far]}\n"))});
        driver.find<QPushButton>("sendAll").click();
        QTRY_VERIFY_WITH_TIMEOUT(!driver.text().empty(), timeoutMilliseconds);
        QVERIFY2(driver.text().ends_with('\n' + m_command), driver.text().c_str());
        driver.grant();
        QCOMPARE(driver.text(), "The right to capture is granted. Try again.");
        QVERIFY(helper().hasCaptureRight && !driver.find<ui::ComposePage>().sender().status().running);
    }

    void withoutPkexecThereIsOnlyTheCommand()
    {
        QVERIFY(QFile::remove(scratch("path/pkexec")));
        const Refused driver;
        VERIFY_CONTAINS(driver.text(), m_command);
        QVERIFY(!driver.button().isVisible());
    }

    void nothingRunsIfTheDialogIsCancelled()
    {
        Refused driver;
        driver.grant(QDialogButtonBox::Cancel);
        QVERIFY(!helper().hasCaptureRight && driver.button().isVisible());
    }

    void theCommandStaysIfTheRightIsNotGranted_data()
    {
        QTest::addColumn<QString>("script");
        QTest::addColumn<QString>("start");
        QTest::newRow("dismissed") << "exit 126"
                                   << "No right to capture.";
        QTest::newRow("refused")
            << "echo Not authorized >&2; exit 127"
            << "The right to capture was not granted, because pkexec got no authorization: Not auth";
        QTest::newRow("command not found") << R"(shift; exec "$@")"
                                           << "The right to capture was not granted, because a command has failed: ";
    }
    void theCommandStaysIfTheRightIsNotGranted()
    {
        QFETCH(QString, script);
        QFETCH(QString, start);
        mockPkexec(script.toStdString());
        Refused driver;
        driver.grant();
        QVERIFY2(driver.text().starts_with(start.toStdString()) && driver.text().ends_with(m_command),
                 driver.text().c_str());
        QVERIFY(driver.button().isVisible() && !driver.document.isOpen());
        QVERIFY(!helper().hasCaptureRight && helper().everyoneMayRun);
    }

    void waitingForThePasswordCanBeCancelled()
    {
        mockPkexec("exec /bin/sleep 1000");
        Refused driver;
        const std::string before = driver.text();
        driver.answer<QProgressDialog>([](QProgressDialog& dialog) { dialog.findChild<QPushButton*>()->click(); });
        driver.grant();
        QCOMPARE(driver.text(), before);
    }
};

int main(int count, char** arguments)
{
    if (!qEnvironmentVariableIsSet(withoutRightsVariable))
        return runWithoutRights(count, arguments);
    const QApplication application(count, arguments);
    GrantTest test;
    return QTest::qExec(&test, count, arguments);
}

#include "grant_test.moc"
