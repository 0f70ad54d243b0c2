#pragma once

#include "core/index/store.h"

namespace reprowire::index {

/// "Decode as": overrides recognition for traffic from or to a port.
struct DecodeRule {
    net::Transport transport = net::Transport::Udp;
    u16 port = 0;
    Protocol protocol = Protocol::Other;

    /// In tshark's form: "udp.port==30490,someip". The protocol is rtps, someip or none.
    static Result<DecodeRule> parse(std::string_view text);
    std::string text() const;
    bool operator==(const DecodeRule&) const = default;
};

/// Of several that apply, the last wins.
using DecodeRules = std::vector<DecodeRule>;

/// Which bytes count where SOME/IP-TP segments overlap. AUTOSAR keeps the last (PRS_SOMEIP_00752), vsomeip the first.
enum class Overlap : u8 { Last, First };

} // namespace reprowire::index
