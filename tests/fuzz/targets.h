#pragma once

#include "core/util/bytes.h"

#include <functional>

namespace reprowire::test {

/// A parser of ours, with what works on its results. `run` aborts if a promise is broken.
struct FuzzTarget {
    std::string_view name;
    void (*run)(ByteView input);
    std::vector<Bytes> (*seeds)();
};

std::span<const FuzzTarget> fuzzTargets();

} // namespace reprowire::test
