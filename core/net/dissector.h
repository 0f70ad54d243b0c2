#pragma once

#include "core/net/control_message.h"
#include "core/net/packet.h"

#include <deque>
#include <vector>

/// The protocols that have no rows of their own, such as ICMP, and the encapsulations, such as TECMP. Their frames are
/// listed as other frames.
namespace reprowire::net {

/// The header field of the layer below that selects a protocol.
enum class Selector : u8 {
    EtherType,
    IpProtocol,
    /// Either port. The datagram is then not examined for RTPS or SOME/IP, unless a Decode As rule names the port.
    UdpPort,
    /// The same for TCP. Each segment is dissected alone.
    TcpPort,
    /// `Dissector::recognize` alone decides, for the UDP datagrams that are not clearly RTPS or SOME/IP.
    AnyUdpPort,
};

struct Binding {
    Selector selector;
    u16 number = 0;
};

/// A frame that a capture module has put inside a packet.
struct InnerFrame {
    /// A module splits a frame that is too long for one packet. TECMP has the same flags for an intermediate segment
    /// as some modules have for a whole frame.
    enum class Segment : u8 { Whole, First, Intermediate, IntermediateOrWhole, Last };

    /// A part of the packet's payload. It may end with the frame check sequence.
    ByteView data{};
    /// The number of bytes at the end of the frame that are not in the packet.
    std::size_t missing = 0;
    u16 linkType = ethernetLink;
    /// The module that captured the frame, and the time by that module's clock.
    u32 device = 0;
    Nanoseconds time = 0;
    /// The module's interface that received the frame.
    u32 interface = 0;
    Segment segment = Segment::Whole;
};

/// What one packet says about the completeness of a capture module's recording.
struct ModuleStatus {
    u32 device = 0;
    /// The module counts the packets that it sends.
    u16 counter = 0;
    /// The module has dropped frames before this packet.
    bool hasOverflowed = false;
};

/// How to take frames out of a packet. The frames are indexed in place of the packet, and have its frame number.
struct Encapsulation {
    /// Empty if the packet holds something else, such as a status. The packet is then listed itself.
    std::vector<InnerFrame> (*framesIn)(const Packet& packet);
    /// Walks the headers that describe one inner frame. The cursor holds the payload up to the start of that frame.
    void (*walkHeaders)(wire::Cursor& cursor);
    ModuleStatus (*statusOf)(const Packet& packet) = nullptr;
};

/// Describes one protocol. In each function, `packet.payload` starts with the protocol's own header. The members with a
/// default are optional.
struct Dissector {
    /// The text of the Protocol column.
    std::string_view name;
    std::vector<Binding> bindings;
    /// The first words of its fields' filter names: "icmp" for `icmp.type`.
    std::vector<std::string_view> fieldPrefixes;
    /// Whether a packet that has one of the bindings really is of this protocol.
    bool (*recognize)(const Packet& packet) = nullptr;
    /// Walks the payload. Bytes that it leaves unread are shown as `data`. A protocol below IP may set the addresses in
    /// `packet.flow`.
    void (*walk)(wire::Cursor& cursor, Packet& packet);
    /// One line of printable text. The default is the size.
    std::string (*summarize)(const Packet& packet) = nullptr;
    ControlMessage (*controlMessageOf)(const Packet& packet) = nullptr;
    /// Walks the part that the composer builds among the headers of a raw link, in the place of UDP.
    void (*walkComposedHeader)(wire::Cursor& cursor) = nullptr;
    std::optional<Encapsulation> encapsulation{};
};

const std::deque<Dissector>& dissectors();
/// Adds to the built-in table. This is not thread-safe, so it must happen before any capture is read.
void addDissector(Dissector dissector);

/// The first dissector that is bound to the packet's EtherType, IP protocol or port, and that recognizes it; or null.
/// The packet must have been walked up to its transport header, if it has one.
const Dissector* boundDissector(const Packet& packet);
/// The first dissector for any UDP port that recognizes the packet; or null.
const Dissector* heuristicDissector(const Packet& packet);

/// Whether only other frames can have the field with that filter name, as is true of `arp.opcode`.
bool isOfOtherFrames(std::string_view fieldName);

/// Completes the value names of a selector field with the names of the dissectors that are bound to it.
wire::ValueNames withDissectorNames(Selector selector, wire::ValueNames names);

} // namespace reprowire::net
