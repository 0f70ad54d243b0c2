#pragma once

#include "core/types/definitions.h"

#include <atomic>

namespace reprowire::types {

/// Reads files and folders, and tells their formats by content. What cannot be used is listed as skipped; only a path
/// that cannot be read, or a named file of no known format, is an error.
Result<Definitions> load(const std::vector<std::string>& paths, const std::atomic<bool>& cancel = false,
                         std::atomic<double>* progress = nullptr);
/// A folder, or a file whose content is of a known format.
bool holdsDefinitions(const std::string& path);

constexpr std::string_view ownFormat = "Reprowire";
/// Text in Reprowire's own format.
Definitions loadOwn(const Source& source);
/// IDL that includes no file.
Definitions loadIdl(const Source& source);
/// The file that defines a type such as "std_msgs::msg::String", if AMENT_PREFIX_PATH has it.
Definitions loadInstalledRos(std::string_view type);

} // namespace reprowire::types
