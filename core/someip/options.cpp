#include "core/someip/building.h"
#include "core/someip/discovery.h"

namespace reprowire::someip {
namespace {

using namespace wire;
using enum FieldType;
using Role = Option::Role;

const U32 ipv4Address{"someipsd.option.ipv4address", "Address", Ipv4, {.caption = Caption::Summary}};
const Octets ipv6Address{"someipsd.option.ipv6address", "Address", 16, Ipv6, {.caption = Caption::Summary}};
const U8 addressReserved{"someipsd.option.reserved2", "Reserved after the address", Hex};
const U8 protocol{"someipsd.option.proto",
                  "Protocol",
                  Unsigned,
                  {.names = {{6, "TCP"}, {17, "UDP"}}, .caption = Caption::Summary, .initial = 17}};
const U16 port{"someipsd.option.port", "Port", Unsigned, {.caption = Caption::Summary}};

void walkTransportAndPort(Cursor& cursor, Option& option)
{
    cursor.read(addressReserved);
    const u8 number = cursor.read(protocol);
    const bool known = !protocol.nameOf(number).empty();
    cursor.require(known, protocol, "An endpoint's protocol must be TCP or UDP");
    option.transport = known ? net::Transport{number} : net::Transport::None;
    cursor.expect(option.role != Role::Multicast || option.transport != net::Transport::Tcp, protocol,
                  "Multicast needs UDP");
    option.endpoint.port = cursor.read(port);
}

void walkIpv4(Cursor& cursor, Option& option)
{
    option.endpoint.address = net::IpAddress::v4(cursor.read(ipv4Address));
    walkTransportAndPort(cursor, option);
}

void walkIpv6(Cursor& cursor, Option& option)
{
    option.endpoint.address = net::IpAddress::v6(cursor.read(ipv6Address));
    walkTransportAndPort(cursor, option);
}

const Group setting{"someipsd.option.config_item", "Setting", {.caption = Caption::Summary}};
const U8 settingSize{"someipsd.option.config_string_length", "Length", Unsigned, {.derived = Derived::SizeOfNext}};
const Octets settingText{"someipsd.option.config_string_element",
                         "Text",
                         0,
                         Text,
                         {.alias = "someipsd.option.config_string", .caption = Caption::Summary}};
const U8 settingsEnd{"someipsd.option.config_end", "End of the settings"};

void walkConfiguration(Cursor& cursor, Option& /*option*/)
{
    while (cursor.more(setting) && (cursor.reshaping() || cursor.unread()[0] != 0)) {
        const auto group = cursor.group(setting);
        cursor.read(settingText, cursor.read(settingSize));
    }
    const bool ended = cursor.reshaping() || cursor.has(settingsEnd);
    cursor.expect(ended, optionGroup, "The settings should end with a length of 0");
    if (ended)
        cursor.read(settingsEnd);
}

const U16 priority{"someipsd.option.priority", "Priority", Unsigned, {.caption = Caption::Summary}};
const U16 weight{"someipsd.option.weight", "Weight", Unsigned, {.caption = Caption::Summary}};

void walkLoadBalancing(Cursor& cursor, Option& /*option*/)
{
    cursor.read(priority);
    cursor.read(weight);
}

const U32 aliveCounter{"someipsd.option.alive_counter", "Alive counter"};
const U32 crc{"someipsd.option.crc", "CRC", Hex};

void walkProtection(Cursor& cursor, Option& /*option*/)
{
    cursor.read(aliveCounter);
    cursor.read(crc);
}

const Octets groupMac{"someipsd.option.mac", "MAC address", 6, Mac, {.caption = Caption::Summary}};
const U16 groupEtherType{"someipsd.option.ethertype", "EtherType", Hex};
const Octets groupId{"someipsd.option.protocol_id", "Protocol-specific ID"};

void walkMacGroupcast(Cursor& cursor, Option& /*option*/)
{
    cursor.read(groupMac);
    cursor.read(groupEtherType);
    cursor.rest(groupId);
}

const U16 selectedClient{"someipsd.option.clientid", "Client ID", Hex, {.caption = Caption::Summary}};

void walkSelective(Cursor& cursor, Option& /*option*/)
{
    while (cursor.more(selectedClient))
        cursor.read(selectedClient);
}

struct OptionType {
    u8 id;
    std::string_view name;
    Role role;
    void (*walk)(Cursor&, Option&);
};

constexpr u8 ipv4EndpointType = 0x04;
constexpr u8 ipv6EndpointType = 0x06;
constexpr u8 ipv4MulticastType = 0x14;
constexpr u8 ipv6MulticastType = 0x16;

constexpr auto types = std::to_array<OptionType>({
    {0x01, "Configuration", Role::Configuration, walkConfiguration},
    {0x02, "Load balancing", Role::LoadBalancing, walkLoadBalancing},
    {0x03, "Protection", Role::Other, walkProtection},
    {ipv6EndpointType, "IPv6 endpoint", Role::Endpoint, walkIpv6},
    {ipv4MulticastType, "IPv4 multicast", Role::Multicast, walkIpv4},
    {0x15, "MAC groupcast", Role::Other, walkMacGroupcast},
    {ipv6MulticastType, "IPv6 multicast", Role::Multicast, walkIpv6},
    {0x20, "Selective", Role::Other, walkSelective},
    {0x24, "IPv4 SD endpoint", Role::DiscoveryEndpoint, walkIpv4},
    {0x26, "IPv6 SD endpoint", Role::DiscoveryEndpoint, walkIpv6},
    {ipv4EndpointType, "IPv4 endpoint", Role::Endpoint, walkIpv4},
});

Traits typeTraits()
{
    Traits traits{.caption = Caption::Title, .affectsLayout = true, .initial = ipv4EndpointType};
    for (const OptionType& type : types)
        traits.names.push_back({type.id, type.name});
    return traits;
}

// The length does not count the type field, although the type follows the length.
const U16 length{"someipsd.option.length", "Length", Unsigned, {.derived = Derived::SizeOfRest, .sizeOffset = -1}};
const U8 optionType{"someipsd.option.type", "Type", Unsigned, typeTraits()};
const Bits discardable{"someipsd.option.discardable", "Discardable", 0x80};
const U8 reserved{"someipsd.option.reserved", "Reserved", Hex, {.bits = {&discardable}}};
const Octets unknownData{"someipsd.option.unknown_data", "Data"};

} // namespace

const Group optionGroup{"someipsd.option", "Option", {.titled = true}};

Option walkOption(Cursor& cursor)
{
    const auto group = cursor.group(optionGroup);
    const u16 size = cursor.read(length);
    const u8 id = cursor.read(optionType);
    const auto limit = cursor.limit(size, length);
    cursor.read(reserved);

    Option option;
    const auto* type =
        std::find_if(types.begin(), types.end(), [&](const OptionType& known) { return known.id == id; });
    if (type == types.end()) {
        cursor.rest(unknownData);
        return option;
    }
    option.role = type->role;
    type->walk(cursor, option);
    cursor.require(cursor.remaining() == 0 || option.role == Role::Configuration, length,
                   "The option is longer than its type allows");
    return cursor.failed() ? Option{} : option;
}

Node makeEndpointOption(const Option& option)
{
    const net::IpAddress& address = option.endpoint.address;
    const u8 endpointType = address.isV4() ? ipv4EndpointType : ipv6EndpointType;
    const u8 multicastType = address.isV4() ? ipv4MulticastType : ipv6MulticastType;
    return groupNode(
        optionGroup,
        {leafNode(optionType, address.isMulticast() ? multicastType : endpointType),
         address.isV4() ? leafNode(ipv4Address, address.low & UINT32_MAX) : leafNode(ipv6Address, address.octets()),
         leafNode(protocol, static_cast<u8>(option.transport)), leafNode(port, option.endpoint.port)});
}

void fillInEndpoints(Node& tree, const std::function<net::Endpoint(net::Transport)>& ownEndpoint)
{
    for (Node& node : tree.children) {
        if (node.field != &optionGroup) {
            fillInEndpoints(node, ownEndpoint);
            continue;
        }
        const Node* address = node.child(ipv4Address);
        const Node* givenPort = node.child(port);
        if (!address || !givenPort || address->bits != 0 || node.child(optionType)->bits != ipv4EndpointType)
            continue;
        const net::Transport transport{static_cast<u8>(node.child(protocol)->bits)};
        net::Endpoint endpoint = ownEndpoint(transport);
        if (givenPort->bits != 0)
            endpoint.port = static_cast<u16>(givenPort->bits);
        node = buildTree({makeEndpointOption({Role::Endpoint, endpoint, transport})}, walkOption).children.front();
    }
}

} // namespace reprowire::someip
