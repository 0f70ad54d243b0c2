#pragma once

#include "core/util/bytes.h"
#include "core/util/result.h"

namespace reprowire::wire {

/// How a string is stored in its field.
struct TextCoding {
    /// The last four are floating-point numbers of 16 bytes: IEEE's binary128 and x86's long double. They are handled
    /// as text because they do not fit in `Value::bits`.
    enum class Encoding : u8 { Utf8, Utf16Be, Utf16Le, Utf32Be, Utf32Le, QuadBe, QuadLe, X87Be, X87Le };

    Encoding encoding = Encoding::Utf8;
    /// Whether the string has a byte order mark and a terminator.
    bool marked = true;
    /// The string is padded with NULs to this many bytes. 0 means that its size varies.
    u32 size = 0;
    /// For a string that is not `marked`: which one of the two it has all the same.
    enum class Partly : u8 { Neither, Mark, Terminator } partly = Partly::Neither;

    /// Returns the text before the terminator, in UTF-8.
    std::string decode(ByteView bytes) const;
    Result<Bytes> encode(std::string_view text) const;
    bool isNumber() const { return encoding >= Encoding::QuadBe; }
    bool needsMark() const { return marked || partly == Partly::Mark; }
    bool needsTerminator() const { return marked || partly == Partly::Terminator; }
    bool hasMark(ByteView bytes) const;
    bool isTerminated(ByteView bytes) const;
    auto operator<=>(const TextCoding&) const = default;
};

} // namespace reprowire::wire
