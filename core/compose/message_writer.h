#pragma once

#include "core/compose/draft.h"
#include "core/wire/variation.h"
#include "core/yaml/item.h"

namespace reprowire::compose {

/// Writes a draft by field name, with only the fields that differ from a new message. The result is read back as a
/// check. In the rare case that it gives other bytes, the message is written as `hex`.
Result<yaml::Item> writeMessage(const Draft& draft, const wire::Variables& variables);

} // namespace reprowire::compose
