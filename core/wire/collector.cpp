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
    keep(group, {0, reach});
}

void Collector::leaf(const Field& field, const Leaf& leaf)
{
    Value value = leaf.value;
    // The bytes of a note are often a temporary.
    if (leaf.generated && !value.bytes.empty())
        value.bytes = m_notes.emplace_back(value.bytes.begin(), value.bytes.end());
    keep(field, value);
    for (const Field* part : field.traits.bits)
        keep(*part, {part->extract(value.bits)});
}

void Collector::keep(const Field& field, Value value)
{
    for (std::size_t i = 0; i < m_names.size(); ++i) {
        if (field.answersTo(m_names[i]->id))
            m_values[i].push_back({&field, value});
    }
}

} // namespace reprowire::wire
