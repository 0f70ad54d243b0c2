#include "core/analysis/network/state.h"

namespace reprowire::analysis::network {

LinkAddresses NetworkState::linkOf(const std::vector<net::IpAddress>& addresses) const
{
    LinkAddresses all;
    for (const net::IpAddress& address : addresses) {
        if (const NetworkHost* known = host(address)) {
            all.macs.insert(known->link.macs.begin(), known->link.macs.end());
            all.vlans.insert(known->link.vlans.begin(), known->link.vlans.end());
        }
    }
    return all;
}

std::optional<std::array<std::pair<u64, LinkSender>, 2>> NetworkState::rivalsFor(const net::IpAddress& address) const
{
    // When an address moves to another interface, frames of the old one may still be on their way.
    constexpr Nanoseconds handover = 500 * millisecond;
    const NetworkHost* known = host(address);
    if (!known)
        return std::nullopt;
    for (auto left = known->senders.begin(); left != known->senders.end(); ++left) {
        for (auto right = std::next(left); right != known->senders.end() && right->first.first == left->first.first;
             ++right) {
            const Period both = Period{left->second.first.time, left->second.last.time}.overlap(
                {right->second.first.time, right->second.last.time});
            if (both.length() > handover)
                return {{{{left->first.second, left->second}, {right->first.second, right->second}}}};
        }
    }
    return std::nullopt;
}

Evidence NetworkState::unansweredRequestsFor(const net::IpAddress& address) const
{
    Evidence all;
    for (auto entry = resolutions.lower_bound({address, {}});
         entry != resolutions.end() && entry->first.first == address; ++entry)
        all.merge(entry->second.unanswered);
    return all;
}

net::ControlMessage controlMessageOf(const net::Packet& packet)
{
    const net::Dissector* dissector = packet.dissector;
    return dissector && dissector->controlMessageOf ? dissector->controlMessageOf(packet) : net::ControlMessage();
}

} // namespace reprowire::analysis::network
