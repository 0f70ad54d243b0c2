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
    return mirrored(static_cast<std::size_t>(block - m_blocks.begin()) * blockSize +
                    static_cast<std::size_t>(std::ranges::lower_bound(**block, row) - (*block)->begin()));
}

std::optional<index::RowId> RowList::rowBefore(index::RowId row) const
{
    const std::size_t position = positionFrom(row).value_or(m_size);
    return position == 0 ? std::nullopt : std::optional(at(position - 1));
}

RowList RowList::reversed() const
{
    RowList copy = *this;
    copy.m_isReversed = true;
    return copy;
}

bool RowList::startsWith(const RowList& other) const
{
    if (other.size() > size())
        return false;
    for (std::size_t position = 0; position < other.size(); ++position) {
        if (at(position) != other.at(position))
            return false;
    }
    return true;
}

Rows RowList::toVector() const
{
    Rows rows;
    rows.reserve(m_size);
    for (const auto& block : m_blocks)
        rows.insert(rows.end(), block->begin(), block->end());
    if (m_isReversed)
        std::ranges::reverse(rows);
    return rows;
}

} // namespace reprowire::session
