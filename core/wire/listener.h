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
    /// What gave the value, if not bytes.
    const Node* origin = nullptr;
    bool generated = false;
};

/// Hears a walk. It may also hear fields outside its interest.
class Listener {
public:
    virtual ~Listener() = default;

    virtual Interest interest() const = 0;
    /// Offsets from here on count from `origin` in the byte source numbered `source`.
    virtual void place(u8 /*source*/, std::size_t /*origin*/) {}
    /// `reach` runs from the group's start to the end of what encloses it.
    virtual void open(const Field& group, std::size_t offset, ByteView reach) = 0;
    virtual void close(std::size_t /*offset*/) {}
    virtual void leaf(const Field& field, const Leaf& leaf) = 0;
    /// The open group is a list of these, though it may have none.
    virtual void repeat(const Field& /*item*/) {}
    /// Whether it takes the later elements of a long array as folds, in place of their fields.
    virtual bool folds() const { return false; }
    /// `replay` walks the elements, and may be kept.
    virtual void fold(const Field& /*field*/, const Leaf& /*leaf*/, const std::function<void(Listener&)>& /*replay*/) {}
    /// Concerns the latest node of that field.
    virtual void problem(const Field& /*field*/, ProblemLevel /*severity*/, std::string_view /*text*/) {}
};

} // namespace reprowire::wire
