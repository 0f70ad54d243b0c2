#pragma once

#include <functional>
#include <string>
#include <vector>

namespace reprowire {

/// Pads the cells with spaces, so that the columns line up in a terminal. All rows have the same number of cells.
std::string alignedTable(const std::vector<std::vector<std::string>>& rows,
                         const std::function<bool(std::size_t column)>& isRightAligned);

} // namespace reprowire
