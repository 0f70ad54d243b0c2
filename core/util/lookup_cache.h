#pragma once

#include "core/util/bytes.h"

namespace reprowire {

/// A small cache of recent keys, in front of a map that is searched for every packet.
template <class Key, class Value>
class LookupCache {
public:
    /// `find` gives a reference that lasts until `clear`.
    template <class Find>
    Value& at(const Key& key, u64 hash, const Find& find)
    {
        if (!m_slots.empty()) [[likely]] {
            if (const Slot& slot = m_slots[hash % slotCount]; slot.value && slot.key == key) [[likely]]
                return *slot.value;
        }
        return remember(key, hash, find);
    }
    template <class Find>
    Value& at(const Key& key, const Find& find)
    {
        return at(key, key.hash(), find);
    }

    void clear() { m_slots.clear(); }

private:
    struct Slot {
        Key key{};
        Value* value = nullptr;
    };
    static constexpr std::size_t slotCount = 1024;

    template <class Find>
    [[gnu::noinline]] Value& remember(const Key& key, u64 hash, const Find& find)
    {
        Value& value = find();
        m_slots.resize(slotCount);
        m_slots[hash % slotCount] = {key, &value};
        return value;
    }

    std::vector<Slot> m_slots;
};

} // namespace reprowire
