#pragma once

#include "core/platform/memory.h"
#include "core/util/bytes.h"

#include <atomic>
#include <bit>
#include <forward_list>
#include <memory>

namespace reprowire::index {

/// A list that one thread appends to while others read. Items never move, and never change once `size` includes them.
/// Each chunk is twice the size of the one before, and takes memory only as it fills. Large chunks of plain items
/// may move to a file; see `platform::AppendOnlyPages`.
template <class T>
class Column {
public:
    Column() = default;
    Column(const Column&) = delete;
    ~Column()
    {
        for (u32 chunk = 0; m_chunks[chunk]; ++chunk) {
            std::destroy_n(m_chunks[chunk], std::min(sizeOf(chunk), size() - startOf(chunk)));
            if (!isPaged(chunk))
                ::operator delete(m_chunks[chunk]);
        }
    }

    u32 size() const { return m_size.load(std::memory_order_acquire); }
    const T& operator[](u32 index) const { return m_chunks[chunkOf(index)][index - startOf(chunkOf(index))]; }

    /// Returns the index of the item.
    u32 push(T item)
    {
        return push(std::move(item), [](T&) {});
    }
    /// `complete` may change the stored item before readers can see it. This is faster than changing the item first,
    /// because the processor cannot copy an item until all writes to its members have ended.
    template <class Complete>
    u32 push(T&& item, const Complete& complete)
    {
        const u32 index = m_size.load(std::memory_order_relaxed);
        if (m_next == m_chunkEnd) [[unlikely]]
            allocate(chunkOf(index));
        complete(*std::construct_at(m_next, std::move(item)));
        ++m_next;
        m_size.store(index + 1, std::memory_order_release);
        if ((index + 1 + firstSize) % step == 0) [[unlikely]]
            finishStep(chunkOf(index), index + 1);
        return index;
    }

    /// Has the system provide the memory for the next `count` items. Page faults take a sixth of the time to index, and
    /// this lets another thread take them.
    void prepare(u32 count) const
    {
        const u32 end = size();
        if (end == 0)
            return;
        const u32 chunk = chunkOf(end - 1);
        const u64 from = std::max<u64>(end, m_prepared.load(std::memory_order_relaxed));
        const u64 to = std::min(u64{end} + count, startOf(chunk + 1));
        if (from >= to)
            return;
        m_prepared.store(to, std::memory_order_relaxed);
        platform::prefault(m_chunks[chunk] + (from - startOf(chunk)), (to - from) * sizeof(T));
    }

    /// Calls `visit(item)` for the first `count` items.
    template <class Visit>
    void forEach(u32 count, const Visit& visit) const
    {
        for (u32 chunk = 0; startOf(chunk) < count; ++chunk) {
            for (const T& item : std::span(m_chunks[chunk], std::min(sizeOf(chunk), count - startOf(chunk))))
                visit(item);
        }
    }

    /// The index of the first item for which `isBefore` is false, where all items for which it is true come first.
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
    static constexpr u64 firstSize = 4;
    static constexpr u32 step = 4096;

    [[gnu::noinline]] void allocate(u32 chunk)
    {
        const std::size_t bytes = sizeOf(chunk) * sizeof(T);
        m_chunks[chunk] = static_cast<T*>(isPaged(chunk) ? m_pages.emplace_front(bytes).data() : ::operator new(bytes));
        m_next = m_chunks[chunk];
        m_chunkEnd = m_next + sizeOf(chunk);
    }

    [[gnu::noinline]] void finishStep(u32 chunk, u32 end)
    {
        if (isPaged(chunk))
            m_pages.front().noteFilled((end - startOf(chunk)) * sizeof(T));
        // One system call for many pages is much cheaper than a page fault for each.
        prepare(step);
    }

    static bool isPaged(u32 chunk) { return std::is_trivially_copyable_v<T> && sizeOf(chunk) >= step; }
    static u32 chunkOf(u32 index) { return static_cast<u32>(std::bit_width(index / firstSize + 1)) - 1; }
    static u64 sizeOf(u32 chunk) { return firstSize << chunk; }
    static u64 startOf(u32 chunk) { return sizeOf(chunk) - firstSize; }

    std::array<T*, 32> m_chunks{};
    T* m_next = nullptr;
    T* m_chunkEnd = nullptr;
    std::atomic<u32> m_size = 0;
    /// `prepare` has asked for the memory of this many items. A repeated request would check each page again.
    mutable std::atomic<u64> m_prepared = 0;
    /// The latest comes first.
    std::forward_list<platform::AppendOnlyPages> m_pages;
};

} // namespace reprowire::index
