#include "core/transmit/bridge/tcp_direction.h"

#include "core/someip/message.h"
#include "core/someip/recognition.h"

namespace reprowire::transmit {

namespace {

/// Sequence numbers wrap, so only their difference has a sign.
i64 sequenceDistance(u32 from, u32 to)
{
    return static_cast<i32>(to - from);
}

} // namespace

std::size_t TcpDirection::repeatChanges(u32 sequence, Bytes& payload) const
{
    const i64 repeated = std::clamp<i64>(sequenceDistance(sequence, m_end.value_or(sequence)), 0, std::ssize(payload));
    if (repeated == 0)
        return 0;
    for (const auto& [start, bytes] : m_changes) {
        const i64 offset = sequenceDistance(sequence, start);
        for (i64 i = std::max<i64>(offset, 0); i < std::min(offset + std::ssize(bytes), repeated); ++i)
            payload[static_cast<std::size_t>(i)] = bytes[static_cast<std::size_t>(i - offset)];
    }
    return static_cast<std::size_t>(repeated);
}

void TcpDirection::rememberChange(u32 sequence, ByteView bytes)
{
    m_changes.emplace_back(sequence, Bytes(bytes.begin(), bytes.end()));
}

std::size_t TcpDirection::skipMessage(ByteView header)
{
    const someip::Header fields = someip::readHeader(header);
    const std::size_t size = fields.protocolVersion == 1 ? someip::framedSize(fields).value_or(0) : 0;
    if (size == 0 || !m_nextMessage)
        m_nextMessage.reset();
    else
        *m_nextMessage += static_cast<u32>(size);
    return size;
}

std::vector<TcpDirection::MessageStart> TcpDirection::findMessages(u32 sequence, ByteView payload, std::size_t offset)
{
    // No sender has this much unacknowledged, so an older change is never needed again.
    constexpr i64 largestWindow = 16 << 20;
    const ByteView fresh = clip(payload, offset);
    const u32 start = sequence + static_cast<u32>(offset);
    if (fresh.empty())
        return {};
    if (std::exchange(m_end, start + static_cast<u32>(fresh.size())) != start)
        m_header.clear();
    while (!m_changes.empty() && std::abs(sequenceDistance(m_changes.front().first, start)) > largestWindow)
        m_changes.pop_front();

    if (!m_header.empty()) {
        append(m_header, clip(fresh, 0, someip::headerSize - m_header.size()));
        if (m_header.size() < someip::headerSize)
            return {};
        skipMessage(std::exchange(m_header, {}));
    }
    // At first, and after bytes that the bridge has not seen, a segment must start with a message.
    if (!m_nextMessage || sequenceDistance(start, *m_nextMessage) < 0) {
        const bool startsMessage = fresh.size() >= someip::headerSize && someip::isSound(someip::readHeader(fresh));
        m_nextMessage = startsMessage ? std::optional(start) : std::nullopt;
    }
    std::vector<MessageStart> messages;
    while (m_nextMessage && sequenceDistance(sequence, *m_nextMessage) < std::ssize(payload)) {
        const std::size_t position = *m_nextMessage - sequence;
        const ByteView rest = clip(payload, position);
        if (rest.size() < someip::headerSize) {
            append(m_header, rest);
            messages.push_back({position, rest.size(), someip::headerSize - rest.size()});
            break;
        }
        if (const std::size_t size = skipMessage(rest); size > 0)
            messages.push_back({position, std::min(size, rest.size()), size - std::min(size, rest.size())});
    }
    return messages;
}

} // namespace reprowire::transmit
