#pragma once

#include "core/index/row_reader.h"

/// Rows as the command line prints them and the window copies them. Each function appends whole lines.
namespace reprowire::session {

void appendLine(std::string& out, index::RowReader& reader, index::RowId id);
/// Tab-separated, with repeats joined by commas.
void appendFields(std::string& out, const wire::Collector& found);
void appendJson(std::string& out, index::RowReader& reader, index::RowId id);

} // namespace reprowire::session
