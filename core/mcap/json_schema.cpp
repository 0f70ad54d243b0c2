#include "core/mcap/json_schema.h"

#include <nlohmann/json.hpp>

namespace reprowire::mcap {

JsonSchema& JsonSchema::childNamed(const std::string& name, std::size_t likelyPosition)
{
    if (likelyPosition < m_children.size() && m_children[likelyPosition].m_name == name)
        return m_children[likelyPosition];
    if (const auto found = std::ranges::find(m_children, name, &JsonSchema::m_name); found != m_children.end())
        return *found;
    m_children.emplace_back().m_name = name;
    return m_children.back();
}

void JsonSchema::add(const nlohmann::ordered_json& value)
{
    Type type = Type::Unknown;
    if (value.is_object()) {
        type = Type::Object;
        std::size_t position = 0;
        for (auto member = value.begin(); member != value.end(); ++member)
            childNamed(member.key(), position++).add(*member);
    } else if (value.is_array()) {
        type = Type::Array;
        JsonSchema& items = childNamed("", 0);
        for (const nlohmann::ordered_json& element : value)
            items.add(element);
    } else if (value.is_number()) {
        type = value.is_number_float() ? Type::Number : Type::Integer;
    } else if (!value.is_null()) {
        type = value.is_boolean() ? Type::Boolean : Type::String;
    }
    m_type = std::max(m_type, type);
}

nlohmann::ordered_json JsonSchema::json() const
{
    constexpr std::array names{"", "string", "boolean", "integer", "number", "array", "object"};
    if (m_type == Type::Unknown)
        return {};
    nlohmann::ordered_json schema{{"type", names[static_cast<std::size_t>(m_type)]}};
    if (m_type == Type::Array) {
        const JsonSchema& items = m_children.front();
        if (items.m_type == Type::Unknown || items.m_type == Type::Array)
            return {};
        schema["items"] = items.json();
    } else if (m_type == Type::Object) {
        nlohmann::ordered_json& properties = schema["properties"] = nlohmann::ordered_json::object();
        for (const JsonSchema& member : m_children) {
            if (nlohmann::ordered_json described = member.json(); !described.is_null())
                properties[member.m_name] = std::move(described);
        }
    }
    return schema;
}

} // namespace reprowire::mcap
