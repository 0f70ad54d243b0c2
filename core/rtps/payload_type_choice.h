#pragma once

#include "core/util/bytes.h"

#include <string>

namespace reprowire::rtps {

/// How the composer reads one payload. With no type it stays bytes.
struct PayloadTypeChoice {
    std::string type{};
    u8 dialect = 0;
};

} // namespace reprowire::rtps
