#include "core/types/dds.h"
#include "core/types/importers.h"
#include "core/types/type_cache.h"

#include <QDir>
#include <QRegularExpression>

#include <deque>

namespace reprowire::types {

namespace {

/// A .msg, .srv or .action file. Its path and its package.xml give the name of its type.
struct InterfaceFile {
    SourceFile source;
    QString package{};
    /// One of "msg", "srv" and "action".
    QString kind{};
    QString name{};
    /// The folder of the file's package.
    QDir root{};

    /// If the package is unknown, this is the bare name, which matches that type in any package.
    std::string typeName(const QString& suffix = {}) const
    {
        return (package.isEmpty() ? name + suffix : QString("%1::%2::%3%4").arg(package, kind, name, suffix))
            .toStdString();
    }
};

InterfaceFile locate(SourceFile source)
{
    constexpr int mostLevels = 3;
    const QFileInfo file(QString::fromStdString(source.path));
    InterfaceFile rosFile{std::move(source), {}, file.suffix().toLower(), file.baseName(), file.absoluteDir()};
    // An installed package also has the request and the response of each service as .msg files in its srv folder.
    if (const QString folder = rosFile.root.dirName(); folder == "msg" || folder == "srv" || folder == "action") {
        rosFile.kind = rosFile.kind == "msg" ? folder : rosFile.kind;
        rosFile.root.cdUp();
        rosFile.package = rosFile.root.dirName();
    }
    // The folder of a checkout may have another name than its package, so package.xml decides.
    QDir folder = file.absoluteDir();
    for (int level = 0; level < mostLevels && !folder.exists("package.xml"); ++level)
        folder.cdUp();
    pugi::xml_document manifest;
    if (manifest.load_file(QFile::encodeName(folder.filePath("package.xml")).data())) {
        rosFile.package = QString(manifest.child("package").child_value("name")).trimmed();
        rosFile.root = folder;
    }
    return rosFile;
}

TypePtr rosBasicType(const QString& word)
{
    static const std::map<QString, std::string> others{
        {"bool", "boolean"}, {"byte", "octet"}, {"char", "uint8"}, {"float32", "float"}, {"float64", "double"}};
    const auto found = others.find(word);
    if (found != others.end())
        return idlBasicType(found->second);
    return word.contains("int") || word.endsWith("string") ? idlBasicType(word.toStdString()) : nullptr;
}

Result<TypePtr> messageOf(std::string name, std::vector<Member> members)
{
    if (members.empty())
        members.push_back({"structure_needs_at_least_one_member", idlBasicType("uint8")});
    for (u32 id = 0; id < members.size(); ++id)
        members[id].id = id;
    return finishForDds({.name = std::move(name), .members = std::move(members)});
}

class RosImporter {
public:
    RosImporter(const std::vector<SourceFile>& sources, const SourceReader& read, Definitions& to)
        : m_read(read), m_to(to)
    {
        for (const SourceFile& source : sources)
            add(source);
    }

    void run()
    {
        // This loop uses an index, because reading a file appends the files that it needs.
        for (std::size_t i = 0; i < m_files.size(); ++i) // NOLINT(modernize-loop-convert)
            std::ignore = typeOf(m_files[i]);
    }

private:
    using Sections = std::vector<std::vector<Member>>;

    const InterfaceFile& add(SourceFile source)
    {
        const InterfaceFile& rosFile = m_files.emplace_back(locate(std::move(source)));
        if (rosFile.kind == "msg")
            m_messages.emplace(rosFile.name, &rosFile);
        return rosFile;
    }

    /// Adds the file's types to the definitions, or lists the file as skipped. Returns the last type of the file.
    Result<TypePtr> typeOf(const InterfaceFile& rosFile)
    {
        return m_types.get(&rosFile, rosFile.typeName(), [&]() -> Result<TypePtr> {
            Origin place{rosFile.source.path};
            Result<TypePtr> type = sectionsOf(rosFile, place).and_then([&](const Sections& sections) {
                place = {place.file, 1, 1};
                return declare(rosFile, sections);
            });
            m_to.check(type.map([](const TypePtr&) {}), place, rosFile.typeName());
            return type ? type : failure("it needs {}, which was skipped", printable(rosFile.typeName()));
        });
    }

    Result<Sections> sectionsOf(const InterfaceFile& rosFile, Origin& place)
    {
        static const QRegularExpression field(
            R"(^\s*([A-Za-z][\w/]*)(?:<=(\d{1,9}))?(\[(?:(<=)?(\d{1,9}))?\])?\s+([A-Za-z]\w*)\s*(=)?\s*([^#]*))");
        static const QRegularExpression letter(R"(\S)");
        Sections sections(1);
        for (const QString& line :
             QString::fromStdString(rosFile.source.text).replace(QChar::Nbsp, u' ').split(u'\n')) {
            ++place.line;
            place.column = static_cast<int>(line.indexOf(letter)) + 1;
            const QString content = line.section(u'#', 0, 0).trimmed();
            if (content == "---")
                sections.emplace_back();
            if (content.isEmpty() || content == "---")
                continue;
            const QRegularExpressionMatch parts = field.match(line);
            if (!parts.hasMatch())
                return failure("each line must have a type and a name, as in \"float64[3] position\"");
            if (parts.capturedLength(7) > 0)
                continue;
            const Result<TypePtr> type = fieldType(rosFile, parts);
            if (!type)
                return tl::make_unexpected(type.error());
            sections.back().push_back({.name = parts.captured(6).toStdString(),
                                       .type = *type,
                                       .initial = parts.captured(8).trimmed().toStdString()});
        }
        return sections;
    }

    Result<TypePtr> fieldType(const InterfaceFile& user, const QRegularExpressionMatch& parts)
    {
        TypePtr basic = rosBasicType(parts.captured(1));
        if (basic && basic->kind == Type::Kind::String)
            basic = stringOf(basic->wide, parts.captured(2).toUInt());
        return (basic ? basic : message(user, parts.captured(1)))
            .and_then([&](const TypePtr& element) -> Result<TypePtr> {
                const u32 count = parts.captured(5).toUInt();
                if (parts.capturedLength(3) == 0)
                    return element;
                return parts.capturedLength(5) > 0 && parts.capturedLength(4) == 0 ? matrixOf(element, {count})
                                                                                   : sequenceOf(element, count);
            });
    }

    /// Finds a message type. If there are several versions, takes the one whose path is most like that of the file that
    /// uses it.
    Result<TypePtr> message(const InterfaceFile& user, const QString& reference)
    {
        const QString name = reference.section(u'/', -1);
        const QString package = reference.contains(u'/') ? reference.section(u'/', 0, 0) : user.package;
        const auto likeness = [&](const InterfaceFile* other) {
            const QString own = user.root.absolutePath() + u'/';
            const QString path = other->root.absolutePath() + u'/';
            return std::mismatch(own.begin(), own.end(), path.begin(), path.end()).first - own.begin();
        };
        const InterfaceFile* best = nullptr;
        for (auto [entry, end] = m_messages.equal_range(name); entry != end; ++entry) {
            const InterfaceFile* other = entry->second;
            if ((other->package == package || other->package.isEmpty()) && (!best || likeness(other) > likeness(best)))
                best = other;
        }
        const QString file = name + ".msg";
        const bool own = package == user.package;
        for (const QString& path :
             {own ? user.root.filePath(package.isEmpty() ? file : "msg/" + file)
                  : QDir::cleanPath(user.root.filePath("../" + package + "/msg/" + file)),
              QString::fromStdString(installedRosFile(QString("%1::msg::%2").arg(package, name).toStdString()))}) {
            if (std::optional<SourceFile> source = best ? std::nullopt : m_read(path.toStdString()))
                best = &add(std::move(*source));
        }
        return best ? typeOf(*best)
                    : failure("{} is not found; add the folder of its package, or set AMENT_PREFIX_PATH",
                              printable(reference.toStdString()));
    }

    Result<TypePtr> declare(const InterfaceFile& rosFile, const Sections& sections)
    {
        const QString suffix = QFileInfo(QString::fromStdString(rosFile.source.path)).suffix().toLower();
        QStringList parts{""};
        if (suffix == "srv")
            parts = QStringList{"_Request", "_Response"};
        else if (suffix == "action")
            parts = QStringList{"_Goal", "_Result", "_Feedback"};
        if (std::ssize(sections) != parts.size())
            return failure("a .{} file must have {}, separated by lines of ---, but this file has {}",
                           suffix.toStdString(), counted(static_cast<u64>(parts.size()), "part"), sections.size());
        Result<TypePtr> last = nullptr;
        const auto define = [&](const QString& part, std::vector<Member> members) {
            last = last ? messageOf(rosFile.typeName(part), std::move(members)) : last;
            if (last)
                m_to.types.push_back({(*last)->name, *last, {rosFile.source.path}, true});
            return last.value_or(nullptr);
        };
        std::vector<TypePtr> types;
        for (const QString& part : parts)
            types.push_back(define(part, sections[types.size()]));
        if (suffix == "action" && last) {
            // The types that wrap an action's goal, result and feedback are the same in every release of ROS 2.
            const Member goalId{"goal_id", *messageOf("unique_identifier_msgs::msg::UUID",
                                                      {{"uuid", *matrixOf(idlBasicType("uint8"), {16})}})};
            const TypePtr time = *messageOf("builtin_interfaces::msg::Time",
                                            {{"sec", idlBasicType("int32")}, {"nanosec", idlBasicType("uint32")}});
            define("_SendGoal_Request", {goalId, {"goal", types[0]}});
            define("_SendGoal_Response", {{"accepted", idlBasicType("boolean")}, {"stamp", time}});
            define("_GetResult_Request", {goalId});
            define("_GetResult_Response", {{"status", idlBasicType("int8")}, {"result", types[1]}});
            define("_FeedbackMessage", {goalId, {"feedback", types[2]}});
        }
        return last;
    }

    const SourceReader& m_read;
    Definitions& m_to;
    std::deque<InterfaceFile> m_files;
    std::multimap<QString, const InterfaceFile*> m_messages;
    TypeCache<const InterfaceFile*> m_types;
};

} // namespace

void importRos(const std::vector<SourceFile>& sources, const SourceReader& read, Definitions& to)
{
    RosImporter(sources, read, to).run();
}

std::string installedRosFile(std::string_view type)
{
    // The name may come from the wire, so the pattern accepts nothing that could lead out of the folder.
    static const QRegularExpression pattern(R"(^(\w+)::(msg|srv|action)::([A-Za-z0-9]+)(_\w+)?\z)");
    const QRegularExpressionMatch parts = pattern.match(QString::fromUtf8(type.data(), std::ssize(type)));
    for (const QString& prefix :
         qEnvironmentVariable("AMENT_PREFIX_PATH").split(QDir::listSeparator(), Qt::SkipEmptyParts)) {
        const QString path =
            prefix + QString("/share/%1/%2/%3.%2").arg(parts.captured(1), parts.captured(2), parts.captured(3));
        if (parts.hasMatch() && QFileInfo(path).isFile())
            return path.toStdString();
    }
    return {};
}

} // namespace reprowire::types
