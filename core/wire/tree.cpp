#include "core/wire/tree.h"

#include "core/util/text.h"
#include "core/wire/value_text.h"

#include <utility>

namespace reprowire::wire {
namespace {

template <class Visit>
void forEachNode(const Node& parent, Path& path, const Visit& visit)
{
    for (std::size_t i = 0; i < parent.children.size(); ++i) {
        path.push_back(i);
        visit(parent.children[i], path);
        forEachNode(parent.children[i], path, visit);
        path.pop_back();
    }
}

template <class Visit>
void forEachNode(const Node& root, const Visit& visit)
{
    Path path;
    forEachNode(root, path, visit);
}

std::string summaryOf(const Node& group)
{
    constexpr std::size_t longest = 120;
    std::string summary;
    std::string_view separator;
    for (const Node& child : group.children) {
        const Caption caption = child.field->traits.caption;
        if (caption != Caption::Summary && caption != Caption::From)
            continue;
        if (summary.size() > longest)
            return summary + ", …";
        const bool composite = child.isGroup() || child.field->traits.describe;
        if (const std::string part = composite ? child.text() : briefText(*child.field, child.value()); !part.empty()) {
            summary.append(separator).append(part);
            separator = caption == Caption::From ? " → " : ", ";
        }
    }
    return summary;
}

/// "{x: 1, y: 2}" or "[1, 2]"
std::string membersOf(const Node& group)
{
    constexpr std::size_t longest = 120;
    const bool isArray = group.field->traits.role == Role::Array;
    std::string text;
    for (const Node& child : group.children) {
        const Role role = child.field->traits.role;
        if (role == Role::None || role == Role::Selector)
            continue;
        text += text.empty() ? "" : ", ";
        if (text.size() > longest) {
            text += "…";
            break;
        }
        text += (isArray ? "" : child.label() + ": ") +
                (child.isGroup() ? child.text() : briefText(*child.field, child.value()));
    }
    return isArray ? '[' + text + ']' : '{' + text + '}';
}

} // namespace

const Node* Node::child(const Field& wanted) const
{
    const auto found =
        std::find_if(children.begin(), children.end(), [&](const Node& node) { return node.field == &wanted; });
    return found == children.end() ? nullptr : &*found;
}

const Node& Node::at(const Path& path) const
{
    const Node* node = this;
    for (const std::size_t index : path)
        node = &node->children.at(index);
    return *node;
}

Node& Node::at(const Path& path)
{
    return const_cast<Node&>(std::as_const(*this).at(path));
}

void Node::refreshBits()
{
    children.resize(field->traits.bits.size());
    for (std::size_t i = 0; i < children.size(); ++i) {
        Node& part = children[i];
        part.field = field->traits.bits[i];
        part.owner = owner;
        part.source = source;
        part.offset = offset;
        part.size = size;
        part.bits = part.field->extract(bits);
    }
}

std::string Node::label() const
{
    for (const Node& node : children) {
        if (node.field->traits.caption != Caption::Title)
            continue;
        const std::string_view name = node.field->nameOf(node.bits);
        return name.empty() ? fmt::format("{} {}", field->label, plainText(*node.field, node.value()))
                            : std::string(name);
    }
    return field->traits.role == Role::None && field->mask == 0 ? std::string(field->label) : printable(field->label);
}

std::string Node::text() const
{
    if (field->traits.describe)
        return field->traits.describe(*this);
    if (field->traits.role == Role::Absent)
        return "absent";
    if (const Role role = field->traits.role; role == Role::Struct || role == Role::Array || role == Role::Union)
        return membersOf(*this);
    if (isGroup())
        return summaryOf(*this);
    std::vector<std::string_view> flags;
    for (const Node& part : children) {
        if (part.field->type == FieldType::Flag && part.bits)
            flags.push_back(part.field->label);
    }
    constexpr std::size_t mostFlags = 4;
    if (flags.empty() || flags.size() > mostFlags || !field->nameOf(bits).empty())
        return displayText(*field, value());
    return fmt::format("{} ({})", displayText(*field, value()), joined(flags, ", "));
}

bool Node::worthShowing() const
{
    return size > 0 || !isPadding(*field);
}

const Node* findFirst(const Node& root, std::string_view name)
{
    for (const Node& child : root.children) {
        if (const Node* found = child.field->name == name ? &child : findFirst(child, name))
            return found;
    }
    return nullptr;
}

Node* findFirst(Node& root, std::string_view name)
{
    return const_cast<Node*>(findFirst(std::as_const(root), name));
}

std::vector<Path> findAll(const Node& root, std::string_view name)
{
    std::vector<Path> paths;
    forEachNode(root, [&](const Node& node, const Path& path) {
        if (node.field->name == name || node.field->traits.alias == name)
            paths.push_back(path);
    });
    return paths;
}

std::vector<PlacedProblem> problemsIn(const Node& root)
{
    std::vector<PlacedProblem> problems;
    forEachNode(root, [&](const Node& node, const Path&) {
        for (const Problem& problem : node.problems)
            problems.push_back({problem, &node});
    });
    return problems;
}

std::string outline(const Node& root)
{
    std::string lines;
    forEachNode(root, [&](const Node& node, const Path& path) {
        if (!node.worthShowing())
            return;
        const std::string indent(4 * (path.size() - 1), ' ');
        const std::string text = node.text();
        const std::string line = text.empty() ? node.label() : fmt::format("{}: {}", node.label(), text);
        lines += node.generated ? fmt::format("{}[{}]\n", indent, line) : fmt::format("{}{}\n", indent, line);
        for (const Problem& problem : node.problems) {
            lines += fmt::format("{}    [{} at offset {}, {}: {}]\n", indent,
                                 problem.severity == ProblemLevel::Error ? "Malformed" : "Note", node.offset,
                                 counted(node.size, "byte"), problem.text);
        }
    });
    return lines;
}

} // namespace reprowire::wire
