#pragma once

#include "core/compose/draft.h"
#include "core/wire/variation.h"
#include "core/yaml/reader.h"

namespace reprowire::compose {

/// Reads one message of a scenario file. A field that the file leaves out takes its initial value, or is computed.
Draft readMessage(const MessageFormat& format, const yaml::Item& item, yaml::Mistakes& mistakes,
                  const wire::Variables& variables);

} // namespace reprowire::compose
