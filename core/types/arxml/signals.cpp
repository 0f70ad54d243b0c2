#include "core/types/arxml/signals.h"

#include <cmath>

namespace reprowire::types::arxml {

namespace {

/// The network representation of a signal overrides the data type of its element.
Result<TypePtr> numberOfSignal(const Element& signal, const Element& prototype, ElementIndex& index, DataTypes& types)
{
    const Element network = signal["NETWORK-REPRESENTATION-PROPS"].find("SW-DATA-DEF-PROPS-CONDITIONAL");
    const Element physical =
        index.target(signal["SYSTEM-SIGNAL-REF"])["PHYSICAL-PROPS"].find("SW-DATA-DEF-PROPS-CONDITIONAL");
    const Result<Member> member = prototype ? types.memberOf(prototype) : Member();
    // Without either type, nothing says whether the bits are signed or a float.
    if (!member && !network["BASE-TYPE-REF"])
        return tl::make_unexpected(member.error());
    const TypePtr declared = member.value_or(Member()).type;
    Type number = declared && declared->isNumber() ? *declared : *basicType("uint8");
    if (const Element base = network["BASE-TYPE-REF"]) {
        Result<TypePtr> represented = types.baseType(base);
        if (!represented)
            return represented;
        number.kind = (*represented)->kind;
    }
    const u64 bits = signal["LENGTH"].number().value_or(0);
    if (number.kind == Type::Kind::Boolean && bits > 1)
        number.kind = Type::Kind::Unsigned;
    number.bits.clear();
    return setBitCount(number, bits).and_then([&] { return finish(number); }).and_then([&](const TypePtr& plain) {
        return types.withMeaning(network["COMPU-METHOD-REF"] ? network : physical, plain);
    });
}

} // namespace

std::vector<Element> signalMappingsOf(const Element& pdu)
{
    std::vector<Element> mappings = pdu["I-SIGNAL-TO-PDU-MAPPINGS"].children();
    std::erase_if(mappings, [](const Element& mapping) { return !mapping["I-SIGNAL-REF"]; });
    return mappings;
}

Result<Member> signalOf(const Element& mapping, const Element& prototype, ElementIndex& index, DataTypes& types)
{
    constexpr u64 lastBit = u64{8} << 20;
    return index.require(mapping["I-SIGNAL-REF"]).and_then([&](const Element& signal) -> Result<Member> {
        const std::string name((prototype ? prototype : signal).name());
        const std::string_view order = mapping["PACKING-BYTE-ORDER"].text();
        const u64 start = mapping["START-POSITION"].number().value_or(UINT64_MAX);
        const u64 length = signal["LENGTH"].number().value_or(0);
        if (start > lastBit || length == 0 || length > lastBit || (order.empty() && start % 8 + length > 8))
            return failure("the signal {} lacks its START-POSITION, LENGTH or PACKING-BYTE-ORDER",
                           printable(signal.name()));
        if (index.target(signal["SYSTEM-SIGNAL-REF"])["DYNAMIC-LENGTH"].isTrue())
            return failure("the signal {} has a dynamic length, which is not supported", printable(signal.name()));
        // START-POSITION counts from the lowest bit of the first byte. For a big-endian signal it names the highest
        // bit.
        const bool isBig = order == "MOST-SIGNIFICANT-BYTE-FIRST";
        const wire::BitPlace place{static_cast<u32>(isBig ? start / 8 * 8 + 7 - start % 8 : start),
                                   static_cast<u32>(length), isBig ? ByteOrder::Big : ByteOrder::Little};
        const bool isBytes =
            length > 64 || signal["I-SIGNAL-TYPE"].text() == "ARRAY" || (order == "OPAQUE" && length > 8);
        if (isBytes && (place.first % 8 != 0 || place.count % 8 != 0))
            return failure("the signal {} is an array that does not consist of whole bytes", printable(signal.name()));
        return (isBytes ? arrayOf(basicType("uint8"), {.size = place.count / 8})
                        : numberOfSignal(signal, prototype, index, types))
            .map([&](const TypePtr& type) { return Member{.name = name, .type = type, .place = place}; });
    });
}

Result<TypePtr> structOfSignals(const Element& pdu, std::vector<Member> members, u32 skipped)
{
    const u32 size = narrowed<u32>(pdu["LENGTH"].number()).value_or(0);
    std::erase_if(members,
                  [&](const Member& member) { return member.place.value_or(wire::BitPlace()).first < 8 * skipped; });
    if (members.empty())
        return failure("the PDU {} has no signals", printable(pdu.name()));
    std::map<std::string, int> uses;
    for (Member& member : members) {
        wire::BitPlace place = member.place.value_or(wire::BitPlace());
        if (size != 0 && place.byteCount() > size)
            return failure("the signal {} lies outside its PDU", printable(member.name));
        place.first -= 8 * skipped;
        member.place = place;
        // The elements of an array all have one prototype.
        if (const int count = ++uses[member.name]; count > 1)
            member.name += fmt::format("_{}", count);
    }
    return finish({.size = size - std::min(size, skipped), .members = std::move(members)});
}

std::optional<Nanoseconds> periodOf(const Element& seconds)
{
    constexpr double longest = 1e6;
    const double value = seconds.real().value_or(0);
    return value > 0 && value < longest ? std::optional<Nanoseconds>(std::llround(value * second)) : std::nullopt;
}

std::optional<Nanoseconds> cycleOf(const Element& pdu)
{
    return periodOf(pdu["I-PDU-TIMING-SPECIFICATIONS"].find(
        "TRANSMISSION-MODE-TRUE-TIMING")["CYCLIC-TIMING"]["TIME-PERIOD"]["VALUE"]);
}

} // namespace reprowire::types::arxml
