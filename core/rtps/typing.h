#pragma once

#include "core/wire/bytes.h"

#include <string>

namespace reprowire::rtps {

/// How the composer reads one payload. With no type it stays bytes.
struct Typing {
    std::string type{};
    u8 dialect = 0;
};

} // namespace reprowire::rtps
