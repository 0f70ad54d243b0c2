#include "core/session/row_list.h"

namespace reprowire::session {

RowList::RowList(const Rows& rows)
{
    append(rows);
    if (std::ranges::is_sorted(rows))
        return;
    constexpr u32 absent = UINT32_MAX;
    std::vector<u32> positions(std::size_t{std::ranges::max(rows)} + 1, absent);
    for (u32 position = 0; position < rows.size(); ++position)
        positions[rows[position]] = position;
    for (std::size_t row = positions.size() - 1; row-- > 0;) {
        if (positions[row] == absent)
            positions[row] = positions[row + 1];
    }
    m_positions = std::make_shared<const std::vector<u32>>(std::move(positions));
}

void RowList::append(std::span<const index::RowId> rows)
{
    while (!rows.empty()) {
        const std::size_t filled = m_size % blockSize;
        const std::span added = rows.first(std::min(rows.size(), blockSize - filled));
        Rows block;
        block.reserve(filled + added.size());
        // Other lists may share the last block, so it is replaced and not changed.
        if (filled > 0) {
            block.assign(m_blocks.back()->begin(), m_blocks.back()->end());
            m_blocks.pop_back();
        }
        block.insert(block.end(), added.begin(), added.end());
        m_blocks.push_back(std::make_shared<const Rows>(std::move(block)));
        m_size += added.size();
        rows = rows.subspan(added.size());
    }
}

std::optional<std::size_t> RowList::positionFrom(index::RowId row) const
{
    if (m_positions)
        return row < m_positions->size() ? std::optional<std::size_t>((*m_positions)[row]) : std::nullopt;
    const auto block = std::ranges::partition_point(m_blocks, [&](const auto& rows) { return rows->back() < row; });
    if (block == m_blocks.end())
        return std::nullopt;
    return static_cast<std::size_t>(block - m_blocks.begin()) * blockSize +
           static_cast<std::size_t>(std::ranges::lower_bound(**block, row) - (*block)->begin());
}

bool RowList::startsWith(const RowList& other) const
{
    return other.size() <= size() && std::equal(other.m_blocks.begin(), other.m_blocks.end(), m_blocks.begin(),
                                                [](const auto& start, const auto& whole) {
                                                    return std::equal(start->begin(), start->end(), whole->begin());
                                                });
}

Rows RowList::toVector() const
{
    Rows rows;
    rows.reserve(m_size);
    for (const auto& block : m_blocks)
        rows.insert(rows.end(), block->begin(), block->end());
    return rows;
}

} // namespace reprowire::session
