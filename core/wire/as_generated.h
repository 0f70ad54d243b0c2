#pragma once

#include "core/wire/listener.h"

namespace reprowire::wire {

/// Passes fields on as generated ones. That suits fields whose bytes are not in the row's frame, such as the headers of
/// an encapsulation or the members of a compressed sample.
class AsGenerated final : public Listener {
public:
    /// The groups get `frame` as their bytes, and all fields get `offset` as their position.
    AsGenerated(Listener& listener, ByteView frame, std::size_t offset = 0)
        : m_listener(listener), m_frame(frame), m_offset(offset)
    {
    }

    Interest interest() const override { return m_listener.interest(); }
    void open(const Field& group, std::size_t /*offset*/, ByteView /*reach*/) override
    {
        m_listener.open(group, m_offset, m_frame);
    }
    void close(std::size_t /*offset*/) override { m_listener.close(m_offset); }
    void leaf(const Field& field, const Leaf& leaf) override
    {
        m_listener.leaf(field, {.offset = m_offset, .value = leaf.value, .generated = true});
    }
    void problem(const Field& field, ProblemLevel level, std::string_view text) override
    {
        m_listener.problem(field, level, text);
    }

private:
    Listener& m_listener;
    ByteView m_frame;
    std::size_t m_offset;
};

} // namespace reprowire::wire
