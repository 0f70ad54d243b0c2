#include "core/wire/variation.h"

#include "core/util/text.h"
#include "core/util/time_text.h"
#include "core/wire/value_text.h"

#include <boost/multiprecision/cpp_int.hpp>

namespace reprowire::wire {

namespace {

using Wide = boost::multiprecision::int256_t;

const Field& fieldOf(const Node& leaf)
{
    return leaf.variation->part ? *leaf.variation->part : *leaf.field;
}

/// `width` is the last number minus the first, so that a range can hold all 64-bit numbers.
struct NumberRange {
    u64 first = 0;
    u64 width = UINT64_MAX;

    u64 at(u64 place) const { return first + (width == UINT64_MAX ? place : place % (width + 1)); }
};

NumberRange rangeOf(const Field& field, const Variation& variation)
{
    const u64 all = UINT64_MAX >> (64 - field.bitCount());
    const u64 first = variation.from.value_or(isSigned(field.type) ? ~(all / 2) : field.traits.wrapsTo);
    return {first, variation.to.value_or(isSigned(field.type) ? all / 2 : all) - first};
}

u64 counted(const NumberRange& range, u64 start, i64 step, u64 round)
{
    const u64 place = start - range.first > range.width ? 0 : start - range.first;
    if (range.width == UINT64_MAX)
        return range.at(place + static_cast<u64>(step) * round);
    const Wide size = Wide(range.width) + 1;
    return range.at(static_cast<u64>(((Wide(step) * round + place) % size + size) % size));
}

/// Treats the bytes as one big-endian number.
void addTo(Bytes& bytes, i64 amount)
{
    int carry = 0;
    for (auto byte = bytes.rbegin(); byte != bytes.rend(); ++byte, amount >>= 8) {
        carry += *byte + static_cast<int>(amount & 0xFF);
        *byte = static_cast<u8>(carry);
        carry >>= 8;
    }
}

} // namespace

bool Variation::suits(Kind kind, const Field& field)
{
    if (kind == Kind::Now)
        return field.type == FieldType::NtpTime || (field.type == FieldType::Blob && field.width == 0);
    return kind == Kind::List || kind == Kind::Variable ||
           (!isText(field.type) && field.type != FieldType::Float && field.type != FieldType::NtpTime &&
            field.type != FieldType::NtpDuration);
}

std::string Variation::text() const
{
    switch (kind) {
    case Kind::Count: return step == 1 ? "counts" : fmt::format("counts by {}", step);
    case Kind::List: return fmt::format("list of {}", values.size());
    case Kind::Random: return fmt::format("random, seed {}", seed);
    case Kind::Now:
        return offset == 0 ? "time of sending"
                           : fmt::format("time of sending {}{}", offset > 0 ? "+" : "", durationText(offset));
    case Kind::Variable: break;
    }
    return fmt::format("${{{}}}", printable(variable));
}

void assign(Node& leaf, const Field* part, OwnedValue value)
{
    leaf.bits = part ? (leaf.bits & ~part->mask) | (part->insert(value.bits) & part->mask) : value.bits;
    leaf.bytes = std::move(value.bytes);
}

Series::Series(Node tree) : m_tree(std::move(tree))
{
    forAll(m_tree, [&](Node& node) {
        if (const Variation* variation = node.variation.get())
            m_varying.push_back({&node,
                                 {variation->part ? variation->part->extract(node.bits) : node.bits, node.bytes},
                                 std::mt19937_64(variation->seed)});
    });
}

Result<> Series::advance(Nanoseconds now, const Variables& variables)
{
    for (Varying& varying : m_varying) {
        Result<OwnedValue> value = nextOf(varying, now, variables);
        if (!value)
            return failure("{}: {}", fieldOf(*varying.leaf).label, value.error());
        assign(*varying.leaf, varying.leaf->variation->part, std::move(*value));
    }
    ++m_round;
    return {};
}

Result<OwnedValue> Series::nextOf(Varying& varying, Nanoseconds now, const Variables& variables) const
{
    const Variation& variation = *varying.leaf->variation;
    const Field& field = fieldOf(*varying.leaf);
    OwnedValue value = varying.start;
    switch (variation.kind) {
    case Variation::Kind::Count:
        if (holdsBytes(field.type))
            addTo(value.bytes, static_cast<i64>(static_cast<u64>(variation.step) * m_round));
        else
            value.bits = counted(rangeOf(field, variation), value.bits, variation.step, m_round);
        return value;
    case Variation::Kind::List: return variation.values[m_round % variation.values.size()];
    case Variation::Kind::Random:
        std::generate(value.bytes.begin(), value.bytes.end(), [&] { return static_cast<u8>(varying.random()); });
        value.bits = holdsBytes(field.type) ? 0 : rangeOf(field, variation).at(varying.random());
        return value;
    case Variation::Kind::Now:
        if (!holdsBytes(field.type))
            return OwnedValue{toNtp(now + variation.offset)};
        value.bytes.resize(std::max(value.bytes.size(), sizeof now));
        boost::endian::store_big_s64(value.bytes.data(), now + variation.offset);
        return value;
    case Variation::Kind::Variable: break;
    }
    const auto found = variables.find(variation.variable);
    if (found == variables.end())
        return failure("there is no variable named {}", printable(variation.variable));
    return parseValue(field, found->second);
}

} // namespace reprowire::wire
