#pragma once

#include "core/index/row_reader.h"

/// Rows as the command line prints them and the window copies them. Each function appends whole lines.
namespace reprowire::session {

/// One line a row, in columns. It remembers the text of each flow, so it serves one snapshot.
class LineWriter {
public:
    void append(std::string& out, index::RowReader& reader, index::RowId id);

private:
    std::unordered_map<u32, std::string> m_flows;
};

/// Tab-separated, with repeats joined by commas.
void appendFields(std::string& out, const wire::Collector& found);
void appendJson(std::string& out, index::RowReader& reader, index::RowId id);

} // namespace reprowire::session
