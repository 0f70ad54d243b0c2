#pragma once

#include "core/wire/variation.h"
#include "core/yaml/reader.h"

namespace reprowire::compose {

/// Writes one field for a scenario file. The result is a plain value, or a map such as `{count: 1, step: 2}`.

yaml::Item writeField(const wire::Node& leaf);
/// A derived field, such as a length, is pinned when the file gives its value. If the item has the key `cut`, the
/// result is a node of `Cursor::cutOff`.
wire::Node readField(const wire::Field& field, const yaml::Item& item, yaml::Mistakes& mistakes,
                     const wire::Variables& variables = {});

/// Repeats a hex pattern to fill `size` bytes. The pattern "count" gives 00 01 02 and so on.
Result<Bytes> filled(std::string_view pattern, std::string_view size);

} // namespace reprowire::compose
