#pragma once

#include "core/wire/tree.h"

namespace reprowire::wire {

/// Keeps every field of a walk.
class TreeBuilder final : public Listener {
public:
    explicit TreeBuilder(bool folding = false) : m_folding(folding) {}

    Node take() { return std::move(m_open.front()); }

    Interest interest() const override { return everything; }
    void place(u8 source, std::size_t origin) override;
    void open(const Field& group, std::size_t offset, ByteView reach) override;
    void close(std::size_t offset) override;
    void leaf(const Field& field, const Leaf& leaf) override;
    void repeat(const Field& item) override { m_open.back().item = &item; }
    bool folds() const override { return m_folding; }
    void fold(const Field& field, const Leaf& leaf, const std::function<void(Listener&)>& replay) override;
    void problem(const Field& field, Severity severity, std::string_view text) override;

private:
    bool m_folding;
    std::vector<Node> m_open{1};
    u8 m_source = 0;
    std::size_t m_origin = 0;
};

} // namespace reprowire::wire
