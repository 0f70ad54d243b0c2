#include "core/compose/format.h"

#include "core/compose/format_record.h"
#include "core/wire/field_values.h"
#include "core/wire/tree_builder.h"

namespace reprowire::compose {

using namespace wire;

namespace {

void walk(Cursor& cursor, const MessageFormat& format)
{
    recordOf(format).walk(cursor, format);
    cursor.finish();
}

} // namespace

Node decodeTree(const MessageFormat& format, ByteView bytes)
{
    TreeBuilder builder;
    Cursor cursor(bytes, &builder);
    walk(cursor, format);
    return builder.take();
}

bool fitsInTree(const MessageFormat& format, ByteView bytes)
{
    TreeBuilder builder(false, TreeBuilder::mostNodes);
    Cursor cursor(bytes, &builder);
    walk(cursor, format);
    return !builder.isCut();
}

Node walkTree(const MessageFormat& format, ValueSource& valueSource)
{
    return buildTree(valueSource, [&](Cursor& cursor) { walk(cursor, format); });
}

Node rewalk(const MessageFormat& format, const Node& tree)
{
    TreeValueSource valueSource(tree);
    return walkTree(format, valueSource);
}

Node* counterpart(const Node& tree, const Path& path, Node& other)
{
    const Node* known = &tree;
    Node* found = &other;
    for (const std::size_t index : path) {
        const auto isAlike = [field = known->children[index].field](const Node& node) {
            return areAlike(*node.field, *field);
        };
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
    return (!left.field || areAlike(*left.field, *right.field)) && left.order == right.order &&
           std::equal(left.children.begin(), left.children.end(), right.children.begin(), right.children.end(),
                      haveSameShape);
}

} // namespace reprowire::compose
