#pragma once

#include "core/util/bytes.h"
#include "core/util/result.h"

namespace reprowire::wire {

/// How a string lies in its field.
struct TextCoding {
    /// The last four are numbers of 16 bytes, which no other field holds: IEEE's binary128, and x86's long double.
    enum class Encoding : u8 { Utf8, Utf16Be, Utf16Le, Utf32Be, Utf32Le, QuadBe, QuadLe, X87Be, X87Le };

    Encoding encoding = Encoding::Utf8;
    /// With a byte order mark and a terminator.
    bool marked = true;
    /// NULs fill it to this many bytes; 0 if its size varies.
    u32 size = 0;

    /// UTF-8, up to the terminator.
    std::string decode(ByteView bytes) const;
    Result<Bytes> encode(std::string_view text) const;
    bool isNumber() const { return encoding >= Encoding::QuadBe; }
    bool hasMark(ByteView bytes) const;
    bool isTerminated(ByteView bytes) const;
    auto operator<=>(const TextCoding&) const = default;
};

} // namespace reprowire::wire
