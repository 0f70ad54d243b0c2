#include "core/wire/field_pool.h"

#include <bit>

namespace reprowire::wire {

const Field& FieldPool::addNumber(FieldSpec spec, FieldType type, u8 width)
{
    return m_numbers.emplace_front(keep(spec.name), keep(spec.label), type, width, takeTraits(spec));
}

const Field& FieldPool::addBits(FieldSpec spec, u64 mask)
{
    const FieldType type = std::has_single_bit(mask) ? FieldType::Flag : FieldType::Unsigned;
    return m_bits.emplace_front(keep(spec.name), keep(spec.label), mask, type, takeTraits(spec));
}

const Octets& FieldPool::addOctets(FieldSpec spec, FieldType type)
{
    return m_octets.emplace_front(keep(spec.name), keep(spec.label), u8{0}, type, takeTraits(spec));
}

const Group& FieldPool::addGroup(FieldSpec spec)
{
    return m_groups.emplace_front(keep(spec.name), keep(spec.label), takeTraits(spec));
}

const GeneratedField& FieldPool::addGenerated(FieldSpec spec, FieldType type, u8 width)
{
    return m_generated.emplace_front(keep(spec.name), keep(spec.label), type, takeTraits(spec), width);
}

Traits FieldPool::takeTraits(FieldSpec& spec)
{
    Traits traits = std::move(spec.traits);
    traits.bits = std::move(spec.bits);
    for (auto& [value, name] : spec.names)
        traits.names.push_back({value, keep(name)});
    if (spec.coding)
        traits.coding = &m_codings.emplace_front(*spec.coding);
    if (spec.scaling)
        traits.scaling = &m_scalings.emplace_front(std::move(*spec.scaling));
    if (spec.place)
        traits.place = &m_places.emplace_front(*spec.place);
    traits.owner = m_owner;
    return traits;
}

} // namespace reprowire::wire
