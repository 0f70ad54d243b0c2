#pragma once

#include "core/index/row_reader.h"

namespace reprowire::session {

/// A column of the message table.
struct TableColumn {
    enum class Kind : u8 { Number, Time, From, To, Protocol, Length, Summary, Field };

    Kind kind = Kind::Number;
    wire::FieldNamePtr field{};

    std::string title() const;
    bool isNumeric() const;
    bool operator==(const TableColumn& other) const;
};

std::vector<TableColumn> standardColumns();
/// The source or the destination of a row, with the host's name if it has one.
std::string endpointText(const index::Snapshot& snapshot, index::RowId id, net::Endpoint net::Flow::*end);

/// Gives the cells of one column. Only one thread may use it.
class CellReader {
public:
    explicit CellReader(const TableColumn& column);

    /// The text is printable. The values of a repeated field are joined by commas.
    std::string text(index::RowReader& reader, index::RowId id);

    /// A sort key, which orders numbers and addresses by their value and not by their text.
    struct Key {
        i64 number = 0;
        std::string text{};
        auto operator<=>(const Key&) const = default;
    };
    Key key(index::RowReader& reader, index::RowId id);

private:
    TableColumn m_column;
    index::FieldReader m_fields;
};

} // namespace reprowire::session
