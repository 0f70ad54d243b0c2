#pragma once

#include "core/session/listing.h"

namespace reprowire::session {

enum class SearchMode : u8 {
    /// In the summary or the bytes, in any letter case.
    Text,
    Hex,
    Filter,
};

Result<filter::Filter> searchFilter(SearchMode mode, std::string_view text, const filter::KnownMembers& members = {});

/// The position of the nearest match after or before `from`, going round the ends. With no `from`, from an end.
/// The search fails at a row that the filter cannot test, because that row may be the nearest match.
Result<std::optional<std::size_t>> findNext(const index::Snapshot& snapshot, const Rows& rows,
                                            const filter::Filter& wanted, std::optional<std::size_t> from,
                                            bool backwards, CancelToken& token);

} // namespace reprowire::session
