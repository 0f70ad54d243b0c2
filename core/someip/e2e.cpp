#include "core/someip/e2e.h"

#include "core/someip/header.h"
#include "core/wire/tree.h"

#include <boost/crc.hpp>

namespace reprowire::someip {

using namespace wire;
using types::Protection;

namespace {

enum class E2eFieldKind : u8 { Crc, Length, Counter, DataId };

struct E2eSlot {
    E2eFieldKind kind;
    u8 width;
};

std::vector<E2eSlot> slotsOf(u8 profile)
{
    using enum E2eFieldKind;
    switch (profile) {
    case 4: return {{Length, 2}, {Counter, 2}, {DataId, 4}, {Crc, 4}};
    case 5: return {{Crc, 2}, {Counter, 1}};
    case 6: return {{Crc, 2}, {Length, 2}, {Counter, 1}};
    case 7: return {{Crc, 8}, {Length, 4}, {Counter, 4}, {DataId, 4}};
    case Protection::crc32Profile: return {{Crc, 4}};
    default: return {{Crc, 1}, {Counter, 1}};
    }
}

bool isProfile1Or11(const Protection& protection)
{
    return protection.profile == 1 || protection.profile == 11;
}

bool isProfile2Or22(const Protection& protection)
{
    return protection.profile == 2 || protection.profile == 22;
}

ByteOrder orderOf(const Protection& protection, E2eFieldKind kind)
{
    return protection.profile == 5 && kind == E2eFieldKind::Crc && !protection.bigEndianCrc ? ByteOrder::Little
                                                                                            : ByteOrder::Big;
}

u32 nibbleAt(const Protection& protection, ByteView data, i32 bit)
{
    const auto place = static_cast<std::size_t>(8 * i64{protection.offset} + bit);
    return place / 8 < data.size() ? data[place / 8] >> place % 8 & 0xFU : 0;
}

template <class Crc>
u64 crcOver(std::initializer_list<ByteView> parts)
{
    Crc crc;
    for (const ByteView piece : parts)
        crc.process_bytes(piece.data(), piece.size());
    return crc.checksum();
}

Bytes dataIdBytesOfProfile1(const Protection& protection, u32 counter)
{
    const auto low = static_cast<u8>(protection.dataId);
    const auto high = static_cast<u8>(protection.dataId >> 8);
    switch (protection.mode) {
    case Protection::IdMode::Both: return {low, high};
    case Protection::IdMode::Alternating: return {counter % 2 ? high : low};
    case Protection::IdMode::Low: return {low};
    case Protection::IdMode::Nibble: break;
    }
    return {low, 0};
}

/// `data` is the protected part of the message, including the E2E header.
u64 crcOf(const Protection& protection, ByteView data)
{
    const std::size_t place = protection.offset + (protection.profile == 4 ? 8 : 0);
    const std::size_t width = protection.profile == 4 ? 4 : slotsOf(protection.profile).front().width;
    const ByteView before = clip(data, 0, place);
    const ByteView after = clip(data, place + width);
    const u32 counter = nibbleAt(protection, data, isProfile1Or11(protection) ? protection.counterBit : 8);
    const auto low = static_cast<u8>(protection.dataId);
    const auto high = static_cast<u8>(protection.dataId >> 8);
    if (isProfile1Or11(protection))
        return crcOver<boost::crc_optimal<8, 0x1D>>({dataIdBytesOfProfile1(protection, counter), before, after});
    if (isProfile2Or22(protection))
        return crcOver<boost::crc_optimal<8, 0x2F, 0xFF, 0xFF>>({before, after, Bytes{protection.dataIds[counter]}});
    if (protection.profile == 4)
        return crcOver<boost::crc_optimal<32, 0xF4ACFB13, UINT32_MAX, UINT32_MAX, true, true>>({before, after});
    if (protection.profile == Protection::crc32Profile)
        return crcOver<boost::crc_32_type>({after});
    if (protection.profile == 7)
        return crcOver<boost::crc_optimal<64, 0x42F0E1EBA9EA3693, UINT64_MAX, UINT64_MAX, true, true>>({before, after});
    return crcOver<boost::crc_ccitt_type>(
        {before, after, protection.profile == 5 ? Bytes{low, high} : Bytes{high, low}});
}

const Protection& protectionAt(const NodeContext& context)
{
    return dynamic_cast<const E2eHeader&>(*context.node.field->traits.owner).protection();
}

const Node& messageAt(const NodeContext& context)
{
    return context.parent->parent->node;
}

Result<OwnedValue> computeCrc(const NodeContext& context)
{
    return OwnedValue{
        crcOf(protectionAt(context), clip(clip(context.bytes, messageAt(context).offset, messageAt(context).size),
                                          protectionAt(context).start))};
}

Result<OwnedValue> computeLength(const NodeContext& context)
{
    return OwnedValue{messageAt(context).size -
                      std::min<std::size_t>(messageAt(context).size, protectionAt(context).start)};
}

const Field& fieldOf(FieldPool& pool, const Protection& protection, E2eSlot slot)
{
    FieldSpec field{"value.e2e.data_id", "Data ID", {.initial = protection.dataId}};
    if (slot.kind == E2eFieldKind::Crc) {
        field = {"value.e2e.crc", "CRC", {.derived = Derived::Checksum, .compute = computeCrc}};
    } else if (slot.kind == E2eFieldKind::Length) {
        field = {"value.e2e.length", "Length", {.derived = Derived::Rule, .compute = computeLength}};
    } else if (slot.kind == E2eFieldKind::Counter && (isProfile1Or11(protection) || isProfile2Or22(protection))) {
        const u64 nibble = isProfile1Or11(protection) && protection.mode == Protection::IdMode::Nibble
                               ? protection.dataId >> 4 & 0xF0
                               : 0;
        field = {"value.e2e.counter_byte",
                 "Counter and nibble",
                 {.initial = nibble},
                 {},
                 {&pool.addBits({"value.e2e.counter", "Counter"}, 0x0F)}};
    } else if (slot.kind == E2eFieldKind::Counter) {
        field = {"value.e2e.counter", "Counter"};
    }
    const bool isDecimal =
        slot.kind == E2eFieldKind::Length || (slot.kind == E2eFieldKind::Counter && field.bits.empty());
    return pool.addNumber(field, isDecimal ? FieldType::Unsigned : FieldType::Hex, slot.width);
}

std::string faultIn(const Protection& protection, E2eSlot slot, u64 value, ByteView data)
{
    // vsomeip puts the instance id in the top byte of the Data ID.
    const u64 ignored = protection.ofVsomeip && protection.profile == 4 ? 0xFF000000 : 0;
    if (slot.kind == E2eFieldKind::Length && value != data.size())
        return fmt::format("the E2E length is {}, but {} bytes are protected", value, data.size());
    if (slot.kind == E2eFieldKind::DataId && ((value ^ protection.dataId) & ~ignored) != 0)
        return fmt::format("the Data ID is 0x{:x}, not 0x{:x}", value, protection.dataId);
    if (const u64 right = slot.kind == E2eFieldKind::Crc ? crcOf(protection, data) : value; value != right)
        return fmt::format("the CRC is 0x{:x}, not 0x{:x}", value, right);
    return {};
}

E2eVerdict checkWithOneDataId(const Protection& protection, ByteView message)
{
    const ByteView data = clip(message, protection.start);
    if (data.size() < protection.offset + e2eHeaderSize(protection))
        return {"the message is too short for its E2E header"};
    E2eVerdict verdict;
    std::size_t place = protection.offset;
    for (const E2eSlot slot : slotsOf(protection.profile)) {
        u64 value = 0;
        for (std::size_t i = 0; i < slot.width; ++i)
            value =
                value << 8 | data[place + (orderOf(protection, slot.kind) == ByteOrder::Big ? i : slot.width - 1 - i)];
        place += slot.width;
        if (slot.kind == E2eFieldKind::Counter) {
            verdict.counter = static_cast<u32>(value);
            verdict.range = u64{1} << 8 * slot.width;
        }
        if (verdict.fault.empty())
            verdict.fault = faultIn(protection, slot, value, data);
    }
    if (isProfile1Or11(protection) || isProfile2Or22(protection)) {
        verdict.counter = nibbleAt(protection, data, isProfile1Or11(protection) ? protection.counterBit : 8);
        verdict.range = isProfile1Or11(protection) ? 15 : 16;
    }
    const bool hasNibble = isProfile1Or11(protection) && protection.mode == Protection::IdMode::Nibble;
    if (verdict.fault.empty() && hasNibble &&
        nibbleAt(protection, data, protection.nibbleBit) != (protection.dataId >> 8 & 0xF))
        verdict.fault = "the nibble of the Data ID is wrong";
    if (verdict.fault.empty() && verdict.range != 0 && verdict.counter >= verdict.range)
        verdict.fault = "the counter is 15, which this profile never sends";
    return verdict;
}

} // namespace

E2eVerdict checkE2e(const Protection& protection, ByteView message)
{
    E2eVerdict verdict = checkWithOneDataId(protection, message);
    for (auto id = protection.otherDataIds.begin(); id != protection.otherDataIds.end() && !verdict.fault.empty();
         ++id) {
        Protection other = protection;
        other.dataId = *id;
        if (E2eVerdict better = checkWithOneDataId(other, message); better.fault.empty())
            return better;
    }
    return verdict;
}

std::size_t e2eHeaderSize(const Protection& protection)
{
    std::size_t size = 0;
    for (const E2eSlot slot : slotsOf(protection.profile))
        size += slot.width;
    return size;
}

bool leadsPayload(const Protection& protection)
{
    return protection.start + protection.offset == headerSize &&
           (!isProfile1Or11(protection) || (protection.counterBit == 8 && protection.nibbleBit == 12));
}

const Group E2eHeader::group{"someip.e2e", "E2E"};

E2eHeader::E2eHeader(const Protection& protection) : m_protection(protection)
{
    for (const E2eSlot slot : slotsOf(protection.profile))
        m_fields.push_back(&fieldOf(m_pool, m_protection, slot));
}

void E2eHeader::walk(Cursor& cursor, ByteView message) const
{
    const auto scope = cursor.group(group);
    const Field* crc = nullptr;
    for (const Field* field : m_fields) {
        crc = field->traits.derived == Derived::Checksum ? field : crc;
        cursor.setOrder(orderOf(m_protection, field == crc ? E2eFieldKind::Crc : E2eFieldKind::Counter));
        cursor.readAny(*field);
    }
    cursor.setOrder(ByteOrder::Big);
    if (crc && cursor.wants(group) && !cursor.reshaping() && !cursor.incomplete()) {
        if (const std::string fault = checkE2e(m_protection, message).fault; !fault.empty())
            cursor.reject(*crc, "Profile " + types::profileName(m_protection.profile) + ": " + fault);
    }
}

} // namespace reprowire::someip
