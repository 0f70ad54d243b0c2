#include "core/wire/cursor.h"

#include "core/util/text.h"
#include "core/wire/value_source.h"

namespace reprowire::wire {
namespace {

u64 loadField(const Field& field, const u8* from, ByteOrder order)
{
    if (field.wordPair)
        return u64{load<u32>(from, order)} << 32 | load<u32>(from + 4, order);
    u64 bits = 0;
    switch (field.width) {
    case 1: bits = *from; break;
    case 2: bits = load<u16>(from, order); break;
    case 4: bits = load<u32>(from, order); break;
    default:
        for (int i = 0; i < field.width; ++i)
            bits = bits << 8 | from[order == ByteOrder::Big ? i : field.width - 1 - i];
    }
    const int unused = 64 - field.bitCount();
    return isSigned(field.type) ? static_cast<u64>(static_cast<i64>(bits << unused) >> unused) : bits;
}

} // namespace

const Octets Cursor::padding{"bytes.padding", "Padding", 0, FieldType::Blob, {.derived = Derived::Padding}};
const Octets Cursor::extra{"bytes.extra", "Extra bytes"};
const Octets Cursor::cutOff{"bytes.cut_off", "Cut off"};

bool Cursor::open(const Group& group)
{
    if (m_failed)
        return false;
    if (m_valueSource)
        m_valueSource->enter(group);
    m_listener->open(group, m_position, unread());
    return true;
}

void Cursor::close()
{
    if (m_valueSource)
        m_valueSource->leave();
    m_listener->close(m_position);
}

u64 Cursor::readAndReport(const Field& field)
{
    if (m_valueSource)
        return takeFromValueSource(field).bits;
    if (remaining() < field.width) {
        runOut(field, field.width);
        return 0;
    }
    Leaf leaf{m_position, field.width, {}, field.traits.alwaysBigEndian ? ByteOrder::Big : m_order};
    leaf.value.bits = loadField(field, m_data + m_position, leaf.order);
    m_position += field.width;
    if (wants(field))
        m_listener->leaf(field, leaf);
    return leaf.value.bits;
}

ByteView Cursor::readAndReport(const Octets& field, std::size_t size)
{
    if (m_valueSource)
        return takeFromValueSource(field).bytes;
    if (m_failed || remaining() < size) {
        runOut(field, size);
        return {};
    }
    const Leaf leaf{m_position, size, {0, unread().first(size)}};
    m_position += size;
    m_listener->leaf(field, leaf);
    return leaf.value.bytes;
}

Value Cursor::takeFromValueSource(const Field& field)
{
    if (m_failed)
        return {};
    const Node& given = m_valueSource->give(field);
    const bool inOrder = !holdsBytes(field.type) && !field.traits.alwaysBigEndian;
    m_failed = given.field == &cutOff;
    m_listener->leaf(m_failed ? cutOff : field, {.value = given.value(),
                                                 .order = inOrder && !m_failed ? m_order : ByteOrder::Big,
                                                 .sourceNode = &given,
                                                 .generated = !m_failed && !field.traits.choice.empty()});
    return m_failed ? Value() : Value{given.laidOutAs.value_or(given.bits), given.bytes};
}

void Cursor::reportGenerated(const GeneratedField& field, Value value)
{
    if (m_valueSource && !field.traits.choice.empty())
        takeFromValueSource(field);
    else if (!m_valueSource && !m_failed)
        m_listener->leaf(field, {.offset = m_position, .value = value, .generated = true});
}

Value Cursor::choose(const GeneratedField& field, Value decoded)
{
    if (m_valueSource)
        return takeFromValueSource(field);
    if (wants(field))
        reportGenerated(field, decoded);
    return decoded;
}

void Cursor::refuse(const Field& field, std::string_view text)
{
    if (m_valueSource)
        m_valueSource->refuse(text);
    reject(field, text);
}

Cursor Cursor::subCursor(ByteView part, Listener* listener) const
{
    const auto start = static_cast<std::size_t>(part.data() - m_data);
    Cursor other({m_data, start + part.size()}, listener, start + part.size() == m_end ? m_missing : 0);
    other.m_position = start;
    other.m_order = m_order;
    return other;
}

void Cursor::runOut(const Field& field, std::size_t size)
{
    if (m_failed)
        return;
    const std::size_t left = remaining();
    if (m_listener)
        m_listener->leaf(cutOff, {m_position, left, {0, unread()}});
    m_position = m_end;
    m_failed = true;

    const bool uncaptured = size - left <= m_missing;
    std::string text;
    if (m_listener) {
        std::string_view limit = "the packet";
        if (uncaptured)
            limit = "the capture's snap length";
        else if (m_length && !m_truncated)
            limit = m_length->label;
        text = fmt::format("{} needs {}, but {} leaves {}", field.label, counted(size, "byte"), limit, left);
    }
    complain(uncaptured || m_truncated ? ProblemLevel::Info : ProblemLevel::Error, cutOff, "Too short for its fields",
             text);
}

void Cursor::overrun(std::size_t size, const Field& length)
{
    if (m_valueSource || m_failed)
        return;
    const bool uncaptured = size - remaining() <= m_missing;
    std::string text;
    if (m_listener && uncaptured) {
        text = fmt::format("The capture kept {} of these {}", remaining(), counted(size, "byte"));
    } else if (m_listener) {
        text = fmt::format("{} calls for {} more, but {} leaves {}", length.label, counted(size, "byte"),
                           m_length && !m_truncated ? m_length->label : "the packet", remaining() + m_missing);
    }
    complain(uncaptured || m_truncated ? ProblemLevel::Info : ProblemLevel::Error, length, "A length runs past the end",
             text);
    m_missing = std::min(m_missing, size - remaining());
    m_truncated = true;
}

void Cursor::complain(ProblemLevel severity, const Field& field, std::string_view rule, std::string_view text)
{
    // With a value source the lengths are not computed yet, so the encoded bytes are checked later instead.
    if (m_valueSource)
        return;
    if (severity == ProblemLevel::Error && m_errorCount++ == 0)
        m_brokenRule = rule;
    if (m_listener)
        m_listener->problem(field, severity, text);
}

bool Cursor::valueSourceHas(const Field& field) const
{
    return !m_failed && m_valueSource->has(field);
}

bool Cursor::reportList(const Field& item, bool due)
{
    if (m_failed)
        return false;
    m_listener->repeat(item);
    return m_valueSource ? m_valueSource->more(item) : due;
}

} // namespace reprowire::wire
