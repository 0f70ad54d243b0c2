#pragma once

#include "core/net/dissector.h"

namespace reprowire::net {

/// The Technically Enhanced Capture Module Protocol, in which capture modules pass on the frames that they tap.
Dissector tecmpDissector();

} // namespace reprowire::net
