#pragma once

#include "core/util/bytes.h"

namespace reprowire::transmit {

/// How frames pass to and from the injecting helper: a size, a time and the bytes. Towards the helper the time is when
/// to send, on the steady clock; from it, when the frame came. With no bytes, its time is the count of frames that it
/// has sent.

constexpr std::size_t relayHeaderSize = 12;

inline void appendRelayed(Bytes& out, Nanoseconds time, ByteView frame)
{
    appendNumber(out, frame.size(), 4, ByteOrder::Little);
    appendNumber(out, static_cast<u64>(time), 8, ByteOrder::Little);
    append(out, frame);
}

/// Calls `visit(time, frame)` for each whole frame, and removes those.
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
