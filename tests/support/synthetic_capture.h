#pragma once

#include "core/util/bytes.h"

#include <fstream>
#include <map>
#include <string>

namespace reprowire::test {

/// Writes a pcap file of any size, with any number of hosts. Host n has the address 10.0.0.0 + n and a MAC address of
/// its own. Bytes are kept in strings, because those are fast also in a build without optimization.
class SyntheticCapture {
public:
    struct Port {
        /// The number of a host, or a whole multicast address.
        u32 host = 0;
        u16 number = 0;

        auto operator<=>(const Port&) const = default;
    };
    enum TcpFlags : u8 { Fin = 0x01, Syn = 0x02, Push = 0x08, Ack = 0x10 };

    /// The Unix time from which the seconds of the frames count.
    static constexpr u32 firstSecond = 1'700'000'000;

    explicit SyntheticCapture(const std::string& path);

    /// A datagram that exceeds the MTU is sent as IP fragments.
    void udp(double seconds, Port from, Port to, const std::string& payload);
    /// The sequence and acknowledgement numbers follow from the earlier segments of the connection.
    void tcp(double seconds, Port from, Port to, int flags, const std::string& payload = {});
    /// A request and its reply.
    void arp(double seconds, u32 asker, u32 target);
    void ping(double seconds, u32 from, u32 to, u16 number);
    /// Frames may be added in any order of time, and wait in memory until then. This writes those before that time.
    void writeUntil(double seconds);
    /// Writes all other frames. It throws if the file is not complete.
    void finish();

    static u32 addressOf(u32 host);

private:
    void ip(double seconds, u32 from, u32 to, u8 protocol, const std::string& payload);

    std::ofstream m_file;
    std::multimap<double, std::string> m_waiting;
    std::map<u32, u16> m_ipIds;
    std::map<std::pair<Port, Port>, u32> m_sequenceNumbers;
};

/// The lowest `size` bytes of a number.
std::string bigEndian(u64 value, std::size_t size);
std::string littleEndian(u64 value, std::size_t size);

} // namespace reprowire::test
