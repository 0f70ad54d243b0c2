#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace reprowire::index {

constexpr std::size_t cacheLine = 64;

/// Call this after adding `added` items to a vector of a batch. The other thread has read that memory last, so each
/// write would wait for the other core's cache. This asks early for the memory that later items will take.
///
/// GCC deletes the calls of a function that only prefetches, unless that function is inlined first.
template <class T>
[[gnu::always_inline]] inline void prefetchSpareCapacity(const std::vector<T>& items, std::size_t added)
{
    constexpr std::size_t distance = 1536;
    const std::size_t begin = items.size() * sizeof(T) + distance;
    const std::size_t end = begin + added * sizeof(T);
    if (end > items.capacity() * sizeof(T))
        return;
    for (std::size_t offset = begin; offset < end; offset += cacheLine)
        __builtin_prefetch(reinterpret_cast<const char*>(items.data()) + offset, 1);
}

/// Asks for memory that will be written later, a few cache lines in each step of other work. If the cores share
/// no cache, a walk fills cache lines faster than they arrive. So the requests must start before that walk does.
class GradualPrefetch {
public:
    GradualPrefetch(std::span<const std::byte> memory, std::size_t steps)
        : m_next(reinterpret_cast<std::uintptr_t>(memory.data())),
          m_linesPerStep(std::min(mostLinesPerStep, (memory.size() / cacheLine + steps) / (steps + 1)))
    {
    }

    /// An address beyond the memory does no harm.
    void step()
    {
        for (std::size_t line = 0; line < m_linesPerStep; ++line, m_next += cacheLine)
            __builtin_prefetch(reinterpret_cast<const void*>(m_next), 1);
    }

private:
    static constexpr std::size_t mostLinesPerStep = 8;

    std::uintptr_t m_next = 0;
    std::size_t m_linesPerStep = 0;
};

/// Call this for each item of an array that is not in this core's cache, such as a vector that the other thread has
/// written. This asks early for the first `size` bytes of a later item. An address beyond the array does no harm.
template <class T>
[[gnu::always_inline]] inline void prefetchLater(const T& item, std::size_t size = sizeof(T))
{
    constexpr std::size_t itemsAhead = 8;
    const std::uintptr_t later = reinterpret_cast<std::uintptr_t>(&item) + itemsAhead * sizeof(T);
#pragma GCC unroll 8
    for (std::size_t offset = 0; offset < size; offset += cacheLine)
        __builtin_prefetch(reinterpret_cast<const void*>(later + offset));
}

} // namespace reprowire::index
