#include "core/wire/field_difference.h"

#include <algorithm>
#include <fmt/core.h>
#include <functional>

namespace reprowire::wire {

namespace {

using ShownNodes = std::vector<const Node*>;

ShownNodes shownChildrenOf(const Node* node)
{
    ShownNodes nodes;
    for (const Node& child : node ? std::span(node->children) : std::span<const Node>()) {
        if (child.worthShowing() && child.field->name != "frame")
            nodes.push_back(&child);
    }
    return nodes;
}

bool isSameField(const Node* left, const Node* right)
{
    return left->field->name == right->field->name && left->label() == right->label();
}

std::vector<FieldDifference> paired(const ShownNodes& left, const ShownNodes& right, bool isWithDraft);

FieldDifference differenceOf(const Node* left, const Node* right, bool isWithDraft)
{
    FieldDifference line{(left ? left : right)->label()};
    line.children = paired(shownChildrenOf(left), shownChildrenOf(right), isWithDraft && left && right);
    if (left)
        line.left = left->text();
    if (right)
        line.right = right->text();
    line.differs = !left || !right || std::ranges::any_of(line.children, &FieldDifference::differs) ||
                   (!left->isGroup() && (left->bits != right->bits || left->bytes != right->bytes));
    // The text of long bytes is cut, and may hide where they differ.
    if (left && right && left->bytes != right->bytes && left->bytes.size() > 16)
        line.label += fmt::format(", from byte {} on",
                                  std::ranges::mismatch(left->bytes, right->bytes).in1 - left->bytes.begin());
    return line;
}

std::vector<FieldDifference> paired(const ShownNodes& left, const ShownNodes& right, bool isWithDraft)
{
    constexpr std::ptrdiff_t mostSkipped = 64;
    const auto distanceTo = [&](const Node* wanted, ShownNodes::const_iterator from, ShownNodes::const_iterator end) {
        end = from + std::min(end - from, mostSkipped);
        const auto found = std::find_if(from, end, std::bind_front(isSameField, wanted));
        return found == end ? mostSkipped : found - from;
    };
    std::vector<FieldDifference> lines;
    const auto hasValues = [](const ShownNodes& nodes) {
        return std::ranges::any_of(nodes, [](const Node* node) { return node->field->name == "value"; });
    };
    // A draft has no generated fields, and its values stand in place of the payload's bytes.
    const auto addAlone = [&](const Node* onLeft, const Node* onRight) {
        const Node& node = onLeft ? *onLeft : *onRight;
        if (!isWithDraft ||
            !(node.generated || (node.field->type == FieldType::Blob && hasValues(left) && hasValues(right))))
            lines.push_back(differenceOf(onLeft, onRight, false));
    };
    auto one = left.begin();
    auto other = right.begin();
    while (one != left.end() || other != right.end()) {
        const bool hasBoth = one != left.end() && other != right.end();
        if (hasBoth && isSameField(*one, *other))
            lines.push_back(differenceOf(*one++, *other++, isWithDraft));
        else if (hasBoth ? distanceTo(*one, other, right.end()) >= distanceTo(*other, one, left.end())
                         : one != left.end())
            addAlone(*one++, nullptr);
        else
            addAlone(nullptr, *other++);
    }
    return lines;
}

void appendDifferences(std::string& out, const std::vector<FieldDifference>& differences, std::size_t depth)
{
    for (const FieldDifference& line : differences) {
        if (!line.differs)
            continue;
        const bool isGroupOfBoth =
            line.left && line.right && std::ranges::any_of(line.children, &FieldDifference::differs);
        out += std::string(2 * depth, ' ') + line.label +
               (isGroupOfBoth
                    ? "\n"
                    : fmt::format(": {} → {}\n", line.left.value_or("(absent)"), line.right.value_or("(absent)")));
        if (isGroupOfBoth)
            appendDifferences(out, line.children, depth + 1);
    }
}

} // namespace

std::vector<FieldDifference> differencesOf(const Node& left, const Node& right, bool isWithDraft)
{
    std::vector<FieldDifference> lines = paired(shownChildrenOf(&left), shownChildrenOf(&right), isWithDraft);
    const auto isOfBoth = [](const FieldDifference& line) { return line.left && line.right; };
    if (const auto first = std::ranges::find_if(lines, isOfBoth); isWithDraft && first != lines.end())
        lines.erase(lines.begin(), first);
    return lines;
}

std::string outline(const std::vector<FieldDifference>& differences)
{
    std::string out;
    appendDifferences(out, differences, 0);
    return out;
}

} // namespace reprowire::wire
