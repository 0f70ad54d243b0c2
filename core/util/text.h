#pragma once

#include "core/util/bytes.h"
#include "core/util/result.h"

namespace reprowire {

/// Makes text from the wire or a file safe for one line of a terminal or a label: control characters, invisible ones
/// and invalid UTF-8 become `\xNN`, and a backslash is doubled.
std::string printable(std::string_view text);
/// The reverse of `printable`; also reads `\n`, `\r`, `\t` and `\"`.
Result<std::string> unescape(std::string_view text);

std::string toHex(ByteView bytes, std::string_view separator = {});
/// Takes pairs of digits, with or without spaces, colons, dots or dashes between them.
Result<Bytes> parseHex(std::string_view text);
/// Sixteen bytes a line, with offsets and text.
std::string hexDump(ByteView bytes);

std::string ipv4Text(u32 address);
std::string ipv6Text(ByteView address);

/// "1,200"
std::string grouped(u64 number);
/// Three digits and a metric prefix: "1.25 MB/s".
std::string quantityText(double value, std::string_view unit);
/// "1 frame", "1,200 frames"
std::string counted(u64 count, std::string_view noun);
/// Quotes the text so that a spreadsheet never takes it for a formula.
std::string csvCell(const std::string& text);
std::string_view trimmed(std::string_view text);
/// The parts between separators, trimmed, without the empty ones.
std::vector<std::string_view> split(std::string_view text, char separator);
bool equalIgnoringCase(std::string_view left, std::string_view right);
std::size_t editDistance(std::string_view left, std::string_view right);

template <class Texts>
std::string joined(const Texts& texts, std::string_view separator)
{
    std::string result;
    std::string_view between;
    for (const auto& text : texts) {
        result.append(between).append(text);
        between = separator;
    }
    return result;
}

} // namespace reprowire
