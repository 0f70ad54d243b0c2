#include "core/chart/field_lanes.h"

#include "core/index/row_reader.h"
#include "core/someip/message.h"
#include "core/wire/value_text.h"

#include <cmath>

namespace reprowire::chart {

namespace {

analysis::Mark markOf(const someip::Header& header)
{
    using analysis::Mark;
    switch (header.kind()) {
    case someip::MessageType::Request: return Mark::Request;
    case someip::MessageType::FireAndForget: return Mark::FireAndForget;
    case someip::MessageType::Response: return Mark::Response;
    case someip::MessageType::Error: return Mark::Error;
    default: return Mark::Notification;
    }
}

} // namespace

analysis::Overview fieldLanes(const analysis::Overview& whole, const index::Snapshot& snapshot,
                              const wire::FieldName& field, const std::atomic<bool>& cancelled)
{
    std::map<std::tuple<u16, u16, net::Endpoint>, analysis::Track> tracks;
    index::RowReader reader(snapshot);
    index::FieldReader fields({&field});
    for (index::RowId id = 0; id < snapshot.rowCount && !cancelled; ++id) {
        if (snapshot.row(id).protocol != index::Protocol::SomeIp || reader.message(id).size() < someip::headerSize)
            continue;
        const someip::Header header = someip::readHeader(reader.message(id));
        for (const wire::Collector::Found& found : fields.read(reader, id).values(0)) {
            const double number = wire::numberOf(*found.field, found.value.bits);
            if (!wire::holdsBytes(found.field->type) && std::isfinite(number))
                tracks[{header.service, header.method, snapshot.flowOf(id).source}].add(
                    {markOf(header), {snapshot.frameOf(id).time, id}, 0, sortable(std::bit_cast<i64>(number))});
        }
    }
    analysis::Overview lanes{.origin = whole.origin, .period = whole.period, .rowCount = snapshot.rowCount};
    for (const auto& [key, track] : tracks) {
        const auto& [service, method, sender] = key;
        lanes.lanes.emplace_back(fmt::format("{} in {}, {} from {}", field.name, snapshot.names->service(service),
                                             snapshot.names->operation(service, method),
                                             snapshot.names->endpoint(sender)),
                                 track);
    }
    return lanes;
}

} // namespace reprowire::chart
