#pragma once

#include "core/index/recognizer.h"
#include "core/index/row_writer.h"

namespace reprowire::index {

/// Indexes SOME/IP messages: learns from service discovery, and reassembles SOME/IP-TP.
class SomeIpRows {
public:
    SomeIpRows(RowWriter& writer, Recognizer& recognizer, Overlap overlap)
        : m_writer(writer), m_recognizer(recognizer), m_overlap(overlap)
    {
    }

    /// Adds a row for each message in the bytes.
    void add(const net::Located& messages, std::size_t missing);
    /// The same for a datagram whose messages have been found valid.
    void addWalked(const net::Located& datagram, std::span<const someip::Message> messages);
    /// Gives up segmented messages that have waited too long by that time.
    void expire(Nanoseconds now);

private:
    /// The flow and the message.
    using Key = std::pair<u32, someip::SegmentedMessage::Key>;
    struct Transfer {
        someip::SegmentedMessage message{};
        BrokenMessage record{};
        /// It has been whole once, so what follows are second copies.
        bool echo = false;
    };

    /// Returns the size of the message.
    std::size_t addFirst(const net::Located& messages, std::size_t missing);
    void addMessage(const someip::Message& message, const net::Located& located, std::size_t missing,
                    std::string_view brokenRule);
    void addSegment(const someip::Message& message, const net::Located& located);
    void addWhole(const net::Extents& extents);
    bool contradicts(const Transfer& transfer, net::ByteRange range, ByteView bytes);
    void abandon(const Key& key, Transfer& transfer) const;

    RowWriter& m_writer;
    Recognizer& m_recognizer;
    Overlap m_overlap;
    net::Pending<Key, Transfer> m_transfers{4096};
    Bytes m_buffer;
};

} // namespace reprowire::index
