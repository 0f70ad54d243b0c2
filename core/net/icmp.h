#pragma once

#include "core/net/dissector.h"

namespace reprowire::net {

Dissector icmpDissector();
Dissector icmpv6Dissector();

} // namespace reprowire::net
