#pragma once

#include "core/util/bytes.h"
#include "core/util/result.h"

namespace reprowire {

/// Seconds with a fixed number of decimals, at most nine.
std::string secondsText(Nanoseconds time, int decimals = 9);
/// About three digits and a fitting unit: "1.25 ms".
std::string durationText(Nanoseconds duration);
/// Every digit, in the largest unit that gives a number of at least 1: "1.250001ms".
std::string exactDurationText(Nanoseconds duration);
/// "2023-11-14 22:13:20.500000000 UTC"
std::string dateText(Nanoseconds time);
/// Takes seconds, or a number with one of ns, us, ms, s, min and h.
Result<Nanoseconds> parseDuration(std::string_view text);
/// Takes Unix seconds or the form of `dateText`, always in UTC.
Result<Nanoseconds> parseDate(std::string_view text);

/// Converts seconds and a binary fraction, 32 bits each.
Nanoseconds fromNtp(u64 bits, bool signedSeconds);
u64 toNtp(Nanoseconds time);

} // namespace reprowire
