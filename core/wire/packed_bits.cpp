#include "core/wire/packed_bits.h"

#include "core/util/text.h"
#include "core/wire/tree.h"
#include "core/wire/value_text.h"

namespace reprowire::wire {

namespace {

/// Calls `visit(byte, mask, significance)` for each bit of the place.
template <class Visit>
void forEachBit(const BitPlace& place, const Visit& visit)
{
    const bool isBig = place.order == ByteOrder::Big;
    for (u32 i = 0; i < place.count; ++i) {
        const u32 position = place.first + i;
        visit(position / 8, static_cast<u8>(isBig ? 0x80U >> position % 8 : 1U << position % 8),
              isBig ? place.count - 1 - i : i);
    }
}

u64 signExtended(u64 bits, u32 count)
{
    return static_cast<u64>(static_cast<i64>(bits << (64 - count)) >> (64 - count));
}

Value unpacked(const Field& field, ByteView bytes)
{
    const BitPlace& place = *field.traits.place;
    if (holdsBytes(field.type))
        return {0, bytes.subspan(place.first / 8, place.count / 8)};
    u64 bits = 0;
    forEachBit(place,
               [&](u32 byte, u8 mask, u32 significance) { bits |= u64{(bytes[byte] & mask) != 0} << significance; });
    return {isSigned(field.type) ? signExtended(bits, place.count) : bits};
}

Result<> pack(const Node& leaf, Bytes& bytes)
{
    const Field& field = *leaf.field;
    const BitPlace& place = *field.traits.place;
    if (holdsBytes(field.type)) {
        if (leaf.bytes.size() != place.count / 8)
            return failure("{} needs exactly {}", printable(field.label), counted(place.count / 8, "byte"));
        std::ranges::copy(leaf.bytes, bytes.begin() + place.first / 8);
        return {};
    }
    if ((isSigned(field.type) ? signExtended(leaf.bits, place.count) : leaf.bits & UINT64_MAX >> (64 - place.count)) !=
        leaf.bits)
        return failure("{} would be {}, which does not fit in {} bits", printable(field.label),
                       plainText(field, leaf.value()), place.count);
    forEachBit(place, [&](u32 byte, u8 mask, u32 significance) {
        bytes[byte] = static_cast<u8>((leaf.bits >> significance & 1) != 0 ? bytes[byte] | mask : bytes[byte] & ~mask);
    });
    return {};
}

void clearBits(const BitPlace& place, Bytes& bytes)
{
    forEachBit(place, [&](u32 byte, u8 mask, u32 /*significance*/) { bytes[byte] &= static_cast<u8>(~mask); });
}

} // namespace

bool leavesBitsUnused(const std::vector<BitPlace>& places, u32 size)
{
    Bytes unused(size, UINT8_MAX);
    for (const BitPlace& place : places)
        clearBits(place, unused);
    return unused != Bytes(size);
}

void walkPackedBits(Cursor& cursor, const PackedBits& packed)
{
    const u32 size = packed.bytes->traits.initialSize;
    if (const ByteView bytes = clip(cursor.unread(), 0, size); cursor.reshaping() || bytes.size() == size) {
        const auto isDecoded = [&](const Field& field) { return !cursor.reshaping() && cursor.wants(field); };
        for (const GeneratedField* field : packed.values)
            cursor.choose(*field, isDecoded(*field) ? unpacked(*field, bytes) : Value());
        Bytes unused;
        if (packed.unused && isDecoded(*packed.unused)) {
            append(unused, bytes);
            for (const GeneratedField* field : packed.values)
                clearBits(*field->traits.place, unused);
        }
        if (packed.unused)
            cursor.choose(*packed.unused, {0, unused});
    }
    cursor.read(*packed.bytes, size);
}

Result<OwnedValue> computePackedBits(const NodeContext& context)
{
    Bytes bytes(context.node.field->traits.initialSize);
    const Node* const first = context.parent->node.children.data();
    // The unused bits come last, so they are taken first.
    for (const Node* leaf = &context.node; leaf != first && leaf[-1].generated;) {
        if (!(--leaf)->field->traits.place)
            std::ranges::copy(clip(leaf->bytes, 0, bytes.size()), bytes.begin());
        else if (const Result<> packed = pack(*leaf, bytes); !packed)
            return tl::make_unexpected(packed.error());
    }
    return OwnedValue{0, std::move(bytes)};
}

} // namespace reprowire::wire
