#pragma once

#include "core/net/dissector.h"

namespace reprowire::net {

Dissector arpDissector();

} // namespace reprowire::net
