#pragma once

#include "core/util/bytes.h"
#include "core/util/result.h"

#include <optional>

namespace reprowire::capture {

/// An interface of this machine on which IP traffic can be captured.
struct Device {
    std::string name;
    std::string description;
    std::vector<std::string> addresses{};
    bool up = false;
    bool loopback = false;
};

/// Needs no right to capture.
Result<std::vector<Device>> listDevices();
/// Frames sent and received since the interface came up, if the system tells.
std::optional<u64> framesSeenOn(const std::string& device);

} // namespace reprowire::capture
