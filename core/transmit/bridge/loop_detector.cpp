#include "core/transmit/bridge/loop_detector.h"

#include <random>

namespace reprowire::transmit {

LoopDetector::LoopDetector()
{
    // With these bytes, a probe has the least size of a frame, so that no hardware pads it.
    constexpr std::size_t tokenSize = 40;
    std::random_device random;
    while (m_token.size() < tokenSize)
        appendNumber(m_token, random(), 4, ByteOrder::Big);
}

bool LoopDetector::isProbe(ByteView frame) const
{
    constexpr std::size_t largestProbe = 100;
    return frame.size() <= largestProbe && asText(frame).find(asText(m_token)) != std::string::npos;
}

std::optional<Bytes> LoopDetector::examine(ByteView frame, Nanoseconds now)
{
    constexpr Nanoseconds longestRound = 20 * millisecond;
    constexpr u32 suspiciousRepeats = 32;
    const std::size_t hash = std::hash<std::string_view>()(asText(frame));
    RecentFrame& recent = m_recent[hash % m_recent.size()];
    recent = {hash, now, recent.hash == hash && now - recent.time < longestRound ? recent.repeats + 1 : 0};
    if (recent.repeats < suspiciousRepeats || now < m_nextProbe)
        return std::nullopt;
    m_nextProbe = now + second;

    // A broadcast from a locally administered address.
    Bytes probe{0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0x02};
    append(probe, clip(m_token, 0, 5));
    // The loop may exist in only one VLAN, so the probe has the frame's tags.
    for (ByteView tags = clip(frame, probe.size(), 8); tags.size() >= 4; tags = tags.subspan(4)) {
        if (const u16 type = load<u16>(tags.data(), ByteOrder::Big); type != 0x8100 && type != 0x88A8)
            break;
        append(probe, tags.first(4));
    }
    // A reply of the Ethernet Configuration Testing Protocol, which switches use for the same purpose.
    append(probe, Bytes{0x90, 0x00, 0x00, 0x00, 0x01, 0x00, 0x00, 0x00});
    append(probe, m_token);
    return probe;
}

} // namespace reprowire::transmit
