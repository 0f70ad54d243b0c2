#pragma once

#include "core/net/dissector.h"

namespace reprowire::net {

/// ASAM's Capture Module Protocol, the successor of TECMP.
Dissector asamCmpDissector();

} // namespace reprowire::net
