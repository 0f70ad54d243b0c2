#include "core/rtps/building.h"
#include "core/rtps/parameters.h"
#include "core/rtps/payload.h"
#include "core/rtps/sample.h"
#include "core/rtps/submessage_walk.h"

namespace reprowire::rtps {
namespace {

using namespace wire;
using enum FieldType;
using Content = Submessage::Content;

const Bits hasInlineQos{"rtps.flag.inline_qos", "Inline QoS", 0x02};
const U16 extraFlags{"rtps.extra_flags", "Extra flags", Hex};
const U16 octetsToInlineQos{
    "rtps.octets_to_inline_qos", "Octets to inline QoS", Unsigned, {.derived = Derived::SizeOfLeaves}};
const Octets laterFields{"rtps.sm.later_fields", "Fields of a later version"};
const Group inlineQos{"rtps.inline_qos", "Inline QoS"};
const Group opaquePayload{"rtps.opaque_payload", "Payload"};
const Octets nonStandardData{"rtps.non_standard_data", "Data in a non-standard format"};

/// Walks the fields with which both DATA and DATA_FRAG start. Returns the position of the inline QoS, which is the
/// position of the payload if there is no inline QoS.
std::size_t walkCommonStart(Body& body)
{
    constexpr std::size_t size = 20;
    // The distance counts from the end of its own field.
    std::size_t target = body.cursor.position() + 4;
    walkFixedPart<size>(body.cursor, orderOf(body.flags), [&](auto& fields) {
        fields.read(extraFlags);
        target += fields.read(octetsToInlineQos);
        walkEntities(fields, body, SentBy::Writer);
        walkWriterNumber(fields, body.out);
    });
    return target;
}

void walkInlineQos(Body& body, std::size_t start)
{
    Cursor& cursor = body.cursor;
    body.out.addressed = !cursor.failed();
    cursor.require(start >= cursor.position(), octetsToInlineQos, "Octets to inline QoS points into the fixed fields");
    if (cursor.reshaping() ? cursor.has(laterFields) : start > cursor.position())
        cursor.read(laterFields, start - cursor.position());
    if (!hasInlineQos.in(body.flags))
        return;
    Announcement parameters;
    parameters.vendor = body.receiver.vendor;
    body.out.hasInlineDiscoveryData = walkParameterList(cursor, inlineQos, parameters);
    body.out.status = parameters.status;
    body.out.keyHash = parameters.keyHash;
    body.out.related = parameters.related;
}

const Bits hasSample{"rtps.flag.data_present", "Data", 0x04};
const Bits hasKey{"rtps.flag.data.serialized_key", "Key", 0x08};
const Bits nonStandard{"rtps.flag.data.non_standard_payload", "Non-standard payload", 0x10};
const U8 dataFlags = flagsField({&hasInlineQos, &hasSample, &hasKey, &nonStandard}, 0x04);

void walkData(Body& body)
{
    Cursor& cursor = body.cursor;
    Submessage& out = body.out;
    cursor.require(!hasSample.in(body.flags) || !hasKey.in(body.flags), dataFlags,
                   "DATA cannot have both the data flag and the key flag");
    walkInlineQos(body, walkCommonStart(body));
    out.content = hasSample.in(body.flags) ? Content::Sample : hasKey.in(body.flags) ? Content::Key : Content::None;
    if (out.content == Content::None) {
        if (body.decodeContext.typeResolver && entity::isUser(out.writer.entity))
            showSample(cursor, *body.decodeContext.typeResolver, out, {});
        return;
    }
    out.payload = cursor.unread();
    out.standardPayload = !nonStandard.in(body.flags);
    if (out.standardPayload) {
        walkPayload(cursor, out, body.announcement, body.decodeContext);
    } else {
        const auto group = cursor.group(opaquePayload);
        cursor.rest(nonStandardData);
    }
}

const Bits fragmentsAreKey{"rtps.flag.data_frag.serialized_key", "Key", 0x04};
const Bits nonStandardFragments{"rtps.flag.data_frag.non_standard_payload", "Non-standard payload", 0x08};
const U8 dataFragFlags = flagsField({&hasInlineQos, &fragmentsAreKey, &nonStandardFragments});
const U32 firstFragment{"rtps.data_frag.number", "First fragment", Unsigned, {.initial = 1}};
const U16 fragmentCount{"rtps.data_frag.num_fragments", "Fragments in this submessage", Unsigned, {.initial = 1}};
const U16 fragmentSize{"rtps.data_frag.size", "Fragment size"};
const U32 sampleSize{"rtps.data_frag.sample_size", "Sample size"};
const Octets fragmentData{
    "rtps.data_frag.data", "Fragments", 0, Blob, {.alias = "rtps.issueData", .caption = Caption::Summary}};

void walkDataFrag(Body& body)
{
    Cursor& cursor = body.cursor;
    Submessage& out = body.out;
    const std::size_t start = walkCommonStart(body);
    const FragmentRange range{cursor.read(firstFragment), cursor.read(fragmentCount), cursor.read(fragmentSize),
                              cursor.read(sampleSize)};
    cursor.require(range.first > 0, firstFragment, "Fragments count from 1");
    cursor.require(range.count > 0, fragmentCount, "DATA_FRAG must hold at least one fragment");
    cursor.require(range.size > 0, fragmentSize, "The fragment size cannot be 0");
    cursor.require(range.size <= range.sampleSize, fragmentSize, "The fragment size is above the sample size");
    const bool isInsideSample = range.first > 0 && range.count > 0 && range.last() <= range.total();
    cursor.require(isInsideSample || !range.first || !range.count || !range.size, firstFragment,
                   "A fragment starts beyond the end of the sample");
    walkInlineQos(body, start);

    out.fragments = range;
    out.content = fragmentsAreKey.in(body.flags) ? Content::Key : Content::Sample;
    out.standardPayload = !nonStandardFragments.in(body.flags);
    const std::size_t present = cursor.remaining();
    const u64 expected =
        isInsideSample ? std::min(u64{range.count} * range.size, range.sampleSize - range.offset()) : present;
    const auto group = cursor.group(opaquePayload);
    out.payload = cursor.read(fragmentData, std::min<u64>(expected, present));
    cursor.require(present >= expected || cursor.incomplete(), fragmentData,
                   "There are fewer bytes than the fragments call for");
    cursor.require(present <= expected + 3, fragmentData,
                   "There are more bytes than the fragments and their padding call for");
}

constexpr auto table = std::to_array<SubmessageType>({
    {Kind::DataFrag, "DATA_FRAG", &dataFragFlags, walkDataFrag},
    {Kind::Data, "DATA", &dataFlags, walkData},
});

} // namespace

std::span<const SubmessageType> dataSubmessages()
{
    return table;
}

Node makeData(EntityPair entities, const DataValues& data)
{
    Nodes parameters = makeInlineQos(data);
    const u64 flags = littleEndian.mask | hasInlineQos.insert(!parameters.empty()) |
                      hasSample.insert(data.status == 0) | hasKey.insert(data.status != 0 && !data.payload.empty());
    return makeSubmessage(Kind::Data, entities,
                          {leafNode(dataFlags, flags), leafNode(writerNumber, data.number),
                           groupNode(inlineQos, std::move(parameters)),
                           groupNode(payloadGroup, {leafNode(serializedData, data.payload)})});
}

Node makeDataFrag(EntityPair entities, const DataValues& data, u32 fragment, u16 size)
{
    Nodes parameters = makeInlineQos(data);
    const u64 flags =
        littleEndian.mask | hasInlineQos.insert(!parameters.empty()) | fragmentsAreKey.insert(data.status != 0);
    const ByteView bytes = clip(data.payload, std::size_t{fragment - 1} * size, size);
    return makeSubmessage(Kind::DataFrag, entities,
                          {leafNode(dataFragFlags, flags), leafNode(writerNumber, data.number),
                           leafNode(firstFragment, fragment), leafNode(fragmentSize, size),
                           leafNode(sampleSize, data.payload.size()), groupNode(inlineQos, std::move(parameters)),
                           groupNode(opaquePayload, {leafNode(fragmentData, bytes)})});
}

} // namespace reprowire::rtps
