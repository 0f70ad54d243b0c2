#pragma once

#include "core/filter/known_members.h"
#include "core/filter/syntax.h"
#include "core/index/row_fields.h"
#include "core/index/row_reader.h"

#include <stdexcept>

namespace reprowire::filter {

struct Expression;
struct Operand;
struct Test;

/// A display filter. It is cheap to copy, and a blank one passes everything.
class Filter {
public:
    /// The result does not refer to `members`, so it stays valid when other definitions or captures are loaded.
    static Checked<Filter> compile(std::string_view text, const KnownMembers& members = {});

    bool isBlank() const { return !m_expression; }
    const std::string& text() const { return m_text; }
    /// Whether the filter asks for a protocol such as ARP, whose frames are hidden by default.
    bool namesOtherFrames() const;
    /// Whether the groups of rows answer the filter, so that only one row of each group is read.
    bool isAnsweredByGroups() const;
    /// The fields that the filter uses.
    const std::vector<wire::FieldNamePtr>& names() const { return m_names; }

private:
    friend class Matcher;

    std::string m_text;
    std::vector<wire::FieldNamePtr> m_names;
    std::shared_ptr<const Expression> m_expression;
    std::size_t m_resultLists = 0;
};

/// A regular expression gave up on a value, so nobody knows whether the message passes the filter. This is an
/// exception so that no caller can take it for "does not match". The text is a printable sentence for the user.
struct MatchError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// A value of an operand. A payload's value also has a number, which is NaN for text and bytes.
struct OperandValue : wire::Value {
    long double number = 0;
};

/// Tests rows against a filter, on one thread. Both `matches` functions throw `MatchError`.
class Matcher {
public:
    explicit Matcher(const Filter& filter)
        : m_expression(filter.m_expression), m_fields(wire::borrow(filter.m_names)), m_results(filter.m_resultLists)
    {
    }

    /// It remembers results for the groups of rows, for as long as it gets the same reader.
    bool matches(index::RowReader& reader, index::RowId row)
    {
        return matches(reader, row, reader.snapshot().groupOf(row));
    }
    /// The same, for a caller that has the row's group at hand.
    bool matches(index::RowReader& reader, index::RowId row, index::RowGroup group)
    {
        if (!m_expression)
            return true;
        // The last list is that of the whole expression.
        if (m_sharedFrom != index::RowGroup::Shared::Nothing && group.shared >= m_sharedFrom &&
            m_reader == reader.serialNumber() && group.id < m_results.back().size()) {
            if (const GroupResult known = m_results.back()[group.id]; known != GroupResult::Unknown)
                return known == GroupResult::Holds;
        }
        return test(reader, row, group);
    }
    /// Tests a message that is not in a capture.
    bool matches(const index::FieldReader::Walk& walk);

private:
    enum class GroupResult : u8 { Unknown, Fails, Holds };
    /// The row that is being tested. Its fields are read when the first test needs them.
    struct Candidate {
        index::RowReader* reader = nullptr;
        index::RowId id = 0;
        index::RowGroup group{};
        const wire::Collector* fields = nullptr;
        /// The number that was last taken from the index.
        index::StoredNumber numberSource = nullptr;
        u64 number = 0;
    };

    void startWith(const index::RowReader& reader);
    bool test(index::RowReader& reader, index::RowId row, index::RowGroup group);
    /// Takes the result from the row's group if it is known.
    bool holds(const Expression& expression, Candidate& row);
    bool computeForGroup(const Expression& expression, Candidate& row);
    bool compute(const Expression& expression, Candidate& row);
    bool passes(const Expression& expression, Candidate& row);
    bool passes(const Test& test, const wire::Collector& found);
    void evaluate(const Operand& operand, const wire::Collector& found, std::vector<OperandValue>& values);

    std::shared_ptr<const Expression> m_expression;
    index::FieldReader m_fields;
    /// For each part of the expression that groups can decide: its result for each group.
    std::vector<std::vector<GroupResult>> m_results;
    /// The `RowReader::serialNumber` of the reader that gave those results.
    u64 m_reader = 0;
    Nanoseconds m_origin = 0;
    /// `Expression::sharedFrom` of the whole expression, once there is a reader.
    index::RowGroup::Shared m_sharedFrom = index::RowGroup::Shared::Nothing;
    std::vector<OperandValue> m_left;
    std::vector<OperandValue> m_right;
    /// Holds the bytes that functions such as `lower` produce for the current row.
    std::deque<Bytes> m_scratch;
};

/// A filter that passes rows in which the field has that value.
std::string filterFor(const wire::Node& node);
/// A filter that passes both directions of a flow.
std::string conversationFilter(const net::Flow& flow);
/// Quotes and escapes the text for use in a filter.
std::string stringLiteral(std::string_view text);
/// The error's message and, below it, the filter with a mark under the wrong part.
std::string explain(const FilterError& error, std::string_view text);

} // namespace reprowire::filter
