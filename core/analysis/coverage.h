#pragma once

#include "core/analysis/evidence.h"

#include <map>

namespace reprowire::analysis {

/// Which traffic the capture sees. A missing message is a fault only if the capture would have seen that message.
struct Coverage {
    using Address = net::IpAddress;

    bool sawFramesFrom(const Address& host) const { return senders.contains(host); }
    bool sawUnicast(const Address& from, const Address& to) const { return unicast.contains({from, to}); }

    /// Whether the snap length may hide messages or SD entries of the host.
    bool cutsMessagesOf(const Address& host) const { return cutSenders.contains(host); }
    /// Whether the host and the endpoint talk to each other through TLS or DTLS.
    bool isEncrypted(const net::Endpoint& endpoint, net::Transport transport, const Address& host) const
    {
        return encrypted.contains({endpoint, transport, host});
    }
    /// Whether the host sends an RTPS or SOME/IP message after that time.
    bool isActiveAfter(const Address& host, Nanoseconds time) const
    {
        const auto found = lastMessages.find(host);
        return found != lastMessages.end() && found->second > time;
    }

    /// The time of the first frame.
    Nanoseconds origin = 0;
    Period period{};
    /// The frames that the capturing host dropped.
    u64 drops = 0;
    /// That host or a capture module has dropped frames.
    bool lacksFrames = false;
    /// The times at which a capture module says that it dropped frames.
    std::vector<Period> moduleDrops{};
    std::set<Address> senders{};
    std::set<Address> cutSenders{};
    std::set<std::pair<Address, Address>> unicast{};
    std::set<std::tuple<net::Endpoint, net::Transport, Address>> encrypted{};
    bool sawMulticast = false;
    /// The flows that carry RTPS or SOME/IP, each with the time of its last message.
    std::map<net::Flow, Nanoseconds> messageFlows{};
    std::map<Address, Nanoseconds> lastMessages{};
};

} // namespace reprowire::analysis
