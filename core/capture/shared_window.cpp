#include "core/capture/shared_window.h"

namespace reprowire::capture {

ByteView SharedWindow::refill(u64 offset, std::size_t size)
{
    constexpr std::size_t readAhead = std::size_t{128} << 10;
    m_filled = {};
    m_buffer.reset();
    const auto unused = std::ranges::find_if(m_buffers, [](const auto& buffer) { return buffer.use_count() == 1; });
    const std::shared_ptr<Bytes>& buffer =
        unused != m_buffers.end() ? *unused : m_buffers.emplace_back(std::make_shared<Bytes>());
    const std::size_t wanted = std::max(size, readAhead);
    if (buffer->size() < wanted)
        buffer->resize(wanted);
    m_buffer = buffer;
    m_offset = offset;
    m_filled = ByteView(*buffer).first(m_file.readAt(offset, std::span(*buffer).first(wanted)));
    return clip(m_filled, 0, size);
}

} // namespace reprowire::capture
