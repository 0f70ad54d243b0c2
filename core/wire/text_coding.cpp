#include "core/wire/text_coding.h"

#include "core/util/text.h"

#include "core/wire/long_double.h"
#include <QStringConverter>

namespace reprowire::wire {

namespace {

using Encoding = TextCoding::Encoding;

std::string_view markOf(Encoding encoding)
{
    constexpr std::array marks{"\xEF\xBB\xBF", "\xFE\xFF", "\xFF\xFE"};
    return encoding <= Encoding::Utf16Le ? marks[static_cast<std::size_t>(encoding)] : "";
}

QStringConverter::Encoding converterOf(Encoding encoding)
{
    constexpr std::array converters{QStringConverter::Utf8, QStringConverter::Utf16BE, QStringConverter::Utf16LE,
                                    QStringConverter::Utf32BE, QStringConverter::Utf32LE};
    return converters[static_cast<std::size_t>(encoding)];
}

LongDouble layoutOf(Encoding encoding)
{
    return {encoding >= Encoding::X87Be,
            encoding == Encoding::QuadBe || encoding == Encoding::X87Be ? ByteOrder::Big : ByteOrder::Little};
}

} // namespace

std::string TextCoding::decode(ByteView bytes) const
{
    if (isNumber())
        return fmt::format("{}", layoutOf(encoding).decode(toArray<16>(bytes)));
    const std::string_view content = asText(clip(bytes, hasMark(bytes) ? markOf(encoding).size() : 0));
    if (encoding == Encoding::Utf8)
        return std::string(beforeNul(content));
    const QString text = QStringDecoder(converterOf(encoding), QStringConverter::Flag::ConvertInitialBom)(
        QByteArrayView(content.data(), std::ssize(content) / 2 * 2));
    return std::string(beforeNul(text.toStdString()));
}

Result<Bytes> TextCoding::encode(std::string_view text) const
{
    if (isNumber())
        return layoutOf(encoding).encode(text.empty() ? "0" : trimmed(text));
    Bytes bytes;
    append(bytes, asBytes(needsMark() ? markOf(encoding) : ""));
    if (encoding == Encoding::Utf8)
        append(bytes, asBytes(text));
    else
        append(
            bytes,
            asBytes(QByteArray(QStringEncoder(converterOf(encoding))(QString::fromUtf8(text.data(), std::ssize(text))))
                        .toStdString()));
    if (needsTerminator())
        bytes.resize(bytes.size() + (encoding == Encoding::Utf8 ? 1 : 2));
    if (size != 0 && bytes.size() > size)
        return failure("the text takes {}, and the string has room for {}", counted(bytes.size(), "byte"), size);
    bytes.resize(std::max<std::size_t>(bytes.size(), size));
    return bytes;
}

bool TextCoding::hasMark(ByteView bytes) const
{
    return asText(bytes).starts_with(markOf(encoding));
}

bool TextCoding::isTerminated(ByteView bytes) const
{
    const std::size_t unit = encoding == Encoding::Utf8 ? 1 : 2;
    const std::size_t end = bytes.size() / unit * unit;
    // What follows the terminator of a fixed string may be anything.
    for (std::size_t at = size != 0 || end == 0 ? 0 : end - unit; at < end; at += unit) {
        if (bytes[at] == 0 && bytes[at + unit - 1] == 0)
            return true;
    }
    return false;
}

} // namespace reprowire::wire
