#pragma once

#include "core/transmit/transmitter.h"
#include "tests/support/cabled_host.h"

#include <QString>

namespace reprowire::test {

/// Two hosts that only a bridge between the interfaces `left` and `right` can join. They have 10.8.0.1 and 10.8.0.2.
struct TwoHosts {
    /// Waits until the kernel reports both links as up.
    TwoHosts();

    CabledHost left{"left", 1};
    CabledHost right{"right", 2};
};

/// A scenario that starts with a bridge between `left` and `right`, and runs beside the test.
class BridgeRun {
public:
    /// `steps` follow the bridge, and `head` precedes the key `steps`. It returns once the bridge forwards.
    explicit BridgeRun(const std::string& steps = {}, const std::string& head = {});

    transmit::Transmitter& transmitter() { return m_transmitter; }
    /// Waits until the steps have run, and stops the bridge. Returns "passed", or the reason why the run failed.
    std::string stop();
    /// The text of a step's outcome. The bridge is step 1.
    std::string result(std::size_t step) const;
    /// Call it once, after `stop`.
    QString capture();

private:
    std::shared_ptr<transmit::TrafficLog> m_trafficLog = std::make_shared<transmit::TrafficLog>();
    transmit::Transmitter m_transmitter{m_trafficLog};
    std::size_t m_lastStep = 0;
};

/// Sends that many pseudo-random bytes over TCP from the left host to port 5000 of that address. Returns whether all
/// have arrived unchanged.
bool transfersWhole(const TwoHosts& hosts, const std::string& address, std::size_t size);

} // namespace reprowire::test
