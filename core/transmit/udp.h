#pragma once

#include "core/wire/bytes.h"
#include "core/wire/result.h"

namespace reprowire::transmit {

struct Target {
    /// "192.0.2.1:30509", "[fd00::1]:7411" or "localhost:7411"
    std::string destination;
    /// 0 lets the system choose.
    u16 sourcePort = 0;
    /// For a multicast destination; empty leaves it to the routing table.
    std::string interface {
    };
};

/// The way that a datagram takes out of this machine.
struct Route {
    std::string interface;
    std::string source;
    std::string destination;
    bool multicast = false;
};

/// Asks the routing table, and sends nothing.
Result<Route> routeTo(const Target& target);
/// Sends the bytes as one datagram. The route's source has the port that was used.
Result<Route> sendDatagram(const Target& target, ByteView bytes);

} // namespace reprowire::transmit
