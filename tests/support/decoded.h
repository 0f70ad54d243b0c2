#pragma once

#include "core/index/store.h"
#include "core/wire/tree.h"

namespace reprowire::test {

/// One message, decoded without a capture around it.
struct Decoded {
    Decoded(index::Protocol protocol, ByteView bytes);

    /// Every value of the field, joined by commas.
    std::string operator[](std::string_view name) const;
    /// One line for each problem, as "offset+size text".
    std::string problems(wire::ProblemLevel severity = wire::ProblemLevel::Error) const;

    wire::Node tree;
};

} // namespace reprowire::test
