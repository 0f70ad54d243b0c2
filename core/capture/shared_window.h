#pragma once

#include "core/platform/file.h"

#include <memory>

namespace reprowire::capture {

/// A buffered view of a file that is read in order. Unlike with a `FileWindow`, the caller can keep the bytes without
/// copying them. Only one thread at a time may use the window, or take or drop a reference to a buffer.
class SharedWindow {
public:
    using Buffer = std::shared_ptr<const Bytes>;

    explicit SharedWindow(const platform::File& file) : m_file(file) {}

    /// The bytes are valid until the next call. At the end of the file there are fewer than asked for.
    ByteView view(u64 offset, std::size_t size)
    {
        if (offset < m_offset || offset + size > m_offset + m_filled.size()) [[unlikely]]
            return refill(offset, size);
        // Each record says where the next one starts, so the processor cannot load them early by itself.
        constexpr std::size_t distance = 1024;
        constexpr std::size_t cacheLine = 64;
        const std::size_t position = offset - m_offset;
        if (position + distance + cacheLine < m_filled.size()) {
            __builtin_prefetch(&m_filled[position + distance]);
            __builtin_prefetch(&m_filled[position + distance + cacheLine]);
        }
        return m_filled.subspan(position, size);
    }
    /// The bytes of the latest view stay valid for as long as a copy of this is held.
    const Buffer& buffer() const { return m_buffer; }

private:
    ByteView refill(u64 offset, std::size_t size);

    const platform::File& m_file;
    /// A buffer is used again once nobody else holds it.
    std::vector<std::shared_ptr<Bytes>> m_buffers;
    Buffer m_buffer;
    u64 m_offset = 0;
    ByteView m_filled;
};

} // namespace reprowire::capture
