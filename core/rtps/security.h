#pragma once

#include "core/rtps/elements.h"

/// The authentication handshake of DDS Security, whose messages are not encrypted.
namespace reprowire::rtps {

struct HandshakeMessage {
    /// In the order of the handshake. `Other` asks the peer to begin, or is of a plugin that we do not know.
    enum class Stage : u8 { Other, Request, Reply, Final };

    Stage stage = Stage::Other;
    GuidPrefix destination{};
};

/// Reads a sample of the stateless message writer, with its encapsulation header. The start of the sample is enough.
/// Returns nothing if it does not fit.
std::optional<HandshakeMessage> readHandshake(ByteView payload);
/// Shows the fields of such a sample as an overlay, which the composer cannot use.
void showHandshake(const wire::Cursor& outer, ByteView payload);

class DiscoveryDatabase;
struct Submessage;

/// Whether DDS Security protects the payload of a user's sample.
bool isProtected(const DiscoveryDatabase& discoveryDatabase, const Submessage& data, ByteView payload);

} // namespace reprowire::rtps
