#include "core/peers/captured_host.h"

#include "core/capture/added_frames.h"
#include "core/compose/captured_headers.h"
#include "core/util/text.h"

#include <bit>

namespace reprowire::peers {

CapturedHosts::CapturedHosts(const index::Snapshot& snapshot) : m_reader(snapshot)
{
    std::vector<bool> isKnown(snapshot.store->flows.size());
    for (index::RowId id = 0; id < snapshot.rowCount; ++id) {
        const index::Row& row = snapshot.row(id);
        if (row.protocol == index::Protocol::Other || isKnown[row.flow] ||
            capture::isOfDiscover(snapshot.store->interfaces[snapshot.frameOf(id).interface]))
            continue;
        isKnown[row.flow] = true;
        const net::Packet packet = m_reader.packet(id);
        m_flows.push_back({snapshot.flowOf(id), id, packet.sourceMac, packet.vlan});
    }
}

yaml::Item CapturedHosts::settingsOf(const net::IpAddress& address,
                                     const std::vector<analysis::TransportEndpoint>& endpoints)
{
    if (address.isLoopback() || address.isUnspecified())
        return {};
    const FlowStart* chosen = nullptr;
    for (const FlowStart& start : m_flows) {
        if (start.flow.source.address != address)
            continue;
        const bool isOfEndpoint =
            std::ranges::count(endpoints, start.flow.source, &analysis::TransportEndpoint::endpoint) > 0;
        if (!chosen || isOfEndpoint)
            chosen = &start;
        if (isOfEndpoint)
            break;
    }
    const auto [entry, isNew] = m_settings.try_emplace({address, chosen ? chosen->vlan : 0});
    if (isNew)
        entry->second = makeSettings(address, chosen);
    return entry->second;
}

std::set<net::IpAddress> CapturedHosts::groupsOf(const net::IpAddress& address, u16 port) const
{
    std::set<net::IpAddress> groups;
    for (const FlowStart& start : m_flows) {
        const net::Endpoint& to = start.flow.destination;
        if (start.flow.source.address == address && to.address.isMulticast() && to.port == port)
            groups.insert(to.address);
    }
    return groups;
}

yaml::Item CapturedHosts::makeSettings(const net::IpAddress& address, const FlowStart* start)
{
    std::string line = fmt::format("{}/{}", address.text(), prefixLengthOf(address, start ? start->vlan : 0));
    yaml::Item settings = yaml::Item().add("address", line);
    if (const u64 mac = start ? macOf(*start) : 0; mac != 0) {
        settings.add("mac", net::macText(mac));
        line += ", MAC " + net::macText(mac);
    } else {
        notes.push_back(phrase("The capture does not show the MAC address of {}, so one is made up.", address.text()));
    }
    if (!start)
        notes.push_back(phrase("Only Discover has seen {}, so its VLAN is unknown.", address.text()));
    if (start && start->vlan != 0) {
        const std::vector<compose::CapturedHeaders::VlanTag> tags =
            compose::CapturedHeaders::of(m_reader, start->row).tags;
        settings.add("vlan", std::to_string(start->vlan));
        line += fmt::format(", VLAN {}", start->vlan);
        if (!tags.empty() && tags.back().priority() != 0) {
            settings.add("priority", std::to_string(tags.back().priority()));
            line += phrase(", priority {}", tags.back().priority());
        }
        if (tags.size() > 1)
            notes.push_back(phrase("{} sends two VLAN tags. A peer sends only the inner one.", address.text()));
    }
    descriptions.push_back(std::move(line));
    return settings;
}

/// A capture has no netmask. The usual prefix is shortened until it covers the hosts that the peer must reach.
int CapturedHosts::prefixLengthOf(const net::IpAddress& address, u16 vlan)
{
    constexpr int shortestIpv4 = 8;
    constexpr int shortestIpv6 = 48;
    int length = address.isV4() ? 24 : 64;
    std::set<std::string> outside;
    for (const FlowStart& start : m_flows) {
        const net::Flow& flow = start.flow;
        const net::IpAddress& other = flow.source.address == address ? flow.destination.address : flow.source.address;
        const bool isPartner = flow.source.address == address || flow.destination.address == address;
        if (start.vlan != vlan || other.isMulticast() || other.isV4() != address.isV4() ||
            (!isPartner && !flow.destination.address.isMulticast()))
            continue;
        const int common = address.isV4() ? std::countl_zero(static_cast<u32>(address.low ^ other.low))
                                          : std::countl_zero(address.high ^ other.high);
        const bool isRouted = flow.source.address == other && start.sourceMac != 0 && macOf(start) == 0;
        if (common >= (address.isV4() ? shortestIpv4 : shortestIpv6) && !isRouted)
            length = std::min(length, common);
        else if (isPartner && common < length)
            outside.insert(other.text());
    }
    if (!outside.empty())
        notes.push_back(
            phrase("{} talks to {}, which seems to be in another subnet. Set the peer's gateway to reach it.",
                   address.text(), *outside.begin()));
    return length;
}

u64 CapturedHosts::macOf(const FlowStart& start) const
{
    const net::IpAddress& address = start.flow.source.address;
    bool isShared = false;
    for (const FlowStart& other : m_flows) {
        if (other.vlan != start.vlan || other.sourceMac != start.sourceMac)
            continue;
        // Routers do not pass the multicast of discovery on.
        if (other.flow.source.address == address && other.flow.destination.address.isMulticast())
            return start.sourceMac;
        isShared =
            isShared || (other.flow.source.address != address && other.flow.source.address.isV4() == address.isV4());
    }
    return isShared ? 0 : start.sourceMac;
}

} // namespace reprowire::peers
