#pragma once

#include "core/net/packet.h"
#include <map>

/// The protocol in which capture modules pass on what they tap.
namespace reprowire::net::tecmp {

/// Which module saw a frame, where and when.
struct Origin {
    /// By the module's own clock.
    Nanoseconds time = 0;
    u32 interface = 0;
    u16 device = 0;
};

struct Tapped {
    Origin origin;
    /// An Ethernet frame, without its check sequence.
    ByteView data;
    /// Bytes that the packet has no more.
    std::size_t missing;
};

inline bool isCarrier(const Packet& packet)
{
    return packet.etherType == 0x99FE || packet.etherType == 0x2090;
}

/// None if the packet holds a status or the traffic of another bus.
std::vector<Tapped> framesIn(ByteView payload);
void note(wire::Cursor& cursor, const Origin& origin);

/// Puts the modules' times on the capture's clock. A module that is not synchronized counts from its start, and its
/// frames would seem years apart from the rest.
class Clocks {
public:
    /// What to add to the times in a packet that arrived then, of whose frames that is the last.
    Nanoseconds shiftFor(const Origin& last, Nanoseconds arrival);

private:
    std::map<u16, Nanoseconds> m_shifts;
};

} // namespace reprowire::net::tecmp
