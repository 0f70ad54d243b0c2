#pragma once

#include "core/net/address.h"
#include "core/rtps/guid.h"
#include "core/rtps/vendor.h"
#include "core/wire/cursor.h"

#include <optional>

/// The submessage elements of the RTPS specification, from which submessages and parameters are built.
namespace reprowire::rtps {

using SequenceNumber = i64;

/// A set of sequence numbers or of fragment numbers.
struct NumberSet {
    static constexpr u32 mostBits = 256;

    i64 base = 0;
    u32 bitCount = 0;
    std::array<u32, mostBits / 32> words{};

    /// Returns false if the number is not among the 256 numbers from the base on.
    bool add(i64 number);
    /// The numbers in the set, in ascending order.
    std::vector<i64> members() const;
    /// The members as ranges, such as "5,7-9".
    std::string text() const;
};

struct Locator {
    i32 kind = 0;
    u32 port = 0;
    std::array<u8, 16> address{};

    bool isUdp() const { return kind == 1 || kind == 2; }
    /// Returns nothing for a kind of locator that is not IP, such as shared memory.
    std::optional<net::Endpoint> endpoint(VendorId sender) const;
    std::string text(VendorId sender) const;
    bool operator==(const Locator&) const = default;
};

constexpr Nanoseconds infiniteDuration = INT64_MAX;

/// These functions make descriptors for elements that occur in several places, each time with another name.
wire::U32 entityIdField(std::string_view name, std::string_view label, const wire::Bits& key, const wire::Bits& kind);
wire::Bits entityKindField(std::string_view name);
wire::WordPair sequenceNumberField(std::string_view name, std::string_view label, u64 initial = 1,
                                   wire::Caption caption = wire::Caption::Summary);
wire::WordPair timeField(std::string_view name, std::string_view label);
wire::WordPair durationField(std::string_view name, std::string_view label);
wire::Octets guidField(std::string_view name, std::string_view label);
wire::Octets textField(std::string_view name, std::string_view label, std::string_view alias = {});

extern const wire::Group locatorGroup;
extern const wire::Group stringGroup;

void walkVersion(wire::Cursor& cursor, bool isHeader = false);
VendorId walkVendor(wire::Cursor& cursor);
Locator walkLocator(wire::Cursor& cursor, VendorId sender);
Nanoseconds walkDuration(wire::Cursor& cursor, const wire::WordPair& field, VendorId sender);
/// Walks a CDR string and the padding after it.
std::string_view walkString(wire::Cursor& cursor, const wire::Octets& field);
/// Walks a CDR sequence of octets and the padding after it.
ByteView walkOctets(wire::Cursor& cursor, const wire::Octets& field);
/// `allowBaseZero` accepts the empty set with base 0, which some readers send in their first ACKNACK.
NumberSet walkSequenceNumberSet(wire::Cursor& cursor, bool allowBaseZero);
NumberSet walkFragmentNumberSet(wire::Cursor& cursor);

extern const wire::U32 sequenceCount;

/// Walks a CDR sequence: the count, and then the group `list`, in which `walkItem()` is called for each `item`.
template <class WalkItem>
void walkSequence(wire::Cursor& cursor, const wire::Group& list, const wire::Field& item, const WalkItem& walkItem)
{
    u32 left = cursor.read(sequenceCount);
    const auto group = cursor.group(list);
    while (cursor.nextCounted(item, left))
        walkItem();
}

} // namespace reprowire::rtps
