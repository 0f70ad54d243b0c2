#pragma once

#include "core/someip/discovery.h"
#include "core/someip/header.h"

#include <memory>

namespace reprowire::someip {

class ServiceDefinitions;

struct Segment {
    u32 offset = 0;
    bool more = false;
};

/// The result of walking one message. Its views are valid as long as the bytes that were walked.
struct Message {
    Header header{};
    bool hasWholeHeader = false;
    /// The message has fewer bytes than its Length says.
    bool cut = false;
    std::optional<Segment> segment{};
    /// The bytes after the header, or after the TP header of a segment.
    ByteView payload{};
    /// Null unless this is an SD message. It is a pointer, so that the many other messages are small.
    std::shared_ptr<const Discovery> discovery{};
    /// The whole message, as far as it was captured.
    ByteView bytes{};
};

/// Walks one message, and leaves the cursor at the next message. If the definitions describe the payload, its values
/// are walked too.
Message walkMessage(wire::Cursor& cursor, const ServiceDefinitions* serviceDefinitions = nullptr);
/// Walks messages to the end of the cursor.
void walkDatagram(wire::Cursor& cursor, const ServiceDefinitions* serviceDefinitions = nullptr);
/// Appends the messages of a whole datagram. It stops and returns false at one that is malformed, or that is of service
/// discovery.
bool appendMessages(ByteView datagram, std::vector<Message>& list);
/// `bytes` must hold a whole header.
Header readHeader(ByteView bytes);
/// Takes the header of a TP segment followed by the reassembled payload. Corrects the Length and clears the TP flag,
/// which gives the original message.
void makeWhole(Bytes& headerAndPayload);

/// Empty if the code has no standard name.
std::string_view returnCodeName(u8 code);

} // namespace reprowire::someip
