#include "core/session/values.h"

#include "core/session/row_text.h"
#include "core/wire/text.h"
#include "core/wire/text_coding.h"
#include "core/wire/time_text.h"
#include "core/wire/tree_builder.h"
#include "core/wire/value_text.h"

#include <nlohmann/json.hpp>

#include "core/wire/cursor.h"
#include <cmath>

namespace reprowire::session {

namespace {

using Json = nlohmann::ordered_json;
using wire::Role;

Json leafOf(const wire::Node& leaf)
{
    const wire::Field& field = *leaf.field;
    if (field.traits.coding)
        return field.traits.coding->decode(leaf.bytes);
    if (wire::holdsBytes(field.type))
        return leaf.bytes;
    if (const std::string_view name = field.nameOf(leaf.bits); !name.empty())
        return name;
    if (field.type == wire::Type::Flag)
        return (leaf.bits & 1) != 0;
    if (field.type != wire::Type::Float)
        return field.type == wire::Type::Signed ? Json(static_cast<i64>(leaf.bits)) : Json(leaf.bits);
    const double number = wire::numberOf(field, leaf.bits);
    return std::isfinite(number) ? Json(number)
                                 : Json(std::isnan(number) ? "NaN"
                                        : number > 0       ? "Infinity"
                                                           : "-Infinity");
}

Json jsonOf(const wire::Node& node)
{
    const Role role = node.field->traits.role;
    if (role == Role::Value)
        return leafOf(node);
    Json result = role == Role::Array ? Json::array() : Json::object();
    for (const wire::Node& child : node.children) {
        const Role inner = child.field->traits.role;
        if (inner == Role::None)
            continue;
        if (role == Role::Holder)
            return jsonOf(child);
        if (role == Role::Array)
            result.push_back(jsonOf(child));
        else
            result[inner == Role::Selector ? "_d" : std::string(child.field->label)] =
                inner == Role::Selector ? Json(child.bits) : jsonOf(child);
    }
    for (const wire::ValueName& optional : node.field->traits.names)
        result.emplace(std::string(optional.name), nullptr);
    return result;
}

void flatten(const Json& value, const std::string& path, std::vector<std::string>& columns,
             std::vector<std::string>& cells)
{
    if (value.is_object()) {
        for (const auto& [key, member] : value.items())
            flatten(member, fmt::format("{}.{}", path, key), columns, cells);
        return;
    }
    const auto column = static_cast<std::size_t>(std::find(columns.begin(), columns.end(), path) - columns.begin());
    if (column == columns.size())
        columns.push_back(path);
    cells.resize(columns.size());
    cells[column] = value.is_null() ? ""
                    : value.is_number() || value.is_boolean()
                        ? value.dump()
                        : csvCell(value.is_string() ? printable(value.get<std::string>())
                                                    : value.dump(-1, ' ', true, Json::error_handler_t::replace));
}

} // namespace

Json valueOf(index::RowReader& reader, index::RowId id)
{
    if (!reader.snapshot().names->catalog || reader.snapshot().row(id).protocol != index::Protocol::SomeIp)
        return {};
    wire::TreeBuilder builder;
    reader.walk(id, builder, {.frame = false, .network = false});
    const wire::Node tree = builder.take();
    const wire::Node* values = findFirst(tree, "value");
    bool fits = values != nullptr;
    if (values) {
        forAll(*values, [&](const wire::Node& node) {
            fits = fits && node.field != &wire::Cursor::cutOff &&
                   std::none_of(node.problems.begin(), node.problems.end(),
                                [](const wire::Problem& problem) { return problem.severity == wire::Severity::Error; });
        });
    }
    return fits ? jsonOf(*values) : Json();
}

std::string valuesText(const index::Snapshot& snapshot, const Rows& rows, ValueFormat format, Control& control)
{
    index::RowReader reader(snapshot);
    std::string text;
    std::vector<std::string> columns{"frame", "time", "summary"};
    std::vector<std::vector<std::string>> lines;
    for (const index::RowId id : rows) {
        const Json value = control.cancelled ? Json() : valueOf(reader, id);
        if (value.is_null())
            continue;
        if (format == ValueFormat::Json) {
            appendJson(text, reader, id);
            continue;
        }
        lines.push_back({std::to_string(snapshot.row(id).frame + 1), secondsText(snapshot.frameOf(id).time),
                         csvCell(reader.summary(id))});
        flatten(value, "value", columns, lines.back());
    }
    if (format == ValueFormat::Json)
        return text;
    std::transform(columns.begin(), columns.end(), columns.begin(),
                   [](const std::string& name) { return csvCell(printable(name)); });
    text = joined(columns, ",") + '\n';
    for (std::vector<std::string>& cells : lines) {
        cells.resize(columns.size());
        text += joined(cells, ",") + '\n';
    }
    return text;
}

} // namespace reprowire::session
