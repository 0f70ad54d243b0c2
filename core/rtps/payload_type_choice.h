#pragma once

#include "core/wire/field.h"

#include <string>

namespace reprowire::rtps {

/// The type with which the composer decodes one payload. If `type` is empty, the payload stays bytes.
struct PayloadTypeChoice {
    std::string type{};
    u8 dialect = 0;
    /// Keeps an installed ROS 2 type loaded, so that a draft without a tree does not read its files again. May be null.
    wire::DescriptorOwnerPtr loadedType{};
};

} // namespace reprowire::rtps
