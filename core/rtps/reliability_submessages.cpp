#include "core/rtps/building.h"
#include "core/rtps/submessage_walk.h"

#include <tuple>

namespace reprowire::rtps {
namespace {

using namespace wire;
using enum FieldType;

const Bits isFinal{"rtps.flag.final", "Final", 0x02};

I32 countField(std::string_view name)
{
    return {name, "Count", Signed, {.initial = 1}};
}

const U8 ackNackFlags = flagsField({&isFinal});
const I32 ackNackCount = countField("rtps.acknack.count");

void walkAckNack(Body& body)
{
    walkEntities(body, SentBy::Reader);
    body.out.set = walkSequenceNumberSet(body.cursor, true);
    body.out.count = body.cursor.read(ackNackCount);
    body.out.final = isFinal.in(body.flags);
    body.out.addressed = !body.cursor.failed();
}

const Bits assertsLiveliness{"rtps.flag.liveliness", "Liveliness", 0x04};
const Bits heartbeatHasGroup{"rtps.flag.heartbeat.group_info", "Group information", 0x08};
const U8 heartbeatFlags = flagsField({&isFinal, &assertsLiveliness, &heartbeatHasGroup});
const WordPair firstNumber = sequenceNumberField("rtps.heartbeat.firstSN", "First sequence number", 1, Caption::From);
const WordPair lastNumber = sequenceNumberField("rtps.heartbeat.lastSN", "Last sequence number", 0);
const I32 heartbeatCount = countField("rtps.heartbeat_count");
const WordPair currentInGroup{"rtps.heartbeat.currentGSN", "Current group sequence number", Signed, {.initial = 1}};
const WordPair firstInGroup{"rtps.heartbeat.firstGSN", "First group sequence number", Signed, {.initial = 1}};
const WordPair lastInGroup{"rtps.heartbeat.lastGSN", "Last group sequence number", Signed};
const Octets writerSet{"rtps.heartbeat.writer_set", "Writer set digest", 4};
const Octets secureWriterSet{"rtps.heartbeat.secure_writer_set", "Secure writer set digest", 4};

/// Reads the first and the last number of a range. An empty range has last == first - 1. It is inlined, because it runs
/// for each HEARTBEAT.
[[gnu::always_inline]] inline std::pair<i64, i64> walkRange(auto& cursor, const WordPair& firstField,
                                                            const WordPair& lastField)
{
    const auto first = static_cast<i64>(cursor.read(firstField));
    cursor.require(first > 0, firstField, "The first sequence number must be at least 1");
    const auto last = static_cast<i64>(cursor.read(lastField));
    cursor.require(first <= 0 || last >= first - 1, lastField,
                   "The last sequence number is more than one below the first");
    return {first, last};
}

void walkHeartbeat(Body& body)
{
    Cursor& cursor = body.cursor;
    constexpr std::size_t fixedSize = 28;
    walkFixedPart<fixedSize>(cursor, orderOf(body.flags), [&](auto& fields) {
        walkEntities(fields, body, SentBy::Writer);
        std::tie(body.out.number, body.out.last) = walkRange(fields, firstNumber, lastNumber);
        body.out.count = fields.read(heartbeatCount);
    });
    body.out.final = isFinal.in(body.flags);
    body.out.liveliness = assertsLiveliness.in(body.flags);
    body.out.addressed = !cursor.failed();
    if (!heartbeatHasGroup.in(body.flags))
        return;
    cursor.require(static_cast<i64>(cursor.read(currentInGroup)) > 0, currentInGroup,
                   "A group sequence number must be at least 1");
    walkRange(cursor, firstInGroup, lastInGroup);
    cursor.read(writerSet);
    cursor.read(secureWriterSet);
}

const Bits gapHasGroup{"rtps.flag.gap.group_info", "Group information", 0x02};
const Bits gapHasFilteredCount{"rtps.flag.gap.filtered_count", "Filtered count", 0x04};
const U8 gapFlags = flagsField({&gapHasGroup, &gapHasFilteredCount});
const WordPair gapStart = sequenceNumberField("rtps.gap.start", "Gap start");
const WordPair gapStartInGroup{"rtps.gap.startGSN", "Gap start in the group", Signed, {.initial = 1}};
const WordPair gapEndInGroup{"rtps.gap.endGSN", "Gap end in the group", Signed, {.initial = 1}};
const WordPair filteredCount{"rtps.gap.filtered_count", "Filtered count", Signed};

void walkGap(Body& body)
{
    Cursor& cursor = body.cursor;
    walkEntities(body, SentBy::Writer);
    body.out.number = static_cast<SequenceNumber>(cursor.read(gapStart));
    const bool isConnextInitialGap =
        body.out.number == 0 && vendor::familyOf(body.receiver.vendor) == vendor::Family::Rti;
    cursor.require(body.out.number > 0 || isConnextInitialGap, gapStart, "A gap must start at 1 or above");
    cursor.expect(!isConnextInitialGap, gapStart,
                  "A gap should start at 1, but Connext greets a new reader with one from 0");
    body.out.set = walkSequenceNumberSet(cursor, false);
    body.out.addressed = !cursor.failed();
    if (gapHasGroup.in(body.flags)) {
        const i64 end = walkRange(cursor, gapStartInGroup, gapEndInGroup).second;
        cursor.require(end > 0, gapEndInGroup, "A group sequence number must be at least 1");
    }
    if (gapHasFilteredCount.in(body.flags))
        cursor.read(filteredCount);
}

const I32 nackFragCount = countField("rtps.nack_frag.count");

void walkNackFrag(Body& body)
{
    walkEntities(body, SentBy::Reader);
    walkWriterNumber(body.cursor, body.out);
    body.out.set = walkFragmentNumberSet(body.cursor);
    body.out.count = body.cursor.read(nackFragCount);
    body.out.addressed = !body.cursor.failed();
}

const U32 lastFragment{"rtps.heartbeat_frag.number", "Last fragment", Unsigned, {.initial = 1}};
const I32 heartbeatFragCount = countField("rtps.heartbeat_frag.count");

void walkHeartbeatFrag(Body& body)
{
    walkEntities(body, SentBy::Writer);
    walkWriterNumber(body.cursor, body.out);
    body.out.last = body.cursor.read(lastFragment);
    body.cursor.require(body.out.last > 0, lastFragment, "Fragments count from 1");
    body.out.count = body.cursor.read(heartbeatFragCount);
    body.out.addressed = !body.cursor.failed();
}

constexpr auto table = std::to_array<SubmessageType>({
    {Kind::AckNack, "ACKNACK", &ackNackFlags, walkAckNack},
    {Kind::Gap, "GAP", &gapFlags, walkGap},
    {Kind::NackFrag, "NACK_FRAG", &plainFlags, walkNackFrag},
    {Kind::HeartbeatFrag, "HEARTBEAT_FRAG", &plainFlags, walkHeartbeatFrag},
    {Kind::Heartbeat, "HEARTBEAT", &heartbeatFlags, walkHeartbeat},
});

} // namespace

std::span<const SubmessageType> reliabilitySubmessages()
{
    return table;
}

Node makeHeartbeat(EntityPair entities, const HeartbeatValues& heartbeat)
{
    const u64 flags =
        littleEndian.mask | isFinal.insert(heartbeat.final) | assertsLiveliness.insert(heartbeat.liveliness);
    return makeSubmessage(Kind::Heartbeat, entities,
                          {leafNode(heartbeatFlags, flags), leafNode(firstNumber, heartbeat.first),
                           leafNode(lastNumber, heartbeat.last), leafNode(heartbeatCount, heartbeat.count)});
}

Node makeGap(EntityPair entities, SequenceNumber first, SequenceNumber last)
{
    return makeSubmessage(Kind::Gap, entities, {leafNode(gapStart, first), makeSequenceNumberSet({.base = last + 1})});
}

Node makeAckNack(EntityPair entities, const NumberSet& missing, u32 count, bool final)
{
    return makeSubmessage(Kind::AckNack, entities,
                          {leafNode(ackNackFlags, littleEndian.mask | isFinal.insert(final)),
                           makeSequenceNumberSet(missing), leafNode(ackNackCount, count)});
}

Node makeNackFrag(EntityPair entities, SequenceNumber number, const NumberSet& missing, u32 count)
{
    return makeSubmessage(
        Kind::NackFrag, entities,
        {leafNode(writerNumber, number), makeFragmentNumberSet(missing), leafNode(nackFragCount, count)});
}

Node* findCount(Node& submessage)
{
    for (const I32* count : {&ackNackCount, &heartbeatCount, &nackFragCount, &heartbeatFragCount}) {
        if (Node* found = findField(submessage, *count))
            return found;
    }
    return nullptr;
}

} // namespace reprowire::rtps
