#include "core/wire/donor.h"

namespace reprowire::wire {
namespace {

/// A word of another kind gives only the bits that mean the same in both.
u64 carriedBits(const Node& from, const Field& field)
{
    if (from.field == &field || field.traits.bits.empty())
        return from.bits;
    u64 shared = 0;
    for (const Field* part : field.traits.bits)
        shared |= from.child(*part) ? part->mask : 0;
    return (from.bits & shared) | (field.traits.initial & ~shared);
}

} // namespace

bool Donor::has(const Field& field) const
{
    return find(field) != m_levels.back().end();
}

void Donor::fill(const Field& field, Leaf& leaf)
{
    static constexpr std::array<u8, UINT8_MAX> zeros{};
    if (const Node* from = take(field)) {
        leaf.value = {carriedBits(*from, field), from->bytes};
        leaf.pinned = from->pinned;
    } else if (holdsBytes(field.type)) {
        leaf.value.bytes = ByteView(zeros).first(field.type == Type::CString ? 1 : field.width);
    } else {
        leaf.value.bits = field.traits.initial;
    }
}

void Donor::push(const Node* group)
{
    Unused& unused = m_levels.emplace_back();
    if (!group)
        return;
    for (const Node& child : group->children)
        unused.push_back(&child);
}

Donor::Unused::const_iterator Donor::find(const Field& field) const
{
    return std::find_if(m_levels.back().begin(), m_levels.back().end(), [&](const Node* node) {
        return node->field->nameId == field.nameId && node->field->label == field.label &&
               node->field->width == field.width;
    });
}

const Node* Donor::take(const Field& field)
{
    const auto found = find(field);
    if (found == m_levels.back().end())
        return nullptr;
    const Node* node = *found;
    m_levels.back().erase(found);
    return node;
}

} // namespace reprowire::wire
