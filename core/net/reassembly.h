#pragma once

#include "core/net/extent.h"

#include <functional>
#include <list>
#include <map>
#include <optional>

namespace reprowire::net {

struct ByteRange {
    u64 begin = 0;
    u64 end = 0;
    bool operator==(const ByteRange&) const = default;
};

/// Puts pieces together in any order, for IP fragments, SOME/IP-TP and DATA_FRAG. Where pieces overlap, the later piece
/// wins.
class Reassembly {
public:
    /// A datagram, message or sample that claims to be larger is not reassembled.
    static constexpr u64 largestSize = u64{256} << 20;

    void add(u64 position, ExtentView piece);
    void setSize(u64 size) { m_size = size; }

    std::optional<u64> size() const { return m_size; }
    bool isComplete() const;
    /// Calls `visit(position, extent)` for the pieces of a range that have arrived, in order.
    void forEachPiece(ByteRange range, const std::function<void(u64, const Extent&)>& visit) const;
    Extents extents(ByteRange range) const;
    Extents extents() const { return extents({0, m_size.value_or(UINT64_MAX)}); }
    /// If the size is not known, the last hole ends at UINT64_MAX.
    std::vector<ByteRange> holes() const;

private:
    using Pieces = std::map<u64, Extent>;
    Pieces::iterator splitAt(u64 position);

    Pieces m_pieces;
    u64 m_received = 0;
    std::optional<u64> m_size;
};

/// A map of unfinished work. When it is full, the entry that has been unused for the longest time is given up.
template <class Key, class Entry>
class Pending {
public:
    explicit Pending(std::size_t capacity) : m_capacity(capacity) {}

    /// Finds or makes an entry. `abandon(key, entry)` is called for an entry that is given up to make room.
    template <class Abandon>
    Entry& at(const Key& key, const Abandon& abandon)
    {
        if (const auto found = m_index.find(key); found != m_index.end()) {
            m_entries.splice(m_entries.end(), m_entries, found->second);
            return found->second->second;
        }
        if (m_entries.size() >= m_capacity)
            abandonOldest(abandon);
        m_index[key] = m_entries.emplace(m_entries.end(), key, Entry{});
        return m_entries.back().second;
    }

    /// Gives up the oldest entries for as long as `stale(entry)` holds.
    template <class Stale, class Abandon>
    void expire(const Stale& stale, const Abandon& abandon)
    {
        while (!m_entries.empty() && stale(m_entries.front().second))
            abandonOldest(abandon);
    }

    void erase(const Key& key)
    {
        if (const auto found = m_index.find(key); found != m_index.end()) {
            m_entries.erase(found->second);
            m_index.erase(found);
        }
    }

private:
    using Entries = std::list<std::pair<Key, Entry>>;

    template <class Abandon>
    void abandonOldest(const Abandon& abandon)
    {
        abandon(m_entries.front().first, m_entries.front().second);
        m_index.erase(m_entries.front().first);
        m_entries.pop_front();
    }

    std::size_t m_capacity;
    Entries m_entries;
    std::map<Key, typename Entries::iterator> m_index;
};

} // namespace reprowire::net
