#pragma once

#include "core/compose/scenario.h"

#include <set>

namespace reprowire::compose {

/// Other addresses for the hosts of a scenario.
struct Rewrite {
    std::map<net::IpAddress, net::IpAddress> hosts{};
    /// Also in locators and SD endpoint options.
    bool inMessages = true;

    /// Takes "192.0.2.1=127.0.0.1".
    Result<> set(std::string_view assignment);
};

/// The addresses that its links name.
std::set<net::IpAddress> hostsOf(const Scenario& scenario);
Scenario rewritten(Scenario scenario, const Rewrite& rewrite);

} // namespace reprowire::compose
