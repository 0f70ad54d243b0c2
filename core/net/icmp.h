#pragma once

#include "core/net/dissector.h"

namespace reprowire::net {

Dissector icmpDissector();
Dissector icmpv6Dissector();

/// "Port unreachable: UDP to 192.0.2.1:30509"
std::string describe(const Unreachable& unreachable);

} // namespace reprowire::net
