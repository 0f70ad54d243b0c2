#pragma once

#include "core/net/tcp_stream.h"
#include "core/someip/header.h"

/// SOME/IP has no magic number, so it is recognized by how plausible its header is.
namespace reprowire::someip {

enum class Resemblance : u8 {
    None,
    /// The header is only partly valid. That is enough on a port where SOME/IP is expected.
    Flawed,
    /// The datagram consists of messages with sound headers, or it starts with an SD or magic cookie header. That is
    /// enough on any port.
    Clear,
};

/// `missing` is the number of bytes that a snap length cut off.
Resemblance judgeDatagram(ByteView datagram, std::size_t missing);
/// Whether the version, type, return code, service id and Length are all values that a sender may use.
bool isSound(const Header& header);
/// The size of the message that starts with this header in a TCP stream. Absent if its Length cannot be true, so that
/// the next message cannot be found.
std::optional<std::size_t> framedSize(const Header& header);
/// With `lenient`, a flawed header is accepted too.
net::Framer::Probe probeStream(ByteView head, bool lenient);

/// A quick filter for searching a stream. It passes every header that `probeStream` accepts without `lenient`: the
/// protocol version is 1, and the top byte of Length is 0.
inline bool mayStartHeader(ByteView bytes)
{
    return bytes.size() < headerSize || (bytes[protocolVersionOffset] == 1 && bytes[lengthOffset] == 0);
}

} // namespace reprowire::someip
