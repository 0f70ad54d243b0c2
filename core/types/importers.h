#pragma once

#include "core/types/xml.h"

#include <functional>

namespace reprowire::types {

/// Each adds what its files define, and what it had to skip.

void importArxml(const std::vector<Element>& roots, const XmlFiles& files, Definitions& to);
void importFibex(const Element& root, const XmlFiles& files, Definitions& to);
/// `read` gives an imported file that is not among the sources.
void importFranca(std::vector<Source> sources, const std::function<std::optional<Source>(const std::string&)>& read,
                  Definitions& to);
void importVsomeip(const Source& source, Definitions& to);
/// Reprowire's own YAML.
void importOwn(const Source& source, Definitions& to);

} // namespace reprowire::types
