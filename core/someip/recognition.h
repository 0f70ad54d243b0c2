#pragma once

#include "core/net/tcp_stream.h"
#include "core/someip/header.h"

/// SOME/IP has no magic number, so it is known by how well its header fits.
namespace reprowire::someip {

enum class Resemblance : u8 {
    None,
    /// A header with one thing wrong: enough where SOME/IP is expected.
    Flawed,
    /// Nothing but messages with sound headers, or a header that only SOME/IP has: enough anywhere.
    Clear,
};

/// `missing` counts bytes that a snap length cut off.
Resemblance judgeDatagram(ByteView datagram, std::size_t missing);
/// A datagram that is all messages with such headers is clear.
bool isSound(const Header& header);
/// The size of the message that starts with this header in a TCP stream. Absent if its Length cannot be true, so that
/// the next message cannot be found.
std::optional<std::size_t> framedSize(const Header& header);
/// `lenient` admits a flawed header.
net::Framer::Probe probeStream(ByteView head, bool lenient);

/// A quick test that every header passes which `probeStream` takes without leniency.
inline bool mayStartHeader(ByteView bytes)
{
    return bytes.size() < 16 || (bytes[12] == 1 && bytes[4] == 0);
}

} // namespace reprowire::someip
