#include "tests/support/support.h"

#include "core/session/row_text.h"
#include "core/util/string_lists.h"
#include "core/util/text.h"

#include <QProcess>
#include <QTemporaryDir>
#include <nlohmann/json.hpp>

#include <sstream>

namespace reprowire::test {

QString sourcePath(const QString& relative)
{
    return SOURCE_DIR "/" + relative;
}

QString recorded(const QString& prefix)
{
    const QFileInfo start(sourcePath("tests/data/" + prefix));
    const QStringList names = start.dir().entryList({start.fileName() + "*pcapng"});
    if (names.isEmpty())
        qFatal("no capture starts with %s", qPrintable(prefix));
    return start.dir().filePath(names.front());
}

namespace {

QString unpacked(const QString& folder, const QString& name)
{
    const Ran xz = run("xz", {"-dc", sourcePath("tests/data/" + folder + '/' + name + ".xz")});
    if (xz.status != 0)
        qFatal("%s", xz.err.c_str());
    return writeFile(name, asBytes(xz.out));
}

} // namespace

QString causeCapture(const QString& name)
{
    return unpacked("causes", name + ".pcapng");
}

QString changesFile(const QString& name)
{
    return name.endsWith(".pcapng") ? unpacked("changes", name) : sourcePath("tests/data/changes/" + name);
}

void addRecordedRows(const QStringList& protocols)
{
    QTest::addColumn<QString>("path");
    for (const QString& protocol : protocols) {
        for (const QFileInfo& file : QDir(sourcePath("tests/data/" + protocol)).entryInfoList({"*.pcapng"})) {
            if (!file.fileName().contains("handmade"))
                QTest::newRow(qPrintable(file.baseName())) << file.filePath();
        }
    }
}

nlohmann::json truthOf(const QString& capture)
{
    return nlohmann::json::parse(readFile(QString(capture).replace(".pcapng", ".truth.json")));
}

QString scratch(const QString& name)
{
    static const QTemporaryDir folder;
    return folder.filePath(name);
}

Bytes hex(std::string_view digits)
{
    return parseHex(digits).value();
}

Bytes readFile(const QString& path)
{
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        qFatal("cannot read %s", qPrintable(path));
    const QByteArray content = file.readAll();
    return {content.begin(), content.end()};
}

QString writeFile(const QString& name, ByteView content)
{
    QFile file(scratch(name));
    file.remove();
    if (!file.open(QIODevice::WriteOnly) ||
        file.write(asText(content).data(), std::ssize(content)) != std::ssize(content))
        qFatal("cannot write %s", qPrintable(name));
    return file.fileName();
}

Ran run(const QString& program, const QStringList& arguments, ByteView input)
{
    QProcess process;
    process.start(program, arguments);
    if (!process.waitForStarted())
        qFatal("cannot start %s; tests/run installs what the tests need", qPrintable(program));
    process.write(QByteArray(asText(input).data(), std::ssize(input)));
    process.closeWriteChannel();
    const bool ended = process.waitForFinished(120'000) && process.exitStatus() == QProcess::NormalExit;
    return {ended ? process.exitCode() : -1, process.readAllStandardOutput().toStdString(),
            process.readAllStandardError().toStdString()};
}

QString built(const QString& name)
{
    return QCoreApplication::applicationDirPath() + "/" + name;
}

std::vector<std::string> tshark(const QString& capture, const QString& filter, const QStringList& fields,
                                const QStringList& options)
{
    QStringList arguments = QStringList{"-n", "-r", capture, "-Y", filter, "-T", "fields"} + options;
    for (const QString& field : fields)
        arguments << "-e" << field;
    const Ran ran = run("tshark", arguments);
    if (ran.status != 0)
        qFatal("tshark failed: %s", ran.err.c_str());
    return lines(ran.out);
}

std::vector<std::string> lines(const std::string& text)
{
    std::vector<std::string> found;
    std::istringstream stream(text);
    for (std::string line; std::getline(stream, line);)
        found.push_back(line);
    return found;
}

qint64 anonymousBytes()
{
    QFile status("/proc/self/status");
    if (!status.open(QIODevice::ReadOnly))
        qFatal("cannot read the status of the process");
    return QString(status.readAll()).section("RssAnon:", 1).section("kB", 0, 0).trimmed().toLongLong() * 1024;
}

Loaded::Loaded(const QStringList& paths, session::Options options)
    : session(session::Session::open(toStd(paths), std::move(options)).value()),
      status(session->status(std::chrono::minutes(2))),
      snapshot(session->snapshot())
{
}

session::Rows Loaded::rows(std::string_view filter, bool otherFrames) const
{
    const filter::Checked<filter::Filter> compiled = filter::Filter::compile(filter, filter::KnownMembers(snapshot));
    if (!compiled)
        qFatal("%s", filter::explain(compiled.error(), filter).c_str());
    session::Rows found;
    CancelToken control;
    session::forEachMatch(snapshot, {*compiled, otherFrames}, 0, snapshot.rowCount, control,
                          [&](index::RowReader&, index::RowId id) { found.push_back(id); });
    return found;
}

std::vector<std::string> Loaded::fields(std::string_view filter, const std::vector<std::string>& names) const
{
    std::vector<wire::FieldNamePtr> wanted;
    wanted.reserve(names.size());
    for (const std::string& name : names)
        wanted.push_back(filter::KnownMembers(snapshot).require(name).value());
    index::RowReader reader(snapshot);
    index::FieldReader values(wire::borrow(wanted));
    std::string text;
    for (const index::RowId id : rows(filter))
        session::appendFields(text, values.read(reader, id));
    return lines(text);
}

std::vector<std::string> Loaded::summaries(std::string_view filter) const
{
    index::RowReader reader(snapshot);
    std::vector<std::string> found;
    for (const index::RowId id : rows(filter))
        found.push_back(reader.summary(id));
    return found;
}

std::vector<Bytes> Loaded::messages(std::string_view filter) const
{
    index::RowReader reader(snapshot);
    std::vector<Bytes> found;
    for (const index::RowId id : rows(filter))
        append(found.emplace_back(), reader.message(id));
    return found;
}

} // namespace reprowire::test
