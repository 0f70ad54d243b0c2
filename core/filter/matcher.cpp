#include "core/filter/expression.h"
#include "core/filter/filter.h"
#include "core/util/text.h"
#include "core/wire/text_coding.h"

#include <cmath>

namespace reprowire::filter {
namespace {

using Domain = Operand::Domain;
using Transform = Operand::Transform;
using Value = OperandValue;

std::strong_ordering compareBits(Domain domain, u64 left, u64 right)
{
    return domain == Domain::Signed ? static_cast<i64>(left) <=> static_cast<i64>(right) : left <=> right;
}

std::partial_ordering compare(Domain domain, const Value& left, const Value& right)
{
    if (domain == Domain::Any && (!std::isnan(right.number) || left.bytes.data() == nullptr))
        return left.number <=> right.number;
    if (domain >= Domain::Bytes)
        return asText(left.bytes) <=> asText(right.bytes);
    return compareBits(domain, left.bits, right.bits);
}

/// The two functions give the order of a value against the ends of a range.
template <class ToLow, class ToHigh>
[[gnu::always_inline]] inline bool isInRelation(Relation relation, const ToLow& toLow, const ToHigh& toHigh)
{
    switch (relation) {
    case Relation::Less: return toLow() < 0;
    case Relation::LessOrEqual: return toHigh() <= 0;
    case Relation::Greater: return toHigh() > 0;
    case Relation::GreaterOrEqual: return toLow() >= 0;
    default: return toLow() >= 0 && toHigh() <= 0;
    }
}

bool relates(const Test& test, const Value& value, const Value& low, const Value& high)
{
    if (test.relation == Relation::Contains)
        return asText(value.bytes).find(asText(low.bytes)) != std::string_view::npos;
    return isInRelation(
        test.relation, [&] { return compare(test.left.domain, value, low); },
        [&] { return compare(test.left.domain, value, high); });
}

/// Whether the test is as simple as `rtps.sm.id == DATA`. Most tests are, and they take a faster path.
bool isPlainLookup(const Test& test)
{
    return test.relation == Relation::Equal &&
           (test.left.domain == Domain::Unsigned || test.left.domain == Domain::Signed) &&
           test.left.transforms.empty() && !test.right && !test.inverted && !test.forAll;
}

/// Whether a whole number is in the test's relation to one of its constants.
[[gnu::always_inline]] inline bool relatesToConstant(const Test& test, u64 bits)
{
    for (const ConstantRange& range : test.constants) {
        if (isInRelation(
                test.relation, [&] { return compareBits(test.left.domain, bits, range.low.bits); },
                [&] { return compareBits(test.left.domain, bits, range.high.bits); }))
            return true;
    }
    return false;
}

bool matchesPattern(const Test& test, Value value)
{
    const QByteArrayView bytes(value.bytes.data(), std::ssize(value.bytes));
    // Invalid UTF-8 becomes U+FFFD here, so the engine never rejects the text itself.
    const QString subject = test.left.domain >= Domain::Text ? QString::fromUtf8(bytes) : QString::fromLatin1(bytes);
    const QRegularExpressionMatch match = test.pattern.match(subject);
    if (match.isValid())
        return match.hasMatch();
    constexpr qsizetype longestShown = 60;
    throw MatchError(phrase("the regular expression \"{}\" reached its limit of steps or memory on a value of {}; "
                            "simplify it, for example by removing nested repeats",
                            printable(test.pattern.pattern().left(longestShown).toStdString()),
                            counted(value.bytes.size(), "byte")));
}

/// Converts a payload value for `Domain::Any`: a number together with its name, or else text or bytes.
Value anyOf(const wire::Field& field, wire::Value value, std::deque<Bytes>& scratch)
{
    if (field.type == wire::FieldType::Character) {
        const std::string letter = wire::characterText(value.bits);
        return {{0, scratch.emplace_back(letter.begin(), letter.end())}, static_cast<long double>(value.bits)};
    }
    if (!wire::holdsBytes(field.type)) {
        std::string_view name = field.nameOf(value.bits);
        if (field.type == wire::FieldType::Flag)
            name = value.bits & 1 ? "true" : "false";
        return {{0, asBytes(name)}, wire::exactNumberOf(field, value.bits)};
    }
    if (field.traits.coding) {
        const std::string text = field.traits.coding->decode(value.bytes);
        value.bytes = text.empty() ? asBytes("") : ByteView(scratch.emplace_back(text.begin(), text.end()));
        if (field.traits.coding->isNumber())
            return {{0, value.bytes}, QByteArray::fromStdString(text).toDouble()};
    }
    return {{0, comparable(field, value).bytes}, NAN};
}

/// Returns false if a slice lies outside the value.
bool apply(const Transform& transform, Value& value, std::deque<Bytes>& scratch)
{
    switch (transform.kind) {
    case Transform::Kind::Slice: {
        const i64 start = transform.start < 0 ? std::ssize(value.bytes) + transform.start : transform.start;
        value = {{0, start < 0
                         ? ByteView()
                         : clip(value.bytes, static_cast<std::size_t>(start), transform.size.value_or(SIZE_MAX))}};
        return value.bytes.size() >= transform.size.value_or(1);
    }
    case Transform::Kind::Mask:
        for (const u8 byte : value.bytes)
            value.bits = value.bits << 8 | byte;
        value = {{value.bits & transform.mask}};
        break;
    case Transform::Kind::ByteMask: {
        Bytes& masked = scratch.emplace_back(std::min(value.bytes.size(), transform.byteMask.size()));
        std::ranges::transform(value.bytes, transform.byteMask, masked.begin(), std::bit_and());
        value = {{masked == Bytes(masked.size()) ? 0U : 1U, masked}};
        break;
    }
    case Transform::Kind::Integer:
        value = {{value.number >= 0 && value.number <= UINT64_MAX ? static_cast<u64>(value.number)
                                                                  : static_cast<u64>(std::llround(value.number))}};
        break;
    case Transform::Kind::Length: value = {{value.bytes.size()}}; break;
    case Transform::Kind::Lower:
    case Transform::Kind::Upper: {
        const QByteArray text(asText(value.bytes).data(), std::ssize(value.bytes));
        const QByteArray changed = transform.kind == Transform::Kind::Lower ? text.toLower() : text.toUpper();
        value.bytes = scratch.emplace_back(changed.begin(), changed.end());
        break;
    }
    case Transform::Kind::Count: break;
    }
    return true;
}

} // namespace

[[gnu::always_inline]] inline bool Matcher::holds(const Expression& expression, Candidate& row)
{
    if (expression.sharedFrom == index::RowGroup::Shared::Nothing || row.group.shared < expression.sharedFrom)
        return compute(expression, row);
    const std::vector<GroupResult>& results = m_results[expression.resultList];
    if (row.group.id >= results.size() || results[row.group.id] == GroupResult::Unknown) [[unlikely]]
        return computeForGroup(expression, row);
    return results[row.group.id] == GroupResult::Holds;
}

[[gnu::always_inline]] inline bool Matcher::passes(const Expression& expression, Candidate& row)
{
    const Test& test = expression.test;
    if (expression.storedNumber && row.reader) {
        // The two ends of a period are two tests of the same number.
        if (std::exchange(row.numberSource, expression.storedNumber) != expression.storedNumber)
            row.number = expression.storedNumber(row.reader->snapshot(), row.id, m_origin);
        return relatesToConstant(test, row.number) != test.inverted;
    }
    if (!row.fields) {
        if (!m_scratch.empty())
            m_scratch.clear();
        row.fields = &m_fields.read(*row.reader, row.id);
    }
    return passes(test, *row.fields);
}

[[gnu::noinline]] void Matcher::startWith(const index::RowReader& reader)
{
    m_reader = reader.serialNumber();
    m_origin = reader.snapshot().origin();
    std::ranges::fill(m_results, std::vector<GroupResult>());
    m_sharedFrom = m_expression->sharedFrom;
}

bool Matcher::test(index::RowReader& reader, index::RowId row, index::RowGroup group)
{
    if (m_reader != reader.serialNumber()) [[unlikely]]
        startWith(reader);
    Candidate candidate{&reader, row, group};
    try {
        return holds(*m_expression, candidate);
    } catch (const MatchError& error) {
        throw MatchError(phrase("frame {} could not be tested: {}", reader.snapshot().row(row).frame + 1,
                                std::string(error.what())));
    }
}

bool Matcher::matches(const index::FieldReader::Walk& walk)
{
    if (!m_expression)
        return true;
    m_scratch.clear();
    Candidate message{.fields = &m_fields.read(walk)};
    return holds(*m_expression, message);
}

[[gnu::noinline]] bool Matcher::computeForGroup(const Expression& expression, Candidate& row)
{
    // The parts need no lists of their own for a group whose result is kept here.
    const index::RowGroup group = std::exchange(row.group, {});
    const bool result = compute(expression, row);
    row.group = group;
    std::vector<GroupResult>& results = m_results[expression.resultList];
    results.resize(std::max(results.size(), std::size_t{group.id} + 1));
    results[group.id] = result ? GroupResult::Holds : GroupResult::Fails;
    return result;
}

bool Matcher::compute(const Expression& expression, Candidate& row)
{
    if (expression.kind == Expression::Kind::Test)
        return passes(expression, row) != expression.negated;
    bool result = expression.kind == Expression::Kind::All;
    for (const Expression& part : expression.parts) {
        const bool partHolds = part.storedNumber ? passes(part, row) != part.negated : holds(part, row);
        if (expression.kind == Expression::Kind::Either)
            result = result != partHolds;
        else if (partHolds != result)
            return partHolds != expression.negated;
    }
    return result != expression.negated;
}

bool Matcher::passes(const Test& test, const wire::Collector& found)
{
    if (isPlainLookup(test))
        return std::ranges::any_of(found.values(test.left.name), [&](const wire::Collector::Found& one) {
            return relatesToConstant(test, comparable(*one.field, one.value).bits);
        });
    evaluate(test.left, found, m_left);
    if (test.right)
        evaluate(*test.right, found, m_right);
    if (m_left.empty() || (test.right && m_right.empty()))
        return false;

    const auto satisfies = [&](const Value& value) {
        bool related = true;
        if (test.relation == Relation::NonZero)
            related = value.bits != 0;
        else if (test.relation == Relation::Matches)
            related = matchesPattern(test, value);
        else if (test.right)
            related = std::any_of(m_right.begin(), m_right.end(),
                                  [&](const Value& other) { return relates(test, value, other, other); });
        else if (test.relation != Relation::Exists)
            related = std::any_of(test.constants.begin(), test.constants.end(), [&](const ConstantRange& range) {
                return relates(test, value, {range.low.view(), range.lowNumber}, {range.high.view(), range.highNumber});
            });
        return related != test.inverted;
    };
    return test.forAll ? std::all_of(m_left.begin(), m_left.end(), satisfies)
                       : std::any_of(m_left.begin(), m_left.end(), satisfies);
}

void Matcher::evaluate(const Operand& operand, const wire::Collector& found, std::vector<Value>& values)
{
    values.clear();
    const bool sliced = !operand.transforms.empty() && operand.transforms.front().kind == Transform::Kind::Slice;
    const bool isMeasured = !operand.transforms.empty() && operand.transforms.front().kind == Transform::Kind::Length;
    for (const auto& [field, value] : found.values(operand.name)) {
        // As in Wireshark, bytes that are empty count as absent.
        const bool isBytes = field->type == wire::FieldType::Blob || field->type == wire::FieldType::Tree;
        if (isBytes && value.bytes.empty() && operand.domain != Domain::Any && !isMeasured)
            continue;
        values.push_back(wire::isValueId(field->nameId) ? anyOf(*field, value, m_scratch)
                                                        : Value{comparable(*field, value)});
        if (sliced && field->type == wire::FieldType::Ipv4) {
            appendNumber(m_scratch.emplace_back(), value.bits, 4, ByteOrder::Big);
            values.back().bytes = m_scratch.back();
        }
    }
    for (const Transform& transform : operand.transforms) {
        if (transform.kind == Transform::Kind::Count) {
            values.assign(1, {{values.size()}});
            continue;
        }
        std::size_t kept = 0;
        for (Value value : values) {
            if (apply(transform, value, m_scratch))
                values[kept++] = value;
        }
        values.resize(kept);
    }
}

} // namespace reprowire::filter
