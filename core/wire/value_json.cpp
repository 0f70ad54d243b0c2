#include "core/wire/value_json.h"

#include "core/wire/cursor.h"
#include "core/wire/scaling.h"
#include "core/wire/text_coding.h"
#include "core/wire/value_text.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <charconv>
#include <cmath>

namespace reprowire::wire {

namespace {

using Json = nlohmann::ordered_json;

Json realOf(double number)
{
    if (std::isfinite(number))
        return number;
    if (std::isnan(number))
        return "NaN";
    return number > 0 ? "Infinity" : "-Infinity";
}

Json leafOf(const Node& leaf)
{
    const Field& field = *leaf.field;
    if (const TextCoding* coding = field.traits.coding) {
        const std::string text = coding->decode(leaf.bytes);
        double number = 0;
        return coding->isNumber() && std::from_chars(text.data(), text.data() + text.size(), number).ec == std::errc{}
                   ? realOf(number)
                   : Json(text);
    }
    if (const std::string_view name = field.nameOf(leaf.bits); !name.empty())
        return name;
    switch (field.type) {
    case FieldType::CString: return beforeNul(asText(leaf.bytes));
    case FieldType::Blob: return leaf.bytes;
    case FieldType::Character: return characterText(leaf.bits);
    case FieldType::Flag: return (leaf.bits & 1) != 0;
    case FieldType::Float: return realOf(numberOf(field, leaf.bits));
    case FieldType::Signed: return static_cast<i64>(leaf.bits);
    default: return leaf.bits;
    }
}

Json valueOf(const Node& node)
{
    const Role role = node.field->traits.role;
    if (role == Role::Value || role == Role::Absent)
        return role == Role::Value ? leafOf(node) : Json();
    Json result = role == Role::Array ? Json::array() : Json::object();
    for (const Node& child : node.children) {
        const Role inner = child.field->traits.role;
        if (inner == Role::None)
            continue;
        if (role == Role::Holder)
            return valueOf(child);
        if (role == Role::Array)
            result.push_back(valueOf(child));
        else
            result[inner == Role::Selector ? "_d" : std::string(child.field->label)] =
                inner == Role::Selector ? Json(child.bits) : valueOf(child);
    }
    for (const ValueName& optional : node.field->traits.names)
        result.emplace(std::string(optional.name), nullptr);
    return result;
}

void addPhysicalValues(const Node& node, const std::string& path, Json& to)
{
    if (const std::optional<double> physical =
            node.field->traits.role == Role::Value ? physicalOf(*node.field, node.bits) : std::nullopt)
        to[path] = {{"value", realOf(*physical)}, {"unit", node.field->traits.scaling->unit}};
    const Role role = node.field->traits.role;
    std::size_t index = 0;
    for (const Node& child : node.isGroup() ? std::span(node.children) : std::span<const Node>()) {
        if (child.field->traits.role == Role::None)
            continue;
        if (role == Role::Holder)
            addPhysicalValues(child, path, to);
        else if (role == Role::Array)
            addPhysicalValues(child, fmt::format("{}[{}]", path, index++), to);
        else
            addPhysicalValues(child, fmt::format("{}{}{}", path, path.empty() ? "" : ".", child.field->label), to);
    }
}

} // namespace

Json physicalJsonOf(const Node& values)
{
    Json all;
    addPhysicalValues(values, "", all);
    return all;
}

Json jsonOf(const Node& values)
{
    bool fits = true;
    forAll(values, [&](const Node& node) {
        fits = fits && node.field != &Cursor::cutOff &&
               std::none_of(node.problems.begin(), node.problems.end(),
                            [](const Problem& problem) { return problem.severity == ProblemLevel::Error; });
    });
    return fits ? valueOf(values) : Json();
}

} // namespace reprowire::wire
