#pragma once

#include "core/util/bytes.h"

namespace reprowire {

/// A cache of recent keys, in front of a map that is searched for every packet. It grows if many keys miss it.
template <class Key, class Value>
class LookupCache {
public:
    /// `find` gives a reference that lasts until `clear`.
    template <class Find>
    Value& at(const Key& key, u64 hash, const Find& find)
    {
        if (!m_slots.empty()) [[likely]] {
            if (const Slot& slot = m_slots[hash & m_mask]; slot.value && slot.key == key) [[likely]]
                return *slot.value;
        }
        return remember(key, hash, find);
    }
    template <class Find>
    Value& at(const Key& key, const Find& find)
    {
        return at(key, key.hash(), find);
    }

    /// These ask early for the memory that `at` will read. Finding the value needs its slot, so ask for the slot first.
    [[gnu::always_inline]] void prefetchSlot(u64 hash) const
    {
        if (!m_slots.empty())
            __builtin_prefetch(&m_slots[hash & m_mask].value);
    }
    [[gnu::always_inline]] void prefetchValue(u64 hash) const
    {
        if (!m_slots.empty())
            __builtin_prefetch(m_slots[hash & m_mask].value);
    }

    void clear() { m_slots.clear(); }

private:
    struct Slot {
        Key key{};
        Value* value = nullptr;
    };
    static constexpr std::size_t fewestSlots = 256;
    static constexpr std::size_t mostSlots = 16384;

    template <class Find>
    [[gnu::noinline]] Value& remember(const Key& key, u64 hash, const Find& find)
    {
        Value& value = find();
        if (m_slots.empty() || (++m_misses > m_slots.size() && m_slots.size() < mostSlots)) {
            m_slots.assign(std::max(fewestSlots, 2 * m_slots.size()), {});
            m_mask = m_slots.size() - 1;
            m_misses = 0;
        }
        m_slots[hash & m_mask] = {key, &value};
        return value;
    }

    std::vector<Slot> m_slots;
    std::size_t m_mask = 0;
    std::size_t m_misses = 0;
};

} // namespace reprowire
