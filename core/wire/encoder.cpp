#include "core/wire/encoder.h"

#include <functional>
#include <numeric>

namespace reprowire::wire {
namespace {

using Sibling = std::vector<Node>::iterator;

std::size_t sizeOf(Sibling first, Sibling last)
{
    return std::accumulate(first, last, std::size_t{0},
                           [](std::size_t sum, const Node& node) { return sum + node.size; });
}

std::size_t paddingOf(const Node& group, const Node& node, std::size_t origin)
{
    if (node.field->traits.omittedAtEnd && &node == &group.children.back())
        return 0;
    const std::size_t previous = &node == &group.children.front() ? 0 : (&node)[-1].size;
    const Traits& traits = node.field->traits;
    if (traits.derived == Derived::Filler)
        return traits.filledSize - std::min<std::size_t>(traits.filledSize, previous);
    return paddingFor(node.offset - origin, traits.alignment ? static_cast<std::size_t>(traits.alignment) : 4);
}

/// The offset that alignment counts from.
struct AlignmentOrigin {
    /// Calls `visit(child, offset)` for each child, and moves the origin after a child that restarts the alignment.
    template <class Visit>
    void overChildren(Node& group, const Visit& visit)
    {
        const AlignmentOrigin outer = *this;
        std::size_t end = group.offset;
        for (Node& child : group.children) {
            if (!group.field)
                *this = {end};
            visit(child, end);
            end = child.offset + child.size;
            if (const AlignmentRestart restart = child.field->traits.restart; restart != AlignmentRestart::No)
                *this = {end, restart == AlignmentRestart::InMessage};
        }
        if (!outlastsGroup)
            *this = outer;
    }

    std::size_t offset = 0;
    bool outlastsGroup = false;
};

u64 computed(Sibling node, Sibling end, std::size_t messageSize)
{
    const Traits& traits = node->field->traits;
    const auto next = node + 1;
    std::size_t value = 0;
    switch (traits.derived) {
    case Derived::No:
    case Derived::Rule:
    case Derived::Checksum:
    case Derived::Padding:
    case Derived::Filler: break;
    case Derived::SizeOfNext: value = next == end ? 0 : next->size; break;
    case Derived::SizeOfRest: value = sizeOf(next, end); break;
    case Derived::SizeOfLeaves: value = sizeOf(next, std::find_if(next, end, std::mem_fn(&Node::isGroup))); break;
    case Derived::SizeOfMessage: value = messageSize; break;
    case Derived::CountOfNext: value = next == end ? 0 : next->children.size(); break;
    }
    return static_cast<u64>(std::max<i64>(0, static_cast<i64>(value) + traits.sizeOffset));
}

/// Calls `visit(node, compute)` for the checksums, or for the other derived fields.
template <class Visit>
void forEachDerived(Node& group, const NodeContext& context, bool checksums, const Visit& visit,
                    AlignmentOrigin& origin)
{
    origin.overChildren(group, [&](Node& node, std::size_t /*offset*/) {
        const Traits& traits = node.field->traits;
        if (node.isGroup()) {
            forEachDerived(node, {node, &context}, checksums, visit, origin);
        } else if (traits.derived != Derived::No && (traits.derived == Derived::Checksum) == checksums) {
            visit(node, [&](ByteView bytes) -> Result<OwnedValue> {
                if (isPadding(*node.field))
                    return OwnedValue{paddingOf(group, node, origin.offset)};
                return traits.compute ? traits.compute({node, &context, bytes})
                                      : OwnedValue{computed(group.children.begin() + (&node - group.children.data()),
                                                            group.children.end(), context.root().size)};
            });
        }
    });
}

template <class Visit>
void forEachDerived(Node& root, bool checksums, const Visit& visit)
{
    AlignmentOrigin origin;
    forEachDerived(root, {root}, checksums, visit, origin);
}

void layOut(Node& node, AlignmentOrigin& origin)
{
    if (node.isGroup()) {
        node.size = 0;
        origin.overChildren(node, [&](Node& child, std::size_t offset) {
            child.offset = offset;
            if (isPadding(*child.field) && !child.pinned)
                child.bytes.resize(paddingOf(node, child, origin.offset));
            layOut(child, origin);
            node.size += child.size;
        });
    } else if (!node.generated) {
        node.size = holdsBytes(node.field->type) ? node.bytes.size() : node.field->width;
        node.refreshBits();
    }
}

void blank(const Node& node, Bytes& bytes)
{
    std::fill_n(bytes.begin() + static_cast<std::ptrdiff_t>(node.offset), node.size, 0);
}

void store(const Node& leaf, u8* to)
{
    const auto storeNumber = [&](u64 value, std::size_t width) {
        for (std::size_t i = 0; i < width; ++i)
            *to++ = static_cast<u8>(value >> 8 * (leaf.order == ByteOrder::Big ? width - 1 - i : i));
    };
    if (holdsBytes(leaf.field->type)) {
        std::copy(leaf.bytes.begin(), leaf.bytes.end(), to);
    } else if (leaf.field->wordPair) {
        storeNumber(leaf.bits >> 32, 4);
        storeNumber(leaf.bits, 4);
    } else {
        storeNumber(leaf.bits, leaf.size);
    }
}

/// `out` points at the byte that has the offset `start`.
void storeAll(const Node& node, u8* out, std::size_t start)
{
    if (!node.isGroup() && !node.generated)
        store(node, out + (node.offset - start));
    for (const Node& child : node.isGroup() ? std::span(node.children) : std::span<const Node>())
        storeAll(child, out, start);
}

} // namespace

void pinDeviations(Node& root, ByteView bytes)
{
    root.size = bytes.size();
    forEachDerived(root, false, [](Node& node, const auto& compute) {
        node.pinned =
            compute({}) != (isPadding(*node.field)
                                ? OwnedValue{node.size}
                                : OwnedValue{node.bits, node.field->traits.initialSize ? node.bytes : Bytes()});
    });
    std::size_t checked = 0;
    forEachDerived(root, true, [&](Node& node, const auto& compute) {
        // No valid message has more checksums, and each one costs a pass over all bytes.
        constexpr std::size_t mostChecksums = 4;
        node.pinned = true;
        if (++checked > mostChecksums)
            return;
        Bytes blanked(bytes.begin(), bytes.end());
        blank(node, blanked);
        node.pinned = compute(blanked) != OwnedValue{node.bits, node.bytes};
    });
}

Result<> encode(Node& root, Bytes& out)
{
    Result<> outcome;
    const auto update = [&](Node& node, const auto& compute) {
        if (node.pinned || isPadding(*node.field))
            return;
        const bool isChecksum = node.field->traits.derived == Derived::Checksum;
        if (isChecksum)
            blank(node, out);
        Result<OwnedValue> value = compute(out);
        if (!value) {
            outcome = tl::make_unexpected(value.error());
            return;
        }
        if (const int room = node.field->bitCount(); room < 64 && value->bits >> room)
            outcome = failure("{} would be {}, which does not fit in {} bits", node.field->label, value->bits, room);
        node.bits = value->bits;
        node.bytes = std::move(value->bytes);
        node.refreshBits();
        if (isChecksum)
            store(node, &out[node.offset]);
    };
    AlignmentOrigin origin;
    root.offset = 0;
    layOut(root, origin);
    forEachDerived(root, false, update);
    out.resize(root.size);
    storeAll(root, out.data(), 0);
    forEachDerived(root, true, update);
    return outcome;
}

void appendBytes(const Node& node, Bytes& out)
{
    out.resize(out.size() + node.size);
    storeAll(node, out.data() + out.size() - node.size, node.offset);
}

} // namespace reprowire::wire
