#pragma once

#include "core/session/values.h"

namespace reprowire::test {

/// The CSV that the export of values writes.
inline std::string valuesCsv(const index::Snapshot& snapshot, const session::Rows& rows)
{
    std::string text;
    CancelToken token;
    const auto keep = [&](std::string_view piece) {
        text += piece;
        return Result<>();
    };
    const Result<u64> written = session::writeValues(snapshot, rows, session::ValueFormat::Csv, keep, token);
    return written ? text : throw std::runtime_error(written.error());
}

} // namespace reprowire::test
