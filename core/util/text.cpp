#include "core/util/text.h"

#include "core/platform/ip_text.h"

#include <QByteArrayView>
#include <QString>
#include <QStringDecoder>
#include <boost/algorithm/string/predicate.hpp>

#include <charconv>
#include <numeric>

namespace reprowire {
namespace {

/// This is a lambda, because the compiler then inlines it into `all_of`.
constexpr auto isPlainAscii = [](char letter) { return letter >= ' ' && letter <= '~' && letter != '\\'; };

void appendEscaped(std::string& out, std::string_view bytes)
{
    for (const char letter : bytes) {
        if (isPlainAscii(letter))
            out += letter;
        else if (letter == '\\')
            out += "\\\\";
        else
            out += fmt::format("\\x{:02x}", static_cast<u8>(letter));
    }
}

bool readHexPair(std::string_view text, u8& byte)
{
    return text.size() >= 2 && std::from_chars(text.data(), text.data() + 2, byte, 16).ptr == text.data() + 2;
}

} // namespace

std::string printable(std::string_view text)
{
    if (std::ranges::all_of(text, isPlainAscii))
        return std::string(text);
    using Flag = QStringDecoder::Flag;
    QStringDecoder decoder(QStringDecoder::Utf8, Flag::Stateless | Flag::ConvertInitialBom);
    const QString decoded = decoder(QByteArrayView(text.data(), static_cast<qsizetype>(text.size())));
    std::string result;
    if (decoded.toStdString() != text) {
        appendEscaped(result, text);
        return result;
    }
    for (const char32_t letter : decoded.toStdU32String()) {
        const std::string bytes = QString::fromUcs4(&letter, 1).toStdString();
        if (letter > '~' && QChar::isPrint(letter) && !QChar::isSpace(letter))
            result += bytes;
        else
            appendEscaped(result, bytes);
    }
    return result;
}

Result<std::string> unescape(std::string_view text)
{
    constexpr std::string_view written = "\\\"nrt";
    constexpr std::string_view meant = "\\\"\n\r\t";
    std::string result;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (text[i] != '\\') {
            result += text[i];
            continue;
        }
        const char code = ++i < text.size() ? text[i] : '\0';
        u8 byte = 0;
        if (const std::size_t known = written.find(code); known != std::string_view::npos) {
            result += meant[known];
        } else if (code == 'x' && readHexPair(text.substr(i + 1), byte)) {
            result += static_cast<char>(byte);
            i += 2;
        } else {
            return failure(R"(a backslash must start one of \\ \" \n \r \t \xNN)");
        }
    }
    return result;
}

std::string toHex(ByteView bytes, std::string_view separator)
{
    constexpr std::string_view digits = "0123456789abcdef";
    std::string result(bytes.empty() ? 0 : bytes.size() * (2 + separator.size()) - separator.size(), ' ');
    char* next = result.data();
    for (const u8 byte : bytes) {
        if (next != result.data())
            next = std::copy(separator.begin(), separator.end(), next);
        *next++ = digits[byte >> 4];
        *next++ = digits[byte & 15];
    }
    return result;
}

Result<Bytes> parseHex(std::string_view text)
{
    if (text.starts_with("0x") || text.starts_with("0X"))
        text.remove_prefix(2);
    Bytes bytes;
    for (std::size_t i = 0; (i = text.find_first_not_of(" \t\r\n:.-", i)) != std::string_view::npos; i += 2) {
        if (!readHexPair(text.substr(i), bytes.emplace_back()))
            return failure("\"{}\" is not a pair of hex digits", printable(text.substr(i, 2)));
    }
    return bytes;
}

std::string hexDump(ByteView bytes)
{
    constexpr std::size_t perLine = 16;
    std::string result;
    for (std::size_t offset = 0; offset < bytes.size(); offset += perLine) {
        const ByteView line = clip(bytes, offset, perLine);
        result += fmt::format("{:04x}  {:47}   ", offset, toHex(line, " "));
        for (const u8 byte : line)
            result += byte >= ' ' && byte <= '~' ? static_cast<char>(byte) : '.';
        result += '\n';
    }
    return result;
}

std::string ipv4Text(u32 address)
{
    return fmt::format("{}.{}.{}.{}", address >> 24, address >> 16 & 255, address >> 8 & 255, address & 255);
}

std::string ipv6Text(ByteView address)
{
    return platform::formatIpv6(toArray<16>(address));
}

std::string grouped(u64 number)
{
    std::string digits = std::to_string(number);
    for (std::size_t end = digits.size(); end > 3; end -= 3)
        digits.insert(end - 3, ",");
    return digits;
}

std::string quantityText(double value, std::string_view unit)
{
    constexpr std::array prefixes{"", "k", "M", "G", "T"};
    std::size_t step = 0;
    for (; std::abs(value) >= 999.5 && step + 1 < prefixes.size(); ++step)
        value /= 1000;
    return fmt::format("{:.3g} {}{}", value, prefixes[step], unit);
}

std::string counted(u64 count, std::string_view noun)
{
    const std::string_view word = translated(noun, "counted");
    return fmt::format("{} {}{}", grouped(count), word, count == 1 || word != noun ? "" : "s");
}

/// A spreadsheet would run a cell that starts like a formula.
std::string csvCell(const std::string& text)
{
    std::string cell =
        !text.empty() && std::string_view("=+-@").find(text.front()) != std::string_view::npos ? "\"'" : "\"";
    for (const char letter : text)
        cell.append(letter == '"' ? 2 : 1, letter);
    return cell + '"';
}

std::string_view trimmed(std::string_view text)
{
    constexpr std::string_view blanks = " \t\r\n";
    text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
    return text.substr(0, text.find_last_not_of(blanks) + 1);
}

std::vector<std::string_view> split(std::string_view text, char separator)
{
    std::vector<std::string_view> parts;
    for (std::size_t start = 0, end = 0; start < text.size(); start = end + 1) {
        end = std::min(text.find(separator, start), text.size());
        if (const std::string_view part = trimmed(text.substr(start, end - start)); !part.empty())
            parts.push_back(part);
    }
    return parts;
}

bool equalIgnoringCase(std::string_view left, std::string_view right)
{
    return left.size() == right.size() && boost::iequals(left, right, std::locale::classic());
}

std::size_t editDistance(std::string_view left, std::string_view right)
{
    std::vector<std::size_t> costs(right.size() + 1);
    std::iota(costs.begin(), costs.end(), 0);
    for (const char letter : left) {
        std::size_t diagonal = costs[0]++;
        for (std::size_t j = 1; j < costs.size(); ++j) {
            const std::size_t replaced = diagonal + (letter == right[j - 1] ? 0 : 1);
            diagonal = costs[j];
            costs[j] = std::min({replaced, costs[j] + 1, costs[j - 1] + 1});
        }
    }
    return costs.back();
}

} // namespace reprowire
