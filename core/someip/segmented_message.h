#pragma once

#include "core/net/reassembly.h"
#include "core/someip/message.h"

namespace reprowire::someip {

/// Which segment supplies the bytes where SOME/IP-TP segments overlap. AUTOSAR keeps the last (PRS_SOMEIP_00752), and
/// vsomeip keeps the first.
enum class Overlap : u8 { Last, First };

/// Reassembles one SOME/IP-TP message from its segments, which may come in any order and may overlap.
class SegmentedMessage {
public:
    /// A message is given up when no segment has come for this long.
    static constexpr Nanoseconds timeout = 10 * second;

    /// The header fields that are the same in all segments of a message.
    struct Key {
        explicit Key(const Header& header)
            : service(header.service),
              method(header.method),
              client(header.client),
              session(header.session),
              interfaceVersion(header.interfaceVersion),
              type(header.type)
        {
        }
        auto operator<=>(const Key&) const = default;

        u16 service;
        u16 method;
        u16 client;
        u16 session;
        u8 interfaceVersion;
        u8 type;
    };

    /// Takes a segment. `located` says where its bytes are. When the message is complete, returns where its header and
    /// its payload are; `makeWhole` turns those bytes into the original message.
    std::optional<net::Extents> add(const Message& segment, const net::Located& located, Overlap overlap);

    const net::Reassembly& pieces() const { return m_pieces; }

private:
    net::Reassembly m_pieces;
};

} // namespace reprowire::someip
