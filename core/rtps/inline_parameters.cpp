#include "core/rtps/building.h"
#include "core/rtps/parameters.h"
#include "core/rtps/sample.h"

namespace reprowire::rtps {
namespace {

using namespace wire;
using enum FieldType;

const Octets keyHash{
    "rtps.param.key_hash",
    "Key hash",
    16,
    Blob,
    {.alias = "rtps.guid", .caption = Caption::Summary, .derived = Derived::Checksum, .compute = computeKeyHash}};
const Bits disposed{"rtps.flag.disposed", "Disposed", Announcement::disposed};
const Bits unregistered{"rtps.flag.unregistered", "Unregistered", Announcement::unregistered};
const Bits filtered{"rtps.flag.filtered", "Filtered", 0x04};
const U32 status{"rtps.param.status_info",
                 "Status",
                 Hex,
                 {.names = {{0, "alive"}, {1, "disposed"}, {2, "unregistered"}, {3, "disposed and unregistered"}},
                  .bits = {&disposed, &unregistered, &filtered},
                  .caption = Caption::Summary,
                  .alwaysBigEndian = true}};
const WordPair sequenceNumber = sequenceNumberField("rtps.param.sequence_number", "Sequence number");
const Octets digest{"rtps.param.group_digest", "Digest", 4, Blob, {.caption = Caption::Summary}};
const Octets directedReader = guidField("rtps.param.directed_write", "Reader");
const Octets relatedWriter = guidField("rtps.param.related_writer", "Writer");
const Group filterResults{"rtps.param.filter_results", "Results"};
const U32 filterResult{"rtps.filter_bitmap", "Result bits", Hex};
const Group filterSignatures{"rtps.param.filter_signatures", "Signatures"};
const Octets filterSignature{"rtps.filter_signature", "Signature", 16};

void walkSequenceNumber(Cursor& cursor, Announcement& /*to*/)
{
    cursor.read(sequenceNumber);
}

void walkDigest(Cursor& cursor, Announcement& /*to*/)
{
    cursor.read(digest);
}

SampleIdentity walkSampleIdentity(Cursor& cursor)
{
    const Guid writer = Guid::from(cursor.read(relatedWriter));
    return {writer, static_cast<SequenceNumber>(cursor.read(sequenceNumber))};
}

void walkRelatedSample(Cursor& cursor, Announcement& to)
{
    to.related = walkSampleIdentity(cursor);
}

void walkFilterInfo(Cursor& cursor, Announcement& /*to*/)
{
    walkSequence(cursor, filterResults, filterResult, [&] { cursor.read(filterResult); });
    walkSequence(cursor, filterSignatures, filterSignature, [&] { cursor.read(filterSignature); });
}

/// The ids of the parameters that are also built below.
namespace pid {
constexpr u16 keyHash = 0x0070;
constexpr u16 statusInfo = 0x0071;
} // namespace pid

constexpr auto table = std::to_array<Parameter>({
    {pid::keyHash, "PID_KEY_HASH",
     [](Cursor& cursor, Announcement& to) { to.keyHash = Guid::from(cursor.read(keyHash)); }},
    {pid::statusInfo, "PID_STATUS_INFO", [](Cursor& cursor, Announcement& to) { to.status = cursor.read(status); }},
    {0x0056, "PID_COHERENT_SET", walkSequenceNumber},
    {0x0063, "PID_GROUP_COHERENT_SET", walkSequenceNumber},
    {0x0064, "PID_GROUP_SEQ_NUM", walkSequenceNumber},
    {0x0065, "PID_WRITER_GROUP_INFO", walkDigest},
    {0x0066, "PID_SECURE_WRITER_GROUP_INFO", walkDigest},
    {0x0055, "PID_CONTENT_FILTER_INFO", walkFilterInfo},
    {0x0057, "PID_DIRECTED_WRITE", [](Cursor& cursor, Announcement&) { cursor.read(directedReader); }},
    {0x0061, "PID_ORIGINAL_WRITER_INFO", [](Cursor& cursor, Announcement&) { walkSampleIdentity(cursor); }},
    {0x0083, "PID_RELATED_SAMPLE_IDENTITY", walkRelatedSample},
    {0x800F, "PID_CUSTOM_RELATED_SAMPLE_IDENTITY", walkRelatedSample, vendor::Family::FastDds},
});

} // namespace

std::span<const Parameter> inlineParameters()
{
    return table;
}

Nodes makeInlineQos(const DataValues& data)
{
    Nodes parameters;
    if (data.keyHash)
        parameters.push_back(makeParameter(pid::keyHash, {leafNode(keyHash, data.keyHash->octets())}));
    if (data.status != 0)
        parameters.push_back(makeParameter(pid::statusInfo, {leafNode(status, data.status)}));
    return parameters;
}

} // namespace reprowire::rtps
