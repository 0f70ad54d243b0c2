#pragma once

#include "core/wire/tree.h"

namespace reprowire::wire {

/// Feeds a walk from an earlier tree in place of bytes: each field gets the value that it had at the same place, or
/// else its initial value. So one walk also reshapes a message, and makes a new one from an empty tree.
class Donor {
public:
    explicit Donor(const Node& root) { push(&root); }

    bool has(const Field& field) const;
    void enter(const Field& group) { push(take(group)); }
    void leave() { m_levels.pop_back(); }
    void fill(const Field& field, Leaf& leaf);

private:
    using Unused = std::vector<const Node*>;

    void push(const Node* group);
    Unused::const_iterator find(const Field& field) const;
    const Node* take(const Field& field);

    std::vector<Unused> m_levels;
};

} // namespace reprowire::wire
