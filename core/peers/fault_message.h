#pragma once

#include "core/compose/draft.h"
#include "core/index/store.h"
#include "core/net/address.h"

#include <functional>
#include <memory>

namespace reprowire::peers {

struct FaultRecord;

/// The headers that carry a message through a bridge.
class MessageHeaders {
public:
    using Edit = std::function<compose::Draft(const compose::Draft& frame)>;

    virtual ~MessageHeaders() = default;
    /// The interface on which the message has arrived.
    virtual std::string_view interface() const = 0;
    /// Reports the fields of the headers, and of a protocol such as ARP.
    virtual void walk(wire::Listener& listener) const = 0;
    /// Edits the frame that carries `payload`. Returns null if the edit changes nothing.
    virtual std::shared_ptr<const MessageHeaders> edited(ByteView payload, const Edit& edit) const = 0;
};

/// What a fault selects, counts and changes.
enum class FaultUnit : u8 {
    /// A datagram, a TCP segment or any other frame. For a peer, it is what the peer gives to its socket.
    Packet,
    /// One SOME/IP message, or one RTPS submessage with the header and the INFO submessages that apply to it.
    Message,
    /// One frame, which may be an IP fragment.
    Frame,
};

/// One unit on its way through the faults.
struct FaultMessage {
    net::Flow flow{};
    /// It is `Other` if the bytes are no messages.
    index::Protocol protocol = index::Protocol::Other;
    Bytes bytes{};
    /// Null for the message of a peer, which has no frame yet.
    std::shared_ptr<const MessageHeaders> headers{};
    /// Where the submessage starts in `bytes`.
    std::size_t bodyOffset = 0;
    /// The position of the message in its datagram.
    std::size_t position = 0;
    /// The number of the message's bytes that later TCP segments carry.
    std::size_t missing = 0;
    /// It is a DATA_FRAG, a SOME/IP-TP segment or the start of a message, so not all values can be read.
    bool isPiece = false;

    // The rules set the members below.
    Nanoseconds delay = 0;
    u16 copies = 1;
    bool resetsConnection = false;
    /// The rule that delays the message.
    FaultRecord* delayedBy = nullptr;
    /// The descriptions of the rules that have affected it.
    std::string faults{};

    bool isOverTcp() const { return flow.transport == net::Transport::Tcp; }
};

} // namespace reprowire::peers
