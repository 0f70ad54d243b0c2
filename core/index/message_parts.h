#pragma once

#include "core/index/row_reader.h"

namespace reprowire::index {

/// Identifies a stream by the ids that are in its messages.
struct StreamKey {
    /// `Unreadable` is a message that shows no stream, such as an encrypted one.
    enum class Kind : u8 { OtherFrames, Writer, DdsDiscovery, Method, Event, ServiceDiscovery, Unreadable };

    Kind kind = Kind::OtherFrames;
    rtps::Guid writer{};
    u16 service = 0;
    u16 member = 0;
    net::Endpoint server{};
    net::Transport transport = net::Transport::None;
    /// Only an event has a destination.
    net::Endpoint destination{};

    bool isUserData() const { return kind == Kind::Writer || kind == Kind::Method || kind == Kind::Event; }
    bool isDds() const { return kind == Kind::Writer || kind == Kind::DdsDiscovery; }
    u64 hash() const;
    auto operator<=>(const StreamKey&) const = default;
};

/// The English name of a kind of stream that is not user data; pass it to `translated` to show it.
std::string_view nameOf(StreamKey::Kind kind);

/// The part of a message that belongs to one stream: a submessage with the INFO submessages before it, or a whole
/// SOME/IP message.
struct MessagePart {
    StreamKey stream{};
    std::size_t size = 0;
    /// These two are set only for RTPS. The entity is 0 unless the sender is a user's writer or reader, and the
    /// receiver is unknown if the message names none.
    rtps::Guid sender{};
    rtps::GuidPrefix receiver{};
    /// It comes from a reader or a client.
    bool isFromConsumer = false;
    /// It is a response, an ACKNACK, or the Ack or Nack of a subscription.
    bool isAnswer = false;
    /// It completes a sample, an event, a request or a response.
    bool hasPayload = false;
    /// It is equal for two parts that differ only in their numbers and payloads.
    u64 signature = 0;
};

/// Replaces `parts`. Every row has at least one part, and their sizes add up to that of the message.
void readParts(RowReader& reader, RowId id, std::vector<MessagePart>& parts);

} // namespace reprowire::index
