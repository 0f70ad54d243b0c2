#include "core/wire/collector.h"

namespace reprowire::wire {

Collector::Collector(std::vector<const FieldName*> names) : m_names(std::move(names)), m_values(m_names.size())
{
    for (const FieldName* name : m_names)
        m_interest |= interestIn(name->id);
}

void Collector::clear()
{
    for (std::vector<Found>& values : m_values)
        values.clear();
    if (!m_notes.empty())
        m_notes.clear();
}

void Collector::open(const Field& group, std::size_t /*offset*/, ByteView reach)
{
    keep(group, 0, reach);
}

void Collector::leaf(const Field& field, const Leaf& leaf)
{
    // The bytes of a note are often a temporary.
    const ByteView bytes = leaf.value.bytes;
    keep(field, leaf.value.bits,
         leaf.generated && !bytes.empty() ? ByteView(m_notes.emplace_back(bytes.begin(), bytes.end())) : bytes);
    for (const Field* part : field.traits.bits) {
        if (part->interest & m_interest)
            keep(*part, part->extract(leaf.value.bits), {});
    }
}

void Collector::keep(const Field& field, u64 bits, ByteView bytes)
{
    for (std::size_t i = 0; i < m_names.size(); ++i) {
        if (field.answersTo(m_names[i]->id))
            m_values[i].push_back({&field, {bits, bytes}});
    }
}

} // namespace reprowire::wire
