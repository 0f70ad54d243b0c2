#pragma once

#include "core/rtps/announcement.h"

namespace reprowire::rtps {

enum class Kind : u8 {
    HeaderExtension = 0x00,
    Pad = 0x01,
    AckNack = 0x06,
    Heartbeat = 0x07,
    Gap = 0x08,
    InfoTimestamp = 0x09,
    InfoSource = 0x0C,
    InfoReplyIp4 = 0x0D,
    InfoDestination = 0x0E,
    InfoReply = 0x0F,
    NackFrag = 0x12,
    HeartbeatFrag = 0x13,
    Data = 0x15,
    DataFrag = 0x16,
    SecureBody = 0x30,
    SecurePrefix = 0x31,
    SecurePostfix = 0x32,
    SecureMessagePrefix = 0x33,
    SecureMessagePostfix = 0x34,
    /// Cyclone's; the first submessage over TCP.
    MessageLength = 0x81,
};

/// The receiver's state, which INFO submessages change for those after them.
struct Receiver {
    VendorId vendor = 0;
    GuidPrefix source{};
    /// Unknown if the message is for anyone.
    GuidPrefix destination{};
    std::optional<Nanoseconds> timestamp{};
};

struct FragmentRange {
    u32 first = 0;
    u16 count = 0;
    u16 size = 0;
    u32 sampleSize = 0;

    u64 offset() const { return u64{first - 1} * size; }
    u64 last() const { return u64{first} + count - 1; }
    u64 total() const { return size ? (u64{sampleSize} + size - 1) / size : 0; }
};

/// What a walk learns about one submessage. Its views last as long as the bytes that were walked.
struct Submessage {
    enum class Content : u8 { None, Sample, Key };

    Kind kind = Kind::Pad;
    /// Empty for an unknown id.
    std::string_view name{};
    /// From the start of the message.
    std::size_t offset = 0;
    VendorId vendor = 0;
    /// False if this submessage or an earlier one is invalid, so that a receiver does not act on it.
    bool valid = true;
    /// The snap length cut it short.
    bool cut = false;
    /// It passes between a writer and a reader, and its ids and numbers could be read.
    bool addressed = false;
    bool final = false;
    Guid writer{};
    Guid reader{};
    /// The sample's number, a HEARTBEAT's first, or a GAP's start.
    SequenceNumber number = 0;
    /// A HEARTBEAT's last number, or a HEARTBEAT_FRAG's last fragment.
    i64 last = 0;
    NumberSet set{};
    i32 count = 0;

    Content content = Content::None;
    bool standardPayload = true;
    /// With its encapsulation header. For DATA_FRAG, the fragments.
    ByteView payload{};
    FragmentRange fragments{};
    u32 status = 0;
    std::optional<Guid> keyHash{};
    /// The content of a discovery DATA.
    const Announcement* announcement = nullptr;
    /// The length of the whole message, for the submessages that give it.
    u32 messageSize = 0;

    bool isData() const { return kind == Kind::Data || kind == Kind::DataFrag; }
    bool removes() const { return (status & (Announcement::disposed | Announcement::unregistered)) != 0; }
    /// The participant or endpoint that a discovery DATA is about.
    std::optional<Guid> subject() const
    {
        const bool ofParticipant = entity::roleOf(writer.entity) == entity::Role::Participants;
        const std::optional<Guid> named = !announcement   ? std::nullopt
                                          : ofParticipant ? announcement->participant
                                                          : announcement->endpoint;
        return named ? named : keyHash;
    }
};

} // namespace reprowire::rtps
