#include "tests/ui/driver.h"

#include <QCheckBox>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QPlainTextEdit>
#include <QPushButton>

using namespace reprowire;
using namespace reprowire::test;

namespace {

Ran cli(const QStringList& arguments)
{
    return run(built("reprowire-cli"), arguments);
}

/// Chooses the file in the next dialog, and then takes the text of the summary.
void answerWithFile(Driver& driver, const QString& path, std::string& summary)
{
    driver.answer<QFileDialog>([&driver, path, &summary](QFileDialog& dialog) {
        dialog.findChild<QLineEdit*>("fileNameEdit")->setText(path);
        static_cast<QDialog&>(dialog).accept();
        auto* timer = new QTimer(&driver.window);
        QObject::connect(timer, &QTimer::timeout, timer, [timer, &summary] {
            QWidget* shown = QApplication::activeModalWidget();
            if (!shown || !shown->findChild<QPlainTextEdit*>("summaryTable"))
                return;
            for (const QPlainTextEdit* text : shown->findChildren<QPlainTextEdit*>())
                summary += text->toPlainText().toStdString();
            timer->stop();
            shown->close();
        });
        timer->start(5);
    });
}

} // namespace

class SharingTest : public QObject {
    Q_OBJECT
    const QString m_capture = recorded("rtps/11");

private Q_SLOTS:
    void theWindowExportsWhatTheCommandDoes()
    {
        Driver driver;
        QVERIFY(driver.open(m_capture) && driver.filter("topic == \"/chatter\""));
        std::string summary;
        answerWithFile(driver, scratch("window.mcap"), summary);
        driver.trigger("Export the Samples as MCAP…");
        VERIFY_CONTAINS(summary, "std_msgs/msg/String");
        VERIFY_CONTAINS(cli({"extract", m_capture, "--topic", "/chatter", "-o", scratch("command.mcap")}).out,
                        "10 messages on 1 topic");
        QVERIFY(readFile(scratch("window.mcap")) == readFile(scratch("command.mcap")));
    }

    void theWindowAnonymizesAsTheBoxesSay()
    {
        Driver driver;
        QVERIFY(driver.open(m_capture) && driver.filter("topic == \"/chatter\""));
        std::string summary;
        driver.answer<QDialog>([&](QDialog& dialog) {
            QVERIFY(dialog.findChild<QCheckBox*>("onlyShown")->isChecked());
            dialog.findChild<QCheckBox*>("keepPayloads")->click();
            answerWithFile(driver, scratch("window.pcapng"), summary);
            dialog.findChild<QDialogButtonBox*>()->button(QDialogButtonBox::Ok)->click();
        });
        driver.trigger("Save Anonymized…");
        VERIFY_CONTAINS(summary, "rt/chatter");
        VERIFY_CONTAINS(summary, "NOT ANONYMIZED");
        const std::string file(asText(readFile(scratch("window.pcapng"))));
        VERIFY_CONTAINS(file, "Hello World: 10");
        QVERIFY(file.find("chatter") == std::string::npos && file.find("imu_link") == std::string::npos);
    }

    void optionsThatCannotBeServedAreRefused()
    {
        for (const QString name : {"out.mcap", "out.yaml", "out.idl"}) {
            const Ran ran = cli({"extract", m_capture, "--anonymize", "-o", scratch(name)});
            QCOMPARE(ran.status, 2);
            VERIFY_CONTAINS(ran.err, "--anonymize writes only a .pcapng file");
            QVERIFY(!QFile::exists(scratch(name)));
        }
        const QStringList toCapture{"extract", m_capture, "-o", scratch("out.pcapng")};
        VERIFY_CONTAINS(cli(toCapture + QStringList{"--keep", "names"}).err, "only to --anonymize");
        VERIFY_CONTAINS(cli(toCapture + QStringList{"--anonymize", "--keep", "hosts"}).err, "and not hosts");
        VERIFY_CONTAINS(cli(toCapture + QStringList{"--topic", "/imu"}).err, "only to a .mcap file");
        QVERIFY(!QFile::exists(scratch("out.pcapng")));
    }
};

QTEST_MAIN(SharingTest)
#include "sharing_test.moc"
