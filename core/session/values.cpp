#include "core/session/values.h"

#include "core/session/row_text.h"
#include "core/util/text.h"
#include "core/util/time_text.h"
#include "core/wire/tree_builder.h"
#include "core/wire/value_json.h"

#include <nlohmann/json.hpp>

namespace reprowire::session {

namespace {

using Json = nlohmann::ordered_json;

std::vector<Json> valuesOf(index::RowReader& reader, index::RowId id)
{
    std::vector<Json> values;
    values.push_back(valueOf(reader, id));
    reader.forEachSample(id, [&](const rtps::Submessage& data, ByteView payload) {
        values.push_back(valueOf(reader.typeResolver(), data, payload));
    });
    std::erase(values, Json());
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

Json valueOf(index::RowReader& reader, index::RowId id)
{
    if (!reader.snapshot().settings->loadedDefinitions || reader.snapshot().row(id).protocol != index::Protocol::SomeIp)
        return {};
    wire::TreeBuilder builder(false, wire::TreeBuilder::mostNodes);
    reader.walk(id, builder, {.frame = false, .network = false});
    const wire::Node tree = builder.take();
    const wire::Node* values = findFirst(tree, "value");
    return values && !builder.isCut() ? jsonOf(*values) : Json();
}

Json valueOf(rtps::TypeResolver& typeResolver, const rtps::Submessage& data, ByteView payload)
{
    const rtps::SampleDecoder decoder = typeResolver.read(data, payload);
    return decoder ? jsonOf(decoder.tree(payload)) : Json();
}

nlohmann::ordered_json sampleJson(rtps::TypeResolver& typeResolver, const rtps::Submessage& data, ByteView payload,
                                  const rtps::DiscoveryDatabase::Endpoint* writer)
{
    nlohmann::ordered_json sample{
        {"writer", data.writer.text()}, {"sn", data.number}, {"topic", nullptr}, {"payload", toHex(payload)}};
    if (writer)
        sample["topic"] = writer->topic;
    if (nlohmann::ordered_json value = valueOf(typeResolver, data, payload); !value.is_null())
        sample[data.content == rtps::Submessage::Content::Key ? "key" : "value"] = std::move(value);
    return sample;
}

nlohmann::ordered_json messageJson(const someip::Message& message)
{
    const someip::Header& header = message.header;
    return {{"service", header.service},        {"method", header.method}, {"client", header.client},
            {"session", header.session},        {"type", header.type},     {"return_code", header.returnCode},
            {"payload", toHex(message.payload)}};
}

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
            flatten(value, "value", columns, lines.back());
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
