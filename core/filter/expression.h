#pragma once

#include "core/filter/known_members.h"
#include "core/filter/syntax.h"
#include "core/index/row_fields.h"
#include "core/wire/registry.h"
#include "core/wire/value_text.h"

#include <QRegularExpression>

#include <cmath>
#include <optional>

/// A filter with its names looked up and its values parsed.
namespace reprowire::filter {

/// One side of a comparison: a field, and the slices, masks and functions that are applied to each of its values.
struct Operand {
    struct Transform {
        enum class Kind : u8 { Slice, Integer, Mask, ByteMask, Length, Count, Lower, Upper };
        Kind kind = Kind::Slice;
        /// For a slice; a negative start counts from the end, and no size means all the rest.
        i64 start = 0;
        std::optional<std::size_t> size{};
        u64 mask = 0;
        Bytes byteMask{};
    };
    /// A payload's value may be of any type. It is compared as a number, or else as the text in `bytes`.
    enum class Domain : u8 { Unsigned, Signed, Bytes, Text, Any };

    /// An index into the filter's names.
    std::size_t name = 0;
    std::vector<Transform> transforms{};
    Domain domain = Domain::Unsigned;
};

/// An inclusive range; a single value has both ends equal, and a subnet spans its addresses.
struct ConstantRange {
    wire::OwnedValue low{};
    wire::OwnedValue high{};
    /// For `Domain::Any`. They are NaN for text.
    long double lowNumber = NAN;
    long double highNumber = NAN;
};

enum class Relation : u8 { Exists, NonZero, Equal, Less, LessOrEqual, Greater, GreaterOrEqual, Contains, Matches };

struct Test {
    Operand left{};
    Relation relation = Relation::Exists;
    /// A value passes if the relation does not hold.
    bool inverted = false;
    /// Every value of a repeated field must pass, rather than at least one.
    bool forAll = false;
    /// The right side is one of `constants`, `right` and `pattern`.
    std::vector<ConstantRange> constants{};
    std::optional<Operand> right{};
    QRegularExpression pattern{};
};

struct Expression {
    enum class Kind : u8 { Any, Either, All, Test };

    Kind kind = Kind::All;
    bool negated = false;
    std::vector<Expression> parts{};
    Test test{};

    // `planLookups` sets these three, which let the matcher decide without reading the row's bytes.
    /// The level from which all rows of a group give the same result.
    index::RowGroup::Shared sharedFrom = index::RowGroup::Shared::Nothing;
    /// With `sharedFrom`: which of the matcher's lists has the results.
    std::size_t resultList = 0;
    /// For a test that compares a number of the store with constants.
    index::StoredNumber storedNumber = nullptr;
};

struct CompileContext {
    const KnownMembers& members;
    /// The compiler adds each field name that the expression reads.
    std::vector<wire::FieldNamePtr> names{};
};

Checked<Expression> compile(const Syntax& syntax, CompileContext& context);

/// Marks the parts that the index can answer, and puts them first. Returns the number of lists of results.
std::size_t planLookups(Expression& expression, const std::vector<wire::FieldNamePtr>& names);

/// The form in which values are compared: times in nanoseconds, and text without its NUL.
wire::Value comparable(const wire::Field& field, wire::Value value);

} // namespace reprowire::filter
