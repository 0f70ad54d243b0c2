#pragma once

#include "core/types/xml.h"

namespace reprowire::types {

/// Each adds what its files define, and what it had to skip.

void importArxml(const std::vector<Element>& roots, const XmlFiles& files, Definitions& to);
void importFibex(const Element& root, const XmlFiles& files, Definitions& to);
void importFranca(std::vector<Source> sources, const SourceReader& read, Definitions& to);
void importIdl(const std::vector<Source>& sources, const SourceReader& read, Definitions& to);
/// .msg, .srv and .action files.
void importRos(const std::vector<Source>& sources, const SourceReader& read, Definitions& to);
/// The file under AMENT_PREFIX_PATH that defines a type such as "std_msgs::msg::String"; empty if there is none.
std::string installedRosFile(std::string_view type);
void importVsomeip(const Source& source, Definitions& to);
/// Reprowire's own YAML.
void importOwn(const Source& source, Definitions& to);

} // namespace reprowire::types
