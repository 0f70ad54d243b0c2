#include "core/wire/value_summary.h"

#include "core/util/text.h"
#include "core/wire/cursor.h"
#include "core/wire/scaling.h"
#include "core/wire/value_text.h"

#include <QString>

#include <utility>

namespace reprowire::wire {

std::string shortText(const Field& field, Value value)
{
    constexpr std::size_t mostBytes = 8;
    constexpr qsizetype mostLetters = 80;
    if (field.type == FieldType::Blob && !field.traits.coding)
        return value.bytes.size() > mostBytes ? fmt::format("({} bytes)", value.bytes.size())
                                              : displayText(field, value);
    if (isText(field.type)) {
        const QString text = QString::fromStdString(displayText(field, value));
        return fmt::format("\"{}{}\"", text.left(mostLetters).toStdString(), text.size() > mostLetters ? "…" : "");
    }
    if (const std::optional<double> physical = physicalOf(field, value.bits)) {
        const std::string& unit = field.traits.scaling->unit;
        return fmt::format("{:.7g}{}{}", *physical, unit.empty() ? "" : " ", printable(unit));
    }
    return field.type == FieldType::Float && field.nameOf(value.bits).empty()
               ? fmt::format("{:.7g}", numberOf(field, value.bits))
               : briefText(field, value);
}

std::string ValueSummary::take(bool fits)
{
    return fits && m_fits ? std::move(m_text) : "[does not fit its definition]";
}

void ValueSummary::open(const Field& group, std::size_t /*offset*/, ByteView /*reach*/)
{
    const Role role = group.traits.role;
    if (m_open.empty()) {
        if (group.name == "value") {
            m_hasValues = true;
            m_open.push_back({role});
        }
        return;
    }
    const bool isHeader = m_skipsHeader && group.label == "header";
    if (m_skipped > 0 || role == Role::None || role == Role::Absent || isHeader || !beginMember(group)) {
        ++m_skipped;
        return;
    }
    m_open.push_back({role});
    if (role != Role::Holder)
        m_text += role == Role::Array ? '[' : '{';
}

void ValueSummary::close(std::size_t /*offset*/)
{
    if (m_skipped > 0) {
        --m_skipped;
    } else if (!m_open.empty()) {
        const Role role = m_open.back().role;
        m_open.pop_back();
        if (!m_open.empty() && role != Role::Holder)
            m_text += role == Role::Array ? ']' : '}';
    }
}

void ValueSummary::leaf(const Field& field, const Leaf& leaf)
{
    if (m_open.empty())
        return;
    m_fits = m_fits && &field != &Cursor::cutOff;
    if (m_skipped == 0 && field.traits.role == Role::Value && beginMember(field))
        m_text += shortText(field, leaf.value);
}

void ValueSummary::problem(const Field& /*field*/, ProblemLevel severity, std::string_view /*text*/)
{
    m_fits = m_fits && (m_open.empty() || severity != ProblemLevel::Error);
}

bool ValueSummary::beginMember(const Field& field)
{
    constexpr u32 mostElements = 4;
    Level& level = m_open.back();
    if (level.role == Role::Holder)
        return true;
    const u32 position = level.members++;
    if (m_isFull || (level.role == Role::Array && position > mostElements))
        return false;
    m_text += position > 0 ? ", " : "";
    m_isFull = m_text.size() > m_longest;
    if (m_isFull || (level.role == Role::Array && position == mostElements)) {
        m_text += "…";
        return false;
    }
    if (level.role != Role::Array)
        m_text.append(printable(field.label)) += ' ';
    return true;
}

} // namespace reprowire::wire
