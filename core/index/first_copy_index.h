#pragma once

#include "core/index/samples.h"

namespace reprowire::index {

/// Remembers for each sample of a capture whether it is the first copy. Any thread may use it.
class FirstCopyIndex {
public:
    FirstCopyIndex() { m_starts.push(0); }

    /// Reports the fields `first_copy` and `first_copy.topic` of a row. It first reads all earlier rows, once.
    void addFields(RowReader& reader, RowId id, wire::Listener& listener);

private:
    void readUpTo(const Snapshot& snapshot, RowId id);

    std::mutex m_mutex;
    FirstCopies m_copies;
    /// For each row, its first entry in `m_streams`.
    Column<u32> m_starts;
    /// For each first copy, the position of its DDS writer in `m_writers`. SOME/IP has the position 0.
    Column<u32> m_streams;
    std::vector<rtps::Guid> m_writers{{}};
    std::unordered_map<rtps::Guid, u32, net::Hash> m_positions{{{}, 0}};
};

} // namespace reprowire::index
