#pragma once

#include "core/compose/scenario.h"

#include <set>

namespace reprowire::compose {

/// Replacements for the IP addresses of a scenario.
struct Rewrite {
    std::map<net::IpAddress, net::IpAddress> hosts{};
    /// Also replace addresses inside messages, such as RTPS locators and SD endpoint options.
    bool inMessages = true;

    /// Adds one replacement, written as "192.0.2.1=127.0.0.1".
    Result<> set(std::string_view assignment);
};

/// The IP addresses that the scenario's links use.
std::set<net::IpAddress> hostsOf(const Scenario& scenario);
Scenario rewritten(Scenario scenario, const Rewrite& rewrite);

} // namespace reprowire::compose
