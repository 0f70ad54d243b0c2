#pragma once

#include "core/analysis/display_names.h"

/// HTML that both a browser and Qt's rich text can show. The style classes are `label`, `fails` and `default`.
namespace reprowire::report {

/// The figures of the record's stream, and then its other properties.
std::string propertiesTable(const analysis::RecordRef& record, const analysis::DisplayNames& names);
/// It is empty if the record has no QoS. In a narrow table, the name of each policy has a line of its own.
std::string qosTable(const analysis::RecordRef& record, bool narrow = false);

} // namespace reprowire::report
