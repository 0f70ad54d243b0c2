#include "core/session/row_text.h"

#include "core/session/columns.h"
#include "core/util/text.h"
#include "core/util/time_text.h"
#include "core/wire/value_text.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace reprowire::session {

void LineWriter::append(std::string& out, index::RowReader& reader, index::RowId id)
{
    const index::Snapshot& snapshot = reader.snapshot();
    const index::Row& row = snapshot.row(id);
    std::string& flow = m_flows[row.flow];
    if (flow.empty())
        flow = fmt::format("{:>21} > {:<21} ", endpointText(snapshot, id, &net::Flow::source),
                           endpointText(snapshot, id, &net::Flow::destination));
    // fmt measures the display width of whatever it pads, which would take a fifth of the time of a listing.
    const auto column = [&](std::string_view text, std::size_t width) {
        out.append(width - std::min(width, text.size()), ' ').append(text) += ' ';
    };
    const std::string protocol = reader.protocolName(id);
    const fmt::format_int number(row.frame + 1);
    const fmt::format_int size(row.size);
    column({number.data(), number.size()}, 6);
    column(secondsText(snapshot.frameOf(id).time - snapshot.origin(), 6), 11);
    out.append(flow).append(protocol) += ' ';
    column({size.data(), size.size()}, 15 - std::min<std::size_t>(protocol.size(), 15));
    out.append(reader.summary(id)) += '\n';
}

void appendFields(std::string& out, const wire::Collector& found)
{
    for (std::size_t i = 0; i < found.names().size(); ++i) {
        std::string_view separator;
        for (const auto& [field, value] : found.values(i))
            out.append(std::exchange(separator, ",")).append(wire::plainText(*field, value));
        out += i + 1 < found.names().size() ? '\t' : '\n';
    }
}

void appendJson(std::string& out, index::RowReader& reader, index::RowId id)
{
    const index::Snapshot& snapshot = reader.snapshot();
    const index::Row& row = snapshot.row(id);
    const net::Flow& flow = snapshot.flowOf(id);
    using Json = nlohmann::ordered_json;
    const bool hasPorts = flow.transport != net::Transport::None;
    Json object{{"protocol", index::protocolKey(row.protocol)},
                {"source", hasPorts ? Json(flow.source.text()) : Json()},
                {"destination", hasPorts ? Json(flow.destination.text()) : Json()},
                {"malformed", bool{row.malformed}}};
    if (const index::ProtocolRecord* record = index::recordOf(row.protocol); record && record->addJson)
        record->addJson(object, reader, id);
    // The time is written here because a double cannot hold its nanoseconds.
    const std::string rest = object.dump(-1, ' ', true, Json::error_handler_t::replace);
    fmt::format_to(std::back_inserter(out), "{{\"frame\":{},\"time\":{},{}\n", row.frame + 1,
                   secondsText(snapshot.frameOf(id).time), std::string_view(rest).substr(1));
}

} // namespace reprowire::session
