#pragma once

#include "core/util/bytes.h"
#include "core/util/result.h"

namespace reprowire::wire {

/// A floating-point number of 16 bytes. It is rounded to the precision of this machine's long double.
struct LongDouble {
    /// Whether the format is x86's 80 bits with six unused bytes, rather than IEEE's binary128.
    bool x87 = false;
    ByteOrder order = ByteOrder::Little;

    long double decode(std::array<u8, 16> bytes) const;
    Result<Bytes> encode(std::string_view text) const;
};

} // namespace reprowire::wire
