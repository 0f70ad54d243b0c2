#pragma once

#include "core/index/frame_reader.h"
#include "core/index/row_writer.h"
#include "core/rtps/fragmented_sample.h"

namespace reprowire::index {

/// Indexes RTPS messages: learns from discovery, and reassembles DATA_FRAG.
class RtpsRows {
public:
    explicit RtpsRows(RowWriter& writer) : m_writer(writer) {}

    /// Over TCP, `unit` may start with Fast DDS's header.
    void add(const net::Located& unit, std::size_t missing,
             const std::optional<std::span<const WalkedSubmessage>>& walked = {});

private:
    struct Key {
        rtps::Guid writer;
        rtps::SequenceNumber number;
        u32 size;
        auto operator<=>(const Key&) const = default;
    };
    /// Whether they complete their sample.
    bool addFragments(const rtps::Submessage& submessage, const rtps::Receiver& receiver, const net::Located& unit);

    RowWriter& m_writer;
    net::Pending<Key, rtps::FragmentedSample> m_samples{4096};
    Bytes m_buffer;
};

} // namespace reprowire::index
