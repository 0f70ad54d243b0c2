#include "core/index/message_parts.h"

#include "core/rtps/message.h"
#include "core/someip/message.h"

namespace reprowire::index {

namespace {

using StreamKind = StreamKey::Kind;

MessagePart partOf(const rtps::Submessage& submessage, const rtps::Receiver& receiver, bool completesSample)
{
    const bool isUser = rtps::entity::isUser(submessage.writer.entity);
    const bool isReply = submessage.kind == rtps::Kind::AckNack || submessage.kind == rtps::Kind::NackFrag;
    MessagePart part{.stream = {isUser ? StreamKind::Writer : StreamKind::DdsDiscovery},
                     .sender = {receiver.source, 0},
                     .receiver = receiver.destination,
                     .isFromConsumer = isReply,
                     .isAnswer = isReply};
    if (isUser) {
        part.stream.writer = submessage.writer;
        part.sender.entity = (isReply ? submessage.reader : submessage.writer).entity;
        part.hasPayload = submessage.kind == rtps::Kind::Data || completesSample ||
                          (submessage.isOfVendor() && submessage.kind != rtps::Kind::HeartbeatBatch);
    }
    const bool asksAgain = isReply && std::ranges::any_of(submessage.set.words, [](u32 word) { return word != 0; });
    part.signature = mixHash(submessage.writer.hash(),
                             u64{submessage.status} << 9 | u64{asksAgain} << 8 | static_cast<u8>(submessage.kind));
    if (const std::optional<rtps::Guid> subject = isUser ? std::nullopt : submessage.subject())
        part.signature = mixHash(part.signature, subject->hash());
    return part;
}

void readRtpsParts(RowReader& reader, RowId id, std::vector<MessagePart>& parts)
{
    const Store& store = *reader.snapshot().store;
    std::size_t start = 0;
    bool isOpen = false;
    rtps::Receiver latest;
    rtps::Visit visit([&](const rtps::Submessage& submessage, const rtps::Receiver& receiver) {
        latest = receiver;
        if (std::exchange(isOpen, submessage.addressed || submessage.isOfVendor()))
            parts.back().size = submessage.offset - std::exchange(start, submessage.offset);
        if (isOpen)
            parts.push_back(
                partOf(submessage, receiver,
                       submessage.kind == rtps::Kind::DataFrag && store.sampleCompletedBy(id, submessage.offset) != 0));
    });
    wire::Cursor cursor = reader.messageCursor(id);
    rtps::walkMessage(cursor, &visit);
    if (parts.empty())
        parts.push_back(
            {.stream = {StreamKind::Unreadable}, .sender = {latest.source, 0}, .receiver = latest.destination});
    parts.back().size += reader.snapshot().row(id).size - start;
}

MessagePart someIpPartOf(RowReader& reader, RowId id)
{
    wire::Cursor cursor = reader.messageCursor(id);
    const someip::Message message = someip::walkMessage(cursor);
    const someip::Header& header = message.header;
    const net::Flow& flow = reader.snapshot().flowOf(id);
    MessagePart part{.stream = {StreamKind::Unreadable}, .size = reader.snapshot().row(id).size};
    if (!message.hasWholeHeader || header.isCookie() || !header.hasKnownType())
        return part;
    part.signature = u64{header.service} << 32 | u64{header.method} << 16 | u64{header.type} << 8 | header.returnCode;
    if (header.isDiscovery()) {
        part.stream.kind = StreamKind::ServiceDiscovery;
        for (const someip::Entry& entry :
             message.discovery ? std::span(message.discovery->entries) : std::span<const someip::Entry>()) {
            part.isAnswer = entry.action() == someip::EntryAction::Ack || entry.action() == someip::EntryAction::Nack;
            part.signature = mixHash(part.signature, u64{entry.service} << 48 | u64{entry.instance} << 32 |
                                                         u64{entry.eventgroup} << 16 | u64{entry.major} << 8 |
                                                         static_cast<u8>(entry.action()));
        }
        return part;
    }
    const bool isEvent = header.kind() == someip::MessageType::Notification;
    part.isAnswer = header.isAnswer();
    part.isFromConsumer = !isEvent && !part.isAnswer;
    part.hasPayload = !message.segment;
    part.stream = {.kind = isEvent ? StreamKind::Event : StreamKind::Method,
                   .service = header.service,
                   .member = header.method,
                   .server = part.isFromConsumer ? flow.destination : flow.source,
                   .transport = flow.transport,
                   .destination = isEvent ? flow.destination : net::Endpoint()};
    return part;
}

} // namespace

std::string_view nameOf(StreamKey::Kind kind)
{
    switch (kind) {
    case StreamKind::DdsDiscovery: return translatable("DDS discovery");
    case StreamKind::ServiceDiscovery: return "SOME/IP-SD";
    case StreamKind::Unreadable: return translatable("Messages of no stream");
    default: return translatable("Other frames");
    }
}

u64 StreamKey::hash() const
{
    if (isDds())
        return writer.hash();
    return mixHash(mixHash(server.hash(), destination.hash()),
                   u64{service} << 24 | u64{member} << 8 | static_cast<u8>(kind));
}

void readParts(RowReader& reader, RowId id, std::vector<MessagePart>& parts)
{
    parts.clear();
    const Row& row = reader.snapshot().row(id);
    switch (row.protocol) {
    case Protocol::Rtps: return readRtpsParts(reader, id, parts);
    case Protocol::SomeIp: return parts.push_back(someIpPartOf(reader, id));
    case Protocol::Other: break;
    }
    parts.push_back({.size = row.size, .signature = std::hash<std::string>()(reader.protocolName(id))});
}

} // namespace reprowire::index
