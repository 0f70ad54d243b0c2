#pragma once

#include "core/compose/draft.h"
#include "core/wire/variation.h"
#include "core/yaml/item.h"

namespace reprowire::compose {

/// A draft by field name, with only what differs from a new message. Reading it back is checked; in the rare case
/// that names cannot say it exactly, it is written as `hex`.
Result<yaml::Item> writeMessage(const Draft& draft, const wire::Variables& variables);

} // namespace reprowire::compose
