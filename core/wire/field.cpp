#include "core/wire/field.h"

#include "core/wire/registry.h"

namespace reprowire::wire {
namespace {

Interest interestOfBits(const Traits& traits)
{
    Interest interest = 0;
    for (const Field* part : traits.bits)
        interest |= part->interest;
    return interest;
}

} // namespace

Field::Field(std::string_view filterName, std::string_view shownLabel, FieldType valueType, WireFormat format,
             Traits details)
    : name(filterName),
      label(shownLabel),
      type(valueType),
      width(format.width),
      mask(format.mask),
      shift(format.shift),
      wordPair(format.wordPair),
      traits(std::move(details)),
      nameId(Registry::enter(name, *this)),
      aliasId(traits.alias.empty() ? nameId : Registry::enter(traits.alias, *this)),
      interest(interestIn(nameId) | interestIn(aliasId) | interestOfBits(traits))
{
}

std::string_view Field::nameOf(u64 value) const
{
    for (const ValueName& named : traits.names) {
        if (named.value == value)
            return named.name;
    }
    return {};
}

} // namespace reprowire::wire
