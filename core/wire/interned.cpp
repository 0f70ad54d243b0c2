#include "core/wire/interned.h"

#include <deque>
#include <map>
#include <memory>
#include <mutex>

namespace reprowire::wire {

namespace {

struct AnyNumber : Field {
    AnyNumber(std::string_view filterName, std::string_view shownLabel, Type valueType, u8 size, Traits details)
        : Field(filterName, shownLabel, valueType, {.width = size}, std::move(details))
    {
    }
};

struct Key {
    const Description* description;
    Type type;
    u64 size;

    auto tied() const
    {
        const Traits& traits = description->traits;
        return std::tie(description->name, description->label, type, size, traits.derived, traits.sizeOffset,
                        traits.alignment, traits.filledSize, traits.initial, traits.role, traits.caption,
                        traits.alwaysBigEndian, traits.coding, traits.context, traits.initialSize, traits.affectsLayout,
                        traits.nullable, description->names, description->bits);
    }
    bool operator<(const Key& other) const { return tied() < other.tied(); }
};

template <class Kind, class Make>
const Kind& find(const Description& description, Type type, u64 size, const Make& make)
{
    static std::mutex mutex;
    static auto& descriptions = *new std::deque<Description>;
    static auto& fields = *new std::map<Key, std::unique_ptr<Kind>>;
    const std::lock_guard lock(mutex);
    if (const auto known = fields.find({&description, type, size}); known != fields.end())
        return *known->second;
    const Description& kept = descriptions.emplace_back(description);
    Traits traits = kept.traits;
    traits.bits = kept.bits;
    for (const auto& [value, name] : kept.names)
        traits.names.push_back({value, name});
    return *(fields[{&kept, type, size}] = make(kept.name, kept.label, std::move(traits)));
}

} // namespace

const Field& internNumber(const Description& description, Type type, u8 width)
{
    return find<AnyNumber>(description, type, width, [&](std::string_view name, std::string_view label, Traits traits) {
        return std::make_unique<AnyNumber>(name, label, type, width, std::move(traits));
    });
}

const Field& internBits(const Description& description, u64 mask)
{
    const Type type = std::has_single_bit(mask) ? Type::Flag : Type::Unsigned;
    return find<Bits>(description, type, mask, [&](std::string_view name, std::string_view label, Traits traits) {
        return std::make_unique<Bits>(name, label, mask, type, std::move(traits));
    });
}

const Octets& internOctets(const Description& description, Type type)
{
    return find<Octets>(description, type, 0, [&](std::string_view name, std::string_view label, Traits traits) {
        return std::make_unique<Octets>(name, label, 0, type, std::move(traits));
    });
}

const Group& internGroup(const Description& description)
{
    return find<Group>(description, Type::Tree, 0, [&](std::string_view name, std::string_view label, Traits traits) {
        return std::make_unique<Group>(name, label, std::move(traits));
    });
}

} // namespace reprowire::wire
