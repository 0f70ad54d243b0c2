#pragma once

#include "core/rtps/message.h"
#include "core/wire/fixed_part.h"

/// The descriptors and helpers that the `*_submessages.cpp` files share.
namespace reprowire::rtps {

/// What the walk of one submessage's body reads from and writes to.
struct Body {
    wire::Cursor& cursor;
    u8 flags;
    Receiver& receiver;
    Submessage& out;
    std::optional<Announcement>& announcement;
    const DecodeContext& decodeContext;
    /// May be null.
    Visitor* visitor;
};

struct SubmessageType {
    Kind kind;
    std::string_view name;
    const wire::U8* flags;
    /// Null if the body is shown as bytes.
    void (*walk)(Body&) = nullptr;
    /// For a vendor-specific id, the vendors that use it with this meaning.
    vendor::Family family = vendor::Family::Other;
};

std::span<const SubmessageType> dataSubmessages();
std::span<const SubmessageType> reliabilitySubmessages();
std::span<const SubmessageType> infoSubmessages();
std::span<const SubmessageType> extensionSubmessages();

inline const wire::Bits littleEndian{"rtps.flag.endianness", "Little-endian", 0x01};

inline wire::U8 flagsField(std::vector<const wire::Field*> bits, u8 initial = 0)
{
    bits.insert(bits.begin(), &littleEndian);
    return {"rtps.sm.flags",
            "Flags",
            wire::FieldType::Hex,
            {.bits = std::move(bits), .affectsLayout = true, .initial = initial | littleEndian.mask}};
}

inline const wire::Octets opaqueBody{"rtps.sm.body", "Body"};
inline const wire::U8 plainFlags = flagsField({});
inline const wire::Octets sourcePrefix{"rtps.guidPrefix.src",
                                       "Source GUID prefix",
                                       12,
                                       wire::FieldType::Blob,
                                       {.alias = "rtps.guidPrefix", .caption = wire::Caption::Summary}};

inline const wire::Bits readerKey{"rtps.sm.rdEntityId.entityKey", "Key", 0xFFFFFF00, wire::FieldType::Hex};
inline const wire::Bits readerKind = entityKindField("rtps.sm.rdEntityId.entityKind");
inline const wire::U32 readerId = entityIdField("rtps.sm.rdEntityId", "Reader", readerKey, readerKind);
inline const wire::Bits writerKey{"rtps.sm.wrEntityId.entityKey", "Key", 0xFFFFFF00, wire::FieldType::Hex};
inline const wire::Bits writerKind = entityKindField("rtps.sm.wrEntityId.entityKind");
inline const wire::U32 writerId = entityIdField("rtps.sm.wrEntityId", "Writer", writerKey, writerKind);
inline const wire::WordPair writerNumber = sequenceNumberField("rtps.sm.writerSN", "Sequence number");

enum class SentBy : u8 { Writer, Reader };

inline ByteOrder orderOf(u8 flags)
{
    return littleEndian.in(flags) ? ByteOrder::Little : ByteOrder::Big;
}

/// `fields` is the body's cursor, or a `wire::FixedPart` of it.
[[gnu::always_inline]] inline void walkEntities(auto& fields, Body& body, SentBy sender)
{
    const Receiver& receiver = body.receiver;
    body.out.reader = {sender == SentBy::Reader ? receiver.source : receiver.destination, fields.read(readerId)};
    body.out.writer = {sender == SentBy::Writer ? receiver.source : receiver.destination, fields.read(writerId)};
}

inline void walkEntities(Body& body, SentBy sender)
{
    walkEntities(body.cursor, body, sender);
}

[[gnu::always_inline]] inline void walkWriterNumber(auto& fields, Submessage& out)
{
    out.number = static_cast<SequenceNumber>(fields.read(writerNumber));
    fields.require(out.number > 0, writerNumber, "A sample's sequence number must be at least 1");
}

} // namespace reprowire::rtps
