#pragma once

#include "core/net/dissector.h"

namespace reprowire::net {

Dissector igmpDissector();
/// The names of the types of group records, which IGMPv3 and MLDv2 share.
wire::ValueNames groupRecordTypes();

} // namespace reprowire::net
