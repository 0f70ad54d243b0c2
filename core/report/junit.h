#pragma once

#include "core/util/bytes.h"

#include <optional>
#include <string>

namespace reprowire::report {

/// All its texts are printable.
struct TestCase {
    enum class Verdict : u8 { Passed, Failed, Skipped };

    std::string name{};
    Verdict verdict = Verdict::Skipped;
    /// The output of a case that has passed, and otherwise the reason.
    std::string message{};
    /// The evidence of a failure. It may have several lines.
    std::string details{};
    /// The wall time at which the case started, if it has been run.
    std::optional<Nanoseconds> start{};
    Nanoseconds duration = 0;
};

/// JUnit XML with one test suite. `name` is printable.
std::string junitOf(const std::string& name, const std::vector<TestCase>& cases);

} // namespace reprowire::report
