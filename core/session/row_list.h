#pragma once

#include "core/index/store.h"

namespace reprowire::session {

using Rows = std::vector<index::RowId>;

/// The rows of a table, in the order in which they are shown. Copies share their memory, so the window can hand a list
/// of any length to a job and take the result back without waiting.
class RowList {
public:
    RowList() = default;
    /// The rows may be in any order, and none may occur twice.
    explicit RowList(const Rows& rows);

    /// The list must be in capture order, and stay so.
    void append(std::span<const index::RowId> rows);
    /// The list must be in capture order. The result shares its memory.
    RowList reversed() const;

    std::size_t size() const { return m_size; }
    bool empty() const { return m_size == 0; }
    index::RowId at(std::size_t position) const
    {
        const std::size_t stored = mirrored(position);
        return m_blocks.at(stored / blockSize)->at(stored % blockSize);
    }
    /// The position of the row. If it is not in the list, this gives that of the next later row that is.
    std::optional<std::size_t> positionFrom(index::RowId row) const;
    /// The row that is listed above that one, for `RowReader::displayedBefore`.
    std::optional<index::RowId> rowBefore(index::RowId row) const;

    /// These two take time for each row.
    bool startsWith(const RowList& other) const;
    Rows toVector() const;

private:
    static constexpr std::size_t blockSize = 1 << 16;

    std::size_t mirrored(std::size_t position) const { return m_isReversed ? m_size - 1 - position : position; }

    /// All blocks but the last are full.
    std::vector<std::shared_ptr<const Rows>> m_blocks;
    std::size_t m_size = 0;
    bool m_isReversed = false;
    /// The result of `positionFrom` for each row up to the latest in the list. It is null in capture order.
    std::shared_ptr<const std::vector<u32>> m_positions;
};

} // namespace reprowire::session
