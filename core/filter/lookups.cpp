#include "core/filter/expression.h"
#include "core/filter/filter.h"

namespace reprowire::filter {
namespace {

using Shared = index::RowGroup::Shared;

Shared levelOfBoth(Shared one, Shared other)
{
    return one == Shared::Nothing || other == Shared::Nothing ? Shared::Nothing : std::max(one, other);
}

Shared levelOf(const Operand& operand, const std::vector<wire::FieldNamePtr>& names, bool onlyPresence)
{
    // The rows of a group share their values, but not how often each occurs.
    if (std::ranges::count(operand.transforms, Operand::Transform::Kind::Count, &Operand::Transform::kind) > 0)
        return Shared::Nothing;
    Shared level = Shared::Headers;
    for (const wire::Field* field : names[operand.name]->fields)
        level = levelOfBoth(level, index::levelThatShares(field->name, onlyPresence && operand.transforms.empty()));
    return level;
}

void planTest(Expression& expression, const std::vector<wire::FieldNamePtr>& names)
{
    const Test& test = expression.test;
    expression.sharedFrom = levelOf(test.left, names, test.relation == Relation::Exists);
    if (test.right)
        expression.sharedFrom = levelOfBoth(expression.sharedFrom, levelOf(*test.right, names, false));
    const wire::FieldName& name = *names[test.left.name];
    if (!test.constants.empty() && test.left.transforms.empty() && name.fields.size() == 1)
        expression.storedNumber = index::storedNumberOf(name.first());
}

bool needsBytes(const Expression& expression)
{
    if (expression.kind == Expression::Kind::Test)
        return expression.sharedFrom == Shared::Nothing && !expression.storedNumber;
    return std::ranges::any_of(expression.parts, needsBytes);
}

void plan(Expression& expression, const std::vector<wire::FieldNamePtr>& names, std::size_t& lists)
{
    if (expression.kind == Expression::Kind::Test) {
        planTest(expression, names);
    } else {
        expression.sharedFrom = Shared::Headers;
        for (Expression& part : expression.parts) {
            plan(part, names, lists);
            expression.sharedFrom = levelOfBoth(expression.sharedFrom, part.sharedFrom);
        }
        std::ranges::stable_partition(expression.parts, std::not_fn(needsBytes));
    }
    if (expression.sharedFrom != Shared::Nothing)
        expression.resultList = lists++;
}

} // namespace

std::size_t planLookups(Expression& expression, const std::vector<wire::FieldNamePtr>& names)
{
    std::size_t lists = 0;
    plan(expression, names, lists);
    return lists;
}

bool Filter::isAnsweredByGroups() const
{
    return m_resultLists > 0 && !needsBytes(*m_expression);
}

} // namespace reprowire::filter
