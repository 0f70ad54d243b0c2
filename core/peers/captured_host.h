#pragma once

#include "core/analysis/records.h"
#include "core/index/row_reader.h"
#include "core/yaml/item.h"

namespace reprowire::peers {

/// Works out the settings with which a peer is the same host as one in a capture.
class CapturedHosts {
public:
    explicit CapturedHosts(const index::Snapshot& snapshot);

    /// The settings `address`, `mac`, `vlan` and `priority`, as far as the capture shows them. There are none for a
    /// loopback address. If the address is in several VLANs, the frames from `endpoints` decide.
    yaml::Item settingsOf(const net::IpAddress& address,
                          const std::vector<analysis::TransportEndpoint>& endpoints = {});
    /// The multicast groups to whose port the host sends.
    std::set<net::IpAddress> groupsOf(const net::IpAddress& address, u16 port) const;

    /// One line for each host that has been asked for, such as "192.0.2.1/24, MAC 02:00:00:00:00:01, VLAN 7".
    std::vector<std::string> descriptions;
    /// Sentences about what the capture does not show of these hosts.
    std::vector<std::string> notes;

private:
    struct FlowStart {
        net::Flow flow{};
        index::RowId row = 0;
        u64 sourceMac = 0;
        u16 vlan = 0;
    };

    yaml::Item makeSettings(const net::IpAddress& address, const FlowStart* start);
    int prefixLengthOf(const net::IpAddress& address, u16 vlan);
    /// It is 0 if the frames have no MAC address, or that of a router.
    u64 macOf(const FlowStart& start) const;

    index::RowReader m_reader;
    std::vector<FlowStart> m_flows;
    /// The key has the VLAN.
    std::map<std::pair<net::IpAddress, u16>, yaml::Item> m_settings;
};

} // namespace reprowire::peers
