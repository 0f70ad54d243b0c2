#pragma once

#include "core/util/bytes.h"
#include "core/util/result.h"

namespace reprowire::analysis {

/// The limits above which a finding is raised.
struct Thresholds {
    Nanoseconds readerStall = 2 * second;
    Nanoseconds clockStep = second;
    Nanoseconds lateResponse = second;
    Nanoseconds answerWait = 3 * second;
    Nanoseconds ackWait = 200 * millisecond;
    Nanoseconds shortestStall = 50 * millisecond;
    i64 stallCycles = 3;

    /// Sets one limit from a text of the form NAME=VALUE.
    Result<> set(std::string_view assignment);
    bool operator==(const Thresholds&) const = default;
};

struct Threshold {
    std::string_view name;
    /// An English label that the value completes.
    std::string_view meaning;
    i64 Thresholds::*value;
    bool isDuration = true;

    /// The value in the form that `Thresholds::set` reads.
    std::string textOf(const Thresholds& thresholds) const;
};

std::span<const Threshold> allThresholds();

} // namespace reprowire::analysis
