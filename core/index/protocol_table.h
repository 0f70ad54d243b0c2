#pragma once

#include "core/index/protocol_dispatch.h"
#include "core/index/rtps_rows.h"
#include "core/index/someip_rows.h"

namespace reprowire::index {

/// The protocols whose messages are rows, in the order of `Protocol`. If two recognize the same bytes equally well, the
/// earlier one wins.
using ProtocolTable = ProtocolDispatch<RtpsRows, SomeIpRows>;

} // namespace reprowire::index
