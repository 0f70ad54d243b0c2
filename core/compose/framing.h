#pragma once

#include "core/compose/scenario.h"

namespace reprowire::compose {

/// Ethernet, IP and UDP or TCP headers for a flow, with MAC addresses of zeros.
Draft headersFor(const net::Flow& flow);
/// The headers followed by a payload. Their lengths and checksums include the payload.
Draft carrying(const Draft& headers, ByteView payload);
/// The addresses and ports in the headers.
net::Flow flowOf(const Draft& headers);

/// Puts payloads in frames.
class FrameBuilder {
public:
    explicit FrameBuilder(const Draft& headers);

    /// Moves varying header fields on to their next values.
    Result<> advance(Nanoseconds now, const wire::Variables& variables) { return m_series.advance(now, variables); }
    /// The first header field of that filter name, if any.
    wire::Node* field(std::string_view name) { return findFirst(m_series.tree(), name); }
    Result<> frame(ByteView payload, Bytes& out);
    /// All the IP fragments of the frame, in order, each with up to `size` bytes after its IP header.
    Result<std::vector<Bytes>> fragments(ByteView payload, u32 size);

private:
    wire::Series m_series;
    u32 m_fragmented = 0;
};

} // namespace reprowire::compose
