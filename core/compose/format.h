#pragma once

#include "core/rtps/payload_type_choice.h"
#include "core/wire/value_source.h"

namespace reprowire::index {
class LoadedDefinitions;
}

namespace reprowire::compose {

/// The kind of message that a draft holds. Each has a `FormatRecord`.
enum class Format : u8 {
    Rtps,
    /// One or more messages of a datagram.
    SomeIp,
    /// The Ethernet header and the headers that follow it, without the payload.
    Headers,
    Bytes,
};

/// A format with the definitions of its payloads, if any.
struct MessageFormat {
    MessageFormat(Format kind, std::shared_ptr<const index::LoadedDefinitions> definitions = {})
        : format(kind), loadedDefinitions(std::move(definitions))
    {
    }
    operator Format() const { return format; }

    Format format;
    std::shared_ptr<const index::LoadedDefinitions> loadedDefinitions;
    /// For the payloads of an RTPS message, in order.
    std::vector<rtps::PayloadTypeChoice> typeChoices{};
};

/// The tree includes generated fields and problems.
wire::Node decodeTree(const MessageFormat& format, ByteView bytes);
/// False if the bytes have more fields than a tree may hold.
bool fitsInTree(const MessageFormat& format, ByteView bytes);
wire::Node walkTree(const MessageFormat& format, wire::ValueSource& valueSource);
/// Walks the format again, with the values of the tree. The walk completes truncated structures and drops bytes that
/// fit no field, so an edit should copy only the part that it needs from the result.
wire::Node rewalk(const MessageFormat& format, const wire::Node& tree);

/// The node that has the same place in another walk of the message, if there is one.
wire::Node* counterpart(const wire::Node& tree, const wire::Path& path, wire::Node& other);
bool haveSameShape(const wire::Node& left, const wire::Node& right);

} // namespace reprowire::compose
