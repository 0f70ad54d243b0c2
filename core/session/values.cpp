#include "core/session/values.h"

#include "core/index/samples.h"
#include "core/session/row_text.h"
#include "core/util/text.h"
#include "core/util/time_text.h"

#include <nlohmann/json.hpp>

namespace reprowire::session {

namespace {

using Json = nlohmann::ordered_json;

/// The values of each payload in the row. Those that are not decoded have no "value".
std::vector<Json> valuesOf(index::RowReader& reader, index::RowId id)
{
    const index::ProtocolRecord* record = index::recordOf(reader.snapshot().row(id).protocol);
    return record && record->payloadValues ? record->payloadValues(reader, id) : std::vector<Json>();
}

bool isDecoded(const Json& payload)
{
    return payload.contains("value") && !payload["value"].is_null();
}

/// The cells of the columns `topic`, `writer` and `number`.
std::string originCells(const index::Snapshot& snapshot, const index::Sample& sample)
{
    if (!sample.data)
        return fmt::format("{},{},{}",
                           csvCell(snapshot.settings->service(sample.stream.service) + ' ' +
                                   snapshot.settings->operation(sample.stream.service, sample.stream.member)),
                           csvCell(snapshot.flowOf(sample.row).source.text()), sample.number);
    const rtps::DiscoveryDatabase::DiscoveredEndpoint* writer = snapshot.discoveryDatabase->endpointOf(*sample.data);
    return fmt::format("{},{},{}", writer ? csvCell(printable(writer->topic)) : "",
                       csvCell(sample.stream.writer.text()), sample.number);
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

void flattenPayload(const Json& payload, std::vector<std::string>& columns, std::vector<std::string>& cells)
{
    flatten(payload["value"], "value", columns, cells);
    const Json physical = payload.value("physical", Json::object());
    for (const auto& [path, number] : physical.items()) {
        const std::string unit = number["unit"];
        flatten(number["value"], fmt::format("physical.{}{}", path, unit.empty() ? "" : " [" + unit + ']'), columns,
                cells);
    }
}

} // namespace

std::string valuesText(const index::Snapshot& snapshot, const Rows& rows, ValueFormat format, CancelToken& token,
                       const std::set<rtps::Guid>& writers)
{
    index::RowReader reader(snapshot);
    index::FirstCopies copies;
    std::string text;
    std::vector<std::string> columns{"frame", "time", "summary"};
    std::vector<std::vector<std::string>> lines;
    std::vector<std::string> origins;
    for (auto id = rows.begin(); id != rows.end() && !token.cancelled; ++id) {
        const std::vector<Json> values = valuesOf(reader, *id);
        if (format == ValueFormat::Json) {
            if (std::ranges::any_of(values, isDecoded))
                appendJson(text, reader, *id);
            continue;
        }
        const std::string summary = std::ranges::any_of(values, isDecoded) ? csvCell(reader.summary(*id)) : "";
        index::forEachUserSample(reader, *id, [&](const index::Sample& sample) {
            const bool isWanted = !sample.data || writers.empty() || writers.contains(sample.stream.writer);
            if (!isWanted || !isDecoded(values.at(sample.position)) || !copies.isFirst(snapshot, sample))
                return;
            lines.push_back(
                {std::to_string(snapshot.row(*id).frame + 1), secondsText(snapshot.frameOf(*id).time), summary});
            origins.push_back(originCells(snapshot, sample));
            flattenPayload(values[sample.position], columns, lines.back());
        });
    }
    if (format == ValueFormat::Json)
        return text;
    std::transform(columns.begin(), columns.end(), columns.begin(),
                   [](const std::string& name) { return csvCell(printable(name)); });
    // These columns come last, so that scripts which count columns find the values where they have always been.
    text = joined(columns, ",") + ",\"topic\",\"writer\",\"number\"\n";
    for (std::size_t i = 0; i < lines.size(); ++i) {
        lines[i].resize(columns.size());
        text += joined(lines[i], ",") + ',' + origins[i] + '\n';
    }
    return text;
}

} // namespace reprowire::session
