#include "core/session/values.h"

#include "core/session/row_text.h"
#include "core/util/text.h"
#include "core/util/time_text.h"

#include <nlohmann/json.hpp>

namespace reprowire::session {

namespace {

using Json = nlohmann::ordered_json;

std::vector<Json> valuesOf(index::RowReader& reader, index::RowId id)
{
    const index::ProtocolRecord* record = index::recordOf(reader.snapshot().row(id).protocol);
    if (!record || !record->payloadValues)
        return {};
    std::vector<Json> values = record->payloadValues(reader, id);
    std::erase_if(values, [](const Json& payload) { return !payload.contains("value") || payload["value"].is_null(); });
    return values;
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

std::string valuesText(const index::Snapshot& snapshot, const Rows& rows, ValueFormat format, CancelToken& token)
{
    index::RowReader reader(snapshot);
    std::string text;
    std::vector<std::string> columns{"frame", "time", "summary"};
    std::vector<std::vector<std::string>> lines;
    for (const index::RowId id : rows) {
        const std::vector<Json> values = token.cancelled ? std::vector<Json>() : valuesOf(reader, id);
        if (values.empty())
            continue;
        if (format == ValueFormat::Json) {
            appendJson(text, reader, id);
            continue;
        }
        for (const Json& value : values) {
            lines.push_back({std::to_string(snapshot.row(id).frame + 1), secondsText(snapshot.frameOf(id).time),
                             csvCell(reader.summary(id))});
            flatten(value["value"], "value", columns, lines.back());
            const Json physical = value.value("physical", Json::object());
            for (const auto& [path, number] : physical.items()) {
                const std::string unit = number["unit"];
                flatten(number["value"], fmt::format("physical.{}{}", path, unit.empty() ? "" : " [" + unit + ']'),
                        columns, lines.back());
            }
        }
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
