#include "core/compose/value_edits.h"

#include "core/compose/format_record.h"
#include "core/index/loaded_definitions.h"
#include "core/rtps/sample.h"
#include "core/util/text.h"
#include "core/wire/cursor.h"
#include "core/wire/value_text.h"

namespace reprowire::compose {

using namespace wire;

namespace {

/// Walks a group again to get its new layout. The fields that it loses are kept in `Node::spare`, so that changing the
/// value back restores them.
void reshape(const MessageFormat& format, Node& tree, const Path& path)
{
    Node& group = tree.at(path);
    const std::size_t ownCount = group.children.size();
    std::move(group.spare.begin(), group.spare.end(), std::back_inserter(group.children));
    Node walked = rewalk(format, tree);
    Node* shaped = counterpart(tree, path, walked);
    if (!shaped) {
        group.children.resize(ownCount);
        group.spare.clear();
        return;
    }
    for (Node& child : group.children) {
        if (std::none_of(shaped->children.begin(), shaped->children.end(),
                         [&](const Node& kept) { return areAlike(*kept.field, *child.field); }))
            shaped->spare.push_back(std::move(child));
    }
    group = std::move(*shaped);
}

/// Makes the layout agree with a changed value. If the layout is to stay, records the old value in `Node::laidOutAs`.
void followChange(const MessageFormat& format, const Node& before, Node& tree, const Path& path, Effect effect)
{
    const Node after = rewalk(format, tree);
    if (haveSameShape(rewalk(format, before), after) &&
        !tree.at(path).field->name.starts_with("rtps.param.serialize") && !tree.at(path).generated)
        return;
    Node& leaf = tree.at(path);
    const FormatRecord& record = recordOf(format);
    const bool bringsFields = record.bringsFields && record.bringsFields(after, path);
    Path group(path.begin(), path.end() - 1);
    // A union's discriminator may be in a group with its own member header. The union is then one level higher.
    if (leaf.field->traits.role == Role::Value && tree.at(group).field->traits.role == Role::Holder)
        group.pop_back();
    // In raw headers, a type field decides which headers follow, so the whole tree is laid out again.
    if ((leaf.field->traits.affectsLayout || bringsFields) && effect == Effect::Reshape)
        reshape(format, tree, format == Format::Headers ? Path() : group);
    else
        leaf.laidOutAs = before.at(path).laidOutAs.value_or(before.at(path).bits);
}

Result<Draft> withShorthand(const Draft& draft, Node tree, const Path& path, std::string_view text)
{
    Node& group = tree.at(path);
    return group.field->traits.shorthand->read(text).map([&](std::vector<Node> fields) {
        group.children = std::move(fields);
        reshape(draft.messageFormat(), tree, path);
        return Draft(draft.messageFormat(), std::move(tree));
    });
}

template <class Visit>
void forEachLeaf(const Node& node, Path& path, const Visit& visit)
{
    if (!node.isGroup())
        return visit(node, path);
    for (path.push_back(0); path.back() < node.children.size(); ++path.back())
        forEachLeaf(node.children[path.back()], path, visit);
    path.pop_back();
}

} // namespace

bool isEditable(const Node& node)
{
    return node.field && (node.isGroup() ? node.field->traits.shorthand != nullptr
                                         : !node.generated || !node.field->traits.choice.empty());
}

std::string editTextOf(const Node& node)
{
    return node.isGroup() ? node.field->traits.shorthand->write(node) : editText(*node.field, node.value());
}

Path leafPathOf(const Node& tree, Path path)
{
    if (!path.empty() && tree.at(path).field->mask != 0)
        path.pop_back();
    return path;
}

Result<Draft> withValue(const Draft& draft, const Path& path, std::string_view text, Effect effect)
{
    const Node before = draft.tree();
    const Node& edited = before.at(path);
    if (!isEditable(edited))
        return failure("only a field has a value to change");
    if (edited.isGroup())
        return withShorthand(draft, before, path, text);
    Result<OwnedValue> value = parseValue(*edited.field, text);
    if (!value)
        return tl::make_unexpected(value.error());
    if (draft.bytes().size() - edited.size + value->bytes.size() > Draft::largestSize)
        return failure("the composer takes at most {}", counted(Draft::largestSize, "byte"));

    Node tree = before;
    const Path leafPath = leafPathOf(tree, path);
    Node& leaf = tree.at(leafPath);
    const Field* part = edited.field->mask ? edited.field : nullptr;
    if (part && leaf.laidOutAs && effect == Effect::Reshape)
        leaf.laidOutAs = (*leaf.laidOutAs & ~part->mask) | part->insert(value->bits);
    else
        leaf.laidOutAs.reset();
    assign(leaf, part, std::move(*value));
    leaf.pinned = leaf.field->traits.derived != Derived::No;
    if (leaf.variation && leaf.variation->part == part && leaf.variation->kind != Variation::Kind::Count)
        leaf.variation.reset();
    if (leaf.field == &rtps::sampleType) {
        if (const auto types = requireTypes(
                index::LoadedDefinitions::ddsTypesOf(draft.messageFormat().loadedDefinitions), asText(leaf.bytes));
            !types)
            return tl::make_unexpected(types.error());
        reshape(draft.messageFormat(), tree, {leafPath.begin(), leafPath.end() - 1});
    } else if (!holdsBytes(leaf.field->type)) {
        followChange(draft.messageFormat(), before, tree, leafPath, effect);
    }
    Draft changed(draft.messageFormat(), std::move(tree));
    if (edited.generated && !changed.error().empty() && changed.error() != draft.error())
        return tl::make_unexpected(changed.error());
    return changed;
}

Result<Draft> withNamed(const Draft& draft, std::string_view name, std::string_view text)
{
    const std::vector<Path> paths = findAll(draft.tree(), name);
    return paths.empty() ? failure("the message has no field {}", name) : withValue(draft, paths.front(), text);
}

Draft withPin(const Draft& draft, const Path& path)
{
    Node tree = draft.tree();
    Node& leaf = tree.at(leafPathOf(tree, path));
    leaf.pinned = leaf.field->traits.derived != Derived::No;
    return {draft.messageFormat(), std::move(tree)};
}

Draft withVariation(const Draft& draft, const Path& path, Variation variation, OwnedValue first)
{
    const Node before = draft.tree();
    Node tree = before;
    const Path leafPath = leafPathOf(tree, path);
    Node& leaf = tree.at(leafPath);
    variation.part = leafPath == path ? nullptr : tree.at(path).field;
    assign(leaf, variation.part, std::move(first));
    leaf.variation = std::make_shared<Variation>(std::move(variation));
    leaf.pinned = leaf.field->traits.derived != Derived::No;
    followChange(draft.messageFormat(), before, tree, leafPath, Effect::BitsOnly);
    return {draft.messageFormat(), std::move(tree)};
}

Draft withReset(const Draft& draft, const Path& path)
{
    Node tree = draft.tree();
    Path top = leafPathOf(tree, path);
    std::vector<Path> inconsistentGroups;
    forEachLeaf(tree.at(top), top, [&](const Node& leaf, const Path& place) {
        if (leaf.laidOutAs)
            inconsistentGroups.push_back({place.begin(), place.end() - 1});
    });
    if (Node& own = tree.at(top); !own.isGroup())
        own.variation.reset();
    forAll(tree.at(top), [](Node& node) {
        node.pinned = node.pinned && node.variation;
        node.laidOutAs.reset();
    });
    // If several groups were inconsistent, the whole tree is laid out again. So are raw headers, which depend on each
    // other.
    if (!inconsistentGroups.empty())
        reshape(draft.messageFormat(), tree,
                inconsistentGroups.size() > 1 || draft.messageFormat() == Format::Headers ? Path()
                                                                                          : inconsistentGroups.front());
    return {draft.messageFormat(), std::move(tree)};
}

Result<Draft> withBytes(const Draft& draft, ByteView bytes)
{
    return Draft::decode(draft.messageFormat(), bytes).map([&](const Draft& decoded) {
        if (!draft.varies())
            return decoded;
        const Node before = draft.tree();
        Node tree = decoded.tree();
        Path path;
        forEachLeaf(before, path, [&](const Node& leaf, const Path& place) {
            if (Node* same = leaf.variation ? counterpart(before, place, tree) : nullptr) {
                same->variation = leaf.variation;
                same->pinned = leaf.pinned;
            }
        });
        return Draft(draft.messageFormat(), std::move(tree));
    });
}

} // namespace reprowire::compose
