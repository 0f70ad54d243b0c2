#include "core/session/values.h"

#include "core/index/samples.h"
#include "core/platform/file.h"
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

/// A later sample may bring a new column, so the lines wait until the header is known. All but the latest wait in a
/// temporary file.
class CsvOfValues {
public:
    void add(std::vector<std::string> cells, const Json& payload, const std::string& origin)
    {
        flattenPayload(payload, m_columns, cells);
        const std::string start = joined(cells, ",");
        for (const std::size_t number : {cells.size(), start.size(), origin.size()})
            appendNumber(m_latest, number, sizeof(u32), ByteOrder::Little);
        append(m_latest, asBytes(start + origin));
        ++m_count;
        if (constexpr std::size_t mostInMemory = 1 << 20; m_latest.size() >= mostInMemory)
            moveToFile();
    }

    u64 writeTo(const report::TakeLine& take)
    {
        for (std::string& name : m_columns)
            name = csvCell(printable(name));
        // These columns come last, because scripts expect the values from the fourth column on.
        take(joined(m_columns, ",") + ",\"topic\",\"writer\",\"number\"\n");
        u64 offset = 0;
        for (const std::size_t size : m_sizesInFile) {
            Bytes lines(size);
            if (m_file.readAt(std::exchange(offset, offset + size), lines) != size)
                throw std::runtime_error(phrase("the temporary file cannot be read"));
            writeLines(lines, take);
        }
        writeLines(m_latest, take);
        return m_count;
    }

private:
    void moveToFile()
    {
        const Result<> opened =
            m_file.isOpen()
                ? Result<>()
                : platform::File::createTemporary().map([this](platform::File&& file) { m_file = std::move(file); });
        if (const Result<> kept = opened.and_then([this] { return m_file.append(m_latest); }); !kept)
            throw std::runtime_error(kept.error());
        m_sizesInFile.push_back(m_latest.size());
        m_latest.clear();
    }

    void writeLines(ByteView lines, const report::TakeLine& take) const
    {
        const auto next = [&](std::size_t size) { return std::exchange(lines, lines.subspan(size)).first(size); };
        const auto nextNumber = [&] { return load<u32>(next(sizeof(u32)).data(), ByteOrder::Little); };
        while (!lines.empty()) {
            const auto [cellCount, startSize, originSize] = std::array{nextNumber(), nextNumber(), nextNumber()};
            std::string line(asText(next(startSize)));
            line.append(m_columns.size() - cellCount + 1, ',').append(asText(next(originSize)));
            take(line + '\n');
        }
    }

    std::vector<std::string> m_columns{"frame", "time", "summary"};
    platform::File m_file;
    std::vector<std::size_t> m_sizesInFile;
    /// For each line: the number of its cells, the sizes of its two parts, and these parts.
    Bytes m_latest;
    u64 m_count = 0;
};

} // namespace

Result<u64> writeValues(const index::Snapshot& snapshot, const Rows& rows, ValueFormat format,
                        const report::Output& output, CancelToken& token, const std::set<rtps::Guid>& writers)
{
    index::RowReader reader(snapshot);
    const auto forEachRowWithValues = [&](const auto& visit) {
        for (std::size_t position = 0; position < rows.size(); ++position) {
            throwIfCancelled(token.cancelled);
            token.progress = static_cast<double>(position) / static_cast<double>(rows.size());
            if (const std::vector<Json> values = valuesOf(reader, rows[position]);
                std::ranges::any_of(values, isDecoded))
                visit(rows[position], values);
        }
    };
    u64 count = 0;
    const auto writeJson = [&](const report::TakeLine& take) {
        forEachRowWithValues([&](index::RowId id, const std::vector<Json>&) {
            std::string line;
            appendJson(line, reader, id);
            take(line);
            ++count;
        });
    };
    const auto writeCsv = [&](const report::TakeLine& take) {
        CsvOfValues table;
        index::FirstCopies copies;
        forEachRowWithValues([&](index::RowId id, const std::vector<Json>& values) {
            const std::vector<std::string> cells{std::to_string(snapshot.row(id).frame + 1),
                                                 secondsText(snapshot.frameOf(id).time), csvCell(reader.summary(id))};
            index::forEachUserSample(reader, id, [&](const index::Sample& sample) {
                const bool isWanted = !sample.data || writers.empty() || writers.contains(sample.stream.writer);
                if (isWanted && isDecoded(values.at(sample.position)) && copies.isFirst(snapshot, sample))
                    table.add(cells, values[sample.position], originCells(snapshot, sample));
            });
        });
        count = table.writeTo(take);
    };
    return report::writeLines(
               output, token.cancelled,
               [&](const report::TakeLine& take) { format == ValueFormat::Json ? writeJson(take) : writeCsv(take); })
        .map([&] { return count; });
}

} // namespace reprowire::session
