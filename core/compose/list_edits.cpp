#include "core/compose/list_edits.h"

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

/// A list whose children are being rearranged.
class Rearrangement {
public:
    Rearrangement(const Draft& draft, Path list)
        : m_format(draft.messageFormat()), m_tree(draft.tree()), m_path(std::move(list))
    {
        for (std::size_t i = 0; i < children().size(); ++i)
            m_origins.emplace_back(i);
    }

    std::vector<Node>& children() { return m_tree.at(m_path).children; }
    bool isItem(std::size_t index)
    {
        return index < children().size() && children()[index].field == m_tree.at(m_path).item;
    }

    void insert(std::size_t index, Node item)
    {
        children().insert(children().begin() + static_cast<std::ptrdiff_t>(index), std::move(item));
        m_origins.emplace(m_origins.begin() + static_cast<std::ptrdiff_t>(index));
    }
    void erase(std::size_t index)
    {
        children().erase(children().begin() + static_cast<std::ptrdiff_t>(index));
        m_origins.erase(m_origins.begin() + static_cast<std::ptrdiff_t>(index));
    }
    void swap(std::size_t one, std::size_t other)
    {
        std::swap(children()[one], children()[other]);
        std::swap(m_origins[one], m_origins[other]);
    }

    /// The item as a walk lays it out at that index, and the index at which the walk has it.
    std::pair<Node, std::size_t> walked(std::size_t index, const Node& item)
    {
        Node tree = m_tree;
        std::vector<Node>& siblings = tree.at(m_path).children;
        siblings.insert(siblings.begin() + static_cast<std::ptrdiff_t>(index), item);
        Node again = rewalk(m_format, tree);
        const Node* list = counterpart(tree, m_path, again);
        const Node* found = counterpart(tree, pathTo(index), again);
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
            someip::renumberOptions(m_tree.at(parentOf(m_path)), m_origins);
        // An optional member of a DDS struct leaves a mark where it is absent.
        if (m_format == Format::Rtps && m_tree.at(m_path).field &&
            m_tree.at(m_path).field->traits.role == Role::Struct) {
            Node again = rewalk(m_format, m_tree);
            if (Node* laidOut = counterpart(m_tree, m_path, again))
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
    std::vector<std::optional<std::size_t>> m_origins;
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

/// Gives a tree back with every optional member of its payloads.
class Completer final : public ValueSource {
public:
    explicit Completer(const Node& tree) : m_tree(tree) {}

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
    Completer valueSource(tree);
    Node complete = walkTree(messageFormat, valueSource);
    const Node* all = counterpart(tree, holder, complete);
    std::vector<Addition> absent;
    for (const Node& member : all ? std::span(all->children) : std::span<const Node>()) {
        if (!tree.at(holder).child(*member.field))
            absent.push_back({printable(member.field->label), {.field = member.field}});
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
                {printable(member.field->label), {static_cast<const Field*>(member.field->traits.context)}});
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
    Rearrangement trial(draft, list);
    const Node blank = trial.walked(trial.end(), initialNode(*item)).first;
    if (tree.at(list).field->traits.role == Role::Struct) {
        additions = draft.format() == Format::SomeIp ? absentMembers(draft.messageFormat(), tree, list) : additions;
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
    Rearrangement change(draft, list);
    const bool afterItem = after && change.isItem(*after) && !endsList(change.children()[*after]);
    if (item.field->traits.nullable) {
        const auto mark = std::find_if(change.children().begin(), change.children().end(),
                                       [&](const Node& child) { return child.field->traits.context == item.field; });
        const auto index = static_cast<std::size_t>(mark - change.children().begin());
        change.insert(index, item);
        return change.finish(index);
    }
    auto [laidOut, index] = change.walked(afterItem ? *after + 1 : change.end(), item);
    change.insert(index, std::move(laidOut));
    return change.finish(index);
}

Placed withDuplicate(const Draft& draft, const Path& item)
{
    Rearrangement change(draft, parentOf(item));
    change.insert(item.back() + 1, change.children()[item.back()]);
    return change.finish(item.back() + 1);
}

Placed withoutItem(const Draft& draft, const Path& item)
{
    Rearrangement change(draft, parentOf(item));
    change.erase(item.back());
    return change.finish(change.isItem(item.back()) ? item.back() : item.back() - 1);
}

Placed withMoved(const Draft& draft, const Path& item, bool down)
{
    Rearrangement change(draft, parentOf(item));
    const std::size_t other = down ? item.back() + 1 : item.back() - 1;
    if (!change.isItem(other))
        return {draft, item};
    change.swap(item.back(), other);
    return change.finish(other);
}

} // namespace reprowire::compose
