#pragma once

#include "core/util/bytes.h"

/// The default mapping from domains to ports of the RTPS specification.
namespace reprowire::rtps {

constexpr u16 portBase = 7400;
constexpr u16 domainIdGain = 250;

/// The port on which the participants of a domain announce themselves by multicast.
constexpr u16 spdpMulticastPortOf(u32 domain)
{
    return static_cast<u16>(portBase + domainIdGain * domain);
}

} // namespace reprowire::rtps
