#pragma once

#include "core/net/address.h"

#include <variant>

/// What ARP, ICMP, IGMP and their IPv6 counterparts tell the analysis.
namespace reprowire::net {

/// ARP, or neighbour discovery.
struct AddressResolution {
    bool isRequest = false;
    /// The sender of the request, or the receiver of the reply.
    IpAddress asker{};
    /// The address whose MAC address is wanted or given.
    IpAddress target{};
};

/// An ICMP error, which says that a packet has not reached its destination.
struct Unreachable {
    enum class Reason : u8 { Port, Prohibited, TooBig, HopLimit, Other };

    Reason reason = Reason::Other;
    /// The flow of the packet that was rejected.
    Flow quoted{};
};

/// IGMP, or MLD.
struct GroupReport {
    std::vector<IpAddress> joined{};
    std::vector<IpAddress> left{};
    /// The report says that a membership has just changed. Otherwise it may also be the answer to a query.
    bool isChange = false;

    /// Adds a group record of IGMPv3 or MLDv2.
    void addRecord(u8 type, const IpAddress& group, u32 sourceCount);
    std::string text() const;
};

struct GroupQuery {};

using ControlMessage = std::variant<std::monostate, AddressResolution, Unreachable, GroupReport, GroupQuery>;

} // namespace reprowire::net
