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

u64 computed(Sibling node, Sibling end, std::size_t messageSize)
{
    const Traits& traits = node->field->traits;
    const auto next = node + 1;
    std::size_t value = 0;
    switch (traits.derived) {
    case Derived::No: break;
    case Derived::SizeOfNext: value = next == end ? 0 : next->size; break;
    case Derived::SizeOfRest: value = sizeOf(next, end); break;
    case Derived::SizeOfLeaves: value = sizeOf(next, std::find_if(next, end, std::mem_fn(&Node::isGroup))); break;
    case Derived::SizeOfMessage: value = messageSize; break;
    case Derived::CountOfNext: value = next == end ? 0 : next->children.size(); break;
    case Derived::Padding: value = paddingFor(node->offset, 4); break;
    }
    return static_cast<u64>(std::max<i64>(0, static_cast<i64>(value) + traits.bias));
}

template <class Visit>
void forEachDerived(Node& group, std::size_t messageSize, const Visit& visit)
{
    for (auto node = group.children.begin(); node != group.children.end(); ++node) {
        if (node->isGroup())
            forEachDerived(*node, messageSize, visit);
        else if (node->field->traits.derived != Derived::No)
            visit(*node, computed(node, group.children.end(), messageSize));
    }
}

bool isPadding(const Node& node)
{
    return node.field->traits.derived == Derived::Padding;
}

void layOut(Node& node, std::size_t offset)
{
    node.offset = offset;
    if (node.isGroup()) {
        for (Node& child : node.children) {
            layOut(child, offset);
            offset += child.size;
        }
        node.size = offset - node.offset;
    } else if (!node.generated) {
        if (isPadding(node) && !node.pinned)
            node.bytes.resize(paddingFor(offset, 4));
        node.size = holdsBytes(node.field->type) ? node.bytes.size() : node.field->width;
        node.refreshBits();
    }
}

void write(const Node& node, Bytes& out)
{
    if (node.generated)
        return;
    if (node.isGroup()) {
        for (const Node& child : node.children)
            write(child, out);
    } else if (holdsBytes(node.field->type)) {
        append(out, node.bytes);
    } else if (node.field->wordPair) {
        appendNumber(out, node.bits >> 32, 4, node.order);
        appendNumber(out, node.bits, 4, node.order);
    } else {
        appendNumber(out, node.bits, node.size, node.order);
    }
}

} // namespace

void pinDeviations(Node& root)
{
    forEachDerived(root, sizeOf(root.children.begin(), root.children.end()),
                   [](Node& node, u64 value) { node.pinned = value != (isPadding(node) ? node.size : node.bits); });
}

Result<Bytes> encode(Node& root)
{
    layOut(root, 0);
    std::string overflow;
    forEachDerived(root, root.size, [&](Node& node, u64 value) {
        if (node.pinned || isPadding(node))
            return;
        node.bits = value;
        if (value >> node.field->bitCount())
            overflow = fmt::format("{} would be {}, which does not fit in {} bits", node.field->label, value,
                                   node.field->bitCount());
    });
    if (!overflow.empty())
        return failure("{}", overflow);
    Bytes bytes;
    write(root, bytes);
    return bytes;
}

} // namespace reprowire::wire
