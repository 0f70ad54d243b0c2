#pragma once

#include "core/wire/donor.h"

namespace reprowire::compose {

/// What a draft is a draft of.
enum class Format : u8 {
    Rtps,
    /// One or more messages of a datagram.
    SomeIp,
    /// Ethernet and what follows it, up to the payload.
    Headers,
    Bytes,
};

/// With the decoder's notes and problems.
wire::Node decodeTree(Format format, ByteView bytes);
wire::Node walkTree(Format format, wire::Donor& donor);
/// A walk completes what is cut and drops what fits no field, so an edit takes from it only the part that it needs.
wire::Node rewalk(Format format, const wire::Node& tree);

/// The node that has the same place in another walk of the message, if there is one.
wire::Node* counterpart(const wire::Node& tree, const wire::Path& path, wire::Node& other);
bool haveSameShape(const wire::Node& left, const wire::Node& right);

} // namespace reprowire::compose
