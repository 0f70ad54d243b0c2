#pragma once

#include "core/peers/fault_message.h"

namespace reprowire::transmit {

/// Takes a datagram apart, so that a fault can affect one of its messages alone, and joins again what is left.
class DatagramParts {
public:
    /// The datagram must outlive this object.
    explicit DatagramParts(const peers::FaultMessage& datagram);

    std::size_t size() const { return m_parts.size(); }
    /// A message that is valid by itself.
    peers::FaultMessage part(std::size_t position) const;
    /// Joins the neighbours that can still share a datagram. All other messages get one each. The order stays.
    std::vector<peers::FaultMessage> joined(std::vector<peers::FaultMessage> messages) const;

private:
    struct Part {
        std::size_t offset = 0;
        std::size_t size = 0;
        bool isPiece = false;
        /// The RTPS header, and the INFO submessages that apply to the part.
        Bytes context{};
    };

    void findSomeIpMessages();
    void findSubmessages();
    bool fitsInPlace(const peers::FaultMessage& message) const;
    peers::FaultMessage datagramOf(std::span<const peers::FaultMessage> messages) const;

    const peers::FaultMessage& m_datagram;
    std::vector<Part> m_parts;
};

} // namespace reprowire::transmit
