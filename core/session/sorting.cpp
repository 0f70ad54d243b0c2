#include "core/session/sorting.h"

#include <memory_resource>

namespace reprowire::session {
namespace {

/// A `CellReader::Key` whose text is stored elsewhere.
struct KeyedRow {
    i64 number = 0;
    const char* text = nullptr;
    u32 textSize = 0;
    index::RowId id = 0;

    std::pair<i64, std::string_view> key() const { return {number, {text, textSize}}; }
};

} // namespace

RowList sorted(const index::Snapshot& snapshot, const Query& query, const RowList& rows, CancelToken& token)
{
    index::RowReader reader(snapshot);
    reader.displayedBefore = std::bind_front(&RowList::rowBefore, &rows);
    CellReader cells(query.sortBy);
    std::pmr::monotonic_buffer_resource texts;
    std::vector<KeyedRow> keyed;
    keyed.reserve(rows.size());
    for (std::size_t position = 0; position < rows.size() && !token.cancelled; ++position) {
        const index::RowId id = rows.at(position);
        const CellReader::Key key = cells.key(reader, id);
        auto* text = key.text.empty() ? nullptr : static_cast<char*>(texts.allocate(key.text.size(), 1));
        std::ranges::copy(key.text, text);
        keyed.push_back({key.number, text, static_cast<u32>(key.text.size()), id});
        if (position % 4096 == 0)
            token.progress = static_cast<double>(position) / static_cast<double>(rows.size());
    }
    // After cancelling, all keys compare as equal. That is safe in a stable sort, and makes it finish quickly.
    std::stable_sort(keyed.begin(), keyed.end(), [&](const KeyedRow& left, const KeyedRow& right) {
        return !token.cancelled.load(std::memory_order_relaxed) &&
               (query.descending ? right.key() < left.key() : left.key() < right.key());
    });
    Rows ids(keyed.size());
    std::ranges::transform(keyed, ids.begin(), &KeyedRow::id);
    return RowList(ids);
}

} // namespace reprowire::session
