#pragma once

#include "core/rtps/submessage.h"

namespace reprowire::rtps {

/// A submessage, and the state of the receiver that applies to it. It is aligned, so that the members in common use
/// take few cache lines.
struct alignas(64) ReceivedSubmessage {
    Receiver receiver;
    Submessage submessage;
};
static_assert(sizeof(ReceivedSubmessage) <= 256, "Each further cache line makes reading a capture slower");

/// Walks a message straight into the list, which is faster than copying what a `Visitor` gets. An INFO_TS is left out
/// unless it ends the message, because its time is in the `receiver` of the submessages that follow.
///
/// Returns false if the added submessages must not be used: the message is malformed, the list has become too long, or
/// there is an announcement, which lasts only as long as its walk.
bool appendSubmessages(ByteView datagram, std::vector<ReceivedSubmessage>& list);

} // namespace reprowire::rtps
