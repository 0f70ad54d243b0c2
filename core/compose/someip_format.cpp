#include "core/compose/someip_format.h"

#include "core/compose/defined.h"
#include "core/compose/splitting.h"
#include "core/compose/value_edits.h"
#include "core/someip/option_runs.h"
#include "core/someip/summary.h"
#include "core/util/text.h"

namespace reprowire::compose {

using namespace wire;

namespace {

void walkSomeIpDraft(Cursor& cursor, const MessageFormat& format)
{
    someip::walkDatagram(cursor, format.loadedDefinitions.get());
}

std::string summarizeSomeIpDraft(const MessageFormat& format, ByteView bytes)
{
    constexpr std::size_t mostMessages = 4;
    std::vector<std::string> parts;
    for (Cursor cursor(bytes); cursor.remaining() > 0 && parts.size() < mostMessages;)
        parts.push_back(someip::summarize(someip::walkMessage(cursor), {}, format.loadedDefinitions.get()));
    return parts.empty() ? counted(0, "byte") : joined(parts, "; ");
}

Result<std::vector<Bytes>> segmentsOf(const Draft& draft, u32 size)
{
    if (size % 16 != 0)
        return failure("a TP segment holds a multiple of 16 bytes, such as {}", std::max(size / 16 * 16, 16U));
    // Segments carry the payload as bytes, so the draft is decoded again without its definitions.
    const Draft plain =
        draft.messageFormat().loadedDefinitions ? Draft::decode(Format::SomeIp, draft.bytes()).value_or(draft) : draft;
    Node tree = withNamed(plain, "someip.messagetype.tp", "1").value_or(draft).tree();
    Node* word = findFirst(tree, "someip.tp");
    Node* payload = findFirst(tree, "someip.payload");
    if (tree.children.size() != 1 || !word || !payload)
        return failure("only one whole message of a known type can be split into TP segments");
    const Field* offsetBits = findFirst(*word, "someip.tp.offset")->field;
    const Field* moreBit = findFirst(*word, "someip.tp.flags.more_segments")->field;
    return encodePieces(tree, *payload, Bytes(payload->bytes), size, [&](std::size_t offset, bool isLast) {
        assign(*word, offsetBits, {offset});
        assign(*word, moreBit, {isLast ? 0U : 1U});
    });
}

MessageFormat withServiceDefinitions(ByteView message, const PayloadTypes& types)
{
    return messageFormatFor(Format::SomeIp, message, types.loadedDefinitions);
}

std::optional<bool> isFromSomeIpServer(ByteView message)
{
    if (message.size() < someip::headerSize)
        return std::nullopt;
    const someip::Header header = someip::readHeader(message);
    return header.isAnswer() || header.kind() == someip::MessageType::Notification;
}

/// Other ids in the header bring the fields of SD or of another method. They never turn fields into plain bytes.
bool idsBringFields(const Node& changed, const Path& path)
{
    return path.size() == 2 && path.front() < changed.children.size() &&
           !findFirst(changed.children[path.front()], "someip.payload");
}

} // namespace

FormatRecord someIpFormat()
{
    return {.format = Format::SomeIp,
            .key = "someip",
            .protocol = index::Protocol::SomeIp,
            .topLevel = FormatRecord::TopLevel::MessageList,
            .walk = walkSomeIpDraft,
            .summarize = summarizeSomeIpDraft,
            .split = segmentsOf,
            .withPayloadTypes = withServiceDefinitions,
            .isFromServer = isFromSomeIpServer,
            .makeEditable = someip::generalizeRuns,
            .bringsFields = idsBringFields};
}

} // namespace reprowire::compose
