#pragma once

#include "core/util/bytes.h"

namespace reprowire::someip {

constexpr std::size_t headerSize = 16;
/// Length does not count the first 8 bytes of the header. The other 8 bytes of the header are its smallest value.
constexpr std::size_t uncountedSize = 8;
/// The offsets of the header fields that are used without a walk: to search a stream byte by byte, and to patch a
/// reassembled message.
constexpr std::size_t lengthOffset = 4;
constexpr std::size_t protocolVersionOffset = 12;
constexpr std::size_t messageTypeOffset = 14;
constexpr u8 tpFlag = 0x20;
constexpr u8 ackFlag = 0x40;
constexpr u16 discoveryService = 0xFFFF;
constexpr u16 discoveryMethod = 0x8100;

enum class MessageType : u8 {
    Request = 0x00,
    FireAndForget = 0x01,
    Notification = 0x02,
    Response = 0x80,
    Error = 0x81
};

struct Header {
    u16 service = 0;
    u16 method = 0;
    u32 length = 0;
    u16 client = 0;
    u16 session = 0;
    u8 protocolVersion = 0;
    u8 interfaceVersion = 0;
    /// Includes the TP flag.
    u8 type = 0;
    u8 returnCode = 0;

    MessageType kind() const { return MessageType{static_cast<u8>(type & ~tpFlag)}; }
    bool isSegment() const { return (type & tpFlag) != 0; }
    bool isAnswer() const { return kind() == MessageType::Response || kind() == MessageType::Error; }
    bool hasKnownType() const
    {
        const int plain = type & ~(tpFlag | ackFlag);
        return plain <= 0x02 || plain == 0x80 || plain == 0x81;
    }
    bool isDiscovery() const { return service == discoveryService && method == discoveryMethod; }
    bool isCookie() const
    {
        return service == 0xFFFF && (method & 0x7FFF) == 0 && length == 8 && client == 0xDEAD && session == 0xBEEF;
    }
    u64 size() const { return u64{length} + uncountedSize; }
};

} // namespace reprowire::someip
