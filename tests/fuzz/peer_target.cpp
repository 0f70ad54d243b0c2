#include "tests/fuzz/peer_target.h"

#include "tests/support/drafts.h"
#include "tests/support/memory_network.h"

namespace reprowire::test {

namespace {

using Host = MemoryNetwork::Host;

constexpr std::size_t recordHeaderSize = 4;

/// A server, a client and a participant. The partners that they expect are the same three peers of another bench.
struct PeerBench {
    explicit PeerBench(MemoryNetwork& network, int number)
        : hosts{&network.start(peers::makeServer, fmt::format("someip_server: {{service: {}, tcp: 30510}}", 1 + number))
                     .act("answer: {method: any, echo: true}")
                     .act("notify: {event: 0x8001, payload: {fill: count, size: 1500}, getter: 2, setter: 3}"),
                &network.start(peers::makeClient, fmt::format("someip_client: {{service: {}}}", 2 - number))
                     .act("subscribe: 1")
                     .act("call: {method: 3, payload: {fill: count, size: 1500}}"),
                &network
                     .start(peers::makeParticipant,
                            fmt::format("participant: {{prefix: '{:024x}', fragment_size: 100}}", 1 + number))
                     .act("writer: {topic: T, type: S, durability: transient_local}")
                     .act("reader: {topic: T, type: S, durability: transient_local}")
                     .act("reader: {topic: T}")
                     .act("publish: {value: {id: 1, data: {fill: count, size: 250}}}")}
    {
    }

    std::array<Host*, 3> hosts;
};

const compose::Scenario& peerDefinitions()
{
    static const compose::Scenario scenario =
        scenarioOf("idl: 'struct S { @key long id; sequence<octet> data; };'\nsteps: [wait: 1s]");
    return scenario;
}

} // namespace

/// Each record of the input has a byte that chooses the peer and the transport, a pause, a size, and that many bytes.
void receiveAtPeers(ByteView input)
{
    MemoryNetwork network(1, peerDefinitions());
    const PeerBench bench(network, 0);
    for (int records = 0; input.size() >= recordHeaderSize && records < 100; ++records) {
        const std::size_t index = input[0] % 3;
        const Host& host = *bench.hosts.at(index);
        const ByteView bytes = clip(input, recordHeaderSize, load<u16>(&input[2], ByteOrder::Big));
        // These are the addresses of the partners in `peerConversations`.
        constexpr std::array<u32, 3> partners{0xC0000205, 0xC0000204, 0xC0000206};
        const bool isTcp = input[0] >= 128;
        const net::Flow flow{{net::IpAddress::v4(partners.at(index)), 30490},
                             {host.address(), 30490},
                             isTcp ? net::Transport::Tcp : net::Transport::Udp};
        if (isTcp && bytes.empty())
            host.peer().connected(flow.reversed(), input[1] % 2 == 0);
        else
            host.peer().receive(flow, bytes);
        network.runFor(input[1] < 250 ? input[1] % 32 * millisecond : 4 * second);
        input = clip(input, recordHeaderSize + bytes.size());
    }
    for (const Host* host : bench.hosts) {
        host->peer().statusText();
        host->peer().leave();
    }
}

std::vector<Bytes> peerConversations()
{
    MemoryNetwork network(1, peerDefinitions());
    const PeerBench ours(network, 0);
    const PeerBench partners(network, 1);
    network.runFor(250 * millisecond);
    std::vector<Bytes> all;
    for (const auto& [index, partner] : {std::pair<u8, u8>(0, 1), {1, 0}, {2, 2}}) {
        if (ours.hosts.at(index)->delivered.empty())
            qFatal("peer %d has received nothing, so its seed would be useless", index);
        Bytes& seed = all.emplace_back();
        for (const MemoryNetwork::Packet& packet : partners.hosts.at(partner)->sent) {
            append(seed, Bytes{index, 15});
            appendNumber(seed, packet.bytes.size(), 2, ByteOrder::Big);
            append(seed, packet.bytes);
        }
    }
    return all;
}

} // namespace reprowire::test
