#pragma once

#include "core/analysis/finding.h"
#include "core/index/snapshot.h"

namespace reprowire::report {

/// The frames of sorted rows, numbered from 1 as users see them.
inline std::vector<u32> framesOf(const std::vector<index::RowId>& rows, const index::Snapshot& snapshot)
{
    std::vector<u32> frames;
    for (const index::RowId row : rows) {
        if (row < snapshot.rowCount && (frames.empty() || frames.back() != snapshot.row(row).frame + 1))
            frames.push_back(snapshot.row(row).frame + 1);
    }
    return frames;
}

/// "Frames 3, 9 and 20 more"
inline std::string framesText(const std::vector<index::RowId>& rows, const index::Snapshot& snapshot)
{
    std::vector<std::string> numbers;
    for (const u32 frame : framesOf(rows, snapshot))
        numbers.push_back(std::to_string(frame));
    if (numbers.empty())
        return {};
    return numbers.size() == 1 ? phrase("Frame {}", numbers.front()) : phrase("Frames {}", analysis::listed(numbers));
}

} // namespace reprowire::report
