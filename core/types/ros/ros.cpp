#include "core/types/dds.h"
#include "core/types/importers.h"
#include "core/types/type_cache.h"

#include <QDir>
#include <QRegularExpression>

#include <deque>

namespace reprowire::types {

namespace {

/// A file, and the name that its place gives it.
struct Interface {
    Source source;
    QString package{};
    /// "msg", "srv" or "action"
    QString kind{};
    QString name{};
    /// The folder of its package.
    QDir root{};

    /// With no package, the name stands for that of any package.
    std::string typeName(const QString& suffix = {}) const
    {
        return (package.isEmpty() ? name + suffix : QString("%1::%2::%3%4").arg(package, kind, name, suffix))
            .toStdString();
    }
};

Interface placed(Source source)
{
    constexpr int mostLevels = 3;
    const QFileInfo file(QString::fromStdString(source.path));
    Interface interface {
        std::move(source), {}, file.suffix().toLower(), file.baseName(), file.absoluteDir()
    };
    // An installed service also has its halves as .msg files.
    if (const QString folder = interface.root.dirName(); folder == "msg" || folder == "srv" || folder == "action") {
        interface.kind = interface.kind == "msg" ? folder : interface.kind;
        interface.root.cdUp();
        interface.package = interface.root.dirName();
    }
    // The folder of a checkout need not be named as its package is.
    QDir folder = file.absoluteDir();
    for (int level = 0; level < mostLevels && !folder.exists("package.xml"); ++level)
        folder.cdUp();
    pugi::xml_document manifest;
    if (manifest.load_file(QFile::encodeName(folder.filePath("package.xml")).data())) {
        interface.package = QString(manifest.child("package").child_value("name")).trimmed();
        interface.root = folder;
    }
    return interface;
}

TypePtr rosBasicType(const QString& word)
{
    static const std::map<QString, std::string> others{
        {"bool", "boolean"}, {"byte", "octet"}, {"char", "uint8"}, {"float32", "float"}, {"float64", "double"}};
    const auto found = others.find(word);
    return found != others.end()                             ? idlBasicType(found->second)
           : word.contains("int") || word.endsWith("string") ? idlBasicType(word.toStdString())
                                                             : nullptr;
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
    RosImporter(const std::vector<Source>& sources, const SourceReader& read, Definitions& to) : m_read(read), m_to(to)
    {
        for (const Source& source : sources)
            add(source);
    }

    void run()
    {
        // Reading adds the files that these need.
        for (std::size_t i = 0; i < m_interfaces.size(); ++i) // NOLINT(modernize-loop-convert)
            std::ignore = typeOf(m_interfaces[i]);
    }

private:
    using Sections = std::vector<std::vector<Member>>;

    const Interface& add(Source source)
    {
        const Interface& interface = m_interfaces.emplace_back(placed(std::move(source)));
        if (interface.kind == "msg")
            m_messages.emplace(interface.name, &interface);
        return interface;
    }

    /// Gives the last type that the file defines, and lists it or its mistake.
    Result<TypePtr> typeOf(const Interface& interface)
    {
        return m_types.get(&interface, interface.typeName(), [&]() -> Result<TypePtr> {
            Origin place{interface.source.path};
            Result<TypePtr> type = sectionsOf(interface, place).and_then([&](const Sections& sections) {
                place = {place.file, 1, 1};
                return declare(interface, sections);
            });
            m_to.check(type.map([](const TypePtr&) {}), place, interface.typeName());
            return type ? type : failure("it needs {}, which was skipped", printable(interface.typeName()));
        });
    }

    Result<Sections> sectionsOf(const Interface& interface, Origin& place)
    {
        static const QRegularExpression field(
            R"(^\s*([A-Za-z][\w/]*)(?:<=(\d{1,9}))?(\[(?:(<=)?(\d{1,9}))?\])?\s+([A-Za-z]\w*)\s*(=)?\s*([^#]*))");
        static const QRegularExpression letter(R"(\S)");
        Sections sections(1);
        for (const QString& line :
             QString::fromStdString(interface.source.text).replace(QChar::Nbsp, u' ').split(u'\n')) {
            ++place.line;
            place.column = static_cast<int>(line.indexOf(letter)) + 1;
            const QString content = line.section(u'#', 0, 0).trimmed();
            if (content == "---")
                sections.emplace_back();
            if (content.isEmpty() || content == "---")
                continue;
            const QRegularExpressionMatch parts = field.match(line);
            if (!parts.hasMatch())
                return failure("a line is a type and a name, as in: float64[3] position");
            if (parts.capturedLength(7) > 0)
                continue;
            const Result<TypePtr> type = fieldType(interface, parts);
            if (!type)
                return tl::make_unexpected(type.error());
            sections.back().push_back({.name = parts.captured(6).toStdString(),
                                       .type = *type,
                                       .initial = parts.captured(8).trimmed().toStdString()});
        }
        return sections;
    }

    Result<TypePtr> fieldType(const Interface& user, const QRegularExpressionMatch& parts)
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

    /// Of several versions, the one whose path is most like the user's.
    Result<TypePtr> message(const Interface& user, const QString& reference)
    {
        const QString name = reference.section(u'/', -1);
        const QString package = reference.contains(u'/') ? reference.section(u'/', 0, 0) : user.package;
        const auto likeness = [&](const Interface* other) {
            const QString own = user.root.absolutePath() + u'/';
            const QString path = other->root.absolutePath() + u'/';
            return std::mismatch(own.begin(), own.end(), path.begin(), path.end()).first - own.begin();
        };
        const Interface* best = nullptr;
        for (auto [entry, end] = m_messages.equal_range(name); entry != end; ++entry) {
            const Interface* other = entry->second;
            if ((other->package == package || other->package.isEmpty()) && (!best || likeness(other) > likeness(best)))
                best = other;
        }
        const QString file = name + ".msg";
        const bool own = package == user.package;
        for (const QString& path :
             {own ? user.root.filePath(package.isEmpty() ? file : "msg/" + file)
                  : QDir::cleanPath(user.root.filePath("../" + package + "/msg/" + file)),
              QString::fromStdString(installedRosFile(QString("%1::msg::%2").arg(package, name).toStdString()))}) {
            if (std::optional<Source> source = best ? std::nullopt : m_read(path.toStdString()))
                best = &add(std::move(*source));
        }
        return best ? typeOf(*best)
                    : failure("{} is not found; add the folder of its package, or set AMENT_PREFIX_PATH",
                              printable(reference.toStdString()));
    }

    Result<TypePtr> declare(const Interface& interface, const Sections& sections)
    {
        const QString suffix = QFileInfo(QString::fromStdString(interface.source.path)).suffix().toLower();
        const QStringList parts = suffix == "srv"      ? QStringList{"_Request", "_Response"}
                                  : suffix == "action" ? QStringList{"_Goal", "_Result", "_Feedback"}
                                                       : QStringList{""};
        if (std::ssize(sections) != parts.size())
            return failure("a .{} file has {} between lines of ---, and this has {}", suffix.toStdString(),
                           counted(static_cast<u64>(parts.size()), "part"), sections.size());
        Result<TypePtr> last = nullptr;
        const auto define = [&](const QString& part, std::vector<Member> members) {
            last = last ? messageOf(interface.typeName(part), std::move(members)) : last;
            if (last)
                m_to.types.push_back({(*last)->name, *last, {interface.source.path}, true});
            return last.value_or(nullptr);
        };
        std::vector<TypePtr> types;
        for (const QString& part : parts)
            types.push_back(define(part, sections[types.size()]));
        if (suffix == "action" && last) {
            // What the services and topics of an action carry is the same in every release of ROS 2.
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
    std::deque<Interface> m_interfaces;
    std::multimap<QString, const Interface*> m_messages;
    TypeCache<const Interface*> m_types;
};

} // namespace

void importRos(const std::vector<Source>& sources, const SourceReader& read, Definitions& to)
{
    RosImporter(sources, read, to).run();
}

std::string installedRosFile(std::string_view type)
{
    // The name may come from the wire, so it must not lead out of the folder.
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
