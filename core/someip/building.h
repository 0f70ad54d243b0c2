#pragma once

#include "core/someip/message.h"
#include "core/wire/field_values.h"

/// Builds SOME/IP messages from typed values. Each function is defined beside the walk and the descriptors of its
/// structure. The trees are not encoded yet.
namespace reprowire::someip {

/// The values of `Entry::type`. With a TTL of 0, the last three are StopOffer, StopSubscribe and SubscribeNack.
namespace entry_type {
constexpr u8 find = 0x00;
constexpr u8 offer = 0x01;
constexpr u8 subscribe = 0x06;
constexpr u8 subscribeAck = 0x07;
} // namespace entry_type

/// The leaves of a header. The length is computed and the protocol version is 1, whatever `header` says.
wire::Nodes makeHeader(const Header& header);
wire::Node makeMessage(const Header& header, ByteView bytes);
/// An SD message with one entry that uses all the options. An option is an endpoint or a multicast address.
wire::Node makeDiscoveryMessage(const Entry& entry, const std::vector<Option>& options);

/// The header fields that a sender fills in when it sends a prepared message. An absent one stays as it is.
struct HeaderChanges {
    std::optional<u16> method{};
    std::optional<u16> client{};
    std::optional<u16> session{};
    std::optional<u8> interfaceVersion{};
};
/// These two change the first message of the tree, as far as it has the fields.
void changeHeader(wire::Node& tree, const HeaderChanges& changes);
void setRebootFlag(wire::Node& tree, bool reboot);
/// Each IPv4 endpoint option with the address 0.0.0.0 gets the sender's address, of either IP version. With the port 0
/// it also gets the sender's port.
void fillInEndpoints(wire::Node& tree, const std::function<net::Endpoint(net::Transport)>& ownEndpoint);
/// Takes a number, or a name such as E_NOT_OK.
Result<u8> parseReturnCode(std::string_view text);

// The files that define the functions above share the following parts.

wire::Node makeDiscovery(const Entry& entry, const std::vector<Option>& endpoints);
wire::Node makeEndpointOption(const Option& option);

} // namespace reprowire::someip
