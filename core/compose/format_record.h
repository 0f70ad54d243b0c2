#pragma once

#include "core/compose/draft.h"
#include "core/index/store.h"

#include <span>

namespace reprowire::rtps {
class TypeResolver;
}

namespace reprowire::compose {

class SampleFormats;

/// Where the types of payloads come from, when a message that was captured or sent becomes a draft.
struct PayloadTypes {
    const std::shared_ptr<const index::LoadedDefinitions>& loadedDefinitions;
    SampleFormats& sampleFormats;
    rtps::TypeResolver& typeResolver;
};

/// Describes one format of drafts. The members with a default are optional.
struct FormatRecord {
    /// What the top level of the tree holds.
    enum class TopLevel : u8 {
        /// One group or leaf, whose key in a scenario is `key`.
        OneItem,
        /// A list of messages. A scenario may write a single message without the list.
        MessageList,
        /// A sequence of headers, in which each names the next.
        Headers,
    };

    Format format;
    /// The key of the message in a scenario file.
    std::string_view key;
    /// The protocol of the rows that become drafts of this format.
    index::Protocol protocol = index::Protocol::Other;
    TopLevel topLevel = TopLevel::OneItem;
    /// The name of the template whose link a pasted message gets, if the pasted bytes have no addresses.
    std::string_view linkTemplate = "Request";

    void (*walk)(wire::Cursor& cursor, const MessageFormat& format);
    /// One line of printable text. The default is the size.
    std::string (*summarize)(const MessageFormat& format, ByteView bytes) = nullptr;
    /// Cuts a draft into the protocol's own segments or fragments, with at most `size` bytes of payload each.
    Result<std::vector<Bytes>> (*split)(const Draft& draft, u32 size) = nullptr;

    /// The format with the definitions that the payloads of this message need.
    MessageFormat (*withPayloadTypes)(ByteView message, const PayloadTypes& types) = nullptr;
    /// Whether the server sent the message. Empty if the message does not tell.
    std::optional<bool> (*isFromServer)(ByteView message) = nullptr;

    /// Adapts a decoded tree for editing.
    void (*makeEditable)(wire::Node& tree) = nullptr;
    /// Copies the user's choices from an edited tree into the format, so that its bytes decode in the same way.
    void (*rememberChoices)(const wire::Node& tree, MessageFormat& format) = nullptr;
    /// Whether a change of the field at `path` brings other fields, although its descriptor does not say so. `changed`
    /// is the tree, walked again after the change.
    bool (*bringsFields)(const wire::Node& changed, const wire::Path& path) = nullptr;
    /// Whether the walk leaves a node in the place of an optional member that is absent.
    bool marksAbsentMembers = false;
};

/// All records, in the order of `Format`.
std::span<const FormatRecord> formatRecords();
const FormatRecord& recordOf(Format format);
/// `Format::Bytes` if the composer has no format for the protocol.
Format formatOf(index::Protocol protocol);
/// The format for a message of the protocol, with the definitions that its payloads need.
MessageFormat typedFormatOf(index::Protocol protocol, ByteView message, const PayloadTypes& types);

} // namespace reprowire::compose
