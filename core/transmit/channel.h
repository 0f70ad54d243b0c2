#pragma once

#include "core/platform/socket.h"
#include "core/transmit/route.h"
#include "core/transmit/traffic_log.h"

namespace reprowire::transmit {

using platform::PollRequest;

/// Why a channel cannot take a packet yet.
struct Blocker {
    /// Empty if nothing blocks the channel.
    std::string text{};
    /// The wait has no time limit, and ends only when someone starts a client.
    bool needsClient = false;
};

/// An open link. One thread uses it, without an event loop, and none of its calls blocks for long.
class Channel {
public:
    virtual ~Channel() = default;

    /// Returns false if the channel cannot take the bytes yet. `due` is on the steady clock. Several links can share a
    /// channel, so the traffic log needs the name of the one that sends.
    virtual Result<bool> send(ByteView bytes, Nanoseconds due, std::string_view linkName) = 0;
    /// Adds what has arrived to the traffic log, and sends what is still queued.
    virtual Result<> serve() = 0;
    /// Appends the sockets that `serve` waits for.
    virtual void addPollRequests(std::vector<PollRequest>& requests) const = 0;
    /// Makes a TCP client connect before it has anything to send.
    virtual Result<> connect() { return {}; }
    /// Whether every packet that the channel has taken has been sent.
    virtual bool isDrained() const { return true; }
    virtual Blocker blockedBy() const { return {}; }
    /// How long before a packet is due the channel needs to have it.
    virtual Nanoseconds leadTime() const { return 0; }
};

struct UdpPort;
/// Links with the same source share a socket, so that an answer is received only once.
using UdpPorts = std::map<Target, std::weak_ptr<UdpPort>>;

Result<std::unique_ptr<Channel>> openUdp(const Target& target, const Route& route, TrafficLog& trafficLog,
                                         UdpPorts& ports);
Result<std::unique_ptr<Channel>> openTcp(const Target& target, TrafficLog& trafficLog);
/// Raw frames are sent by the capture helper, which is installed beside the running program.
Result<std::unique_ptr<Channel>> openRaw(const Target& target, TrafficLog& trafficLog);

} // namespace reprowire::transmit
