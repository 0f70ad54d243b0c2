#pragma once

#include "core/types/xml.h"

namespace reprowire::types {

/// Each importer adds the definitions of its files to `to`, and lists there what it had to skip.

void importArxml(const std::vector<Element>& roots, const XmlFiles& files, Definitions& to);
void importFibex(const std::vector<Element>& roots, const XmlFiles& files, Definitions& to);
void importFranca(std::vector<SourceFile> sources, const SourceReader& read, Definitions& to);
void importIdl(const std::vector<SourceFile>& sources, const SourceReader& read, Definitions& to);
/// Imports ROS 2 .msg, .srv and .action files.
void importRos(const std::vector<SourceFile>& sources, const SourceReader& read, Definitions& to);
/// The file under AMENT_PREFIX_PATH that defines a type such as "std_msgs::msg::String". Empty if there is none.
std::string installedRosFile(std::string_view type);
void importVsomeip(const SourceFile& source, Definitions& to);
/// Imports the tables of Wireshark's SOME/IP dissector. The tables in one folder belong together.
void importWiresharkTables(const std::vector<SourceFile>& sources, Definitions& to);
/// The tables have no mark in their content, so only their file names tell what they are.
bool isWiresharkTable(std::string_view fileName);
/// Imports Reprowire's own YAML format.
void importOwn(const SourceFile& source, Definitions& to);

} // namespace reprowire::types
