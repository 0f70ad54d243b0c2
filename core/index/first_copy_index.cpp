#include "core/index/first_copy_index.h"

namespace reprowire::index {

namespace {

const wire::GeneratedField firstCopyField{"first_copy", "Has the first copy of a sample, an event, a call or an answer",
                                          wire::FieldType::Flag};
const wire::GeneratedField firstCopyTopicField{"first_copy.topic", "Topic of a sample's first copy",
                                               wire::FieldType::Text};

} // namespace

void FirstCopyIndex::readUpTo(const Snapshot& snapshot, RowId id)
{
    // A filter asks row by row, and a new reader for each would be slow.
    constexpr RowId ahead = 4096;
    RowReader reader(snapshot);
    const auto add = [&](const Sample& sample) {
        if (!m_copies.isFirst(snapshot, sample))
            return;
        const auto [position, added] = m_positions.try_emplace(sample.stream.writer, m_writers.size());
        if (added)
            m_writers.push_back(sample.stream.writer);
        m_streams.push(position->second);
    };
    const RowId end = std::clamp(id + ahead, id + 1, snapshot.store->rows.size());
    for (RowId next = m_starts.size() - 1; next < end; ++next) {
        forEachUserSample(reader, next, add);
        m_starts.push(m_streams.size());
    }
}

void FirstCopyIndex::addFields(RowReader& reader, RowId id, wire::Listener& listener)
{
    const std::lock_guard lock(m_mutex);
    if (id + 1 >= m_starts.size())
        readUpTo(reader.snapshot(), id);
    if (m_starts[id] == m_starts[id + 1])
        return;
    wire::Cursor cursor({}, &listener);
    cursor.addGenerated(firstCopyField, 1);
    for (u32 i = m_starts[id]; i < m_starts[id + 1]; ++i) {
        if (const auto* writer = reader.snapshot().discoveryDatabase->endpoint(m_writers[m_streams[i]]))
            cursor.addGenerated(firstCopyTopicField, asBytes(writer->topic));
    }
}

} // namespace reprowire::index
