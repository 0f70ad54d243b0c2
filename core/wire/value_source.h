#pragma once

#include "core/wire/tree.h"

#include <deque>

namespace reprowire::wire {

/// Feeds a walk in place of bytes. So one walk also makes a new message, reshapes one, and reads one from a file.
class ValueSource {
public:
    virtual ~ValueSource() = default;

    virtual bool has(const Field& optional) = 0;
    virtual bool more(const Field& item) = 0;
    virtual void enter(const Field& group) = 0;
    virtual void leave() = 0;
    /// A node of `Cursor::cutOff` says that the bytes end here. Either lasts as long as the donor.
    virtual const Node& give(const Field& field) = 0;
    /// The walk cannot go on with what it was last given.
    virtual void refuse(std::string_view /*reason*/) {}
};

/// The field as a new message has it.
Node initialNode(const Field& field);
/// Whether a value can go from one to the other. Vendors have descriptors of their own for some fields.
bool areAlike(const Field& left, const Field& right);

/// Gives each field the value that it had at the same place in an earlier tree.
class TreeValueSource final : public ValueSource {
public:
    /// What becomes of a field that the tree lacks.
    enum class Lacking : u8 { Initial, CutOff };

    explicit TreeValueSource(const Node& root, Lacking lacking = Lacking::Initial) : m_lacking(lacking) { push(&root); }

    bool has(const Field& optional) override { return peek(optional) != nullptr; }
    bool more(const Field& item) override { return has(item); }
    void enter(const Field& group) override { push(take(group)); }
    void leave() override { m_levels.pop_back(); }
    const Node& give(const Field& field) override;
    /// The node that the field would come from, if any.
    const Node* peek(const Field& field) const;

private:
    void push(const Node* group);
    const Node* take(const Field& field);

    Lacking m_lacking;
    /// The unused children of each open group, last first.
    std::vector<std::vector<const Node*>> m_levels;
    std::deque<Node> m_made;
};

} // namespace reprowire::wire
