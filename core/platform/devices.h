#pragma once

#include "core/util/bytes.h"
#include "core/util/result.h"

#include <optional>

namespace reprowire::platform {

/// An interface of this machine on which IP traffic can be captured.
struct Device {
    std::string name;
    std::string description;
    std::vector<std::string> addresses{};
    bool up = false;
    bool loopback = false;
};

/// This works without the right to capture.
Result<std::vector<Device>> listDevices();
/// The number of frames sent and received since the interface came up, if the system provides it.
std::optional<u64> framesSeenOn(const std::string& device);

} // namespace reprowire::platform
