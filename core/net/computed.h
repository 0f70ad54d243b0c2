#pragma once

#include "core/wire/field.h"

namespace reprowire::net {

/// The lengths and checksums of IP, UDP and TCP, in a tree of one frame.

/// From the start of the field's header to the end of the frame, plus the field's bias.
Result<wire::OwnedValue> sizeFromHeader(const wire::Site& site);
Result<wire::OwnedValue> headerChecksum(const wire::Site& site);
Result<wire::OwnedValue> udpChecksumOf(const wire::Site& site);
Result<wire::OwnedValue> tcpChecksumOf(const wire::Site& site);

} // namespace reprowire::net
