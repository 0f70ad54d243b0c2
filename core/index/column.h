#pragma once

#include "core/wire/bytes.h"

#include <atomic>
#include <memory>

namespace reprowire::index {

/// A list that one thread appends to while others read. Items never move, and never change once they are counted.
template <class T, unsigned ChunkBits = 14>
class Column {
public:
    static constexpr u32 chunkSize = 1U << ChunkBits;
    static constexpr u32 chunkCount = 1U << 15;
    static constexpr u32 capacity = chunkSize * chunkCount;

    u32 size() const { return m_size.load(std::memory_order_acquire); }
    const T& operator[](u32 index) const { return (*m_chunks[index >> ChunkBits])[index % chunkSize]; }

    /// Returns the index of the item.
    u32 push(T item)
    {
        const u32 index = m_size.load(std::memory_order_relaxed);
        if (index % chunkSize == 0) [[unlikely]]
            m_chunks.at(index >> ChunkBits) = std::make_unique<Chunk>();
        (*m_chunks[index >> ChunkBits])[index % chunkSize] = std::move(item);
        m_size.store(index + 1, std::memory_order_release);
        return index;
    }

    /// The index of the first item for which `isBefore` is false, in a column that is sorted that way.
    template <class IsBefore>
    u32 partitionPoint(const IsBefore& isBefore) const
    {
        u32 low = 0;
        for (u32 high = size(); low < high;) {
            const u32 middle = low + (high - low) / 2;
            if (isBefore((*this)[middle]))
                low = middle + 1;
            else
                high = middle;
        }
        return low;
    }

private:
    using Chunk = std::array<T, chunkSize>;

    std::vector<std::unique_ptr<Chunk>> m_chunks{chunkCount};
    std::atomic<u32> m_size = 0;
};

} // namespace reprowire::index
