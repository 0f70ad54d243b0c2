#include "core/rtps/parameters.h"

namespace reprowire::rtps {
namespace {

using namespace wire;
using enum vendor::Family;

const U32 rtiDomain{"rtps.param.rti_domain_id",
                    "Domain",
                    FieldType::Unsigned,
                    {.alias = "rtps.domain_id", .caption = Caption::Summary}};

void walkRtiDomain(Cursor& cursor, Announcement& to)
{
    // In inline QoS, the same id stands for a related sample identity, which is longer than four bytes.
    if (cursor.has(rtiDomain, 4) && cursor.remaining() <= 4)
        to.domain = cursor.read(rtiDomain);
}

void interpretVersion(ByteView value, Announcement& to)
{
    if (value.size() >= 2)
        to.version = {value[0], value[1]};
}

void interpretPositiveAcks(ByteView value, Announcement& to)
{
    to.qos.disablesPositiveAcks = !value.empty() && value[0] != 0;
}

constexpr auto table = std::to_array<Parameter>({
    {0x8000, "PID_PRODUCT_VERSION", nullptr, Rti},
    {0x8001, "PID_PLUGIN_PROMISCUITY_KIND", nullptr, Rti},
    {0x8002, "PID_ENTITY_VIRTUAL_GUID", nullptr, Rti},
    {0x8003, "PID_SERVICE_KIND", nullptr, Rti},
    {0x8004, "PID_TYPECODE", nullptr, Rti},
    {0x8005, "PID_DISABLE_POSITIVE_ACKS", nullptr, Rti},
    {0x8009, "PID_EXPECTS_VIRTUAL_HB", nullptr, Rti},
    {0x800B, "PID_ACK_KIND", nullptr, Rti},
    {0x800E, "PID_PEER_HOST_EPOCH", nullptr, Rti},
    {0x800F, "PID_RTI_DOMAIN_ID", walkRtiDomain, Rti},
    {0x8010, "PID_TRANSPORT_INFO_LIST", nullptr, Rti},
    {0x8000, "PID_PRODUCT_VERSION", nullptr, FastDds, interpretVersion},
    {0x8002, "PID_PERSISTENCE_GUID", nullptr, FastDds},
    {0x8003, "PID_MACHINE_ID", nullptr, FastDds},
    {0x8005, "PID_DISABLE_POSITIVE_ACKS", nullptr, FastDds, interpretPositiveAcks},
    {0x8006, "PID_DATASHARING", nullptr, FastDds},
    {0x8007, "PID_NETWORK_CONFIGURATION_SET", nullptr, FastDds},
    {0x8002, "PID_ADLINK_READER_DATA_LIFECYCLE", nullptr, Cyclone},
    {0x8003, "PID_ADLINK_WRITER_DATA_LIFECYCLE", nullptr, Cyclone},
    {0x8007, "PID_ADLINK_PARTICIPANT_VERSION_INFO", nullptr, Cyclone},
    {0x800C, "PID_ADLINK_ENTITY_FACTORY", nullptr, Cyclone},
    {0x8019, "PID_CYCLONE_RECEIVE_BUFFER_SIZE", nullptr, Cyclone},
});

} // namespace

std::span<const Parameter> vendorParameters()
{
    return table;
}

} // namespace reprowire::rtps
