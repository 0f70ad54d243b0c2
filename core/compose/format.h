#pragma once

#include "core/rtps/typing.h"
#include "core/wire/donor.h"

namespace reprowire::index {
class Catalog;
}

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

/// A format with the definitions of its payloads, if any.
struct Grammar {
    Grammar(Format kind, std::shared_ptr<const index::Catalog> definitions = {})
        : format(kind), catalog(std::move(definitions))
    {
    }
    operator Format() const { return format; }

    Format format;
    std::shared_ptr<const index::Catalog> catalog;
    /// For the payloads of an RTPS message, in order.
    std::vector<rtps::Typing> typings{};
};

/// With the decoder's notes and problems.
wire::Node decodeTree(const Grammar& format, ByteView bytes);
bool fitsInTree(const Grammar& format, ByteView bytes);
wire::Node walkTree(const Grammar& format, wire::Donor& donor);
/// A walk completes what is cut and drops what fits no field, so an edit takes from it only the part that it needs.
wire::Node rewalk(const Grammar& format, const wire::Node& tree);

/// The node that has the same place in another walk of the message, if there is one.
wire::Node* counterpart(const wire::Node& tree, const wire::Path& path, wire::Node& other);
bool haveSameShape(const wire::Node& left, const wire::Node& right);

} // namespace reprowire::compose
