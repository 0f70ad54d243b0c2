#pragma once

#include "core/index/store.h"
#include "core/someip/segmented_message.h"

namespace reprowire::index {

/// "Decode as": overrides recognition for traffic from or to a port.
struct DecodeRule {
    net::Transport transport = net::Transport::Udp;
    u16 port = 0;
    Protocol protocol = Protocol::Other;

    /// Takes tshark's form: "udp.port==30490,someip". The protocol is the key of a `ProtocolRecord`, or "none".
    static Result<DecodeRule> parse(std::string_view text);
    std::string text() const;
    bool operator==(const DecodeRule&) const = default;
};

/// If several rules apply to a packet, the last one wins.
using DecodeRules = std::vector<DecodeRule>;

using someip::Overlap;

} // namespace reprowire::index
