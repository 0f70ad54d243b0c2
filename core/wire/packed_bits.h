#pragma once

#include "core/wire/cursor.h"

/// Values that lie at bit positions in a run of bytes, as the signals of a PDU do. The bytes are one leaf, and the
/// values are generated fields before it. The composer edits the values, and the bytes follow.
namespace reprowire::wire {

struct BitPlace {
    /// In big-endian order, bit 0 is the highest bit of the first byte, and the value starts with its highest bit. In
    /// little-endian order, both are the lowest bit.
    u32 first = 0;
    u32 count = 0;
    ByteOrder order = ByteOrder::Big;

    /// The number of bytes up to the end of the value.
    u32 byteCount() const { return static_cast<u32>((u64{first} + count + 7) / 8); }
    bool operator==(const BitPlace&) const = default;
};

struct PackedBits {
    /// Each has `Traits::place`. A value of bytes must start and end at a byte boundary.
    std::vector<const GeneratedField*> values{};
    /// Holds the bits that belong to no value. It is null if there are none.
    const GeneratedField* unused = nullptr;
    /// Its `Traits::compute` is `computePackedBits`, and `Traits::initialSize` is its size.
    const Octets* bytes = nullptr;
};

/// Whether the places leave any bit of that many bytes unused.
bool leavesBitsUnused(const std::vector<BitPlace>& places, u32 size);
void walkPackedBits(Cursor& cursor, const PackedBits& packed);
Result<OwnedValue> computePackedBits(const NodeContext& context);

} // namespace reprowire::wire
