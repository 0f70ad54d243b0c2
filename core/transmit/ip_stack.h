#pragma once

#include "core/net/address.h"

namespace reprowire::transmit {

/// The sockets of simulated peers in one TCP/IP stack: the system's, or that of a host of its own. Peers at one address
/// share a UDP port, and each of them receives all its datagrams.
class IpStack {
public:
    /// The peer that owns a socket.
    class Owner {
    public:
        virtual ~Owner() = default;
        virtual const std::string& name() const = 0;
        virtual const std::string& interface() const = 0;
        /// The priority for the VLAN tag of the peer's frames. With none, frames outside a VLAN have no tag.
        virtual std::optional<u8> priority() const = 0;
        /// The source of the flow is the sender.
        virtual void receive(const net::Flow& flow, ByteView bytes) = 0;
        /// The source of the flow is the owner's end.
        virtual void connected(const net::Flow& flow, bool open) = 0;
        /// Says that `send` had taken a message that could then not be sent.
        virtual void sendFailed(const net::Flow& flow, const std::string& error) = 0;
    };

    virtual ~IpStack() = default;

    /// False while the stack checks that its address is free. No socket may be opened meanwhile.
    virtual bool isReady() const { return true; }
    /// What the user should hear at once, although the run goes on. Usually empty.
    virtual std::string warningText() const { return {}; }

    /// Returns the port. If `local` is a multicast group, the socket joins it on the owner's interface.
    virtual Result<u16> openUdp(Owner& owner, const net::Endpoint& local) = 0;
    virtual Result<> listen(Owner& owner, const net::Endpoint& local) = 0;
    /// A server that refuses the connection is no error here, because the client tries again.
    virtual Result<> connect(Owner& owner, const net::IpAddress& from, const net::Endpoint& to) = 0;
    virtual Result<> disconnect(const net::Flow& flow) = 0;
    /// Returns false if the flow's socket has been closed meanwhile, by the peer itself or by the other end.
    virtual Result<bool> send(Owner& sender, const net::Flow& flow, ByteView bytes) = 0;
    virtual Result<> closeAll(const Owner& owner) = 0;
};

} // namespace reprowire::transmit
