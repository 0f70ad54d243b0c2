#pragma once

#include "core/platform/socket.h"

#include <functional>
#include <memory>

namespace reprowire::transmit {

/// Sends and receives whole frames on one Ethernet interface, through the capture helper. It changes nothing on the
/// interface that outlasts the helper. One thread uses it, and none of its calls blocks for long.
class EthernetPort {
public:
    /// The frame is as on the wire: it has its VLAN tags, and its checksums are complete. A frame that
    /// offloading has joined arrives as its segments. Only if it cannot be split, it is larger than the MTU.
    using Receiver = std::function<void(Nanoseconds wallTime, ByteView frame)>;

    /// Returns once the helper is listening. The port receives all frames that arrive, for any MAC address, but not
    /// those that it sends.
    static Result<std::unique_ptr<EthernetPort>> open(const std::string& interface);
    /// The frames that are still queued are sent first.
    virtual ~EthernetPort() = default;

    virtual std::size_t mtu() const = 0;
    /// Queues the frame. `flush` and `serve` send it. A frame that is too large for the MTU is an error.
    virtual Result<> send(ByteView frame) = 0;
    virtual Result<> flush() = 0;
    /// Sends what is queued, and passes on what has arrived.
    virtual Result<> serve(const Receiver& receive) = 0;
    virtual void addPollRequests(std::vector<platform::PollRequest>& requests) const = 0;
    /// How many arriving frames the system has dropped before they could be read.
    virtual u64 droppedFrames() const = 0;
    /// How many frames `send` has taken that could not be sent, and the cause for the first of them.
    virtual u64 unsentFrames() const = 0;
    virtual std::string firstSendError() const = 0;
    /// Waits up to 1 s until the queued frames are sent and the counts are final. It passes on what arrives meanwhile.
    virtual Result<> drain(const Receiver& receive) = 0;
};

} // namespace reprowire::transmit
