#pragma once

#include "core/types/definitions.h"

#include <atomic>

namespace reprowire::types {

/// Loads files and folders, and recognizes each format by its content. Definitions that cannot be used are listed as
/// skipped. Loading fails only if a path cannot be read, or if a file that was named directly has no known format.
Result<Definitions> load(const std::vector<std::string>& paths, const std::atomic<bool>& cancel = false,
                         std::atomic<double>* progress = nullptr);
/// True for a folder, and for a file whose content has a known format.
bool holdsDefinitions(const std::string& path);

constexpr std::string_view ownFormat = "Reprowire";
/// Loads a text in Reprowire's own format.
Definitions loadOwn(const SourceFile& source);
/// Loads an IDL text. Files that it includes are not read.
Definitions loadIdl(const SourceFile& source);
/// Loads the file under AMENT_PREFIX_PATH that defines a type such as "std_msgs::msg::String", if there is one.
Definitions loadInstalledRos(std::string_view type);

} // namespace reprowire::types
