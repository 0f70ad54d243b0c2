#include "core/chart/field_lanes.h"

#include "core/index/row_reader.h"
#include "core/index/rtps_protocol.h"
#include "core/someip/message.h"
#include "core/wire/scaling.h"
#include "core/wire/value_text.h"

#include "core/index/samples.h"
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

std::string memberPathOf(const wire::FieldName& field)
{
    constexpr std::string_view prefix = "value.";
    return field.name.starts_with(prefix) ? field.name.substr(prefix.size()) : field.name;
}

/// Collects the values of one field, with a track for each source.
class Tracks {
public:
    Tracks(index::RowReader& reader, const PlottedField& plotted)
        : m_snapshot(reader.snapshot()),
          m_reader(reader),
          m_plotted(plotted),
          m_fields({plotted.field.get()}),
          m_values({plotted.field.get()})
    {
    }

    /// Returns whether the sample has the field.
    bool add(const index::Sample& sample)
    {
        if (sample.data)
            return !m_plotted.member && addSample(sample);
        const someip::Header& header = sample.header;
        if (m_plotted.topic || m_plotted.member.value_or(std::pair(header.service, header.method)) !=
                                   std::pair(header.service, header.method))
            return false;
        const wire::Collector& found = m_fields.read(m_reader, sample.row);
        if (!found.values(0).empty())
            addValues(m_messages[{header.service, header.method, m_snapshot.flowOf(sample.row).source}], markOf(header),
                      sample.row, found);
        return !found.values(0).empty();
    }

    void addLanesTo(std::vector<analysis::Lane>& all) const
    {
        const index::DecodeSettings& names = *m_snapshot.settings;
        const auto addLane = [&](const analysis::Track& track, const std::string& stream, const std::string& sender,
                                 bool isOnlySender) {
            analysis::Lane& lane =
                all.emplace_back(isOnlySender ? phrase("{} in {}", titleOf(track), stream)
                                              : phrase("{} in {} from {}", titleOf(track), stream, sender),
                                 track);
            if (const auto unit = m_units.find(&track); unit != m_units.end())
                lane.unit = unit->second;
        };
        for (const auto& [key, track] : m_messages) {
            const auto& [service, method, sender] = key;
            addLane(track, names.service(service) + ' ' + names.operation(service, method), names.endpoint(sender),
                    m_messages.size() == 1);
        }
        for (const auto& [guid, writer] : m_writers) {
            const rtps::DiscoveryDatabase::DiscoveredEndpoint* endpoint = m_snapshot.discoveryDatabase->endpoint(guid);
            for (const auto& [key, track] : writer.instances)
                addLane(track,
                        (endpoint ? analysis::DisplayNames::topic(endpoint->topic) : guid.text()) +
                            (key.empty() ? "" : fmt::format(" ({})", key)),
                        names.endpoint(writer.source), m_writers.size() == 1);
        }
    }

private:
    struct Writer {
        net::Endpoint source{};
        std::map<std::string, analysis::Track> instances{};
    };

    std::string titleOf(const analysis::Track& track) const
    {
        const std::string path = memberPathOf(*m_plotted.field);
        if (const auto base = m_bases.find(&track); base != m_bases.end() && base->second != 0)
            return fmt::format("{} - {:.0f}", path, base->second);
        const auto unit = m_units.find(&track);
        return unit == m_units.end() ? path : fmt::format("{} [{}]", path, unit->second);
    }

    bool addSample(const index::Sample& sample)
    {
        constexpr std::size_t mostInstances = 16;
        const rtps::DiscoveryDatabase::DiscoveredEndpoint* endpoint =
            m_snapshot.discoveryDatabase->endpointOf(*sample.data);
        if (m_plotted.topic && (!endpoint || endpoint->topic != m_plotted.topic))
            return false;
        ByteView payload = sample.payload;
        const rtps::SampleDecoder decoder = m_reader.typeResolver().read(*sample.data, payload);
        if (!decoder || decoder.encoding.keyOnly)
            return false;
        rtps::cdr::KeyValues key;
        m_values.clear();
        wire::Cursor cursor(payload.subspan(rtps::encapsulationSize), &m_values);
        decoder.walk(cursor, &key);
        if (m_values.values(0).empty())
            return false;
        Writer& writer =
            m_writers.try_emplace(sample.stream.writer, Writer{m_snapshot.flowOf(sample.row).source}).first->second;
        const std::string name = rtps::cdr::textOf(key);
        const bool fits = writer.instances.size() < mostInstances || writer.instances.contains(name);
        addValues(writer.instances[fits ? name : translated("other instances")], analysis::Mark::Data, sample.row,
                  m_values);
        return true;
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
    index::RowReader& m_reader;
    const PlottedField& m_plotted;
    index::FieldReader m_fields;
    wire::Collector m_values;
    std::map<std::tuple<u16, u16, net::Endpoint>, analysis::Track> m_messages;
    std::map<rtps::Guid, Writer> m_writers;
    std::map<const analysis::Track*, long double> m_bases;
    /// For the tracks that hold physical values.
    std::map<const analysis::Track*, std::string> m_units;
};

} // namespace

std::optional<double> fieldValueAt(const analysis::Lane& lane, Nanoseconds time)
{
    const u32 later = lane.events->partitionPoint([&](const analysis::Event& event) { return event.time <= time; });
    return later == 0 ? std::nullopt : std::optional(fieldValueOf((*lane.events)[later - 1].amount));
}

PlottedField PlottedField::in(const index::Snapshot& snapshot, wire::FieldNamePtr field, index::RowId row,
                              std::optional<u32> position)
{
    const PlottedField anywhere{std::move(field)};
    PlottedField found = anywhere;
    index::RowReader reader(snapshot);
    Tracks trial(reader, anywhere);
    index::forEachUserSample(reader, row, [&](const index::Sample& sample) {
        if (found != anywhere || position.value_or(sample.position) != sample.position || !trial.add(sample))
            return;
        if (!sample.data)
            found.member = {sample.header.service, sample.header.method};
        else if (const auto* endpoint = snapshot.discoveryDatabase->endpointOf(*sample.data))
            found.topic = endpoint->topic;
    });
    return found;
}

std::string PlottedField::title(const index::DecodeSettings& names) const
{
    if (!topic && !member)
        return memberPathOf(*field);
    return phrase("{} in {}", memberPathOf(*field),
                  topic ? analysis::DisplayNames::topic(*topic)
                        : names.service(member->first) + ' ' + names.operation(member->first, member->second));
}

analysis::AnalysisResult fieldLanes(const analysis::AnalysisResult& whole, const index::Snapshot& snapshot,
                                    const std::vector<PlottedField>& fields, const std::atomic<bool>& cancelled)
{
    index::RowReader reader(snapshot);
    index::FirstCopies copies;
    std::deque<Tracks> all;
    for (const PlottedField& field : fields)
        all.emplace_back(reader, field);
    const auto add = [&](const index::Sample& sample) {
        if (!copies.isFirst(snapshot, sample))
            return;
        for (Tracks& tracks : all)
            tracks.add(sample);
    };
    for (index::RowId id = 0; id < snapshot.rowCount && !cancelled; ++id)
        index::forEachUserSample(reader, id, add);
    analysis::AnalysisResult result{.origin = whole.origin, .period = whole.period, .rowCount = snapshot.rowCount};
    for (const Tracks& tracks : all)
        tracks.addLanesTo(result.lanes);
    return result;
}

} // namespace reprowire::chart
