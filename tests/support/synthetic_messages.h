#pragma once

#include "tests/support/synthetic_capture.h"

#include <vector>

/// The messages of a `SyntheticCapture`. They are written from the specifications, without the product's encoder.
namespace reprowire::test::synthetic {

using Port = SyntheticCapture::Port;

constexpr Port spdpGroup{0xEFFF'0001, 7400};
constexpr Port dataGroup{0xEFFF'0001, 7401};
constexpr u32 publicationsWriter = 0x3C2;
constexpr u32 subscriptionsWriter = 0x4C2;

/// A DDS participant in domain 0. Its messages are little-endian.
struct Participant {
    struct Endpoint {
        /// The last byte is 3 for a writer and 4 for a reader.
        u32 entity = 0;
        std::string topic{};
        bool isReliable = true;
        /// Further parameters of its announcement.
        std::string parameters{};
        std::string type = "demo_msgs::msg::dds_::State_";
    };

    std::string prefix() const;
    Port discoveryPort() const { return {host, static_cast<u16>(7410 + 2 * index)}; }
    Port dataPort() const { return {host, static_cast<u16>(7411 + 2 * index)}; }
    std::string message(const std::string& submessages) const;
    /// The same with an INFO_DST.
    std::string messageTo(const Participant& other, const std::string& submessages) const;
    /// These three give submessages of SPDP and SEDP.
    std::string announcement(double seconds, const std::string& parameters = {}) const;
    std::string goodbye(double seconds) const;
    std::string announcementOf(const Endpoint& endpoint, double seconds, u64 sequenceNumber) const;

    u32 number = 0;
    u32 host = 0;
    /// Counts the participants of its host.
    u32 index = 0;
    u32 leaseSeconds = 10;
};

std::string parameter(u16 id, const std::string& value);
/// A CDR string, padded to four bytes.
std::string cdrString(const std::string& text);
std::string locator(Port port);
std::string timestamp(double seconds);
/// `payload` gets an encapsulation header.
std::string data(u32 writer, u64 number, const std::string& payload);
/// The DATA_FRAG submessages of one sample.
std::vector<std::string> fragments(u32 writer, u64 number, const std::string& payload, std::size_t size);
std::string heartbeat(u32 writer, u64 first, u64 last, u64 count);
/// Acknowledges the samples before `next`. With `asks`, it also requests `next`.
std::string ackNack(u32 reader, u32 writer, u64 next, u64 count, bool asks = false);

constexpr u16 sdPort = 30490;
constexpr Port sdGroup{0xE0E0'E0F5, sdPort};

enum MessageType : u8 { Request = 0x00, Notification = 0x02, Segment = 0x20, Response = 0x80 };

/// `count` starts at 0, and gives a session id that wraps around to 1.
std::string someIp(u16 service, u16 method, int type, u64 count, const std::string& payload, u16 client = 0);

struct SdEntry {
    enum Type : u8 { Find = 0, Offer = 1, Subscribe = 6, Ack = 7 };

    Type type = Offer;
    u16 service = 0;
    /// With port 0, there is no such endpoint option.
    Port udp{};
    Port tcp{};
    u16 instance = 1;
    /// 0 makes it a Stop or a Nack.
    u32 ttl = 3;
};

/// `count` is the number of earlier messages to that destination since the sender's start. The eventgroup is 1.
std::string serviceDiscovery(u64 count, const std::vector<SdEntry>& entries);

} // namespace reprowire::test::synthetic
