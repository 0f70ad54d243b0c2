#include "core/wire/field_values.h"

#include "core/wire/encoder.h"
#include "core/wire/tree_builder.h"
#include "core/wire/value_source.h"

#include <utility>

namespace reprowire::wire {

Node leafNode(const Field& field, Value value)
{
    Node leaf = initialNode(field);
    leaf.bits = value.bits;
    leaf.bytes.assign(value.bytes.begin(), value.bytes.end());
    leaf.pinned = field.traits.derived != Derived::No;
    return leaf;
}

Node textNode(const Field& field, std::string_view text)
{
    Node leaf = leafNode(field, asBytes(text));
    if (field.type == FieldType::CString)
        leaf.bytes.push_back(0);
    return leaf;
}

Node groupNode(const Field& group, Nodes children)
{
    return {.field = &group, .children = std::move(children)};
}

Node buildTree(Nodes values, const WalkFunction& walk)
{
    const Node root{.children = std::move(values)};
    TreeValueSource source(root);
    return buildTree(source, walk);
}

Node buildTree(ValueSource& source, const WalkFunction& walk)
{
    TreeBuilder builder;
    Cursor cursor(source, builder);
    walk(cursor);
    return builder.take();
}

Result<Bytes> encodedBytes(Node& tree)
{
    Bytes bytes;
    return encode(tree, bytes).map([&] { return std::move(bytes); });
}

Node* findField(Node& root, const Field& field)
{
    for (Node& child : root.children) {
        if (Node* found = child.field == &field ? &child : findField(child, field))
            return found;
    }
    return nullptr;
}

} // namespace reprowire::wire
