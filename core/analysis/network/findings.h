#pragma once

#include "core/analysis/network/state.h"
#include "core/analysis/rules.h"

/// The values and the wording of the findings about the network. The host in the subject is the one that is blamed.
namespace reprowire::analysis::network {

struct ResolutionUnanswered {
    static constexpr const FindingRule& rule = ruleWithId("net.arp_unanswered");
    Sentences describe(const Finding& finding, const DisplayNames& names) const;

    net::IpAddress asker{};
};

struct MessagesRejected {
    static constexpr const FindingRule& rule = ruleWithId("net.rejected");
    Sentences describe(const Finding& finding, const DisplayNames& names) const;
    std::string distinction(const RecordRef& /*record*/) const { return std::to_string(static_cast<int>(reason)); }

    TransportEndpoint destination{};
    net::Unreachable::Reason reason{};
};

struct WrongChecksums {
    static constexpr const FindingRule& rule = ruleWithId("net.bad_checksum");
    static Sentences describe(const Finding& finding, const DisplayNames& names);
};

struct DuplicateAddress {
    static constexpr const FindingRule& rule = ruleWithId("net.duplicate_address");
    Sentences describe(const Finding& finding, const DisplayNames& names) const;

    std::array<u64, 2> macs{};
};

struct VlanMismatch {
    static constexpr const FindingRule& rule = ruleWithId("net.vlan_mismatch");
    Sentences describe(const Finding& finding, const DisplayNames& names) const;

    net::IpAddress otherHost{};
    u16 vlan = 0;
    u16 otherVlan = 0;
};

/// It is about a SubscriberRecord.
struct GroupNotJoined {
    static constexpr const FindingRule& rule = ruleWithId("net.multicast_not_joined");
    Sentences describe(const Finding& finding, const DisplayNames& names) const;

    net::IpAddress group{};
};

/// It is about a ServiceRecord.
struct ConnectionsRefused {
    static constexpr const FindingRule& rule = ruleWithId("net.tcp_refused");
    Sentences describe(const Finding& finding, const DisplayNames& names) const;

    net::Endpoint endpoint{};
};

struct ZeroWindow {
    static constexpr const FindingRule& rule = ruleWithId("net.tcp_zero_window");
    Sentences describe(const Finding& finding, const DisplayNames& names) const;

    /// The source is the end that does not read.
    net::Flow flow{};
};

} // namespace reprowire::analysis::network
