#pragma once

#include "core/wire/listener.h"

#include <memory>
#include <optional>

namespace reprowire::wire {

struct Variation;

struct Problem {
    ProblemLevel severity = ProblemLevel::Error;
    std::string text;
};

/// The indices that lead from a root to one of its descendants.
using Path = std::vector<std::size_t>;

/// A decoded field. The leaves of a message cover its bytes with no gap or overlap. The children of a leaf are its bit
/// fields.
struct Node {
    /// Null for a root.
    const Field* field = nullptr;
    /// The buffer that `offset` refers to: 0 for the frame, or the number of a reassembled buffer.
    u8 source = 0;
    std::size_t offset = 0;
    std::size_t size = 0;
    u64 bits = 0;
    Bytes bytes{};
    ByteOrder order = ByteOrder::Big;
    /// A derived field that keeps its value whatever the encoder computes.
    bool pinned = false;
    /// The field has no bytes on the wire.
    bool generated = false;
    std::vector<Problem> problems{};
    std::vector<Node> children{};
    /// Children that an edit of the layout removed. They get their values back if a later edit restores them.
    std::vector<Node> spare{};
    /// For a list: the field of its items.
    const Field* item = nullptr;
    /// The earlier value, if the user changed the bits but kept the layout that belongs to the earlier value.
    std::optional<u64> laidOutAs{};
    /// How the value changes from one sending to the next.
    std::shared_ptr<const Variation> variation{};
    /// For a fold of a long array: returns the folded elements.
    std::shared_ptr<const std::function<std::vector<Node>()>> unfold{};
    /// Keeps `field` valid after its definitions are reloaded or its capture is closed. Null for a static descriptor.
    DescriptorOwnerPtr owner{};

    bool isGroup() const { return !field || field->type == FieldType::Tree; }
    Value value() const { return {bits, bytes}; }
    /// The first child of that field, if any.
    const Node* child(const Field& wanted) const;
    const Node& at(const Path& path) const;
    Node& at(const Path& path);
    /// Updates the children of a word, which are its bit fields.
    void refreshBits();

    std::string label() const;
    std::string text() const;
    /// False for empty padding, which exists only so that it can grow.
    bool worthShowing() const;
};

/// A node with its ancestors.
struct NodeContext {
    const Node& node;
    const NodeContext* parent = nullptr;
    /// The encoded bytes of the whole tree. They are given only when a checksum is computed.
    ByteView bytes{};

    const Node& root() const { return parent ? parent->root() : node; }
};

/// Calls `visit(node)` for the node and all its descendants.
template <class AnyNode, class Visit>
void forAll(AnyNode& node, const Visit& visit)
{
    visit(node);
    for (AnyNode& child : node.children)
        forAll(child, visit);
}

/// The first node with that name, if any. Aliases do not count.
const Node* findFirst(const Node& root, std::string_view name);
Node* findFirst(Node& root, std::string_view name);
/// The paths of all nodes that have this filter name or alias, in wire order.
std::vector<Path> findAll(const Node& root, std::string_view name);

struct PlacedProblem {
    Problem problem;
    const Node* node = nullptr;
};
std::vector<PlacedProblem> problemsIn(const Node& root);

/// The tree as indented text, with one line for each node.
std::string outline(const Node& root);

} // namespace reprowire::wire
