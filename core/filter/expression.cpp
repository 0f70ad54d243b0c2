#include "core/filter/expression.h"

#include "core/filter/operand.h"
#include "core/rtps/ros.h"
#include "core/util/text.h"

namespace reprowire::filter {
namespace {

struct ComparisonOperator {
    std::string_view sign;
    std::string_view word;
    Relation relation;
    /// The relation that means the same when the two sides are swapped.
    Relation mirrored;
    bool inverted = false;
    bool forAll = false;
};

// As in Wireshark since 3.6, a != b means that no value of a equals b.
constexpr auto operators = std::to_array<ComparisonOperator>({
    {"==", "eq", Relation::Equal, Relation::Equal},
    {"==", "any_eq", Relation::Equal, Relation::Equal},
    {"!=", "ne", Relation::Equal, Relation::Equal, true, true},
    {"!=", "all_ne", Relation::Equal, Relation::Equal, true, true},
    {"===", "all_eq", Relation::Equal, Relation::Equal, false, true},
    {"!==", "any_ne", Relation::Equal, Relation::Equal, true},
    {"~=", "any_ne", Relation::Equal, Relation::Equal, true},
    {"<", "lt", Relation::Less, Relation::Greater},
    {"<=", "le", Relation::LessOrEqual, Relation::GreaterOrEqual},
    {">", "gt", Relation::Greater, Relation::Less},
    {">=", "ge", Relation::GreaterOrEqual, Relation::LessOrEqual},
    {"", "contains", Relation::Contains, Relation::Contains},
    {"~", "matches", Relation::Matches, Relation::Matches},
});

Checked<Test> compileMembership(const TypedOperand& left, const Syntax& relation, const Syntax& set,
                                const KnownMembers& members)
{
    const bool negated = relation.text.size() > 2;
    Test test{left.operand, Relation::Equal, negated, negated};
    for (const Syntax& member : set.children) {
        const Checked<ConstantRange> first = left.constant(member.children.front(), members);
        const Checked<ConstantRange> last = left.constant(member.children.back(), members);
        if (!first || !last)
            return tl::make_unexpected(first ? last.error() : first.error());
        test.constants.push_back({first->low, last->high, first->lowNumber, last->highNumber});
    }
    return test;
}

Checked<Test> addPattern(Test test, const Syntax& literal)
{
    test.pattern =
        QRegularExpression(QString::fromStdString(std::string(unquoted(literal)))
                               .replace("\\\\", literal.text.starts_with('"') ? "\\" : "\\\\"),
                           QRegularExpression::CaseInsensitiveOption | QRegularExpression::DotMatchesEverythingOption);
    if (!test.pattern.isValid())
        return literal.fails(phrase("this is not a regular expression: {}", test.pattern.errorString().toStdString()));
    return test;
}

Checked<Test> compileComparison(const Syntax& syntax, CompileContext& context)
{
    const Syntax& sign = syntax.children[1];
    const auto* known = std::find_if(operators.begin(), operators.end(), [&](const ComparisonOperator& candidate) {
        return candidate.sign == sign.text || equalIgnoringCase(candidate.word, sign.text);
    });
    if (known == operators.end())
        return sign.fails(phrase("this is not an operator; use ==, !=, <, >, contains, matches or in, and join tests "
                                 "with \"and\" or \"or\""));
    const bool searches = known->relation == Relation::Contains || known->relation == Relation::Matches;
    const bool swapped = !searches && !namesField(syntax.children[0]) && namesField(syntax.children[2]);
    const Syntax& first = syntax.children[swapped ? 2 : 0];
    const Syntax& second = syntax.children[swapped ? 0 : 2];
    Checked<TypedOperand> left = compileOperand(first, context);
    if (!left)
        return tl::make_unexpected(left.error());
    if (searches && !left->holdsBytes())
        return sign.fails(phrase("{} takes text or bytes, and this field is a number", known->word));

    Test test{left->operand, swapped ? known->mirrored : known->relation, known->inverted, known->forAll};
    if (test.relation == Relation::Matches)
        return addPattern(test, second.children[0]);
    if (searches)
        left->field = nullptr;
    // A word that can be a constant is one. In `rtps.sm.id == DATA`, the word is not the field "data".
    const bool plainWord = second.children.size() == 1 && second.text.find_first_of(".(") == std::string_view::npos;
    if (!namesField(second) || (plainWord && left->constant(second.children[0], context.members))) {
        return left->constant(second.children[0], context.members).map([&](const ConstantRange& constant) {
            test.constants.push_back(constant);
            return test;
        });
    }
    return compileOperand(second, context).and_then([&](const TypedOperand& right) -> Checked<Test> {
        if ((right.operand.domain == Operand::Domain::Any) != (test.left.domain == Operand::Domain::Any))
            return second.fails(
                phrase("a payload value can be compared only with a constant or with another payload value"));
        if (right.holdsBytes() != left->holdsBytes())
            return second.fails(phrase("a number cannot be compared with text or bytes"));
        test.right = right.operand;
        return test;
    });
}

/// Lets `topic == "/odom"` pass the topic that ROS 2 announces for that name.
void addRosTopics(Test& test, const CompileContext& context)
{
    if (test.relation != Relation::Equal || !test.left.transforms.empty() ||
        !namesTopics(*context.names[test.left.name]))
        return;
    for (const ConstantRange& constant : std::vector(test.constants)) {
        if (constant.low != constant.high)
            continue;
        for (const std::string& topic : rtps::ros::topicsNamed(asText(constant.low.bytes))) {
            const wire::OwnedValue name{0, {topic.begin(), topic.end()}};
            test.constants.push_back({name, name});
        }
    }
}

Checked<Test> compileTest(const Syntax& syntax, CompileContext& context)
{
    if (const Syntax& first = syntax.children.front(); first.kind == Syntax::Kind::Quantifier) {
        Syntax rest = syntax;
        rest.children.erase(rest.children.begin());
        return compileTest(rest, context).map([&](Test test) {
            test.forAll = equalIgnoringCase(first.text, "all");
            return test;
        });
    }
    if (syntax.children.size() > 1 && syntax.children[2].kind != Syntax::Kind::Set)
        return compileComparison(syntax, context);
    return compileOperand(syntax.children[0], context).and_then([&](const TypedOperand& left) -> Checked<Test> {
        if (syntax.children.size() > 1)
            return compileMembership(left, syntax.children[1], syntax.children[2], context.members);
        const auto& transforms = left.operand.transforms;
        const bool computed =
            !transforms.empty() && (!left.holdsBytes() || transforms.back().kind == Operand::Transform::Kind::ByteMask);
        return Test{left.operand, computed ? Relation::NonZero : Relation::Exists};
    });
}

} // namespace

Checked<Expression> compile(const Syntax& syntax, CompileContext& context)
{
    using Kind = Expression::Kind;
    if (syntax.kind == Syntax::Kind::Test)
        return compileTest(syntax, context).map([&](Test test) {
            addRosTopics(test, context);
            return Expression{.kind = Kind::Test, .test = std::move(test)};
        });
    if (syntax.kind == Syntax::Kind::Negation || syntax.children.size() == 1) {
        return compile(syntax.children.back(), context).map([&](Expression inner) {
            inner.negated ^= syntax.children.size() % 2 == 0;
            return inner;
        });
    }
    Expression whole{Kind::All};
    if (syntax.kind != Syntax::Kind::All)
        whole.kind = syntax.kind == Syntax::Kind::Any ? Kind::Any : Kind::Either;
    for (const Syntax& child : syntax.children) {
        Checked<Expression> part = compile(child, context);
        if (!part)
            return part;
        whole.parts.push_back(std::move(*part));
    }
    return whole;
}

} // namespace reprowire::filter
