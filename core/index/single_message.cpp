#include "core/index/single_message.h"

#include "core/index/row_fields.h"

namespace reprowire::index {

std::vector<ByteView> messagesIn(Protocol protocol, ByteView datagram, const MessageContext& context)
{
    std::vector<ByteView> messages;
    while (!datagram.empty()) {
        wire::Cursor cursor(datagram);
        recordOf(protocol)->walk(cursor, context, false);
        messages.push_back(datagram.first(cursor.position()));
        datagram = cursor.unread();
    }
    return messages;
}

void walkSingleMessage(Protocol protocol, ByteView message, const MessageContext& context, wire::Listener& listener,
                       const Layers& layers, std::size_t missing)
{
    const ProtocolRecord& record = *recordOf(protocol);
    wire::Cursor cursor(message, &listener, missing);
    if (layers.summary || layers.malformed) {
        wire::Cursor check(message, nullptr, missing);
        std::string summary = record.summarize(check, context);
        if (!check.brokenRule().empty()) {
            summary += malformedSuffix(check.brokenRule());
            cursor.addGenerated(malformedField, 1);
        }
        cursor.addGenerated(summaryField, asBytes(summary));
    }
    if (layers.covers(protocol))
        record.walk(cursor, context, layers.values);
}

} // namespace reprowire::index
