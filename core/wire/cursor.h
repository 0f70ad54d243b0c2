#pragma once

#include "core/wire/listener.h"

namespace reprowire::wire {

class ValueSource;

/// A walk function reads its fields through a cursor. The values come from bytes, or from a `ValueSource` when the
/// composer builds a message or lays one out again. The second case is called reshaping.
///
/// A read past the end records a problem and makes the rest of the enclosing limit one leaf. Reads then give zeros
/// until that limit ends, so a walk needs no error handling of its own.
class Cursor {
public:
    /// `missing` counts bytes after `data` that were sent but not captured. A read that needs them is no error.
    explicit Cursor(ByteView data, Listener* listener = nullptr, std::size_t missing = 0)
        : m_data(data.data()),
          m_end(data.size()),
          m_missing(missing),
          m_listener(listener),
          m_interest(listener ? listener->interest() : 0)
    {
    }
    Cursor(ValueSource& valueSource, Listener& listener)
        : m_listener(&listener), m_interest(everything), m_valueSource(&valueSource)
    {
    }

    /// The fields that are read while this object exists become children of one group.
    class [[nodiscard]] Scope {
    public:
        Scope(Cursor& cursor, const Group& group)
            : m_cursor(cursor.wants(group) && cursor.open(group) ? &cursor : nullptr)
        {
        }
        Scope(const Scope&) = delete;
        ~Scope()
        {
            if (m_cursor)
                m_cursor->close();
        }

    private:
        Cursor* m_cursor;
    };

    /// Confines reading to the size that a length field gave. At its end, unread bytes become a leaf and the byte
    /// order is restored.
    class [[nodiscard]] Limit {
    public:
        Limit(Cursor& cursor, std::size_t size, const Field& length)
            : m_cursor(cursor),
              m_end(cursor.m_end),
              m_missing(cursor.m_missing),
              m_length(cursor.m_length),
              m_order(cursor.m_order),
              m_failed(cursor.m_failed),
              m_truncated(cursor.m_truncated)
        {
            if (size <= cursor.remaining()) [[likely]] {
                cursor.m_end = cursor.m_position + size;
                cursor.m_missing = 0;
                cursor.m_truncated = false;
            } else {
                cursor.overrun(size, length);
            }
            cursor.m_length = &length;
        }
        Limit(const Limit&) = delete;
        ~Limit()
        {
            m_cursor.finish();
            // After an overrun the outer limit has no bytes left either, and the problem is already reported.
            m_cursor.m_failed = m_failed || m_cursor.m_truncated;
            m_cursor.m_truncated = m_truncated;
            m_cursor.m_end = m_end;
            m_cursor.m_missing = m_missing;
            m_cursor.m_length = m_length;
            m_cursor.m_order = m_order;
        }

    private:
        Cursor& m_cursor;
        std::size_t m_end;
        std::size_t m_missing;
        const Field* m_length;
        ByteOrder m_order;
        bool m_failed;
        bool m_truncated;
    };

    Scope group(const Group& field) { return {*this, field}; }
    Limit limit(std::size_t size, const Field& length) { return {*this, size, length}; }

    template <class T, u8 Width>
    T read(const Number<T, Width>& field)
    {
        if (remaining() < Width || wants(field)) [[unlikely]]
            return static_cast<T>(readAndReport(field));
        const T value = load<T, Width>(m_data + m_position, field.traits.alwaysBigEndian ? ByteOrder::Big : m_order);
        m_position += Width;
        return value;
    }

    u64 read(const WordPair& field)
    {
        if (remaining() < 8 || wants(field)) [[unlikely]]
            return readAndReport(field);
        const u8* words = m_data + m_position;
        m_position += 8;
        return u64{load<u32>(words, m_order)} << 32 | load<u32>(words + 4, m_order);
    }

    /// Reads a number whose width is known only at run time.
    u64 readAny(const Field& field) { return readAndReport(field); }

    ByteView read(const Octets& field) { return read(field, field.width); }

    /// When reshaping, a field of varying size keeps the size that it had, and its length field follows.
    ByteView read(const Octets& field, std::size_t size)
    {
        if (remaining() < size || wants(field)) [[unlikely]]
            return readAndReport(field, size);
        m_position += size;
        return {m_data + m_position - size, size};
    }

    ByteView rest(const Octets& field) { return read(field, remaining()); }
    /// Passes over bytes without a leaf. The caller must have checked that the bytes exist.
    void skip(std::size_t size) { m_position += size; }
    /// Reads padding up to the next multiple of four, or up to the limit if that comes first.
    void pad() { read(padding, std::min(paddingFor(m_position, 4), remaining())); }
    /// Makes a leaf of whatever is unread.
    void finish()
    {
        if (has(extra))
            rest(extra);
    }

    /// Whether an optional field comes next. The remaining bytes decide, or the value source if there is one.
    bool has(const Field& field, std::size_t size = 1) const
    {
        return m_valueSource ? valueSourceHas(field) : remaining() >= size;
    }
    /// Whether a list has another item. The remaining bytes decide, or the value source if there is one.
    bool more(const Field& item, std::size_t size = 1)
    {
        return wants(item) ? reportList(item, remaining() >= size) : remaining() >= size;
    }
    /// Whether a list with a count field has another item. It decrements `left`.
    bool nextCounted(const Field& item, u32& left)
    {
        const bool due = !m_failed && left-- > 0;
        return wants(item) ? reportList(item, due) : due;
    }

    void addGenerated(const GeneratedField& field, u64 bits)
    {
        if (wants(field))
            reportGenerated(field, {bits});
    }
    void addGenerated(const GeneratedField& field, ByteView bytes)
    {
        if (wants(field))
            reportGenerated(field, {0, bytes});
    }

    /// Adds a generated field that the user can edit. Returns `decoded`, or the value from the value source.
    Value choose(const GeneratedField& field, Value decoded);

    /// A validity rule about the latest `field`; breaking it makes the message malformed. `rule` must be a literal.
    void require(bool holds, const Field& field, std::string_view rule)
    {
        if (!holds && !m_failed) [[unlikely]]
            complain(ProblemLevel::Error, field, rule, rule);
    }
    /// Like `require`, for something unusual that receivers tolerate. The message does not become malformed.
    void expect(bool holds, const Field& field, std::string_view remark)
    {
        if (!holds && !m_failed) [[unlikely]]
            complain(ProblemLevel::Info, field, remark, remark);
    }

    /// Reports an error like `require` does, with a text that is built at run time.
    void reject(const Field& field, std::string_view text)
    {
        if (!m_failed)
            complain(ProblemLevel::Error, field, "It does not fit its definition", text);
    }

    /// Like `reject`, but the value source is told too, so that the composer can refuse the value.
    void refuse(const Field& field, std::string_view text);

    /// A cursor over a part of the same bytes. Its errors are not counted in this cursor.
    Cursor subCursor(ByteView part, Listener* listener) const;
    /// An overlay decodes bytes that already have a leaf, such as the values of a payload. A tree with overlays covers
    /// some bytes twice, so it cannot be encoded.
    void allowOverlays(bool allowed) { m_overlays = allowed; }
    bool allowsOverlays() const { return m_overlays; }
    Listener* listener() const { return m_listener; }
    /// The bytes from the start of the input to the current limit.
    ByteView data() const { return {m_data, m_end}; }

    bool wants(const Field& field) const { return (m_interest & field.interest) != 0; }
    /// Whether a filter or a column names the field. A field that only repeats others is left out of the tree this way.
    bool asksFor(const Field& field) const { return wants(field) && m_interest != everything; }
    void setOrder(ByteOrder order) { m_order = order; }
    std::size_t position() const { return m_position; }
    /// The position at which the current message starts.
    std::size_t origin() const { return m_origin; }
    void markOrigin() { m_origin = m_position; }
    std::size_t remaining() const { return m_end - m_position; }
    std::size_t missing() const { return m_missing; }
    ByteView unread() const { return {m_data + m_position, remaining()}; }
    bool reshaping() const { return m_valueSource != nullptr; }
    /// Whether a read in the current limit has run out of bytes.
    bool failed() const { return m_failed; }
    /// Whether the current limit holds fewer bytes than its length field said.
    bool incomplete() const { return m_truncated; }
    u32 errorCount() const { return m_errorCount; }
    /// The first rule that was broken.
    std::string_view brokenRule() const { return m_brokenRule; }

    static const Octets padding;
    static const Octets extra;
    static const Octets cutOff;

private:
    bool open(const Group& group);
    void close();
    u64 readAndReport(const Field& field);
    ByteView readAndReport(const Octets& field, std::size_t size);
    void reportGenerated(const GeneratedField& field, Value value);
    void runOut(const Field& field, std::size_t size);
    void overrun(std::size_t size, const Field& length);
    void complain(ProblemLevel severity, const Field& field, std::string_view rule, std::string_view text);
    bool valueSourceHas(const Field& field) const;
    bool reportList(const Field& item, bool due);
    Value takeFromValueSource(const Field& field);

    const u8* m_data = nullptr;
    std::size_t m_position = 0;
    std::size_t m_origin = 0;
    std::size_t m_end = 0;
    std::size_t m_missing = 0;
    Listener* m_listener;
    Interest m_interest;
    ValueSource* m_valueSource = nullptr;
    const Field* m_length = nullptr;
    std::string_view m_brokenRule;
    u32 m_errorCount = 0;
    ByteOrder m_order = ByteOrder::Big;
    bool m_failed = false;
    bool m_truncated = false;
    bool m_overlays = false;
};

} // namespace reprowire::wire
