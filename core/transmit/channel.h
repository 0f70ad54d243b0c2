#pragma once

#include "core/transmit/route.h"
#include "core/transmit/traffic_log.h"

namespace reprowire::transmit {

/// An open link. One thread uses it, with no event loop, and none of its calls waits for long.
class Channel {
public:
    struct Watch {
        int descriptor = -1;
        bool writing = false;
    };

    virtual ~Channel() = default;

    /// False if it cannot take the bytes yet. `due` is on the steady clock.
    virtual Result<bool> send(ByteView bytes, Nanoseconds due) = 0;
    /// Notes what has come in the journal, and passes on what is waiting to go.
    virtual Result<> serve() = 0;
    /// Adds what `serve` waits for.
    virtual void watch(std::vector<Watch>& watches) const = 0;
    /// Makes a TCP client connect before it has anything to send.
    virtual Result<> connect() { return {}; }
    /// All that it has taken has left.
    virtual bool isDrained() const { return true; }
    /// What it needs before it can take anything, such as a connection; empty if nothing.
    virtual std::string obstacle() const { return {}; }
    /// How long before its time it wants a packet.
    virtual Nanoseconds lead() const { return 0; }
};

class UdpPort;
/// Links with the same source share a socket, so that an answer is heard once.
using UdpPorts = std::map<Target, std::weak_ptr<UdpPort>>;

Result<std::unique_ptr<Channel>> openUdp(const Target& target, const Route& route, TrafficLog& trafficLog,
                                         UdpPorts& ports);
Result<std::unique_ptr<Channel>> openTcp(const Target& target, TrafficLog& trafficLog);
/// Through the capture helper, which lies beside the running program.
Result<std::unique_ptr<Channel>> openRaw(const Target& target, TrafficLog& trafficLog);

} // namespace reprowire::transmit
