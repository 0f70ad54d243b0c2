#pragma once

#include "core/wire/cursor.h"

#include <cstdlib>

namespace reprowire::wire {

/// Stands in for a cursor that has no listener, over `Size` bytes that are known to exist. The compiler then knows the
/// position of each field, and leaves out the checks and the fields whose values are not used.
template <std::size_t Size>
class FixedPart {
public:
    FixedPart(Cursor& cursor, ByteOrder order) : m_cursor(cursor), m_data(cursor.unread().data()), m_order(order) {}
    FixedPart(const FixedPart&) = delete;
    ~FixedPart() { m_cursor.skip(m_position); }

    template <class T, u8 Width>
    T read(const Number<T, Width>& field)
    {
        return load<T, Width>(take(Width), field.traits.alwaysBigEndian ? ByteOrder::Big : m_order);
    }
    u64 read(const WordPair& /*field*/)
    {
        const u8* words = take(8);
        return u64{load<u32>(words, m_order)} << 32 | load<u32>(words + 4, m_order);
    }
    ByteView read(const Octets& /*field*/, std::size_t size) { return {take(size), size}; }

    void setOrder(ByteOrder order)
    {
        m_order = order;
        m_cursor.setOrder(order);
    }
    void require(bool holds, const Field& field, std::string_view rule) { m_cursor.require(holds, field, rule); }

private:
    const u8* take(std::size_t size)
    {
        // This happens only if the walk has given too small a size, and then for every input.
        if (m_position + size > Size)
            std::abort();
        m_position += size;
        return m_data + m_position - size;
    }

    Cursor& m_cursor;
    const u8* m_data;
    std::size_t m_position = 0;
    ByteOrder m_order;
};

/// Sets the byte order, and calls `walk` to read fields that take `Size` bytes together. `walk` gets the cursor itself
/// or a `FixedPart`, and must read only through that. Use this for the headers that nearly every frame has.
template <std::size_t Size, class Walk>
[[gnu::always_inline]] inline void walkFixedPart(Cursor& cursor, ByteOrder order, const Walk& walk)
{
    cursor.setOrder(order);
    if (cursor.listener() || cursor.remaining() < Size) {
        walk(cursor);
    } else {
        FixedPart<Size> part(cursor, order);
        walk(part);
    }
}

} // namespace reprowire::wire
