#include "core/wire/interned.h"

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

template <class Kind>
struct Entry {
    Description description;
    std::unique_ptr<Kind> field{};
};

std::string keyOf(const Description& description, Type type, u64 size)
{
    const Traits& traits = description.traits;
    std::string key = fmt::format("{}\n{}\n{} {} {} {} {} {} {} {} {} {} {} {} {}", description.name, description.label,
                                  static_cast<int>(type), size, static_cast<int>(traits.derived), traits.bias,
                                  traits.initial, static_cast<int>(traits.role), static_cast<int>(traits.caption),
                                  traits.alwaysBigEndian, static_cast<const void*>(traits.coding), traits.context,
                                  traits.initialSize, traits.shapes, traits.nullable);
    for (const auto& [value, name] : description.names)
        key += fmt::format("\n{}={}", value, name);
    for (const Field* part : description.bits)
        key += fmt::format("\n{}", static_cast<const void*>(part));
    return key;
}

template <class Kind, class Make>
const Kind& find(const Description& description, Type type, u64 size, const Make& make)
{
    static std::mutex mutex;
    static auto& entries = *new std::map<std::string, Entry<Kind>>;
    const std::lock_guard lock(mutex);
    Entry<Kind>& entry = entries.try_emplace(keyOf(description, type, size), Entry<Kind>{description}).first->second;
    if (!entry.field) {
        Traits traits = description.traits;
        traits.bits = description.bits;
        for (const auto& [value, name] : entry.description.names)
            traits.names.push_back({value, name});
        entry.field = make(entry.description.name, entry.description.label, std::move(traits));
    }
    return *entry.field;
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
