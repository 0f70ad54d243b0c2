#include "tests/support/handmade.h"

#include "core/util/text.h"
#include "tests/support/support.h"

#include <cmath>

namespace reprowire::test {

namespace {

std::size_t sizeOf(const std::string& digits)
{
    return hex(digits).size();
}

} // namespace

Bytes SomeIp::bytes() const
{
    return hex(fmt::format("{:04x} {:04x} {:08x} 0000 {:04x} 01 {:02x} {:02x} {:02x} {}", service, method,
                           8 + sizeOf(payload), session, version, type, code, payload));
}

Bytes Sd::bytes() const
{
    const std::string option = address ? fmt::format("0009 04 00 {:08x} 00 11 772d", address) : "";
    const char* last = type == Find ? "ffffffff" : type == Offer ? "00000000" : "00000010";
    return SomeIp{.method = 0x8100,
                  .session = session,
                  .service = 0xFFFF,
                  .payload = fmt::format("{}000000 00000010 {:02x} 0000 {}0 1234 0001 {:02x} {:06x} {} {:08x} {}",
                                         reboot ? "c0" : "40", int{type}, address ? 1 : 0, major, ttl, last,
                                         sizeOf(option), option)}
        .bytes();
}

namespace rtps_hex {
namespace {

constexpr auto entities = "00000000 00000103";

} // namespace

std::string prefix(u8 participant)
{
    return fmt::format("0110 0000 00000000 000000{:02x}", participant);
}

std::string block(int id, const std::string& body)
{
    return fmt::format("{:04x} {:04x} {} ", id, sizeOf(body), body);
}

std::string text(const std::string& value)
{
    return fmt::format("{:08x} {}{}", value.size() + 1, toHex(asBytes(value)),
                       std::string(2 * (4 - value.size() % 4), '0'));
}

std::string announce(const char* writer, const std::string& parameters, int number)
{
    return block(0x1504,
                 fmt::format("0000 0010 00000000 {} {:016x} 0002 0000 {} 0001 0000", writer, number, parameters));
}

Bytes message(u8 participant, const std::string& submessages)
{
    return hex("52545053 0201 0110" + prefix(participant) + submessages);
}

std::string to(u8 participant)
{
    return block(0x0E00, prefix(participant));
}

std::string stamp(double seconds)
{
    return block(0x0900,
                 fmt::format("{:016x}", (u64{1'700'000'000} << 32) + static_cast<u64>(std::ldexp(seconds, 32))));
}

std::string data(int number)
{
    return block(0x1504, fmt::format("0000 0010 {} {:016x} 0000 0000 0000002a", entities, number));
}

std::string fragment(int number, int which, int total)
{
    return block(0x1600, fmt::format("0000 001c {} {:016x} {:08x} 0001 0004 {:08x} 00000000", entities, number, which,
                                     4 * total));
}

std::string heartbeat(int first, int last)
{
    return block(0x0700, fmt::format("{} {:016x} {:016x} {:08x}", entities, first, last, last));
}

std::string gap(int first, int last)
{
    return block(0x0800, fmt::format("{} {:016x} {:016x} 00000000", entities, first, last + 1));
}

std::string ackNack(int next, bool wanted)
{
    return block(0x0600, fmt::format("00000204 00000103 {:016x} {} {:08x}", next,
                                     wanted ? "00000001 80000000" : "00000000", next));
}

std::string participant(u8 participant, u8 host, const std::string& parameters)
{
    const auto locator = [&](int port) { return fmt::format("00000001 {:08x} {:024x} c00002{:02x}", port, 0, host); };
    return announce("000100c2", block(0x50, prefix(participant) + "000001c1") + block(0x02, "0000000a 00000000") +
                                    block(0x32, locator(7410)) + block(0x31, locator(7411)) + parameters);
}

std::string endpoint(u8 participant, bool writer, const std::string& topic, bool reliable,
                     const std::string& parameters)
{
    return announce(writer ? "000003c2" : "000004c2",
                    block(0x5A, prefix(participant) + (writer ? "00000103" : "00000204")) + block(0x05, text(topic)) +
                        block(0x07, text("Type")) +
                        block(0x1A, fmt::format("{:08x} 00000000 00000000", reliable ? 2 : 1)) + parameters);
}

} // namespace rtps_hex

} // namespace reprowire::test
