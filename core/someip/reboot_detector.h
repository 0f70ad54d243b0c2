#pragma once

#include "core/someip/message.h"

#include <map>

namespace reprowire::someip {

/// Recognizes the reboot of a host by the reboot flag and the session id of its SD messages.
class RebootDetector {
public:
    /// A sender counts sessions separately for each multicast group and for each unicast peer.
    struct SessionRelation {
        net::IpAddress sender{};
        net::IpAddress destination{};
        u16 vlan = 0;
        auto operator<=>(const SessionRelation&) const = default;
    };
    /// What is remembered of the latest SD message of a relation.
    struct LastMessage {
        Nanoseconds time = 0;
        u32 row = 0;
        u16 session = 0;
        bool rebootFlag = false;
        u64 digest = 0;
        /// How often the sender had rebooted by then.
        u64 reboots = 0;
    };
    struct Reboot {
        /// The last message before the reboot.
        LastMessage before{};
        /// False if another relation of the sender has already shown this reboot.
        bool isNew = false;
    };

    /// An identical message that follows within `copyWindow` is a copy of the first, as from a mirror port.
    explicit RebootDetector(Nanoseconds copyWindow = second / 2) : m_copyWindow(copyWindow) {}

    /// Takes an SD message. `row` is only remembered, for a caller that wants to cite the message later.
    std::optional<Reboot> add(const SessionRelation& relation, const Message& message, Nanoseconds time, u32 row = 0);

private:
    Nanoseconds m_copyWindow;
    std::map<SessionRelation, LastMessage> m_relations;
    std::map<net::IpAddress, u64> m_reboots;
};

} // namespace reprowire::someip
