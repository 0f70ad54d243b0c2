#include "core/mcap/ros2_profile.h"

#include "core/rtps/dds_type_registry.h"
#include "core/rtps/qos_matching.h"

#include <QRegularExpression>

namespace reprowire::mcap {

namespace {

using types::Type;

class MsgWriter {
public:
    std::optional<std::string> write(const Type& root)
    {
        std::string text = fieldsOf(root);
        for (const auto& [name, fields] : m_dependencies)
            text += fmt::format("{:=<80}\nMSG: {}\n{}", "", name, fields);
        return m_isDescribable ? std::optional(std::move(text)) : std::nullopt;
    }

private:
    bool require(bool holds)
    {
        m_isDescribable = m_isDescribable && holds;
        return m_isDescribable;
    }

    std::string fieldsOf(const Type& type)
    {
        static const QRegularExpression fieldName(R"(^([a-z](?:_?[a-z0-9])*)_?\z)");
        require(type.kind == Type::Kind::Struct && type.extensibility != Type::Extensibility::Mutable &&
                !type.members.empty());
        std::string text;
        for (const types::Member& member : type.members) {
            // The IDL that some releases of ROS 2 generate ends each name with an underscore.
            const QRegularExpressionMatch name = fieldName.match(QString::fromStdString(member.name));
            if (require(name.hasMatch() && !member.optional))
                text += fmt::format("{} {}\n", fieldTypeOf(*member.type), name.captured(1).toStdString());
        }
        return text;
    }

    std::string fieldTypeOf(const Type& type)
    {
        if (type.kind != Type::Kind::Array)
            return elementTypeOf(type);
        require(!type.isMap);
        const std::string element = elementTypeOf(*type.members.front().type);
        if (type.size != 0)
            return fmt::format("{}[{}]", element, type.size);
        return type.most != 0 ? fmt::format("{}[<={}]", element, type.most) : element + "[]";
    }

    std::string elementTypeOf(const Type& type)
    {
        // The size of a wide character depends on the stack, and the schema cannot state it.
        require(!type.wide && !(type.character && type.size > 1));
        switch (type.kind) {
        case Type::Kind::Boolean: return "bool";
        case Type::Kind::Unsigned: return fmt::format("uint{}", 8 * type.size);
        case Type::Kind::Signed: return fmt::format("int{}", 8 * type.size);
        case Type::Kind::Float: return fmt::format("float{}", 8 * type.size);
        case Type::Kind::String: return type.most != 0 ? fmt::format("string<={}", type.most) : "string";
        case Type::Kind::Struct: return dependencyOn(type);
        default: require(false); return {};
        }
    }

    std::string dependencyOn(const Type& type)
    {
        static const QRegularExpression typeName(R"(^([a-z][a-z0-9_]*)::(?:msg|srv|action)::([A-Z]\w*)\z)");
        const auto [known, isNew] = m_names.try_emplace(&type);
        if (!isNew)
            return known->second;
        const QRegularExpressionMatch parts = typeName.match(QString::fromStdString(rtps::plainTypeName(type.name)));
        if (!require(parts.hasMatch()))
            return {};
        known->second = (parts.captured(1) + '/' + parts.captured(2)).toStdString();
        const std::string fields = fieldsOf(type);
        // Two versions of a type cannot share a name.
        require(m_dependencies.try_emplace(known->second, fields).first->second == fields);
        return known->second;
    }

    std::map<const Type*, std::string> m_names;
    std::map<std::string, std::string> m_dependencies;
    bool m_isDescribable = true;
};

std::string durationYaml(std::string_view key, std::optional<Nanoseconds> announced)
{
    // The infinite duration of ROS 2 is the largest number of nanoseconds, as ours is.
    const Nanoseconds duration = std::max<Nanoseconds>(announced.value_or(rtps::infiniteDuration), 0);
    return fmt::format("  {}:\n    sec: {}\n    nsec: {}\n", key, duration / second, duration % second);
}

} // namespace

std::optional<std::string> ros2msgOf(const types::Type& type)
{
    return MsgWriter().write(type);
}

std::string qosProfileOf(const rtps::Announcement& writer)
{
    // These are the numbers of the enums in rmw/types.h. Every release reads numbers, and only newer ones read names.
    enum : u8 { keepLast = 1, keepAll = 2, unknownHistory = 3 };
    enum : u8 { reliable = 1, bestEffort = 2 };
    enum : u8 { transientLocal = 1, isVolatile = 2 };
    enum : u8 { automatic = 1, manualByTopic = 3 };
    const rtps::Qos& qos = writer.qos;
    const rtps::Qos::Liveliness liveliness = qos.liveliness.value_or(rtps::Qos::Liveliness());
    int history = unknownHistory;
    if (qos.history)
        history = qos.history->kind == 0 ? keepLast : keepAll;
    return fmt::format("- history: {}\n  depth: {}\n  reliability: {}\n  durability: {}\n{}{}  liveliness: {}\n{}"
                       "  avoid_ros_namespace_conventions: false\n",
                       history, history == keepLast ? std::max(qos.history->depth, 0) : 0,
                       int{rtps::isReliable(writer, true) ? reliable : bestEffort},
                       int{qos.durability.value_or(0) > 0 ? transientLocal : isVolatile},
                       durationYaml("deadline", qos.deadline), durationYaml("lifespan", qos.lifespan),
                       int{liveliness.kind == 0 ? automatic : manualByTopic},
                       durationYaml("liveliness_lease_duration", liveliness.lease));
}

} // namespace reprowire::mcap
