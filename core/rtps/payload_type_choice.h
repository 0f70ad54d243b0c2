#pragma once

#include "core/util/bytes.h"

#include <string>

namespace reprowire::rtps {

/// The type with which the composer decodes one payload. If `type` is empty, the payload stays bytes.
struct PayloadTypeChoice {
    std::string type{};
    u8 dialect = 0;
};

} // namespace reprowire::rtps
