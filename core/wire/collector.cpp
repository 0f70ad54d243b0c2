#include "core/wire/collector.h"

namespace reprowire::wire {

Collector::Collector(const std::vector<const FieldName*>& names) : m_values(names.size())
{
    for (const FieldName* name : names) {
        m_names.push_back(name->id);
        m_interest |= interestIn(name->id);
    }
}

void Collector::clear()
{
    for (std::vector<Found>& values : m_values)
        values.clear();
    if (!m_generatedBytes.empty())
        m_generatedBytes.clear();
}

void Collector::open(const Field& group, std::size_t /*offset*/, ByteView reach)
{
    keep(group, 0, reach);
}

[[gnu::flatten]] void Collector::leaf(const Field& field, const Leaf& leaf)
{
    // The bytes of a generated field are often a temporary, so they are copied.
    const ByteView bytes = leaf.value.bytes;
    keep(field, leaf.value.bits,
         leaf.generated && !bytes.empty() ? ByteView(m_generatedBytes.emplace_back(bytes.begin(), bytes.end()))
                                          : bytes);
    for (const Field* part : field.traits.bits) {
        if (part->interest & m_interest)
            keep(*part, part->extract(leaf.value.bits), {});
    }
}

void Collector::keep(const Field& field, u64 bits, ByteView bytes)
{
    for (std::size_t i = 0; i < m_names.size(); ++i) {
        if (field.answersTo(m_names[i]))
            m_values[i].push_back({&field, {bits, bytes}});
    }
}

} // namespace reprowire::wire
