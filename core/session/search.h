#pragma once

#include "core/session/listing.h"

namespace reprowire::session {

enum class SearchMode : u8 {
    /// The text may be in the summary or in the bytes, in any letter case.
    Text,
    Hex,
    Filter,
};

Result<filter::Filter> searchFilter(SearchMode mode, std::string_view text, const filter::KnownMembers& members = {});

/// The position of the nearest match after or before `from`. The search wraps at the ends. Without `from`, it starts at
/// the first or the last row.
Result<std::optional<std::size_t>> findNext(const index::Snapshot& snapshot, const RowList& rows,
                                            const filter::Filter& wanted, std::optional<std::size_t> from,
                                            bool backwards, CancelToken& token);

} // namespace reprowire::session
