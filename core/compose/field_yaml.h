#pragma once

#include "core/wire/variation.h"
#include "core/yaml/reader.h"

namespace reprowire::compose {

/// One field in a scenario file: a value, or a map that says more about it.

yaml::Item writeField(const wire::Node& leaf);
/// A derived field that is written is pinned. With `cut`, the node is one of `Cursor::cutOff`.
wire::Node readField(const wire::Field& field, const yaml::Item& item, yaml::Mistakes& mistakes,
                     const wire::Variables& variables = {});

/// `size` bytes of a pattern in hex, or of "count" for 00 01 02 and so on.
Result<Bytes> filled(std::string_view pattern, std::string_view size);

} // namespace reprowire::compose
