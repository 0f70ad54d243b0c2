#include "core/index/samples.h"

#include "core/index/rtps_protocol.h"
#include "core/someip/message.h"

namespace reprowire::index {

bool SamplePlaces::startsWith(const SamplePlaces& other) const
{
    if (other.count > count)
        return false;
    for (u32 position = 0; column != other.column && position < other.count; ++position) {
        if ((*this)[position] != other[position])
            return false;
    }
    return true;
}

void forEachUserSample(RowReader& reader, RowId id, const std::function<void(const Sample&)>& visit)
{
    u32 position = 0;
    forEachTimedSample(
        reader, id, [&](const rtps::Submessage& data, ByteView payload, std::optional<Nanoseconds> sourceTime) {
            if (rtps::entity::isUser(data.writer.entity))
                visit({{StreamKey::Kind::Writer, data.writer}, id, position, data.number, payload, &data, sourceTime});
            ++position;
        });
    if (reader.snapshot().row(id).protocol != Protocol::SomeIp)
        return;
    std::vector<MessagePart> parts;
    readParts(reader, id, parts);
    if (!parts.front().hasPayload)
        return;
    wire::Cursor cursor = reader.messageCursor(id);
    const someip::Message message = someip::walkMessage(cursor);
    visit({.stream = parts.front().stream,
           .row = id,
           .number = message.header.session,
           .payload = message.payload,
           .header = message.header});
}

bool FirstCopies::isFirst(const Snapshot& snapshot, const Sample& sample)
{
    if (snapshot.row(sample.row).isUpstream)
        return false;
    if (sample.data) {
        SeenSamples& seen = m_writers[sample.stream.writer];
        if (seen.numbers.contains(sample.number)) {
            // A copy keeps its timestamp. An old number with a new timestamp comes from a restart with the same GUID.
            if (!sample.sourceTime || !seen.newest || *sample.sourceTime - *seen.newest <= 100 * millisecond)
                return false;
            seen.numbers = {};
        }
        seen.numbers.add(sample.number);
        seen.newest = std::max(seen.newest, sample.sourceTime);
        return true;
    }
    if (sample.stream.kind != StreamKey::Kind::Event)
        return true;
    StreamKey event = sample.stream;
    event.destination = {};
    LatestEvent& latest = m_events[event];
    const Nanoseconds time = snapshot.frameOf(sample.row).time;
    const std::size_t payloadHash = std::hash<std::string_view>()(asText(sample.payload));
    // Without session ids, the same payload for the same destination is the next event.
    if (latest.session == sample.number && latest.payloadHash == payloadHash && !latest.destinations.empty() &&
        std::abs(time - latest.time) < 50 * millisecond &&
        (latest.destinations.insert(sample.stream.destination).second || sample.number != 0))
        return false;
    latest = {sample.number, time, payloadHash, {sample.stream.destination}};
    return true;
}

} // namespace reprowire::index
