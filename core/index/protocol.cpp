#include "core/index/protocol.h"

#include "core/index/rtps_protocol.h"
#include "core/index/someip_protocol.h"

namespace reprowire::index {

std::span<const ProtocolRecord> protocolRecords()
{
    static const std::array records{rtpsRecord(), someIpRecord()};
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
