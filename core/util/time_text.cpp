#include "core/util/time_text.h"

#include "core/util/text.h"

#include <QDateTime>
#include <QRegularExpression>
#include <QTimeZone>
#include <fmt/compile.h>

#include <cmath>

namespace reprowire {
namespace {

QRegularExpressionMatch match(const QRegularExpression& pattern, std::string_view text)
{
    return pattern.match(QString::fromStdString(std::string(trimmed(text))));
}

/// The digits after a decimal point, in billionths.
i64 billionths(const QString& digits)
{
    return digits.leftJustified(9, u'0', true).toLongLong();
}

i64 wholeSeconds(Nanoseconds time)
{
    return time / second - (time % second < 0 ? 1 : 0);
}

} // namespace

std::string secondsText(Nanoseconds time, int decimals)
{
    const u64 size = time < 0 ? 0 - static_cast<u64>(time) : static_cast<u64>(time);
    constexpr auto unit = static_cast<u64>(second);
    const fmt::format_int whole(size / unit);
    // The leading 1 keeps the zeros of the fraction, and makes room for the point.
    const fmt::format_int fraction(size % unit + unit);
    std::string text(time < 0 ? "-" : "");
    text.append(whole.data(), whole.size()).append(fraction.data(), static_cast<std::size_t>(decimals) + 1);
    text[text.size() - static_cast<std::size_t>(decimals) - 1] = '.';
    return text;
}

std::string durationText(Nanoseconds duration)
{
    const double size = std::abs(static_cast<double>(duration));
    const auto value = static_cast<double>(duration);
    if (duration == 0 || size >= 99.95e9)
        return fmt::format("{:.0f} s", value / 1e9);
    if (size >= 999.5e6)
        return fmt::format("{:.3g} s", value / 1e9);
    if (size >= 999.5e3)
        return fmt::format("{:.3g} ms", value / 1e6);
    return size >= 1e3 ? fmt::format("{:.3g} µs", value / 1e3) : fmt::format("{} ns", duration);
}

std::string exactDurationText(Nanoseconds duration)
{
    const bool seconds = duration == 0 || duration / second != 0;
    const bool milliseconds = duration / millisecond != 0;
    std::string text = secondsText(duration * (seconds ? 1 : milliseconds ? 1000 : millisecond));
    text.erase(text.find_last_not_of('0') + 1);
    if (text.ends_with('.'))
        text.pop_back();
    return text + (seconds ? "s" : milliseconds ? "ms" : "us");
}

std::string dateText(Nanoseconds time)
{
    const QDateTime date = QDateTime::fromSecsSinceEpoch(wholeSeconds(time), QTimeZone::utc());
    return fmt::format("{}.{:09} UTC", date.toString(u"yyyy-MM-dd HH:mm:ss").toStdString(),
                       (time % second + second) % second);
}

Result<Nanoseconds> parseDuration(std::string_view text)
{
    static const QRegularExpression pattern(R"(^(-?)(?=\.?\d)(\d{0,18})(?:\.(\d*))?\s*(ns|us|µs|ms|s|min|m|h|)$)",
                                            QRegularExpression::CaseInsensitiveOption);
    static const QHash<QString, Nanoseconds> units{{"ns", 1},           {"us", 1000},         {"µs", 1000},
                                                   {"ms", millisecond}, {"s", second},        {"", second},
                                                   {"m", 60 * second},  {"min", 60 * second}, {"h", 3600 * second}};
    const QRegularExpressionMatch parts = match(pattern, text);
    const Nanoseconds unit = units.value(parts.captured(4).toLower());
    if (!parts.hasMatch() || unit == 0)
        return failure("\"{}\" is not a duration such as 1.5, 100ms or 10s", printable(text));
    const i64 whole = parts.captured(2).toLongLong();
    if (whole >= INT64_MAX / unit)
        return failure("{} is too long", printable(text));
    const i64 fraction = billionths(parts.captured(3));
    const Nanoseconds size = whole * unit + (unit >= second ? fraction * (unit / second) : fraction / (second / unit));
    return parts.capturedLength(1) ? -size : size;
}

Result<Nanoseconds> parseDate(std::string_view text)
{
    static const QRegularExpression pattern(R"(^(\d{4}-\d\d-\d\d)[ T](\d\d:\d\d(?::\d\d)?)(?:\.(\d+))?\s*(?:UTC|Z)?$)");
    const QRegularExpressionMatch parts = match(pattern, text);
    const QDateTime date = QDateTime::fromString(parts.captured(1) + u'T' + parts.captured(2) + u'Z', Qt::ISODate);
    if (date.isValid() && std::abs(date.toSecsSinceEpoch()) < INT64_MAX / second)
        return date.toSecsSinceEpoch() * second + billionths(parts.captured(3));
    if (const Result<Nanoseconds> sinceEpoch = parseDuration(text))
        return sinceEpoch;
    return failure("\"{}\" is not a time such as 2024-05-01 12:00:00.5 (UTC) or Unix seconds", printable(text));
}

Nanoseconds fromNtp(u64 bits, bool signedSeconds)
{
    const i64 seconds = signedSeconds ? static_cast<i64>(bits) >> 32 : static_cast<i64>(bits >> 32);
    return seconds * second + static_cast<i64>(((bits & 0xFFFFFFFF) * 1'000'000'000 + 0x80000000) >> 32);
}

u64 toNtp(Nanoseconds time)
{
    const auto fraction = static_cast<u64>((time % second + second) % second);
    return (static_cast<u64>(wholeSeconds(time)) << 32) + ((fraction << 32) + 999'999'999) / 1'000'000'000;
}

} // namespace reprowire
