#include "tests/support/synthetic_messages.h"

#include <cmath>

namespace reprowire::test::synthetic {

namespace {

constexpr u32 participantWriter = 0x100C2;
constexpr u32 participantEntity = 0x1C1;

std::string padded(std::string bytes)
{
    return bytes.append((4 - bytes.size() % 4) % 4, '\0');
}

std::string submessage(u8 id, u8 flags, const std::string& body)
{
    const std::string whole = padded(body);
    return bigEndian(id, 1) + bigEndian(flags | 1U, 1) + littleEndian(whole.size(), 2) + whole;
}

std::string numberBytes(u64 number)
{
    return littleEndian(number >> 32, 4) + littleEndian(number, 4);
}

std::string dataHeader(u32 writer, u64 number, u16 toInlineQos = 16)
{
    return littleEndian(u32{toInlineQos} << 16, 4) + bigEndian(writer, 8) + numberBytes(number);
}

std::string parameterData(u32 writer, u64 number, const std::string& parameters)
{
    return submessage(0x15, 0x04,
                      dataHeader(writer, number) + bigEndian(0x0003'0000, 4) + parameters + parameter(1, {}));
}

std::string endpointOption(Port port, u8 protocol)
{
    return bigEndian(0x0009'0400, 4) + bigEndian(SyntheticCapture::addressOf(port.host), 4) + bigEndian(protocol, 2) +
           bigEndian(port.number, 2);
}

} // namespace

std::string Participant::prefix() const
{
    return bigEndian(0x0110'0007, 4) + bigEndian(number, 8);
}

std::string Participant::message(const std::string& submessages) const
{
    return "RTPS" + bigEndian(0x0201'0110, 4) + prefix() + submessages;
}

std::string Participant::messageTo(const Participant& other, const std::string& submessages) const
{
    return message(submessage(0x0E, 0, other.prefix()) + submessages);
}

std::string Participant::announcement(double seconds, const std::string& parameters) const
{
    return timestamp(seconds) +
           parameterData(participantWriter, 1,
                         parameter(0x15, bigEndian(0x0201, 2)) + parameter(0x16, bigEndian(0x0110, 2)) +
                             parameter(0x50, prefix() + bigEndian(participantEntity, 4)) +
                             parameter(0x58, littleEndian(0x3F, 4)) + parameter(0x0F, littleEndian(0, 4)) +
                             parameter(0x02, littleEndian(leaseSeconds, 8)) +
                             parameter(0x32, locator(discoveryPort())) + parameter(0x31, locator(dataPort())) +
                             parameter(0x33, locator(spdpGroup)) +
                             parameter(0x62, cdrString("node" + std::to_string(number))) + parameters);
}

std::string Participant::goodbye(double seconds) const
{
    return timestamp(seconds) +
           submessage(0x15, 0x02,
                      dataHeader(participantWriter, 2) + parameter(0x70, prefix() + bigEndian(participantEntity, 4)) +
                          parameter(0x71, bigEndian(3, 4)) + parameter(1, {}));
}

std::string Participant::announcementOf(const Endpoint& endpoint, double seconds, u64 sequenceNumber) const
{
    return timestamp(seconds) +
           parameterData((endpoint.entity & 0xFF) == 3 ? publicationsWriter : subscriptionsWriter, sequenceNumber,
                         parameter(0x5A, prefix() + bigEndian(endpoint.entity, 4)) +
                             parameter(0x05, cdrString(endpoint.topic)) + parameter(0x07, cdrString(endpoint.type)) +
                             parameter(0x1A, littleEndian(endpoint.isReliable ? 2 : 1, 4) + littleEndian(0, 8)) +
                             endpoint.parameters);
}

std::string parameter(u16 id, const std::string& value)
{
    const std::string whole = padded(value);
    return littleEndian(id, 2) + littleEndian(whole.size(), 2) + whole;
}

std::string cdrString(const std::string& text)
{
    return padded(littleEndian(text.size() + 1, 4) + text + '\0');
}

std::string locator(Port port)
{
    return littleEndian(1, 4) + littleEndian(port.number, 4) + std::string(12, '\0') +
           bigEndian(SyntheticCapture::addressOf(port.host), 4);
}

std::string timestamp(double seconds)
{
    const double whole = std::floor(seconds);
    return submessage(0x09, 0,
                      littleEndian(static_cast<u64>(SyntheticCapture::firstSecond + whole), 4) +
                          littleEndian(static_cast<u64>(std::ldexp(seconds - whole, 32)), 4));
}

std::string data(u32 writer, u64 number, const std::string& payload)
{
    return submessage(0x15, 0x04, dataHeader(writer, number) + bigEndian(0x0001'0000, 4) + payload);
}

std::vector<std::string> fragments(u32 writer, u64 number, const std::string& payload, std::size_t size)
{
    const std::string sample = bigEndian(0x0001'0000, 4) + payload;
    std::vector<std::string> all;
    for (std::size_t offset = 0; offset < sample.size(); offset += size)
        all.push_back(submessage(0x16, 0,
                                 dataHeader(writer, number, 28) + littleEndian(all.size() + 1, 4) + littleEndian(1, 2) +
                                     littleEndian(size, 2) + littleEndian(sample.size(), 4) +
                                     sample.substr(offset, size)));
    return all;
}

std::string heartbeat(u32 writer, u64 first, u64 last, u64 count)
{
    return submessage(0x07, 0, bigEndian(writer, 8) + numberBytes(first) + numberBytes(last) + littleEndian(count, 4));
}

std::string ackNack(u32 reader, u32 writer, u64 next, u64 count, bool asks)
{
    return submessage(0x06, 0x02,
                      bigEndian(reader, 4) + bigEndian(writer, 4) + numberBytes(next) +
                          (asks ? littleEndian(0x8000'0000'0000'0001, 8) : littleEndian(0, 4)) +
                          littleEndian(count, 4));
}

std::string someIp(u16 service, u16 method, int type, u64 count, const std::string& payload, u16 client)
{
    return bigEndian(service, 2) + bigEndian(method, 2) + bigEndian(8 + payload.size(), 4) + bigEndian(client, 2) +
           bigEndian(count % UINT16_MAX + 1, 2) + bigEndian(0x0101'0000U | static_cast<u32>(type) << 8, 4) + payload;
}

std::string serviceDiscovery(u64 count, const std::vector<SdEntry>& entries)
{
    constexpr std::size_t optionSize = 12;
    std::string listed;
    std::string options;
    for (const SdEntry& entry : entries) {
        const std::string own = (entry.udp.number != 0 ? endpointOption(entry.udp, 17) : "") +
                                (entry.tcp.number != 0 ? endpointOption(entry.tcp, 6) : "");
        const u32 last = entry.type == SdEntry::Find ? UINT32_MAX : entry.type == SdEntry::Offer ? 0 : 1;
        listed += bigEndian(entry.type, 1) + bigEndian(own.empty() ? 0 : options.size() / optionSize, 1) +
                  bigEndian(own.size() / optionSize << 4, 2) + bigEndian(entry.service, 2) +
                  bigEndian(entry.instance, 2) + bigEndian(1U << 24 | entry.ttl, 4) + bigEndian(last, 4);
        options += own;
    }
    return someIp(0xFFFF, 0x8100, Notification, count,
                  bigEndian(count < UINT16_MAX ? 0xC000'0000 : 0x4000'0000, 4) + bigEndian(listed.size(), 4) + listed +
                      bigEndian(options.size(), 4) + options);
}

} // namespace reprowire::test::synthetic
