#pragma once

#include "core/index/decode_rule.h"
#include "core/net/packet.h"

#include <map>
#include <set>

namespace reprowire::index {

/// How well the bytes of a datagram fit a protocol.
enum class Confidence : u8 {
    None,
    /// There are too few bytes to tell. This is enough on an endpoint that has carried the protocol before.
    TooShort,
    /// The header has one mistake. This too is enough on such an endpoint.
    Flawed,
    /// This is enough on any endpoint, unless another protocol is certain.
    Likely,
    Certain,
};

/// The protocol that fits a datagram best.
struct Recognition {
    Protocol protocol = Protocol::Other;
    Confidence confidence = Confidence::None;
};

/// Judges by the bytes alone. `missing` counts the bytes that a snap length cut off.
Recognition recognizeDatagram(ByteView datagram, std::size_t missing);

/// Decides which protocol a flow carries: by the user's rules, by content, and by what was seen on its endpoints
/// before.
class Recognizer {
public:
    explicit Recognizer(DecodeRules rules) : m_rules(std::move(rules)) {}

    std::optional<Protocol> ruleFor(const net::Flow& flow) const;
    /// `content` is the result of `recognizeDatagram`. The caller keeps a `proven` for each flow: the last protocol
    /// that was certain on it. That saves a lookup for each datagram.
    Protocol protocolOfDatagram(const net::Packet& packet, Recognition content, Protocol& proven);

    /// Notes that service discovery has named the endpoint for that protocol.
    void announce(const net::Endpoint& endpoint, net::Transport transport, Protocol protocol);
    /// The protocol that was announced for one of the flow's ends, or else `Other`.
    Protocol announcedFor(const net::Flow& flow) const;

private:
    using Socket = std::pair<net::Endpoint, net::Transport>;

    DecodeRules m_rules;
    std::map<Socket, Protocol> m_announced;
    /// The UDP endpoints that have sent or received a datagram that was certainly of the protocol.
    std::set<std::pair<net::Endpoint, Protocol>> m_proven;
};

} // namespace reprowire::index
