#pragma once

#include "core/wire/field.h"

#include <functional>

namespace reprowire::wire {

enum class ProblemLevel : u8 { Info, Error };

struct Leaf {
    std::size_t offset = 0;
    std::size_t size = 0;
    Value value{};
    ByteOrder order = ByteOrder::Big;
    /// The node that a `ValueSource` gave. Null if the value was read from bytes.
    const Node* sourceNode = nullptr;
    bool generated = false;
};

/// Receives the fields of a walk. It may also receive fields that are outside its interest.
class Listener {
public:
    virtual ~Listener() = default;

    virtual Interest interest() const = 0;
    /// Later offsets count from `origin` in the buffer with the number `source`; see `Node::source`.
    virtual void place(u8 /*source*/, std::size_t /*origin*/) {}
    /// `reach` runs from the group's start to the end of what encloses it.
    virtual void open(const Field& group, std::size_t offset, ByteView reach) = 0;
    virtual void close(std::size_t /*offset*/) {}
    virtual void leaf(const Field& field, const Leaf& leaf) = 0;
    /// Says that the open group is a list of `item`. The list may be empty.
    virtual void repeat(const Field& /*item*/) {}
    /// Whether the listener accepts folds. A fold stands for many elements of a long array, which are walked on demand.
    virtual bool folds() const { return false; }
    /// `replay` walks the folded elements. The listener may keep it, since it owns all that it needs.
    virtual void fold(const Field& /*field*/, const Leaf& /*leaf*/, const std::function<void(Listener&)>& /*replay*/) {}
    /// Reports a problem with the most recent occurrence of the field.
    virtual void problem(const Field& /*field*/, ProblemLevel /*severity*/, std::string_view /*text*/) {}
};

} // namespace reprowire::wire
