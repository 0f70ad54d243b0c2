#pragma once

#include "core/util/bytes.h"

namespace reprowire::transmit {

// The format in which frames pass to and from the helper that injects them: a size, a time and the bytes.
// - To the helper, the time says when to send the frame, on the steady clock.
// - From the helper, the time says when the frame arrived.
// - In a record from the helper that has no bytes, the time field holds the number of frames sent so far.

constexpr std::size_t relayHeaderSize = 12;

inline void appendRelayed(Bytes& out, Nanoseconds time, ByteView frame)
{
    appendNumber(out, frame.size(), 4, ByteOrder::Little);
    appendNumber(out, static_cast<u64>(time), 8, ByteOrder::Little);
    append(out, frame);
}

/// Calls `visit(time, frame)` for each whole frame, and removes these frames from the buffer.
template <class Visit>
void takeRelayed(Bytes& buffer, const Visit& visit)
{
    ByteView rest = buffer;
    while (rest.size() >= relayHeaderSize) {
        const std::size_t size = load<u32>(rest.data(), ByteOrder::Little);
        if (rest.size() - relayHeaderSize < size)
            break;
        visit(load<i64>(&rest[4], ByteOrder::Little), rest.subspan(relayHeaderSize, size));
        rest = rest.subspan(relayHeaderSize + size);
    }
    buffer.erase(buffer.begin(), buffer.end() - std::ssize(rest));
}

} // namespace reprowire::transmit
