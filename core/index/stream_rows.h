#pragma once

#include "core/index/protocol_table.h"

namespace reprowire::index {

/// Finds the messages of any protocol in TCP streams.
class StreamRows final : private net::Framer {
public:
    StreamRows(RowWriter& writer, ProtocolTable& protocols) : m_writer(writer), m_protocols(protocols) {}

    /// Takes the segment of the current frame.
    void add(const net::Located& segment);

private:
    struct StreamState {
        net::TcpStream bytes{};
        /// The protocol that the stream has carried so far.
        Protocol protocol = Protocol::Other;
    };

    Probe probe(ByteView head, bool atBoundary) const override;
    std::size_t skip(ByteView bytes) const override;
    bool isExpected() const override { return m_expected != Protocol::Other; }
    ByteView load(net::ExtentView extents) override;
    void deliver(const net::Located& message, std::size_t missing) override;

    RowWriter& m_writer;
    ProtocolTable& m_protocols;
    /// By flow.
    net::Pending<u32, StreamState> m_streams{16384};
    /// The protocol of the current segment's stream, or `Other` while that is unknown.
    Protocol m_expected = Protocol::Other;
    Bytes m_buffer;
};

} // namespace reprowire::index
