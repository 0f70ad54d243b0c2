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

/// A decoded field. The leaves of a message cover its bytes with no gap or overlap. The children of a leaf are views
/// of its bits.
struct Node {
    /// Null for a root.
    const Field* field = nullptr;
    /// The buffer that `offset` counts in: the frame, or something reassembled.
    u8 source = 0;
    std::size_t offset = 0;
    std::size_t size = 0;
    u64 bits = 0;
    Bytes bytes{};
    ByteOrder order = ByteOrder::Big;
    /// A derived field that keeps its value whatever the encoder computes.
    bool pinned = false;
    /// Not on the wire.
    bool generated = false;
    std::vector<Problem> problems{};
    std::vector<Node> children{};
    /// Children that a reshape has dropped, for when one brings them back.
    std::vector<Node> spare{};
    /// For a list, what it is a list of.
    const Field* item = nullptr;
    /// The value that the layout goes by, if only the bits were changed.
    std::optional<u64> laidOutAs{};
    /// How the value changes from one sending to the next.
    std::shared_ptr<const Variation> variation{};
    /// For a fold of a long array: gives the elements that it stands for.
    std::shared_ptr<const std::function<std::vector<Node>()>> unfold{};

    bool isGroup() const { return !field || field->type == Type::Tree; }
    Value value() const { return {bits, bytes}; }
    /// The first child of that field, if any.
    const Node* child(const Field& wanted) const;
    const Node& at(const Path& path) const;
    Node& at(const Path& path);
    /// Brings the views of a word's bits up to date.
    void refreshBits();

    std::string label() const;
    std::string text() const;
    /// False for empty padding, which exists only so that it can grow.
    bool worthShowing() const;
};

/// A node with what encloses it.
struct NodeContext {
    const Node& node;
    const NodeContext* parent = nullptr;
    /// The whole tree's, for a checksum.
    ByteView bytes{};

    const Node& root() const { return parent ? parent->root() : node; }
};

/// Calls `visit(node)` for the node and all below it.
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
/// The paths of all nodes that answer to a filter name, in wire order.
std::vector<Path> findAll(const Node& root, std::string_view name);

struct PlacedProblem {
    Problem problem;
    const Node* node = nullptr;
};
std::vector<PlacedProblem> problemsIn(const Node& root);

/// One line a node, indented.
std::string outline(const Node& root);

} // namespace reprowire::wire
