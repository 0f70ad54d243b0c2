#include "core/capture/file_window.h"

namespace reprowire::capture {

ByteView FileWindow::refill(u64 offset, std::size_t size)
{
    constexpr std::size_t inOrder = std::size_t{128} << 10;
    constexpr std::size_t scattered = 2048;
    // Reading a cut frame a second time must not grow the buffer, because earlier views still point into it.
    const bool follows = offset > m_offset && offset < m_offset + m_size + scattered;
    const std::size_t wanted = std::max(size, follows ? inOrder : scattered);
    if (m_buffer.size() < wanted)
        m_buffer.resize(wanted);
    m_offset = offset;
    m_size = m_file->readAt(offset, std::span(m_buffer).first(wanted));
    return {m_buffer.data(), std::min(size, m_size)};
}

} // namespace reprowire::capture
