#pragma once

#include "core/wire/tree.h"

#include <deque>

namespace reprowire::wire {

/// Gives a walk its values in place of bytes. So the walk that decodes a message also builds a new one, lays an edited
/// one out again, and reads one from a scenario file.
class ValueSource {
public:
    virtual ~ValueSource() = default;

    virtual bool has(const Field& optional) = 0;
    virtual bool more(const Field& item) = 0;
    virtual void enter(const Field& group) = 0;
    virtual void leave() = 0;
    /// The node is valid as long as the value source. If its field is `Cursor::cutOff`, the message ends here.
    virtual const Node& give(const Field& field) = 0;
    /// The walk calls this if it cannot continue with the last value that it was given.
    virtual void refuse(std::string_view /*reason*/) {}
};

/// The node that the field has in a new message.
Node initialNode(const Field& field);
/// Whether two descriptors stand for the same field, so that a value can be copied from one to the other. Vendors have
/// their own descriptors for some fields, and so has each definition of a type.
bool areAlike(const Field& left, const Field& right);

/// Gives each field the value that it had at the same place in an earlier tree.
class TreeValueSource final : public ValueSource {
public:
    /// What to give for a field that the tree lacks: its initial value, or the end of the message.
    enum class Lacking : u8 { Initial, CutOff };

    explicit TreeValueSource(const Node& root, Lacking lacking = Lacking::Initial) : m_lacking(lacking) { push(&root); }

    bool has(const Field& optional) override { return peek(optional) != nullptr; }
    bool more(const Field& item) override { return has(item); }
    void enter(const Field& group) override { push(take(group)); }
    void leave() override { m_levels.pop_back(); }
    const Node& give(const Field& field) override;
    /// The node that would give the field's value, or null.
    const Node* peek(const Field& field) const;

private:
    const Node& convertWord(const Node& word, const Field& field);
    void push(const Node* group);
    const Node* take(const Field& field);

    Lacking m_lacking;
    /// The unused children of each open group, last first.
    std::vector<std::vector<const Node*>> m_levels;
    std::deque<Node> m_made;
};

} // namespace reprowire::wire
