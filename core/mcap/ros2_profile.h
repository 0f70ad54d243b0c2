#pragma once

#include "core/rtps/announcement.h"
#include "core/types/type.h"

/// The texts that the MCAP profile "ros2" asks for.
namespace reprowire::mcap {

/// The type and all types in it, in the schema encoding "ros2msg". Returns nothing if a .msg file cannot describe it.
std::optional<std::string> ros2msgOf(const types::Type& type);

/// One item of the YAML list `offered_qos_profiles`, from which `ros2 bag play` takes the QoS of its publishers.
std::string qosProfileOf(const rtps::Announcement& writer);

} // namespace reprowire::mcap
