#pragma once

#include "core/someip/discovery.h"
#include "core/someip/header.h"

namespace reprowire::someip {

class ServiceDefinitions;

struct Segment {
    u32 offset = 0;
    bool more = false;
};

/// What a walk learns about one message. Its views last as long as the bytes that were walked.
struct Message {
    Header header{};
    bool hasWholeHeader = false;
    /// The bytes end before Length does.
    bool cut = false;
    std::optional<Segment> segment{};
    /// After the header, and for a segment after the TP word.
    ByteView payload{};
    std::optional<Discovery> discovery{};
    /// All of it, as far as it is there.
    ByteView bytes{};
};

/// Walks one message, and leaves the cursor at the next. With a catalog, a payload that it knows is walked too.
Message walkMessage(wire::Cursor& cursor, const ServiceDefinitions* serviceDefinitions = nullptr);
/// Walks messages to the end of the cursor.
void walkDatagram(wire::Cursor& cursor, const ServiceDefinitions* serviceDefinitions = nullptr);
/// `bytes` must hold a whole header.
Header readHeader(ByteView bytes);
/// Turns a segment's header, followed by the reassembled payload, into the original message.
void makeWhole(Bytes& headerAndPayload);

/// Empty if the code has no standard name.
std::string_view returnCodeName(u8 code);

} // namespace reprowire::someip
