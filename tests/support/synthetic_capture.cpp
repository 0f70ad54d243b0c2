#include "tests/support/synthetic_capture.h"

#include <cmath>
#include <stdexcept>

namespace reprowire::test {

namespace {

bool isGroup(u32 host)
{
    return host >> 28 == 0xE;
}

std::string macOfHost(u32 host)
{
    return bigEndian(isGroup(host) ? 0x0100'5E00'0000 | (host & 0x7F'FFFF) : 0x0200'0000'0000 | host, 6);
}

/// `start` is the part of the checksum's input that is not sent.
std::string withChecksum(std::string bytes, std::size_t position, const std::string& start = {})
{
    const std::string all = start + bytes + '\0';
    const char* data = all.data();
    u32 sum = 0;
    for (std::size_t i = 0, size = all.size(); i + 1 < size; i += 2)
        sum += static_cast<u32>(static_cast<u8>(data[i]) << 8 | static_cast<u8>(data[i + 1]));
    while (sum > 0xFFFF)
        sum = (sum & 0xFFFF) + (sum >> 16);
    return bytes.replace(position, 2, bigEndian(~sum, 2));
}

} // namespace

std::string bigEndian(u64 value, std::size_t size)
{
    return littleEndian(__builtin_bswap64(value << (64 - 8 * size)), size);
}

std::string littleEndian(u64 value, std::size_t size)
{
    std::string bytes(size, '\0');
    for (char *byte = bytes.data(), *end = byte + size; byte != end; ++byte, value >>= 8)
        *byte = static_cast<char>(value);
    return bytes;
}

SyntheticCapture::SyntheticCapture(const std::string& path) : m_file(path, std::ios::binary)
{
    constexpr u32 ethernet = 1;
    m_file << littleEndian(0xA1B2'C3D4, 4) << littleEndian(2, 2) << littleEndian(4, 2) << littleEndian(0, 8)
           << littleEndian(65'535, 4) << littleEndian(ethernet, 4);
    if (!m_file)
        throw std::runtime_error("cannot write " + path);
}

u32 SyntheticCapture::addressOf(u32 host)
{
    return isGroup(host) ? host : 0x0A00'0000 + host;
}

void SyntheticCapture::writeUntil(double seconds)
{
    for (; !m_waiting.empty() && m_waiting.begin()->first < seconds; m_waiting.erase(m_waiting.begin())) {
        const auto& [time, frame] = *m_waiting.begin();
        const auto microseconds = static_cast<u64>(std::llround(time * 1e6));
        m_file << littleEndian(firstSecond + microseconds / 1'000'000, 4) << littleEndian(microseconds % 1'000'000, 4)
               << littleEndian(frame.size(), 4) << littleEndian(frame.size(), 4) << frame;
    }
}

void SyntheticCapture::finish()
{
    writeUntil(HUGE_VAL);
    if (!m_file.flush())
        throw std::runtime_error("cannot write the capture");
}

void SyntheticCapture::ip(double seconds, u32 from, u32 to, u8 protocol, const std::string& payload)
{
    constexpr std::size_t largest = 1480;
    constexpr u64 moreFragments = 0x2000;
    u16& id = m_ipIds[from];
    id = static_cast<u16>(id % UINT16_MAX + 1);
    for (std::size_t offset = 0; offset < payload.size(); offset += largest) {
        const std::string part = payload.substr(offset, largest);
        const u64 fragment = offset / 8 | (offset + largest < payload.size() ? moreFragments : 0);
        const std::string header = bigEndian(0x4500'0000 | (20 + part.size()), 4) + bigEndian(id, 2) +
                                   bigEndian(fragment, 2) + bigEndian(isGroup(to) ? 32 : 64, 1) +
                                   bigEndian(protocol, 1) + bigEndian(0, 2) + bigEndian(addressOf(from), 4) +
                                   bigEndian(addressOf(to), 4);
        m_waiting.emplace(seconds,
                          macOfHost(to) + macOfHost(from) + bigEndian(0x0800, 2) + withChecksum(header, 10) + part);
    }
}

void SyntheticCapture::udp(double seconds, Port from, Port to, const std::string& payload)
{
    ip(seconds, from.host, to.host, 17,
       bigEndian(from.number, 2) + bigEndian(to.number, 2) + bigEndian(8 + payload.size(), 2) + bigEndian(0, 2) +
           payload);
}

void SyntheticCapture::tcp(double seconds, Port from, Port to, int flags, const std::string& payload)
{
    u32& sequence = m_sequenceNumbers[{from, to}];
    // A new connection with the same ports starts at another number.
    sequence += (flags & Syn) != 0 ? 100'000 : 0;
    const u32 acknowledged = (flags & Ack) != 0 ? m_sequenceNumbers[{to, from}] : 0;
    const std::string segment = bigEndian(from.number, 2) + bigEndian(to.number, 2) + bigEndian(sequence, 4) +
                                bigEndian(acknowledged, 4) + bigEndian(0x5000U | static_cast<u8>(flags), 2) +
                                bigEndian(UINT16_MAX, 2) + bigEndian(0, 4) + payload;
    const std::string pseudoHeader = bigEndian(addressOf(from.host), 4) + bigEndian(addressOf(to.host), 4) +
                                     bigEndian(6, 2) + bigEndian(segment.size(), 2);
    ip(seconds, from.host, to.host, 6, withChecksum(segment, 16, pseudoHeader));
    sequence += static_cast<u32>(payload.size()) + ((flags & (Syn | Fin)) != 0 ? 1 : 0);
}

void SyntheticCapture::arp(double seconds, u32 asker, u32 target)
{
    const auto message = [](u16 operation, u32 from, const std::string& toMac, u32 to) {
        return macOfHost(from) + bigEndian(0x0806, 2) + bigEndian(0x0001'0800'0604, 6) + bigEndian(operation, 2) +
               macOfHost(from) + bigEndian(addressOf(from), 4) + toMac + bigEndian(addressOf(to), 4);
    };
    m_waiting.emplace(seconds, bigEndian(UINT64_MAX, 6) + message(1, asker, bigEndian(0, 6), target));
    m_waiting.emplace(seconds + 1e-4, macOfHost(asker) + message(2, target, macOfHost(asker), asker));
}

void SyntheticCapture::ping(double seconds, u32 from, u32 to, u16 number)
{
    const std::string rest = bigEndian(1, 2) + bigEndian(number, 2) + std::string(56, 'p');
    ip(seconds, from, to, 1, withChecksum(bigEndian(0x0800'0000, 4) + rest, 2));
    ip(seconds + 2e-4, to, from, 1, withChecksum(bigEndian(0, 4) + rest, 2));
}

} // namespace reprowire::test
