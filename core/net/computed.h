#pragma once

#include "core/wire/field.h"

namespace reprowire::net {

/// The lengths and checksums of IP, UDP and TCP, in a tree of one frame.

/// The size from the start of the field's header to the end of the frame, plus the field's `sizeOffset`.
Result<wire::OwnedValue> sizeFromHeader(const wire::NodeContext& context);
Result<wire::OwnedValue> headerChecksum(const wire::NodeContext& context);
Result<wire::OwnedValue> udpChecksumOf(const wire::NodeContext& context);
Result<wire::OwnedValue> tcpChecksumOf(const wire::NodeContext& context);

} // namespace reprowire::net
