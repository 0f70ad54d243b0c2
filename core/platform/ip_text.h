#pragma once

#include "core/util/bytes.h"

#include <optional>
#include <string>

namespace reprowire::platform {

/// "192.0.2.1" gives its four bytes in network order.
std::optional<std::array<u8, 4>> parseIpv4(std::string_view text);
/// "fd00::1" gives its sixteen bytes in network order.
std::optional<std::array<u8, 16>> parseIpv6(std::string_view text);
/// The short form of RFC 5952.
std::string formatIpv6(const std::array<u8, 16>& address);

} // namespace reprowire::platform
