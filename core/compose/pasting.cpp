#include "core/compose/pasting.h"

#include "core/compose/format_record.h"
#include "core/index/recognizer.h"
#include "core/net/packet.h"
#include "core/util/text.h"

#include <QRegularExpression>

namespace reprowire::compose {

namespace {

/// The contents of all quoted strings, one after another.
Result<Bytes> fromStrings(std::string_view text)
{
    std::string content;
    char quote = 0;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const char letter = text[i];
        if (!quote)
            quote = letter == '\'' || letter == '"' ? letter : '\0';
        else if (letter == quote)
            quote = 0;
        else if (letter == '\\' && text.substr(++i, 1) == "'")
            content += '\'';
        else
            content += letter == '\\' ? text.substr(i - 1, 2) : text.substr(i, 1);
    }
    if (quote)
        return failure("a string has no closing quote");
    return unescape(content).map([](const std::string& bytes) { return Bytes(bytes.begin(), bytes.end()); });
}

Result<Bytes> fromArray(QString text)
{
    static const QRegularExpression separators(R"([\s,;]+)");
    static const QRegularExpression brackets(R"(^.*\{|\}.*$|^\s*\[|\]\s*$)",
                                             QRegularExpression::DotMatchesEverythingOption);
    Bytes bytes;
    for (const QString& word : text.remove(brackets).split(separators, Qt::SkipEmptyParts)) {
        bool valid = false;
        const uint number = word.toUInt(&valid, word.startsWith("0x", Qt::CaseInsensitive) ? 16 : 10);
        if (!valid || number > UINT8_MAX)
            return failure("\"{}\" is not a byte", printable(word.left(20).toStdString()));
        bytes.push_back(static_cast<u8>(number));
    }
    return bytes;
}

/// Returns nothing if the lines are not a dump with offsets. The text column of a dump may look like hex, so the next
/// offset decides where the bytes of a line end. The bytes of the last line end at a wide gap.
std::optional<Result<Bytes>> fromDump(const QStringList& lines)
{
    static const QRegularExpression pattern(
        R"(^\s*(?:0x)?([[:xdigit:]]{4,8})(:\s*|\s{2,}|$)((?:[[:xdigit:]]{2} ){8} (?:[[:xdigit:]]{2}\b ?){1,8}|(?:(?:[[:xdigit:]]{2}){1,2}\b ?){0,32}))");
    Bytes bytes;
    std::optional<u64> start;
    for (const QString& line : lines) {
        const QRegularExpressionMatch parts = pattern.match(line);
        const u64 offset = parts.captured(1).toULongLong(nullptr, 16);
        if (!start && (!parts.hasMatch() || parts.capturedLength(3) == 0 ||
                       (offset % 16 != 0 && !parts.captured(2).startsWith(u':'))))
            return std::nullopt;
        start = start.value_or(offset);
        if (!parts.hasMatch() || offset - *start > bytes.size())
            return failure("the dump has a gap at \"{}\"", printable(line.trimmed().left(24).toStdString()));
        bytes.resize(offset - *start);
        append(bytes, parseHex(parts.captured(3).toStdString()).value_or(Bytes()));
    }
    return bytes;
}

/// `Format::Bytes` if no protocol fits at least that well.
Format recognizedFormat(ByteView bytes, index::Confidence least)
{
    const index::Recognition recognition = index::recognizeDatagram(bytes, 0);
    return recognition.confidence >= least ? formatOf(recognition.protocol) : Format::Bytes;
}

} // namespace

Result<Bytes> parsePasted(std::string_view text)
{
    static const QRegularExpression comments(R"(/\*.*?\*/|//[^\n]*)", QRegularExpression::DotMatchesEverythingOption);
    static const QRegularExpression string(R"(^[^"'/{]*?(\bb|^|[\s=(])["'])");
    static const QRegularExpression array(R"([,{[]|0[xX].*0[xX])", QRegularExpression::DotMatchesEverythingOption);
    if (text.size() > 8 * Draft::largestSize)
        return failure("the composer takes at most {}", counted(Draft::largestSize, "byte"));
    QString input = QString::fromUtf8(text.data(), std::ssize(text)).remove(u'\r').trimmed();
    QStringList lines = input.split(u'\n');
    lines.removeIf([](const QString& line) { return line.trimmed().isEmpty(); });
    if (lines.isEmpty())
        return failure("the pasted text has no bytes");
    if (const std::optional<Result<Bytes>> dump = fromDump(lines))
        return *dump;
    if (input.contains(string))
        return fromStrings(input.toStdString());
    if (input.remove(comments).trimmed().startsWith("\\x"))
        return fromStrings('"' + input.remove(u'\n').toStdString() + '"');
    return input.contains(array) ? fromArray(input) : parseHex(input.toStdString());
}

Result<Pasted> recognize(ByteView bytes, std::optional<Format> format)
{
    constexpr std::array<u16, 2> ethernetAndRawIp{1, 101};
    std::optional<net::Flow> flow;
    for (const u16 linkType : ethernetAndRawIp) {
        wire::Cursor cursor(bytes);
        net::Packet packet;
        net::walkFrame(cursor, linkType, packet);
        wire::Cursor inner(packet.payload);
        if (packet.isIp && !packet.fragment && cursor.errorCount() == 0)
            net::walkTransport(inner, packet);
        if (!flow && format != Format::Bytes && packet.flow.transport != net::Transport::None &&
            recognizedFormat(bytes, index::Confidence::Likely) == Format::Bytes) {
            flow = packet.flow;
            bytes = packet.payload;
        }
    }
    return Draft::decode(format.value_or(recognizedFormat(bytes, index::Confidence::Flawed)), bytes)
        .map([&](Draft message) {
            return Pasted{std::move(message), flow};
        });
}

} // namespace reprowire::compose
