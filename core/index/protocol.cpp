#include "core/index/protocol.h"

#include "core/index/protocol_table.h"

namespace reprowire::index {

std::span<const ProtocolRecord> protocolRecords()
{
    static const std::array records = ProtocolTable::records();
    return records;
}

const ProtocolRecord* recordOf(Protocol protocol)
{
    return protocol == Protocol::Other ? nullptr : &protocolRecords()[static_cast<std::size_t>(protocol) - 1];
}

std::string_view protocolKey(Protocol protocol)
{
    const ProtocolRecord* record = recordOf(protocol);
    return record ? record->key : "other";
}

} // namespace reprowire::index
