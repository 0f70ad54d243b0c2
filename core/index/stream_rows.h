#pragma once

#include "core/index/rtps_rows.h"
#include "core/index/someip_rows.h"

namespace reprowire::index {

/// Finds the messages of either protocol in TCP streams.
class StreamRows final : private net::Framer {
public:
    StreamRows(RowWriter& writer, const Recognizer& recognizer, RtpsRows& rtps, SomeIpRows& someIp)
        : m_writer(writer), m_recognizer(recognizer), m_rtps(rtps), m_someIp(someIp)
    {
    }

    /// Takes the segment of the current frame.
    void add(const net::Located& segment);

private:
    struct Stream {
        net::TcpStream bytes{};
        /// What it has carried so far.
        Protocol protocol = Protocol::Other;
    };

    Probe probe(ByteView head, bool atBoundary) const override;
    std::size_t skip(ByteView bytes) const override;
    bool isExpected() const override { return m_expected != Protocol::Other; }
    ByteView load(net::ExtentView extents) override;
    void deliver(const net::Located& message, std::size_t missing) override;

    RowWriter& m_writer;
    const Recognizer& m_recognizer;
    RtpsRows& m_rtps;
    SomeIpRows& m_someIp;
    net::Pending<u32, Stream> m_streams{16384};
    /// For the stream of the current segment.
    Protocol m_expected = Protocol::Other;
    Bytes m_buffer;
};

} // namespace reprowire::index
