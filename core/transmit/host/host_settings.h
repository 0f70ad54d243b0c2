#pragma once

#include "core/compose/step_settings.h"
#include "core/transmit/host/stack_protocol.h"

namespace reprowire::transmit {

/// What a peer's step says about its host of its own.
struct HostSettings {
    HostAddresses addresses;
    /// 0 if the host is in no VLAN.
    u16 vlan = 0;
    /// Each peer of a host may have another priority.
    std::optional<u8> priority{};

    /// Absent if the peer uses an address of this machine. A wrong setting throws a `StepError`.
    static std::optional<HostSettings> of(const compose::StepSettings& settings);

    bool isSameHost(const HostSettings& other) const
    {
        return addresses.address == other.addresses.address && vlan == other.vlan;
    }
    /// "192.0.2.50/24 in VLAN 7"
    std::string text() const;
};

} // namespace reprowire::transmit
