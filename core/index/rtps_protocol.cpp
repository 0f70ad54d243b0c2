#include "core/index/rtps_protocol.h"

#include "core/index/row_reader.h"
#include "core/index/rtps_discovery_rows.h"
#include "core/index/rtps_rows.h"
#include "core/rtps/payload.h"
#include "core/rtps/summary.h"
#include "core/rtps/tcp_framing.h"
#include "core/util/text.h"
#include "core/wire/value_json.h"

#include <nlohmann/json.hpp>

namespace reprowire::index {
namespace {

const wire::Group sampleGroup{"rtps.reassembled", "Reassembled sample"};
const wire::GeneratedField sampleSize{"rtps.reassembled.length", "Length", wire::FieldType::Unsigned};
const wire::GeneratedField sampleFrame{"rtps.reassembled.frame", "From frame", wire::FieldType::Unsigned};

rtps::DecodeContext decodeContextOf(const MessageContext& context, bool withValues)
{
    return {&context.discoveryDatabase, context.flow.destination, withValues ? &context.typeResolver : nullptr};
}

template <class Function>
void forEachSubmessage(RowReader& reader, RowId id, const Function& function)
{
    rtps::Visit visitor([&](const rtps::Submessage& submessage, const rtps::Receiver&) { function(submessage); });
    wire::Cursor cursor = reader.messageCursor(id);
    rtps::walkMessage(cursor, &visitor);
}

class SampleVisitor final : public rtps::Visitor {
public:
    using Function = TimedSampleVisitor;

    SampleVisitor(RowReader& reader, RowId id, const Function& function)
        : m_reader(reader), m_id(id), m_function(function)
    {
    }

    void visit(const rtps::Submessage& data, const rtps::Receiver& receiver) override
    {
        if (!data.isData() || !data.addressed)
            return;
        if (data.kind == rtps::Kind::Data)
            m_function(data, data.payload, receiver.timestamp);
        else if (const AssemblyId sample = m_reader.snapshot().store->sampleCompletedBy(m_id, data.offset))
            m_function(data, m_reader.buffer(m_id, sample).bytes, receiver.timestamp);
    }
    void visitVendorSample(const rtps::Submessage& sample) override
    {
        m_function(sample, sample.payload, std::nullopt);
    }

private:
    RowReader& m_reader;
    RowId m_id;
    const Function& m_function;
};

void walkRtpsMessage(wire::Cursor& cursor, const MessageContext& context, bool withValues)
{
    cursor.allowOverlays(withValues);
    rtps::walkMessage(cursor, nullptr, decodeContextOf(context, withValues));
}

std::string summarizeRtps(wire::Cursor& cursor, const MessageContext& context)
{
    rtps::Summary line(context.discoveryDatabase, &context.typeResolver);
    rtps::walkMessage(cursor, &line);
    return line.take();
}

void walkReassembledSamples(RowReader& reader, RowId id, wire::Listener& listener, bool withValues)
{
    const Store& store = *reader.snapshot().store;
    forEachSubmessage(reader, id, [&](const rtps::Submessage& fragment) {
        const AssemblyId assembly = store.sampleCompletedBy(id, fragment.offset);
        if (assembly == 0)
            return;
        const RowReader::Buffer sample = reader.buffer(id, assembly);
        listener.place(sample.source, 0);
        wire::Cursor cursor(sample.bytes, &listener);
        cursor.allowOverlays(withValues);
        const auto group = cursor.group(sampleGroup);
        cursor.addGenerated(sampleSize, sample.bytes.size());
        std::optional<rtps::Announcement> announcement;
        if (fragment.standardPayload)
            rtps::walkPayload(cursor, fragment, announcement, decodeContextOf(reader.contextOf(id), withValues));
        cursor.finish();
        if (cursor.wants(sampleFrame)) {
            for (const FrameId frame : store.framesOf(assembly))
                cursor.addGenerated(sampleFrame, u64{frame} + 1);
        }
    });
}

void addRtpsJson(nlohmann::ordered_json& object, RowReader& reader, RowId id)
{
    nlohmann::ordered_json& kinds = object["submessages"] = nlohmann::ordered_json::array();
    forEachSubmessage(reader, id,
                      [&](const rtps::Submessage& submessage) { kinds.push_back(static_cast<u8>(submessage.kind)); });
    nlohmann::ordered_json& samples = object["samples"] = nlohmann::ordered_json::array();
    forEachSample(reader, id, [&](const rtps::Submessage& data, ByteView payload) {
        samples.push_back(
            sampleJson(reader.typeResolver(), data, payload, reader.snapshot().discoveryDatabase->endpointOf(data)));
    });
}

std::vector<nlohmann::ordered_json> sampleValues(RowReader& reader, RowId id)
{
    std::vector<nlohmann::ordered_json> values;
    forEachSample(reader, id, [&](const rtps::Submessage& data, ByteView payload) {
        values.push_back({{"value", valueOf(reader.typeResolver(), data, payload)}});
    });
    return values;
}

} // namespace

ProtocolRecord RtpsRows::record()
{
    return {.protocol = protocol,
            .key = "rtps",
            .name = "RTPS",
            .fieldPrefixes = {"rtps", "topic"},
            .valuePrefixes = {"dds", "value"},
            .countText = [](u64 messages) { return counted(messages, "RTPS message"); },
            .walk = walkRtpsMessage,
            .summarize = summarizeRtps,
            .framingSize = rtps::fastDdsHeaderSize,
            .walkFraming = [](wire::Cursor& cursor) { rtps::walkFastDdsHeader(cursor); },
            .walkSamples = walkReassembledSamples,
            .addJson = addRtpsJson,
            .payloadValues = sampleValues,
            .findDiscovery = findRtpsDiscovery,
            .lastingDiscovery = lastingRtpsDiscovery};
}

void forEachSample(RowReader& reader, RowId id, const std::function<void(const rtps::Submessage&, ByteView)>& visit)
{
    forEachTimedSample(reader, id,
                       [&](const rtps::Submessage& data, ByteView payload, std::optional<Nanoseconds> /*sourceTime*/) {
                           visit(data, payload);
                       });
}

void forEachTimedSample(RowReader& reader, RowId id, const TimedSampleVisitor& visit)
{
    if (reader.snapshot().row(id).protocol != Protocol::Rtps)
        return;
    SampleVisitor visitor(reader, id, visit);
    wire::Cursor cursor = reader.messageCursor(id);
    rtps::walkMessage(cursor, &visitor);
}

nlohmann::ordered_json valueOf(rtps::TypeResolver& typeResolver, const rtps::Submessage& data, ByteView payload)
{
    const rtps::SampleDecoder decoder = typeResolver.read(data, payload);
    return decoder ? jsonOf(decoder.tree(payload)) : nlohmann::ordered_json();
}

nlohmann::ordered_json sampleJson(rtps::TypeResolver& typeResolver, const rtps::Submessage& data, ByteView payload,
                                  const rtps::DiscoveryDatabase::DiscoveredEndpoint* writer)
{
    nlohmann::ordered_json sample{
        {"writer", data.writer.text()}, {"sn", data.number}, {"topic", nullptr}, {"payload", toHex(payload)}};
    if (writer)
        sample["topic"] = writer->topic;
    if (nlohmann::ordered_json value = valueOf(typeResolver, data, payload); !value.is_null())
        sample[data.content == rtps::Submessage::Content::Key ? "key" : "value"] = std::move(value);
    return sample;
}

} // namespace reprowire::index
