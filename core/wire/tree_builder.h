#pragma once

#include "core/wire/tree.h"

namespace reprowire::wire {

/// Builds a tree of every field of a walk.
class TreeBuilder final : public Listener {
public:
    /// The limit for trees of untrusted input. A tree with this many nodes takes a few hundred MB.
    static constexpr std::size_t mostNodes = 1'000'000;

    explicit TreeBuilder(bool folding = false, std::size_t room = SIZE_MAX) : m_folding(folding), m_room(room) {}

    /// Whether the tree reached its limit. Its last node then has a problem that says so.
    bool isCut() const { return m_cut; }

    Node take() { return std::move(m_open.front()); }

    Interest interest() const override { return everything; }
    void place(u8 source, std::size_t origin) override;
    void open(const Field& group, std::size_t offset, ByteView reach) override;
    void close(std::size_t offset) override;
    void leaf(const Field& field, const Leaf& leaf) override;
    void repeat(const Field& item) override
    {
        if (m_leftOut == 0)
            m_open.back().item = &item;
    }
    bool folds() const override { return m_folding; }
    void fold(const Field& field, const Leaf& leaf, const std::function<void(Listener&)>& replay) override;
    void problem(const Field& field, ProblemLevel severity, std::string_view text) override;

private:
    /// Counts one more node. Returns false if the tree has reached its limit.
    bool takeRoom();
    DescriptorOwnerPtr ownerOf(const Field& field);

    bool m_folding;
    std::size_t m_room;
    bool m_cut = false;
    /// The number of open groups that got no node because the tree had reached its limit.
    std::size_t m_leftOut = 0;
    std::vector<Node> m_open{1};
    u8 m_source = 0;
    std::size_t m_origin = 0;
    DescriptorOwnerPtr m_latestOwner;
};

} // namespace reprowire::wire
