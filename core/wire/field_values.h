#pragma once

#include "core/wire/cursor.h"
#include "core/wire/tree.h"

#include <concepts>
#include <functional>

/// Builds messages from code. The caller names descriptors and their values, and the walk that decodes the message puts
/// them in order. A field that is left out gets its initial value, or is computed.
namespace reprowire::wire {

using Nodes = std::vector<Node>;
using WalkFunction = std::function<void(Cursor&)>;

/// A derived field that is given a value keeps it.
Node leafNode(const Field& field, Value value);
inline Node leafNode(const Field& field, ByteView bytes)
{
    return leafNode(field, Value{0, bytes});
}
template <std::integral Integer>
Node leafNode(const Field& field, Integer number)
{
    return leafNode(field, Value{static_cast<u64>(number)});
}
/// Adds the NUL if the field has one.
Node textNode(const Field& field, std::string_view text);
Node groupNode(const Field& group, Nodes children);

/// The whole tree that the walk makes of the values. It is not encoded yet.
Node buildTree(Nodes values, const WalkFunction& walk);
Node buildTree(ValueSource& source, const WalkFunction& walk);
Result<Bytes> encodedBytes(Node& tree);
/// The first descendant with that descriptor, or null.
Node* findField(Node& root, const Field& field);

} // namespace reprowire::wire
