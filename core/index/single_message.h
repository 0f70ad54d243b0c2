#pragma once

#include "core/index/layers.h"
#include "core/index/protocol.h"

/// Reads messages that are in no capture, such as those that a simulated peer is about to send. A filter finds the same
/// fields, the same `summary` and the same `malformed` in them as in the rows of a capture.
namespace reprowire::index {

/// Splits a datagram into the messages that would each be a row. `protocol` must not be `Protocol::Other`.
std::vector<ByteView> messagesIn(Protocol protocol, ByteView datagram, const MessageContext& context);

/// Reports the fields of one message. The message has no frame and no headers, so `layers.frame`,
/// `layers.encapsulation` and `layers.network` are left to the caller, who must supply or refuse them. `missing` counts
/// the bytes at the end of the message that are not given.
void walkSingleMessage(Protocol protocol, ByteView message, const MessageContext& context, wire::Listener& listener,
                       const Layers& layers, std::size_t missing = 0);

} // namespace reprowire::index
