#pragma once

#include "core/analysis/records.h"
#include "core/compose/scenario.h"
#include "core/index/snapshot.h"

namespace reprowire::transmit {

/// Where a capture shows that discovery takes place.
struct SeenDiscovery {
    struct Domain {
        /// The groups to which its participants announce themselves.
        std::set<net::IpAddress> groups{};
        std::set<net::IpAddress> hosts{};
    };

    static SeenDiscovery in(const index::Snapshot& snapshot, const analysis::SystemRecords& records);

    std::map<u32, Domain> domains{};
    std::set<net::Endpoint> sdGroups{};
    /// 0 stands for untagged frames.
    std::set<u16> vlans{};
};

/// What the user asks of Discover.
struct DiscoverRequest {
    std::string interface {
    };
    /// Ids that are separated by commas, or "none". If it is empty, the domains that are seen apply, or else domain 0.
    std::string domains{};
    /// Settings of the peers, each as NAME=VALUE.
    std::vector<std::string> peerSettings{};
    std::string duration = "3s";
    SeenDiscovery seen{};
};

/// The scenario of Discover: a participant for each domain, and a client that sends a wildcard Find to each SD group.
struct DiscoverPlan {
    /// This checks the request, and sends nothing.
    static Result<DiscoverPlan> of(const DiscoverRequest& request);

    compose::Scenario scenario{};
    std::string interface {
    };
    Nanoseconds duration = 0;
    std::vector<u32> domains{};
    std::vector<net::Endpoint> sdGroups{};
    /// The user's settings, with which another peer reaches the same network.
    yaml::Item peerSettings{};
    /// Sentences that say what will be sent.
    std::vector<std::string> description{};
    /// One clause for each thing that the capture suggests, and that the plan leaves out.
    std::vector<std::string> warnings{};
};

} // namespace reprowire::transmit
