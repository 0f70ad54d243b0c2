#pragma once

#include "tests/support/synthetic_capture.h"

#include <span>

namespace reprowire::test {

/// A kind of capture that can be made as wide or as long as wanted.
struct Shape {
    /// It throws if no shape has that name.
    static const Shape& named(std::string_view name);
    static std::span<const Shape> all();
    void write(const std::string& path, u32 size) const;

    std::string_view name;
    /// What the capture has, if N is its size.
    std::string_view meaning;
    void (*add)(SyntheticCapture& capture, u32 size);
};

} // namespace reprowire::test
