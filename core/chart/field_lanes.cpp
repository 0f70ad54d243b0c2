#include "core/chart/field_lanes.h"

#include "core/index/row_reader.h"
#include "core/index/rtps_protocol.h"
#include "core/someip/message.h"
#include "core/wire/scaling.h"
#include "core/wire/value_text.h"

#include "core/util/text.h"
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

/// Collects the values of one field, with a track for each source.
class Tracks {
public:
    Tracks(const index::Snapshot& snapshot, const wire::FieldName& field)
        : m_snapshot(snapshot), m_reader(snapshot), m_field(field), m_fields({&field}), m_values({&field})
    {
    }

    void add(index::RowId id)
    {
        if (m_snapshot.row(id).protocol == index::Protocol::SomeIp &&
            m_reader.message(id).size() >= someip::headerSize) {
            const someip::Header header = someip::readHeader(m_reader.message(id));
            if (const wire::Collector& found = m_fields.read(m_reader, id); !found.values(0).empty())
                addValues(m_messages[{header.service, header.method, m_snapshot.flowOf(id).source}], markOf(header), id,
                          found);
        }
        index::forEachSample(m_reader, id,
                             [&](const rtps::Submessage& data, ByteView payload) { addSample(id, data, payload); });
    }

    std::vector<analysis::Lane> lanes() const
    {
        const index::DecodeSettings& names = *m_snapshot.settings;
        std::vector<analysis::Lane> all;
        for (const auto& [key, track] : m_messages) {
            const auto& [service, method, sender] = key;
            all.emplace_back(phrase("{} in {}, {} from {}", titleOf(track), names.service(service),
                                    names.operation(service, method), names.endpoint(sender)),
                             track);
        }
        for (const auto& [guid, writer] : m_writers) {
            const rtps::DiscoveryDatabase::DiscoveredEndpoint* endpoint = m_snapshot.discoveryDatabase->endpoint(guid);
            for (const auto& [key, track] : writer.instances)
                all.emplace_back(phrase("{} in {}{} from {}", titleOf(track),
                                        endpoint ? printable(endpoint->topic) : guid.text(),
                                        key.empty() ? "" : fmt::format(" ({})", key), names.host(writer.host)),
                                 track);
        }
        return all;
    }

private:
    struct Writer {
        net::IpAddress host{};
        analysis::RangeSet seen{};
        std::map<std::string, analysis::Track> instances{};
    };

    std::string titleOf(const analysis::Track& track) const
    {
        if (const auto base = m_bases.find(&track); base != m_bases.end() && base->second != 0)
            return fmt::format("{} - {:.0f}", m_field.name, base->second);
        const auto unit = m_units.find(&track);
        return unit == m_units.end() ? std::string(m_field.name) : fmt::format("{} [{}]", m_field.name, unit->second);
    }

    void addSample(index::RowId id, const rtps::Submessage& data, ByteView payload)
    {
        constexpr std::size_t mostInstances = 16;
        const rtps::SampleDecoder decoder = m_reader.typeResolver().read(data, payload);
        if (!decoder || decoder.encoding.keyOnly)
            return;
        rtps::cdr::KeyValues key;
        m_values.clear();
        wire::Cursor cursor(payload.subspan(rtps::encapsulationSize), &m_values);
        decoder.walk(cursor, &key);
        if (m_values.values(0).empty())
            return;
        // The same sample is sent to each reader, and may be sent again, but it is plotted once.
        Writer& writer = m_writers.try_emplace(data.writer, Writer{m_snapshot.flowOf(id).source.address}).first->second;
        if (writer.seen.contains(data.number))
            return;
        writer.seen.add(data.number);
        const std::string name = rtps::cdr::textOf(key);
        const bool fits = writer.instances.size() < mostInstances || writer.instances.contains(name);
        addValues(writer.instances[fits ? name : translated("other instances")], analysis::Mark::Data, id, m_values);
    }

    /// A double cannot tell large 64-bit integers apart. If a track starts with one, it shows the difference from that.
    double plotted(const analysis::Track& track, const wire::Field& field, u64 bits)
    {
        constexpr long double largestExact = 0x1p53L;
        if (field.width != sizeof(u64) || field.type == wire::FieldType::Float ||
            field.type == wire::FieldType::Interval || field.type == wire::FieldType::Timestamp)
            return wire::numberOf(field, bits);
        const long double number = field.type == wire::FieldType::Signed
                                       ? static_cast<long double>(static_cast<i64>(bits))
                                       : static_cast<long double>(bits);
        return static_cast<double>(
            number - m_bases.try_emplace(&track, std::abs(number) > largestExact ? number : 0).first->second);
    }

    void addValues(analysis::Track& track, analysis::Mark mark, index::RowId id, const wire::Collector& found)
    {
        for (const auto& [field, value] : found.values(0)) {
            // A raw value without a physical one, such as "not available", would be a spike in the line.
            const wire::Scaling* scaling = field->traits.scaling;
            const double number =
                scaling ? wire::physicalOf(*field, value.bits).value_or(NAN) : plotted(track, *field, value.bits);
            if (scaling)
                m_units[&track] = scaling->unit.empty() ? translated("scaled") : printable(scaling->unit);
            if (!wire::holdsBytes(field->type) && std::isfinite(number))
                track.add({mark, {m_snapshot.frameOf(id).time, id}, 0, sortable(std::bit_cast<i64>(number))});
        }
    }

    const index::Snapshot& m_snapshot;
    index::RowReader m_reader;
    const wire::FieldName& m_field;
    index::FieldReader m_fields;
    wire::Collector m_values;
    std::map<std::tuple<u16, u16, net::Endpoint>, analysis::Track> m_messages;
    std::map<rtps::Guid, Writer> m_writers;
    std::map<const analysis::Track*, long double> m_bases;
    /// For the tracks that hold physical values.
    std::map<const analysis::Track*, std::string> m_units;
};

} // namespace

analysis::AnalysisResult fieldLanes(const analysis::AnalysisResult& whole, const index::Snapshot& snapshot,
                                    const wire::FieldName& field, const std::atomic<bool>& cancelled)
{
    Tracks tracks(snapshot, field);
    for (index::RowId id = 0; id < snapshot.rowCount && !cancelled; ++id)
        tracks.add(id);
    return {.origin = whole.origin, .period = whole.period, .rowCount = snapshot.rowCount, .lanes = tracks.lanes()};
}

} // namespace reprowire::chart
