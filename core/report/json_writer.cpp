#include "core/report/json_writer.h"

#include "core/report/json_parts.h"

#include <fmt/format.h>

namespace reprowire::report {

void JsonWriter::startValue()
{
    constexpr std::size_t pieceSize = std::size_t{1} << 16;
    if (std::exchange(m_followsKey, false) || m_depth == 0)
        return;
    if (m_text.size() >= pieceSize)
        flush();
    m_text.append(std::exchange(m_isEmpty, false) ? "\n" : ",\n").append(2 * m_depth, ' ');
}

void JsonWriter::open(char bracket)
{
    startValue();
    m_text += bracket;
    ++m_depth;
    m_isEmpty = true;
}

void JsonWriter::close(char bracket)
{
    --m_depth;
    if (!std::exchange(m_isEmpty, false))
        m_text.append("\n").append(2 * m_depth, ' ');
    m_text += bracket;
}

JsonWriter& JsonWriter::key(std::string_view name)
{
    text(name);
    m_text += ": ";
    m_followsKey = true;
    return *this;
}

void JsonWriter::text(std::string_view value)
{
    const auto isPlain = [](char letter) { return letter >= ' ' && letter <= '~' && letter != '"' && letter != '\\'; };
    if (!std::ranges::all_of(value, isPlain))
        return literal(Json(value).dump(-1, ' ', true, Json::error_handler_t::replace));
    startValue();
    m_text += '"';
    m_text += value;
    m_text += '"';
}

void JsonWriter::integer(i64 value)
{
    const fmt::format_int digits(value);
    literal({digits.data(), digits.size()});
}

void JsonWriter::real(double value)
{
    literal(Json(value).dump());
}

void JsonWriter::literal(std::string_view value)
{
    startValue();
    m_text += value;
}

void JsonWriter::flush()
{
    if (const Result<> written = m_output(m_text); !written)
        throw std::runtime_error(written.error());
    m_text.clear();
}

void JsonWriter::finish()
{
    m_text += '\n';
    flush();
}

} // namespace reprowire::report
