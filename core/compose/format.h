#pragma once

#include "core/rtps/payload_type_choice.h"
#include "core/wire/value_source.h"

namespace reprowire::index {
class LoadedDefinitions;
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

/// With the decoder's notes and problems.
wire::Node decodeTree(const MessageFormat& format, ByteView bytes);
bool fitsInTree(const MessageFormat& format, ByteView bytes);
wire::Node walkTree(const MessageFormat& format, wire::ValueSource& valueSource);
/// A walk completes what is cut and drops what fits no field, so an edit takes from it only the part that it needs.
wire::Node rewalk(const MessageFormat& format, const wire::Node& tree);

/// The node that has the same place in another walk of the message, if there is one.
wire::Node* counterpart(const wire::Node& tree, const wire::Path& path, wire::Node& other);
bool haveSameShape(const wire::Node& left, const wire::Node& right);

} // namespace reprowire::compose
