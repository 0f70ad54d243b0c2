#include "core/session/columns.h"

#include "core/util/language.h"
#include "core/util/time_text.h"
#include "core/wire/value_text.h"

namespace reprowire::session {
namespace {

using Kind = TableColumn::Kind;

CellReader::Key endpointKey(const net::Endpoint& endpoint)
{
    if (endpoint.address.isV4())
        return {static_cast<i64>((endpoint.address.low & UINT32_MAX) << 16 | endpoint.port)};
    return {INT64_MAX, fmt::format("{:016x}{:016x}{:04x}", endpoint.address.high, endpoint.address.low, endpoint.port)};
}

} // namespace

std::string TableColumn::title() const
{
    constexpr std::array<std::string_view, 7> titles{
        translatable("No."),      translatable("Time"),   translatable("From"),   translatable("To"),
        translatable("Protocol"), translatable("Length"), translatable("Summary")};
    return field ? field->name : std::string(titles.at(static_cast<std::size_t>(kind)));
}

bool TableColumn::operator==(const TableColumn& other) const
{
    return kind == other.kind && (field && other.field ? field->id == other.field->id : field == other.field);
}

bool TableColumn::isNumeric() const
{
    return kind == Kind::Number || kind == Kind::Time || kind == Kind::Length;
}

std::vector<TableColumn> standardColumns()
{
    return {{Kind::Number}, {Kind::Time}, {Kind::From}, {Kind::To}, {Kind::Protocol}, {Kind::Length}, {Kind::Summary}};
}

std::string endpointText(const index::Snapshot& snapshot, index::RowId id, net::Endpoint net::Flow::*end)
{
    const net::Flow& flow = snapshot.flowOf(id);
    if (flow == net::Flow{})
        return {};
    return flow.transport == net::Transport::None ? snapshot.settings->host((flow.*end).address)
                                                  : snapshot.settings->endpoint(flow.*end);
}

CellReader::CellReader(const TableColumn& column)
    : m_column(column), m_fields(column.field ? std::vector{column.field.get()} : std::vector<const wire::FieldName*>{})
{
}

std::string CellReader::text(index::RowReader& reader, index::RowId id)
{
    const index::Snapshot& snapshot = reader.snapshot();
    switch (m_column.kind) {
    case Kind::Number: return std::to_string(snapshot.row(id).frame + 1);
    case Kind::Time: return secondsText(snapshot.frameOf(id).time - snapshot.origin(), 6);
    case Kind::From: return endpointText(snapshot, id, &net::Flow::source);
    case Kind::To: return endpointText(snapshot, id, &net::Flow::destination);
    case Kind::Protocol: return reader.protocolName(id);
    case Kind::Length: return std::to_string(snapshot.row(id).size);
    case Kind::Summary: return reader.summary(id);
    case Kind::Field: break;
    }
    constexpr std::size_t longest = 400;
    std::string cell;
    for (const auto& [field, value] : m_fields.read(reader, id).values(0)) {
        if (cell.size() > longest)
            return cell + ", …";
        cell.append(cell.empty() ? "" : ", ").append(wire::briefText(*field, value));
    }
    return cell;
}

CellReader::Key CellReader::key(index::RowReader& reader, index::RowId id)
{
    const index::Snapshot& snapshot = reader.snapshot();
    switch (m_column.kind) {
    case Kind::Number: return {id};
    case Kind::Time: return {snapshot.frameOf(id).time};
    case Kind::From: return endpointKey(snapshot.flowOf(id).source);
    case Kind::To: return endpointKey(snapshot.flowOf(id).destination);
    case Kind::Length: return {snapshot.row(id).size};
    case Kind::Protocol:
    case Kind::Summary: return {0, text(reader, id)};
    case Kind::Field: break;
    }
    const auto& values = m_fields.read(reader, id).values(0);
    if (values.empty())
        return {INT64_MIN};
    if (values[0].field->type == wire::FieldType::Float) {
        // The bits of doubles sort like integers, except that the order of the negative ones must be reversed.
        const auto bits = std::bit_cast<i64>(wire::numberOf(*values[0].field, values[0].value.bits));
        return {bits < 0 ? bits ^ INT64_MAX : bits};
    }
    // A number that is too large for the key sorts last, by its digits.
    if (values[0].field->type == wire::FieldType::Unsigned && values[0].value.bits > u64{INT64_MAX})
        return {INT64_MAX, fmt::format("{:016x}", values[0].value.bits)};
    constexpr std::size_t longest = 64;
    return {static_cast<i64>(values[0].value.bits), std::string(asText(clip(values[0].value.bytes, 0, longest)))};
}

} // namespace reprowire::session
