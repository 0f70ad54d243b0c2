#pragma once

#include "core/net/address.h"
#include "core/wire/cursor.h"

#include <optional>

namespace reprowire::someip {

/// What an SD entry does. This depends on its type and on whether its TTL is 0.
enum class EntryAction : u8 { Unknown, Find, Offer, StopOffer, Subscribe, StopSubscribe, Ack, Nack };

constexpr u16 anyService = 0xFFFF;
constexpr u16 anyInstance = 0xFFFF;
constexpr u8 anyMajor = 0xFF;
constexpr u32 anyMinor = 0xFFFFFFFF;
constexpr u32 untilReboot = 0xFFFFFF;
/// The service id that announces endpoints of a protocol other than SOME/IP.
constexpr u16 foreignService = 0xFFFE;

struct Option {
    enum class Role : u8 { Other, Configuration, LoadBalancing, Endpoint, Multicast, DiscoveryEndpoint };

    Role role = Role::Other;
    net::Endpoint endpoint{};
    net::Transport transport = net::Transport::None;

    bool hasAddress() const { return role >= Role::Endpoint; }
};

struct Entry {
    struct OptionRun {
        u8 first = 0;
        u8 count = 0;
    };

    u8 type = 0;
    std::array<OptionRun, 2> runs{};
    u16 service = 0;
    u16 instance = 0;
    u8 major = 0;
    u32 ttl = 0;
    u32 minor = 0;
    u16 eventgroup = 0;
    u8 counter = 0;

    EntryAction action() const;
    bool isForEventgroup() const { return type >= 0x04 && type <= 0x07; }
};

/// The payload of a SOME/IP-SD message.
struct Discovery {
    bool reboot = false;
    bool unicast = false;
    std::vector<Entry> entries{};
    std::vector<Option> options{};

    /// The options that an entry refers to. References to options that the message lacks are left out.
    std::vector<const Option*> optionsOf(const Entry& entry) const;
};

Discovery walkDiscovery(wire::Cursor& cursor);
/// Walks one option, starting at its length field.
Option walkOption(wire::Cursor& cursor);
extern const wire::Group optionGroup;

std::string_view actionName(EntryAction action);
/// Gives a text such as "Offer 0x1234.0x0001 v1.0".
std::string describe(const Entry& entry);

} // namespace reprowire::someip
