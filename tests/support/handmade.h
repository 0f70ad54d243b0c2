#pragma once

#include "tests/support/traffic.h"

namespace reprowire::test {

/// Messages that are written in hex from the specifications, so that they do not depend on the product's encoder.

struct SomeIp {
    Bytes bytes() const;

    u8 type = 0x02;
    u16 method = 0x8001;
    int session = 1;
    u8 code = 0;
    u8 version = 1;
    u16 service = 0x1234;
    std::string payload = "2a";
};

/// An SD message for instance 1 of service 0x1234, with one entry and at most one UDP endpoint.
struct Sd {
    enum Type : u8 { Find = 0, Offer = 1, Subscribe = 6, Ack = 7 };

    Bytes bytes() const;

    Type type = Offer;
    int session = 1;
    u32 ttl = 3;
    u32 address = 0;
    bool reboot = true;
    u8 major = 1;
};

/// Big-endian RTPS. A participant is identified by the number of its host, and has one writer and one reader.
namespace rtps_hex {

std::string prefix(u8 participant);
/// A submessage or a parameter. Both start with a 16-bit id and a 16-bit length.
std::string block(int id, const std::string& body);
/// A CDR string, padded to four bytes.
std::string text(const std::string& value);
/// A DATA of a built-in writer, with a parameter list.
std::string announce(const char* writer, const std::string& parameters, int number = 1);

Bytes message(u8 participant, const std::string& submessages);
std::string to(u8 participant);
std::string stamp(double seconds);
std::string data(int number);
std::string fragment(int number, int which, int total);
std::string heartbeat(int first, int last);
std::string gap(int first, int last);
/// Acknowledges all samples before `next`. With `wanted`, it also requests `next`.
std::string ackNack(int next, bool wanted = false);
/// An SPDP announcement with a lease of 10 s and with locators at `host`.
std::string participant(u8 participant, u8 host, const std::string& parameters = {});
std::string endpoint(u8 participant, bool writer, const std::string& topic, bool reliable,
                     const std::string& parameters = {});

} // namespace rtps_hex

} // namespace reprowire::test
