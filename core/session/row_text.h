#pragma once

#include "core/index/row_reader.h"

/// Rows as the command line prints them and the window copies them. Each function appends whole lines.
namespace reprowire::session {

/// Writes one line for each row, in columns. It remembers the text of each flow, so it must be used with one snapshot
/// only.
class LineWriter {
public:
    void append(std::string& out, index::RowReader& reader, index::RowId id);

private:
    std::unordered_map<u32, std::string> m_flows;
};

/// Fields are separated by tabs, and the values of a repeated field by commas.
void appendFields(std::string& out, const wire::Collector& found);
void appendJson(std::string& out, index::RowReader& reader, index::RowId id);

} // namespace reprowire::session
