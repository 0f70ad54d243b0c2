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
    /// Specific to Cyclone DDS, which sends it as the first submessage of each message over TCP.
    MessageLength = 0x81,
    /// These three are specific to RTI Connext.
    DataSession = 0x14,
    DataBatch = 0x18,
    HeartbeatBatch = 0x19,
};

/// The state of the RTPS message receiver. An INFO submessage changes it for the submessages that follow.
struct Receiver {
    VendorId vendor = 0;
    GuidPrefix source{};
    /// All zeros if the message is for any participant.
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

/// The result of walking one submessage. Its views are valid as long as the bytes that were walked.
struct Submessage {
    enum class Content : u8 { None, Sample, Key };

    // The members that every DATA and HEARTBEAT needs come first, so that the indexer reads few cache lines.
    Kind kind = Kind::Pad;
    /// False if this submessage or an earlier one is invalid, so that a receiver does not act on it.
    bool valid = true;
    /// The submessage has fewer bytes than its length says, as happens with a snap length.
    bool cut = false;
    /// The submessage passes between a writer and a reader, and its entity ids and numbers could be read.
    bool addressed = false;
    bool final = false;
    /// The HEARTBEAT asserts the writer's liveliness.
    bool liveliness = false;
    Content content = Content::None;
    bool standardPayload = true;
    /// The inline QoS or the header extension has a parameter that discovery data also has, such as the name of the
    /// topic.
    bool hasInlineDiscoveryData = false;
    /// `appendSubmessages` has left out an INFO_TS before this submessage.
    bool followsTimestamp = false;
    VendorId vendor = 0;
    /// Counted from the start of the message.
    u32 offset = 0;
    Guid writer{};
    Guid reader{};
    /// The sequence number of a sample, the first number of a HEARTBEAT, or the start of a GAP.
    SequenceNumber number = 0;
    /// The last number of a HEARTBEAT, or the last fragment of a HEARTBEAT_FRAG.
    i64 last = 0;
    /// The payload with its encapsulation header. For DATA_FRAG, it is the fragments of this submessage.
    ByteView payload{};
    /// The contents of a discovery DATA, and otherwise null.
    const Announcement* announcement = nullptr;
    i32 count = 0;
    u32 status = 0;
    std::optional<Guid> keyHash{};

    FragmentRange fragments{};
    NumberSet set{};
    /// All zeros if the inline QoS names no related sample.
    SampleIdentity related{};
    /// The length of the whole message, if this is a HEADER_EXTENSION or MSG_LEN that gives it.
    u32 messageSize = 0;

    /// Empty for an id that is unknown for the vendor.
    std::string_view name() const;
    bool isData() const { return kind == Kind::Data || kind == Kind::DataFrag; }
    /// A vendor's own submessage about the samples from `number` to `last` of a writer. It is not `addressed`.
    bool isOfVendor() const
    {
        return !addressed && writer.entity != 0 &&
               (kind == Kind::DataSession || kind == Kind::DataBatch || kind == Kind::HeartbeatBatch);
    }
    /// Whether the payload is the start of a sample.
    bool startsSample() const { return content == Content::Sample && (kind == Kind::Data || fragments.first == 1); }
    bool removes() const { return (status & (Announcement::disposed | Announcement::unregistered)) != 0; }
    /// The participant or endpoint that a discovery DATA is about.
    std::optional<Guid> subject() const
    {
        if (!announcement)
            return keyHash;
        const bool ofParticipant = entity::roleOf(writer.entity) == entity::BuiltInTopic::Participants;
        const std::optional<Guid>& named = ofParticipant ? announcement->participant : announcement->endpoint;
        return named ? named : keyHash;
    }
};

} // namespace reprowire::rtps
