#pragma once

#include "core/analysis/analysis_result.h"

namespace reprowire::report {

/// HTML that both a browser and Qt's rich text show. The classes are `label`, `fails` and `default`.

std::string factsTable(const analysis::Properties& properties);
/// The failing policies come first. Empty if the item has no QoS. If it is narrow, each policy's name has its own line.
std::string qosTable(const analysis::SystemNode& item, bool narrow = false);

} // namespace reprowire::report
