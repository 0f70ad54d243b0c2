#include "core/rtps/connext.h"

#include "core/rtps/parameters.h"
#include "core/rtps/payload.h"
#include "core/rtps/sample.h"
#include "core/wire/as_generated.h"

#include <zlib.h>

namespace reprowire::rtps::connext {

namespace {

using namespace wire;
using enum FieldType;

constexpr u8 compressionBits = 0x1C;
constexpr u8 zlibCompression = 0x04;
constexpr std::size_t compressionByte = 3;

const U16 extraFlags{"rtps.extra_flags", "Extra flags", Hex};
const U16 octetsToInlineQos{"rtps.octets_to_inline_qos", "Octets to inline QoS"};
const Group inlineQos{"rtps.inline_qos", "Inline QoS"};
const WordPair batchNumber = sequenceNumberField("rtps.data_batch.batch_sn", "Batch number");
const WordPair sessionNumber = sequenceNumberField("rtps.data_session.session_sn", "Number in the session");
const U32 offsetToLast{"rtps.data_batch.offset_to_last_sample_sn", "Offset to the last sample's number"};
const U32 sampleCount{"rtps.data_batch.sample_count", "Samples"};
const U32 infoListSize{"rtps.data_batch.octets_to_sl_encap_id", "Octets to the encapsulation"};
const Group batchedSample{"rtps.data_batch.sample", "Sample"};
const Bits hasTimestamp{"rtps.flag.timestamp_present", "Timestamp", 0x01};
const Bits hasInlineQos{"rtps.data_batch.flag.inline_qos", "Inline QoS", 0x02};
const Bits hasOffset{"rtps.flag.offsetsn_present", "Number offset", 0x04};
const Bits hasData{"rtps.data_batch.flag.data_present", "Data", 0x08};
const Bits isInvalid{"rtps.flag.invalid_sample", "Invalid", 0x10};
const Bits hasKey{"rtps.flag.serialize_key", "Key", 0x20};
const U16 sampleFlags{
    "rtps.data_batch.flags",
    "Flags",
    Hex,
    {.bits = {&hasTimestamp, &hasInlineQos, &hasOffset, &hasData, &isInvalid, &hasKey}, .alwaysBigEndian = true}};
const U16 octetsToSampleQos{"rtps.data_batch.octets_to_inline_qos", "Octets to inline QoS"};
const U32 dataLength{"rtps.data_batch.serialized_data_length", "Length of the data"};
const WordPair sampleTime{"rtps.data_batch.timestamp", "Timestamp", NtpTime};
const U32 numberOffset{"rtps.data_batch.offset_sn", "Offset of the number"};
const WordPair firstBatch = sequenceNumberField("rtps.heartbeat_batch.first_batch", "First batch");
const WordPair lastBatch = sequenceNumberField("rtps.heartbeat_batch.last_batch", "Last batch");
const WordPair firstSample = sequenceNumberField("rtps.heartbeat_batch.first_sample", "First sample");
const WordPair lastSample = sequenceNumberField("rtps.heartbeat_batch.last_sample", "Last sample");
const U32 heartbeatBatchCount{"rtps.heartbeat_batch.count", "Count"};

void walkBesideBytes(Body& body, void (*walk)(Body&))
{
    Cursor& outer = body.cursor;
    const ByteView bytes = outer.rest(opaqueBody);
    if (outer.reshaping())
        return;
    std::optional<AsGenerated> generated;
    if (outer.listener() && body.decodeContext.discoveryDatabase)
        generated.emplace(*outer.listener(), bytes, outer.position());
    Cursor cursor(bytes, generated ? &*generated : nullptr, outer.missing());
    cursor.setOrder(littleEndian.in(body.flags) ? ByteOrder::Little : ByteOrder::Big);
    Body inner{cursor, body.flags, body.receiver, body.out, body.announcement, body.decodeContext, body.visitor};
    walk(inner);
}

void walkSampleQos(Body& body, Submessage& sample)
{
    Announcement parameters;
    parameters.vendor = body.receiver.vendor;
    body.out.hasInlineDiscoveryData = walkParameterList(body.cursor, inlineQos, parameters);
    sample.status = parameters.status;
    sample.keyHash = parameters.keyHash;
}

/// `sample` has the form of a DATA.
void addSample(Body& body, Submessage sample, ByteView payload)
{
    if (body.cursor.failed())
        return;
    sample.kind = Kind::Data;
    sample.addressed = true;
    sample.payload = payload;
    if (body.visitor)
        body.visitor->visitVendorSample(sample);
    if (body.decodeContext.typeResolver && body.cursor.listener())
        showSample(body.cursor, *body.decodeContext.typeResolver, sample, payload);
}

Submessage::Content contentOf(bool isSample, bool isKey)
{
    return isSample ? Submessage::Content::Sample : isKey ? Submessage::Content::Key : Submessage::Content::None;
}

void walkBatch(Body& body)
{
    Cursor& cursor = body.cursor;
    cursor.read(extraFlags);
    cursor.read(octetsToInlineQos);
    walkEntities(body, SentBy::Writer);
    cursor.read(batchNumber);
    const u64 first = cursor.read(writerNumber);
    body.out.number = static_cast<SequenceNumber>(first);
    body.out.last = static_cast<SequenceNumber>(first + cursor.read(offsetToLast));
    const u32 count = cursor.read(sampleCount);
    if (Submessage whole; hasInlineQos.in(body.flags))
        walkSampleQos(body, whole);
    // The samples share one encapsulation header, which follows the list of their descriptions.
    const u32 listSize = cursor.read(infoListSize);
    body.out.payload = clip(cursor.unread(), listSize);
    const ByteView header = clip(cursor.unread(), listSize, encapsulationSize);
    const Bytes plain = isCompressed(header) ? uncompressed(clip(cursor.unread(), listSize)) : Bytes();
    const ByteView all = isCompressed(header) ? ByteView(plain) : clip(cursor.unread(), listSize);
    std::size_t next = encapsulationSize;
    for (u32 i = 0; i < count && !cursor.failed(); ++i) {
        const auto group = cursor.group(batchedSample);
        Submessage sample = body.out;
        const u16 flags = cursor.read(sampleFlags);
        cursor.read(octetsToSampleQos);
        const u32 size = cursor.read(dataLength);
        if (hasTimestamp.in(flags))
            cursor.read(sampleTime);
        sample.number = static_cast<SequenceNumber>(first + (hasOffset.in(flags) ? cursor.read(numberOffset) : i));
        if (hasInlineQos.in(flags))
            walkSampleQos(body, sample);
        sample.content = contentOf(hasData.in(flags), hasKey.in(flags));
        const ByteView data = clip(all, next, size);
        next += size;
        Bytes payload;
        append(payload, clip(all, 0, encapsulationSize));
        append(payload, data);
        if (data.size() == size && !isInvalid.in(flags))
            addSample(body, sample, payload);
    }
}

void walkSession(Body& body)
{
    constexpr u8 dataFlag = 0x04;
    constexpr u8 keyFlag = 0x08;
    Cursor& cursor = body.cursor;
    cursor.read(extraFlags);
    cursor.read(octetsToInlineQos);
    walkEntities(body, SentBy::Writer);
    cursor.read(sessionNumber);
    body.out.last = body.out.number = static_cast<SequenceNumber>(cursor.read(writerNumber));
    Submessage sample = body.out;
    if (hasInlineQos.in(body.flags))
        walkSampleQos(body, sample);
    sample.content = contentOf((body.flags & dataFlag) != 0, (body.flags & keyFlag) != 0);
    body.out.payload = cursor.unread();
    addSample(body, sample, body.out.payload);
}

void walkBatchRanges(Body& body)
{
    walkEntities(body, SentBy::Writer);
    body.cursor.read(firstBatch);
    body.cursor.read(lastBatch);
    body.out.number = static_cast<SequenceNumber>(body.cursor.read(firstSample));
    body.out.last = static_cast<SequenceNumber>(body.cursor.read(lastSample));
    body.cursor.read(heartbeatBatchCount);
}

} // namespace

void walkDataBatch(Body& body)
{
    walkBesideBytes(body, walkBatch);
}

void walkDataSession(Body& body)
{
    walkBesideBytes(body, walkSession);
}

void walkHeartbeatBatch(Body& body)
{
    walkBesideBytes(body, walkBatchRanges);
}

bool isCompressed(ByteView payload)
{
    return payload.size() >= encapsulationSize && (payload[compressionByte] & compressionBits) != 0;
}

Bytes uncompressed(ByteView payload)
{
    constexpr std::size_t start = encapsulationSize + sizeof(u32);
    constexpr u64 bestRatio = 1100;
    if (payload.size() < start || (payload[compressionByte] & compressionBits) != zlibCompression)
        return {};
    uLongf size = load<u32>(&payload[encapsulationSize], ByteOrder::Big);
    if (size > bestRatio * payload.size())
        return {};
    Bytes plain{payload[0], payload[1], 0, 0};
    plain.resize(encapsulationSize + size);
    const int status =
        uncompress(plain.data() + encapsulationSize, &size, payload.data() + start, payload.size() - start);
    return status == Z_OK && encapsulationSize + size == plain.size() ? plain : Bytes();
}

} // namespace reprowire::rtps::connext
