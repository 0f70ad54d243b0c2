#pragma once

#include <cstddef>
#include <vector>

namespace reprowire::index {

/// Call this after adding `added` items to a vector of a batch. The other thread has read that memory last, so each
/// write would wait for the other core's cache. This asks early for the memory that later items will take.
///
/// GCC deletes the calls of a function that only prefetches, unless that function is inlined first.
template <class T>
[[gnu::always_inline]] inline void prefetchSpareCapacity(const std::vector<T>& items, std::size_t added)
{
    constexpr std::size_t cacheLine = 64;
    constexpr std::size_t distance = 1536;
    const std::size_t begin = items.size() * sizeof(T) + distance;
    const std::size_t end = begin + added * sizeof(T);
    if (end > items.capacity() * sizeof(T))
        return;
    for (std::size_t offset = begin; offset < end; offset += cacheLine)
        __builtin_prefetch(reinterpret_cast<const char*>(items.data()) + offset, 1);
}

} // namespace reprowire::index
