#include "core/compose/list_edits.h"

#include "core/compose/format_record.h"
#include "core/compose/keys.h"
#include "core/compose/templates.h"
#include "core/someip/option_runs.h"
#include "core/util/text.h"

namespace reprowire::compose {

using namespace wire;

namespace {

Path parentOf(const Path& path)
{
    return {path.begin(), path.end() - 1};
}

/// Edits one list of a draft. It tracks where each item came from, because SD entries refer to options by index.
class ListEditor {
public:
    ListEditor(const Draft& draft, Path list)
        : m_format(draft.messageFormat()), m_tree(draft.tree()), m_path(std::move(list))
    {
        for (std::size_t i = 0; i < children().size(); ++i)
            m_originalIndices.emplace_back(i);
    }

    std::vector<Node>& children() { return m_tree.at(m_path).children; }
    bool isItem(std::size_t index)
    {
        return index < children().size() && children()[index].field == m_tree.at(m_path).item;
    }

    void insert(std::size_t index, Node item)
    {
        children().insert(children().begin() + static_cast<std::ptrdiff_t>(index), std::move(item));
        m_originalIndices.emplace(m_originalIndices.begin() + static_cast<std::ptrdiff_t>(index));
    }
    void erase(std::size_t index)
    {
        children().erase(children().begin() + static_cast<std::ptrdiff_t>(index));
        m_originalIndices.erase(m_originalIndices.begin() + static_cast<std::ptrdiff_t>(index));
    }
    void swap(std::size_t one, std::size_t other)
    {
        std::swap(children()[one], children()[other]);
        std::swap(m_originalIndices[one], m_originalIndices[other]);
    }

    /// Walks the message with the item inserted at `index`. Returns the item with the fields that the walk gave it, and
    /// the index at which the walk placed it.
    std::pair<Node, std::size_t> walked(std::size_t index, const Node& item)
    {
        Node tree = m_tree;
        std::vector<Node>& siblings = tree.at(m_path).children;
        siblings.insert(siblings.begin() + static_cast<std::ptrdiff_t>(index), item);
        Node rewalked = rewalk(m_format, tree);
        const Node* list = counterpart(tree, m_path, rewalked);
        const Node* found = counterpart(tree, pathTo(index), rewalked);
        if (!found)
            return {item, index};
        return {*found, std::min(index, static_cast<std::size_t>(found - list->children.data()))};
    }

    std::size_t end()
    {
        std::size_t index = children().size();
        while (index > 0 && !isItem(index - 1))
            --index;
        return index == 0 ? children().size() : index - (endsList(children()[index - 1]) ? 1 : 0);
    }

    Placed finish(std::size_t index)
    {
        if (m_tree.at(m_path).item == &someip::optionGroup)
            someip::renumberOptions(m_tree.at(parentOf(m_path)), m_originalIndices);
        // An optional member of a DDS struct needs a placeholder when it is absent, and only a walk adds or removes
        // that.
        if (recordOf(m_format).marksAbsentMembers && m_tree.at(m_path).field &&
            m_tree.at(m_path).field->traits.role == Role::Struct) {
            Node rewalked = rewalk(m_format, m_tree);
            if (Node* laidOut = counterpart(m_tree, m_path, rewalked))
                m_tree.at(m_path) = std::move(*laidOut);
        }
        Path path = index < children().size() ? pathTo(index) : m_path;
        return {{m_format, std::move(m_tree)}, std::move(path)};
    }

private:
    Path pathTo(std::size_t index) const
    {
        Path path = m_path;
        path.push_back(index);
        return path;
    }

    MessageFormat m_format;
    Node m_tree;
    Path m_path;
    std::vector<std::optional<std::size_t>> m_originalIndices;
};

/// The first item of each kind in the templates.
std::map<u64, Node> examplesOf(const Field& item)
{
    std::map<u64, Node> examples;
    for (const Template& example : templates()) {
        const Node tree = example.step.message.tree();
        forAll(tree, [&](const Node& node) {
            if (const Node* title = node.field == &item ? titleOf(node) : nullptr)
                examples.try_emplace(title->bits, node);
        });
    }
    return examples;
}

/// Supplies the values of a tree, but reports every optional payload member as present.
class AllMembersValueSource final : public ValueSource {
public:
    explicit AllMembersValueSource(const Node& tree) : m_tree(tree) {}

    bool has(const Field& optional) override
    {
        return (optional.traits.role != Role::None && optional.name != "value") || m_tree.has(optional);
    }
    bool more(const Field& item) override { return m_tree.more(item); }
    void enter(const Field& group) override { m_tree.enter(group); }
    void leave() override { m_tree.leave(); }
    const Node& give(const Field& field) override { return m_tree.give(field); }

private:
    TreeValueSource m_tree;
};

std::vector<Addition> absentMembers(const MessageFormat& messageFormat, const Node& tree, const Path& holder)
{
    AllMembersValueSource valueSource(tree);
    Node complete = walkTree(messageFormat, valueSource);
    const Node* all = counterpart(tree, holder, complete);
    std::vector<Addition> absent;
    for (const Node& member : all ? std::span(all->children) : std::span<const Node>()) {
        if (std::ranges::none_of(tree.at(holder).children,
                                 [&](const Node& child) { return areAlike(*child.field, *member.field); }))
            absent.push_back({printable(member.field->label), {.field = member.field, .owner = member.owner}});
    }
    return absent;
}

bool isOptionalIn(const Node& holder, const Node& member)
{
    return member.field->traits.nullable ||
           (holder.field && holder.field->traits.role == Role::Struct && member.isGroup() &&
            std::any_of(holder.field->traits.names.begin(), holder.field->traits.names.end(),
                        [&](const ValueName& optional) { return optional.name == member.field->label; }));
}

} // namespace

bool isItem(const Node& tree, const Path& path)
{
    return !path.empty() && (tree.at(parentOf(path)).item == tree.at(path).field ||
                             isOptionalIn(tree.at(parentOf(path)), tree.at(path)));
}

bool takesAdditions(const Node& group)
{
    return group.item || std::any_of(group.children.begin(), group.children.end(),
                                     [](const Node& child) { return child.field->traits.role == Role::Absent; });
}

std::vector<Addition> additionsTo(const Draft& draft, const Path& list)
{
    const Node tree = draft.tree();
    const Field* item = tree.at(list).item;
    std::vector<Addition> additions;
    for (const Node& member : tree.at(list).children) {
        if (member.field->traits.role == Role::Absent)
            additions.push_back(
                {printable(member.field->label), {.field = member.field->traits.whenPresent, .owner = member.owner}});
    }
    if (!item)
        return additions;
    if (list.empty()) {
        for (const Template& example : templates()) {
            if (example.step.message.format() == draft.format())
                additions.push_back({example.name, example.step.message.tree().children.front()});
        }
        return additions;
    }
    ListEditor editor(draft, list);
    const Node blank = editor.walked(editor.end(), initialNode(*item)).first;
    if (tree.at(list).field->traits.role == Role::Struct) {
        if (!recordOf(draft.format()).marksAbsentMembers)
            additions = absentMembers(draft.messageFormat(), tree, list);
        additions.push_back({printable(item->label), blank});
        return additions;
    }
    const Node* title = titleOf(blank);
    if (!title || title->field->traits.names.empty())
        return {{printable(item->label), blank}};
    const std::map<u64, Node> examples = examplesOf(*item);
    for (const ValueName& kind : title->field->traits.names) {
        const auto example = examples.find(kind.value);
        additions.push_back({std::string(kind.name),
                             example != examples.end()
                                 ? example->second
                                 : Node{.field = item, .children = {{.field = title->field, .bits = kind.value}}}});
    }
    std::sort(additions.begin(), additions.end(),
              [](const Addition& left, const Addition& right) { return left.name < right.name; });
    return additions;
}

Placed withItem(const Draft& draft, const Path& list, const Node& item, std::optional<std::size_t> after)
{
    ListEditor editor(draft, list);
    const bool afterItem = after && editor.isItem(*after) && !endsList(editor.children()[*after]);
    if (item.field->traits.nullable) {
        const auto placeholder =
            std::find_if(editor.children().begin(), editor.children().end(),
                         [&](const Node& child) { return child.field->traits.whenPresent == item.field; });
        const auto index = static_cast<std::size_t>(placeholder - editor.children().begin());
        editor.insert(index, item);
        return editor.finish(index);
    }
    auto [laidOut, index] = editor.walked(afterItem ? *after + 1 : editor.end(), item);
    editor.insert(index, std::move(laidOut));
    return editor.finish(index);
}

Placed withDuplicate(const Draft& draft, const Path& item)
{
    ListEditor editor(draft, parentOf(item));
    editor.insert(item.back() + 1, editor.children()[item.back()]);
    return editor.finish(item.back() + 1);
}

Placed withoutItem(const Draft& draft, const Path& item)
{
    ListEditor editor(draft, parentOf(item));
    editor.erase(item.back());
    return editor.finish(editor.isItem(item.back()) ? item.back() : item.back() - 1);
}

Placed withMoved(const Draft& draft, const Path& item, bool down)
{
    ListEditor editor(draft, parentOf(item));
    const std::size_t other = down ? item.back() + 1 : item.back() - 1;
    if (!editor.isItem(other))
        return {draft, item};
    editor.swap(item.back(), other);
    return editor.finish(other);
}

} // namespace reprowire::compose
