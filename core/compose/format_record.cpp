#include "core/compose/format_record.h"

#include "core/compose/rtps_format.h"
#include "core/compose/someip_format.h"
#include "core/net/dissector.h"

#include <array>

namespace reprowire::compose {
namespace {

const wire::Octets bareBytes{"bytes.content", "Bytes"};

void walkHeaders(wire::Cursor& cursor, const MessageFormat& /*format*/)
{
    net::Packet packet;
    net::walkFrame(cursor, net::ethernetLink, packet);
    if (!packet.isIp || packet.fragment)
        return;
    net::walkTransport(cursor, packet);
    if (const net::Dissector* dissector = net::boundDissector(packet); dissector && dissector->walkComposedHeader)
        dissector->walkComposedHeader(cursor);
}

FormatRecord headersFormat()
{
    return {
        .format = Format::Headers, .key = "headers", .topLevel = FormatRecord::TopLevel::Headers, .walk = walkHeaders};
}

FormatRecord bytesFormat()
{
    return {.format = Format::Bytes, .key = "bytes", .walk = [](wire::Cursor& cursor, const MessageFormat&) {
                cursor.rest(bareBytes);
            }};
}

} // namespace

std::span<const FormatRecord> formatRecords()
{
    static const std::array records{rtpsFormat(), someIpFormat(), headersFormat(), bytesFormat()};
    return records;
}

const FormatRecord& recordOf(Format format)
{
    return formatRecords()[static_cast<std::size_t>(format)];
}

Format formatOf(index::Protocol protocol)
{
    for (const FormatRecord& record : formatRecords()) {
        if (protocol != index::Protocol::Other && record.protocol == protocol)
            return record.format;
    }
    return Format::Bytes;
}

MessageFormat typedFormatOf(index::Protocol protocol, ByteView message, const PayloadTypes& types)
{
    const FormatRecord& record = recordOf(formatOf(protocol));
    return record.withPayloadTypes ? record.withPayloadTypes(message, types) : MessageFormat(record.format);
}

} // namespace reprowire::compose
