#include "core/wire/tree_builder.h"

namespace reprowire::wire {
namespace {

Node* latest(Node& node, const Field& field)
{
    for (auto child = node.children.rbegin(); child != node.children.rend(); ++child) {
        if (Node* found = latest(*child, field))
            return found;
    }
    return node.field && node.field->nameId == field.nameId && node.field->label == field.label ? &node : nullptr;
}

} // namespace

bool TreeBuilder::takeRoom()
{
    if (m_room > 0) {
        --m_room;
    } else if (!m_cut) {
        m_cut = true;
        Node& group = m_open.back();
        (group.children.empty() ? group : group.children.back())
            .problems.push_back({ProblemLevel::Info, "There are too many fields to show, so the rest is left out"});
    }
    return !m_cut;
}

DescriptorOwnerPtr TreeBuilder::ownerOf(const Field& field)
{
    if (!field.traits.owner)
        return nullptr;
    // The nodes share a reference count of their own, so that threads do not compete for the owner's count.
    if (m_latestOwner.get() != field.traits.owner)
        m_latestOwner = {std::make_shared<DescriptorOwnerPtr>(field.keepAlive()), field.traits.owner};
    return m_latestOwner;
}

void TreeBuilder::place(u8 source, std::size_t origin)
{
    m_source = source;
    m_origin = origin;
}

void TreeBuilder::open(const Field& group, std::size_t offset, ByteView /*reach*/)
{
    if (takeRoom())
        m_open.push_back({.field = &group, .source = m_source, .offset = m_origin + offset, .owner = ownerOf(group)});
    else
        ++m_leftOut;
}

void TreeBuilder::close(std::size_t offset)
{
    if (m_leftOut > 0) {
        --m_leftOut;
        return;
    }
    Node group = std::move(m_open.back());
    m_open.pop_back();
    group.size = m_origin + offset - group.offset;
    m_open.back().children.push_back(std::move(group));
}

void TreeBuilder::leaf(const Field& field, const Leaf& leaf)
{
    if (!takeRoom())
        return;
    Node node{&field, m_source, m_origin + leaf.offset, leaf.size, leaf.value.bits};
    append(node.bytes, leaf.value.bytes);
    node.order = leaf.order;
    node.owner = ownerOf(field);
    if (leaf.sourceNode) {
        node.pinned = leaf.sourceNode->pinned;
        node.laidOutAs = leaf.sourceNode->laidOutAs;
        node.variation = leaf.sourceNode->variation;
    }
    node.generated = leaf.generated;
    node.refreshBits();
    m_open.back().children.push_back(std::move(node));
}

void TreeBuilder::fold(const Field& field, const Leaf& leaf, const std::function<void(Listener&)>& replay)
{
    this->leaf(field, leaf);
    if (m_cut)
        return;
    m_open.back().children.back().unfold =
        std::make_shared<std::function<std::vector<Node>()>>([replay, source = m_source, origin = m_origin] {
            TreeBuilder builder(true, mostNodes);
            builder.place(source, origin);
            replay(builder);
            return builder.take().children;
        });
}

void TreeBuilder::problem(const Field& field, ProblemLevel severity, std::string_view text)
{
    if (m_cut)
        return;
    Node* node = nullptr;
    for (auto group = m_open.rbegin(); !node && group != m_open.rend(); ++group)
        node = latest(*group, field);
    (node ? *node : m_open.back()).problems.push_back({severity, std::string(text)});
}

} // namespace reprowire::wire
