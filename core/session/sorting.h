#pragma once

#include "core/session/query.h"

namespace reprowire::session {

/// Sorting keeps a key for each row in memory, which is about 100 bytes for a summary.
constexpr std::size_t mostSortedRows = 20'000'000;

/// Puts rows that are in capture order into the order of the query. Rows with equal keys stay in capture order.
RowList sorted(const index::Snapshot& snapshot, const Query& query, const RowList& rows, CancelToken& token);

} // namespace reprowire::session
