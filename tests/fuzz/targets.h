#pragma once

#include "core/util/bytes.h"

#include <functional>

namespace reprowire::test {

/// One of our parsers, together with the code that uses its results. `run` aborts if an invariant does not hold.
struct FuzzTarget {
    std::string_view name;
    void (*run)(ByteView input);
    std::vector<Bytes> (*seeds)();
};

std::span<const FuzzTarget> fuzzTargets();

} // namespace reprowire::test
