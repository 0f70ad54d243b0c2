#pragma once

#include "core/compose/draft.h"
#include "core/wire/field_values.h"
#include "core/wire/variation.h"
#include "core/yaml/reader.h"

namespace reprowire::compose {

/// Reads one message of a scenario file. A field that the file leaves out takes its initial value, or is computed.
Draft readMessage(const MessageFormat& format, const yaml::Item& item, yaml::Mistakes& mistakes,
                  const wire::Variables& variables);

/// Reads one part of a message, such as a payload. `item` describes the first group that the walk enters. The program
/// has already chosen the leaves in `preset`, so the item cannot give those. The tree is not encoded yet.
wire::Node readPart(const wire::WalkFunction& walk, const yaml::Item& item, const wire::Nodes& preset,
                    yaml::Mistakes& mistakes);

} // namespace reprowire::compose
