#include "core/compose/draft.h"

#include "core/rtps/message.h"
#include "core/someip/message.h"
#include "core/wire/donor.h"
#include "core/wire/encoder.h"
#include "core/wire/text.h"
#include "core/wire/tree_builder.h"
#include "core/wire/value_text.h"

namespace reprowire::compose {
namespace {

using namespace wire;
using index::Protocol;

void walk(Cursor& cursor, Protocol protocol)
{
    if (protocol == Protocol::Rtps)
        rtps::walkMessage(cursor);
    else if (protocol == Protocol::SomeIp)
        someip::walkMessage(cursor);
    cursor.finish();
}

Node treeOf(Protocol protocol, ByteView bytes)
{
    TreeBuilder builder;
    Cursor cursor(bytes, &builder);
    walk(cursor, protocol);
    return builder.take();
}

Node rewalk(Protocol protocol, const Node& tree)
{
    Donor donor(tree);
    TreeBuilder builder;
    Cursor cursor(donor, builder);
    walk(cursor, protocol);
    return builder.take();
}

/// Notes and problems describe the bytes that were decoded, which edits leave behind.
void dropRemarks(Node& node)
{
    node.problems.clear();
    std::erase_if(node.children, [](const Node& child) { return child.generated; });
    for (Node& child : node.children)
        dropRemarks(child);
}

/// The node that has the same place in another walk of the message, if there is one.
Node* counterpart(const Node& tree, const Path& path, Node& other)
{
    const Node* known = &tree;
    Node* found = &other;
    for (const std::size_t index : path) {
        const auto isAlike = [field = known->children[index].field](const Node& node) { return node.field == field; };
        auto earlier = std::count_if(known->children.begin(),
                                     known->children.begin() + static_cast<std::ptrdiff_t>(index), isAlike);
        const auto same = std::find_if(found->children.begin(), found->children.end(),
                                       [&](const Node& node) { return isAlike(node) && earlier-- == 0; });
        if (same == found->children.end())
            return nullptr;
        known = &known->children[index];
        found = &*same;
    }
    return found;
}

bool haveSameShape(const Node& left, const Node& right)
{
    return left.field == right.field && left.order == right.order &&
           std::equal(left.children.begin(), left.children.end(), right.children.begin(), right.children.end(),
                      haveSameShape);
}

} // namespace

Result<Draft> Draft::decode(Protocol protocol, ByteView bytes)
{
    if (bytes.size() > largestSize)
        return failure("the message has {}, and the composer takes at most {}", counted(bytes.size(), "byte"),
                       counted(largestSize, "byte"));
    Draft draft(protocol, treeOf(protocol, bytes));
    dropRemarks(draft.m_tree);
    pinDeviations(draft.m_tree);
    return std::move(draft).encoded();
}

std::vector<Problem> Draft::problems() const
{
    const Node decoded = treeOf(m_protocol, m_bytes);
    std::vector<Problem> found;
    for (const PlacedProblem& placed : problemsIn(decoded))
        found.push_back(
            {placed.problem.severity, fmt::format("Byte {}: {}", placed.node->offset, placed.problem.text)});
    return found;
}

Result<Draft> Draft::withValue(const Path& path, std::string_view text, Effect effect) const
{
    const Node& edited = m_tree.at(path);
    if (!isEditable(edited))
        return failure("only a field has a value to change");
    Result<OwnedValue> value = parseValue(*edited.field, text);
    if (!value)
        return tl::make_unexpected(value.error());

    Draft draft(m_protocol, m_tree);
    const bool isPart = edited.field->mask != 0;
    const Path leafPath(path.begin(), path.end() - (isPart ? 1 : 0));
    Node& leaf = draft.m_tree.at(leafPath);
    leaf.bits = isPart ? (leaf.bits & ~edited.field->mask) | edited.field->insert(value->bits) : value->bits;
    leaf.bytes = std::move(value->bytes);
    leaf.pinned = leaf.field->traits.derived != Derived::No;
    if (leaf.field->traits.shapes && effect == Effect::Reshape)
        draft.reshape({leafPath.begin(), leafPath.end() - 1}, m_tree);
    return std::move(draft).encoded();
}

Result<Draft> Draft::withPin(const Path& path, bool pinned) const
{
    Draft draft(m_protocol, m_tree);
    Node& leaf = draft.m_tree.at(path);
    if (!isEditable(leaf) || leaf.field->traits.derived == Derived::No)
        return failure("only a length, a count or padding is computed");
    leaf.pinned = pinned;
    return std::move(draft).encoded();
}

Result<Draft> Draft::encoded() &&
{
    return encode(m_tree).map([&](Bytes bytes) {
        m_bytes = std::move(bytes);
        return std::move(*this);
    });
}

/// A walk completes what is cut and drops what fits no field, so only the edited group is taken from it, and only
/// if the edit does call for another shape.
void Draft::reshape(const Path& group, const Node& before)
{
    Node walkedBefore = rewalk(m_protocol, before);
    Node walked = rewalk(m_protocol, m_tree);
    const Node* oldShape = counterpart(before, group, walkedBefore);
    Node* newShape = counterpart(m_tree, group, walked);
    if (!oldShape || !newShape || haveSameShape(*oldShape, *newShape))
        return;
    dropRemarks(*newShape);
    m_tree.at(group) = std::move(*newShape);
}

} // namespace reprowire::compose
