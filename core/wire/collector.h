#pragma once

#include "core/wire/listener.h"
#include "core/wire/registry.h"

#include <deque>

namespace reprowire::wire {

/// Keeps the values of a few names from a walk, for filters and columns. It copies neither bytes nor descriptors, so
/// the values are valid only as long as the bytes and the definitions that were walked.
class Collector final : public Listener {
public:
    struct Found {
        const Field* field;
        Value value;
    };

    /// It keeps only the ids of the names.
    explicit Collector(const std::vector<const FieldName*>& names);

    const std::vector<NameId>& names() const { return m_names; }
    /// The values of the name at that index, in wire order.
    const std::vector<Found>& values(std::size_t index) const { return m_values[index]; }
    void clear();

    Interest interest() const override { return m_interest; }
    void open(const Field& group, std::size_t offset, ByteView reach) override;
    void leaf(const Field& field, const Leaf& leaf) override;

private:
    void keep(const Field& field, u64 bits, ByteView bytes);

    std::vector<NameId> m_names;
    std::vector<std::vector<Found>> m_values;
    std::deque<Bytes> m_generatedBytes;
    Interest m_interest = 0;
};

} // namespace reprowire::wire
