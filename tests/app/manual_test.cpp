#include "core/requirements/requirement.h"
#include "core/session/workspace.h"
#include "tests/support/own_network.h"
#include "tests/support/support.h"

#include <QDir>
#include <QProcess>
#include <QRegularExpression>

#include <list>

using namespace reprowire;
using namespace reprowire::test;

namespace {

QStringList pages()
{
    QStringList paths{sourcePath("README.md")};
    for (const QFileInfo& page : QDir(sourcePath("resources/docs")).entryInfoList({"*.md"}))
        paths.append(page.filePath());
    return paths;
}

QString textOf(const QString& path)
{
    return QString::fromStdString(std::string(asText(readFile(path))));
}

void addBlocks(const QString& language)
{
    QTest::addColumn<QString>("block");
    const QRegularExpression fence("^```" + language + "\n(.*?)^```",
                                   QRegularExpression::MultilineOption |
                                       QRegularExpression::DotMatchesEverythingOption);
    for (const QString& page : pages()) {
        int count = 0;
        for (const QRegularExpressionMatch& match : fence.globalMatch(textOf(page)))
            QTest::addRow("%s %d", qPrintable(QFileInfo(page).fileName()), ++count) << match.captured(1);
    }
}

} // namespace

/// Runs what the manual shows, in a folder with the samples and the examples.
class ManualTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void initTestCase()
    {
        QVERIFY(QDir().mkpath(scratch("desk")) && QDir::setCurrent(scratch("desk")));
        for (const QString folder : {"samples", "examples"})
            QVERIFY(QFile::link(sourcePath("resources/" + folder), folder));
        qputenv("HOME", scratch("desk").toUtf8());
        qputenv("PATH", QFileInfo(built("reprowire-cli")).path().toUtf8() + ':' + qgetenv("PATH"));
    }

    void commandsPrintWhatIsShown_data() { addBlocks("console"); }
    /// A command must succeed unless `echo $?` follows it. One that ends in `&` runs until the block ends.
    void commandsPrintWhatIsShown()
    {
        QFETCH(QString, block);
        const QStringList lines = block.split(u'\n', Qt::SkipEmptyParts);
        std::list<QProcess> background;
        const auto endBackground = qScopeGuard([&] {
            for (QProcess& process : background) {
                process.kill();
                process.waitForFinished();
            }
        });
        QString printed;
        int status = 0;
        for (const QString& line : lines) {
            if (line == "$ echo $?") {
                printed = QString::number(std::exchange(status, 0));
                continue;
            }
            if (line.startsWith("$ ")) {
                QVERIFY2(status == 0, qPrintable(printed));
                if (line.endsWith(" &")) {
                    background.emplace_back().start("bash", {"-c", "exec " + line.mid(2).chopped(2)});
                    continue;
                }
                const Ran ran = run("bash", {"-o", "pipefail", "-c", line.mid(2)});
                status = ran.status;
                printed = QString::fromStdString(ran.out + ran.err).simplified();
                continue;
            }
            for (const QString& part : line.split(u'…'))
                QVERIFY2(printed.contains(part.simplified()), qPrintable(part + "\nis not in\n" + printed.left(2000)));
        }
        QVERIFY2(status == 0, qPrintable(printed));
    }

    void yamlIsTaken_data() { addBlocks("yaml"); }
    void yamlIsTaken()
    {
        QFETCH(QString, block);
        const QString path = writeFile("shown.yaml", asBytes(block.toStdString()));
        if (block.startsWith("reprowire_workspace")) {
            QVERIFY(session::Workspace::load(path.toStdString()));
            return;
        }
        if (block.startsWith("reprowire_requirements")) {
            QCOMPARE(requirements::load(path.toStdString())->size(), static_cast<std::size_t>(block.count("name:")));
            return;
        }
        const Ran ran = run(built("reprowire-cli"), block.contains("steps:") ? QStringList{"run", path, "-i", "lo"}
                                                                             : QStringList{"types", path});
        QVERIFY2(ran.status == 0, (ran.out + ran.err).c_str());
    }

    void filtersCompile_data() { addBlocks("filter"); }
    void filtersCompile()
    {
        QFETCH(QString, block);
        for (const QString& line : block.split(u'\n', Qt::SkipEmptyParts))
            QVERIFY2(filter::Filter::compile(line.toStdString(), filter::KnownMembers::unrestricted()),
                     qPrintable(line));
    }

    void linksLeadToPagesAndTheIndexHasAll()
    {
        const QString index = textOf(sourcePath("resources/docs/index.md"));
        for (const QString& page : pages()) {
            const QFileInfo file(page);
            for (const QRegularExpressionMatch& link :
                 QRegularExpression(R"(\]\(([\w/.-]+)(?:#([\w-]+))?\))").globalMatch(textOf(page))) {
                QVERIFY2(file.dir().exists(link.captured(1)), qPrintable(link.captured(1)));
                const QRegularExpression heading("\n#+ " + link.captured(2).replace(u'-', "\\W+") + "\\W*\n",
                                                 QRegularExpression::CaseInsensitiveOption);
                QVERIFY2(link.captured(2).isEmpty() || textOf(file.dir().filePath(link.captured(1))).contains(heading),
                         qPrintable(link.captured()));
            }
            if (file.fileName() != "README.md" && file.fileName() != "index.md")
                QVERIFY2(index.contains(u'(' + file.fileName() + u')'), qPrintable(page));
        }
    }
};

int main(int count, char** arguments)
{
    return inOwnNetwork<QCoreApplication, ManualTest>(count, arguments);
}

#include "manual_test.moc"
