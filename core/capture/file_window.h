#pragma once

#include "core/platform/file.h"

namespace reprowire::capture {

/// A buffered view of a file for one thread. It reads ahead when the file is accessed in order.
class FileWindow {
public:
    explicit FileWindow(const platform::File& file) : m_file(&file) {}

    /// The bytes are valid until the next call. At the end of the file there are fewer than asked for.
    ByteView view(u64 offset, std::size_t size)
    {
        if (offset < m_offset || offset + size > m_offset + m_size) [[unlikely]]
            return refill(offset, size);
        return {m_buffer.data() + (offset - m_offset), size};
    }

private:
    ByteView refill(u64 offset, std::size_t size);

    const platform::File* m_file;
    Bytes m_buffer;
    u64 m_offset = 0;
    std::size_t m_size = 0;
};

} // namespace reprowire::capture
