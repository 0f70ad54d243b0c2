#include "tests/support/shapes.h"

#include "tests/support/synthetic_messages.h"

#include <algorithm>
#include <array>
#include <functional>
#include <random>

namespace reprowire::test {

namespace {

namespace shapes {

using namespace synthetic;

constexpr u32 writerId = 0x103;
constexpr u32 readerId = 0x204;
constexpr u32 longLease = 1'000'000;
constexpr auto sharedTopic = "rt/parameter_events";
constexpr auto sample = "1234567890123456";

/// A node with one writer and one reader, which publishes one sample by multicast.
struct Node {
    Participant participant{};
    Participant::Endpoint writer{writerId, sharedTopic};
    Participant::Endpoint reader{readerId, sharedTopic};
    double start = 0;
    bool saysGoodbye = false;
    std::string parameters{};
};

void addNode(SyntheticCapture& capture, const Node& node)
{
    const Participant& own = node.participant;
    capture.udp(node.start, own.discoveryPort(), spdpGroup, own.message(own.announcement(node.start, node.parameters)));
    for (const Participant::Endpoint& endpoint : {node.writer, node.reader})
        capture.udp(node.start + 0.001, own.discoveryPort(), spdpGroup,
                    own.message(own.announcementOf(endpoint, node.start + 0.001, 1)));
    capture.udp(node.start + 0.003, own.dataPort(), dataGroup,
                own.message(timestamp(node.start + 0.003) + data(writerId, 1, sample)));
    if (node.saysGoodbye)
        capture.udp(node.start + 0.5, own.discoveryPort(), spdpGroup, own.message(own.goodbye(node.start + 0.5)));
}

/// The nodes are on 20 hosts, and start 10 ms apart.
void addNodes(SyntheticCapture& capture, u32 size, const std::function<void(Node&, u32)>& vary)
{
    for (u32 i = 0; i < size; ++i) {
        Node node{.participant = {i + 1, 2 + i % 20, i / 20 % 100, longLease}, .start = i * 0.01};
        vary(node, i);
        addNode(capture, node);
    }
}

void makeShortLived(Node& node, u32 i)
{
    node.participant.leaseSeconds = 10;
    node.start = i;
    node.saysGoodbye = true;
}

void churn(SyntheticCapture& capture, u32 size)
{
    addNodes(capture, size, makeShortLived);
}

void killed(SyntheticCapture& capture, u32 size)
{
    addNodes(capture, size, [](Node& node, u32 i) {
        makeShortLived(node, i);
        node.saysGoodbye = false;
    });
}

void topics(SyntheticCapture& capture, u32 size)
{
    std::mt19937 random(1);
    addNodes(capture, size, [&](Node& node, u32 i) {
        makeShortLived(node, i);
        node.writer.topic = "rt/topic_" + std::to_string(random());
        node.reader.topic = "rt/topic_" + std::to_string(random());
    });
}

void rosout(SyntheticCapture& capture, u32 size)
{
    addNodes(capture, size, [](Node& node, u32 /*i*/) { node.parameters = parameter(0x48, locator(dataGroup)); });
}

void mismatch(SyntheticCapture& capture, u32 size)
{
    addNodes(capture, size, [](Node& node, u32 i) { node.writer.isReliable = i % 2 == 0; });
}

void partitions(SyntheticCapture& capture, u32 size)
{
    addNodes(capture, size, [](Node& node, u32 i) {
        node.writer.parameters = node.reader.parameters =
            parameter(0x29, littleEndian(1, 4) + cdrString("robot" + std::to_string(i / 10)));
    });
}

/// The writer sends `count` samples, and loses every second one on the first try.
void addLossyStream(SyntheticCapture& capture, const Participant& from, const Participant& to, double start, u32 count)
{
    for (u32 number = 1; number <= count; ++number) {
        const double time = start + number * 0.001;
        if (number % 2 == 0) {
            capture.udp(time, from.dataPort(), to.dataPort(),
                        from.messageTo(to, heartbeat(writerId, 1, number, number)));
            capture.udp(time + 1e-4, to.dataPort(), from.dataPort(),
                        to.messageTo(from, ackNack(readerId, writerId, number, number, true)));
        }
        capture.udp(time + 2e-4, from.dataPort(), to.dataPort(),
                    from.messageTo(to, timestamp(time) + data(writerId, number, sample)));
    }
}

void readers(SyntheticCapture& capture, u32 size)
{
    const Participant hub{size + 1, 1, 0, longLease};
    addNode(capture, {.participant = hub, .reader = {readerId, "rt/other"}});
    addNodes(capture, size, [&](Node& node, u32 /*i*/) {
        node.writer.topic = "rt/other";
        addLossyStream(capture, hub, node.participant, node.start + 2, 2);
        addLossyStream(capture, node.participant, hub, node.start + 2, 2);
    });
}

/// The writer sends by multicast, so each of its HEARTBEATs is also for the readers that have left.
void echo(SyntheticCapture& capture, u32 size)
{
    const Participant hub{size + 1, 1, 0, longLease};
    addNode(capture, {.participant = hub, .reader = {readerId, "rt/other"}});
    addNodes(capture, size, [&](Node& node, u32 i) {
        makeShortLived(node, i);
        node.writer.topic = "rt/unread";
        node.parameters = parameter(0x48, locator(dataGroup));
        for (u32 number = 10 * i + 2; number < 10 * i + 12; ++number) {
            const double time = (number - 1.5) / 10;
            capture.udp(time, hub.dataPort(), dataGroup,
                        hub.message(timestamp(time) + data(writerId, number, sample) +
                                    heartbeat(writerId, number, number, number)));
            if (time < i + 0.5)
                capture.udp(time + 0.001, node.participant.dataPort(), hub.dataPort(),
                            node.participant.messageTo(hub, ackNack(readerId, writerId, number + 1, number)));
        }
    });
}

void repairs(SyntheticCapture& capture, u32 size)
{
    const Participant left{1, 1, 0, longLease};
    const Participant right{2, 2, 0, longLease};
    addNode(capture, {left});
    addNode(capture, {right});
    addLossyStream(capture, left, right, 1, 10 * size);
}

constexpr u16 service = 0x1234;
constexpr u16 event = 0x8001;
constexpr Port server{1, 30509};

/// `toClient` and `toServer` are the numbers of the earlier SD messages by unicast.
void subscribe(SyntheticCapture& capture, double time, Port client, u64 toServer, u64 toClient, u32 ttl = 3)
{
    capture.udp(time, {client.host, sdPort}, {server.host, sdPort},
                serviceDiscovery(toServer, {{SdEntry::Subscribe, service, client}}));
    capture.udp(time + 0.001, {server.host, sdPort}, {client.host, sdPort},
                serviceDiscovery(toClient, {{.type = SdEntry::Ack, .service = service, .ttl = ttl}}));
}

void offer(SyntheticCapture& capture, double time, u64 count)
{
    capture.udp(time, {server.host, sdPort}, sdGroup, serviceDiscovery(count, {{SdEntry::Offer, service, server}}));
}

void subscribers(SyntheticCapture& capture, u32 size)
{
    for (u32 round = 0; round < 4; ++round) {
        offer(capture, round, round);
        for (u32 i = 0; i < size; ++i) {
            const double time = round + 0.01 + 0.5 * i / size;
            const bool isRefused = i % 4 == 3;
            subscribe(capture, time, {2 + i, 40000}, round, round, isRefused ? 0 : 3);
            if (!isRefused)
                capture.udp(time + 0.002, server, {2 + i, 40000}, someIp(service, event, Notification, round, sample));
        }
    }
}

void callers(SyntheticCapture& capture, u32 size)
{
    for (u32 i = 0; i < size; ++i) {
        for (u32 call = 0; call < 4; ++call) {
            const double time = i * 0.01 + call * 3;
            capture.udp(time, {2 + i, 40000}, server, someIp(service, 1, Request, call, sample, 1));
            if (call % 2 == 1)
                capture.udp(time + 0.001, server, {2 + i, 40000}, someIp(service, 1, Response, call, sample, 1));
        }
    }
}

/// Each server offers one instance and sends an event, and another host looks for that instance.
void addServers(SyntheticCapture& capture, u32 size, bool shareService)
{
    for (u32 i = 0; i < size; ++i) {
        const auto id = static_cast<u16>(shareService ? service : 1 + i);
        const auto instance = static_cast<u16>(shareService ? 1 + i : 1);
        const Port own{2 + i, server.number};
        capture.udp(i * 0.01, {1, sdPort}, sdGroup,
                    serviceDiscovery(i, {{.type = SdEntry::Find, .service = id, .instance = instance}}));
        capture.udp(i * 0.01 + 0.001, {own.host, sdPort}, sdGroup,
                    serviceDiscovery(0, {{.service = id, .udp = own, .instance = instance}}));
        capture.udp(i * 0.01 + 0.002, {1, sdPort}, {own.host, sdPort},
                    serviceDiscovery(0, {{SdEntry::Subscribe, id, {1, 40000}, {}, instance}}));
        capture.udp(i * 0.01 + 0.003, {own.host, sdPort}, {1, sdPort},
                    serviceDiscovery(0, {{.type = SdEntry::Ack, .service = id, .instance = instance}}));
        if (i % 2 == 0)
            capture.udp(i * 0.01 + 0.004, own, {1, 40000}, someIp(id, event, Notification, 0, sample));
    }
}

void services(SyntheticCapture& capture, u32 size)
{
    addServers(capture, size, false);
}

void instances(SyntheticCapture& capture, u32 size)
{
    addServers(capture, size, true);
}

void addReboots(SyntheticCapture& capture, u32 size, bool ofServer)
{
    for (u32 i = 0; i < 3 * size; ++i) {
        const Port client{2, static_cast<u16>(ofServer ? 40000 : 32768 + i / 3 % 28000)};
        const u32 serverCount = ofServer ? i % 3 : i;
        offer(capture, i * 0.3, serverCount);
        subscribe(capture, i * 0.3 + 0.001, client, ofServer ? i : i % 3, serverCount);
        capture.udp(i * 0.3 + 0.003, server, client, someIp(service, event, Notification, serverCount, sample));
    }
}

void serverReboots(SyntheticCapture& capture, u32 size)
{
    addReboots(capture, size, true);
}

void clientReboots(SyntheticCapture& capture, u32 size)
{
    addReboots(capture, size, false);
}

void connections(SyntheticCapture& capture, u32 size)
{
    using enum SyntheticCapture::TcpFlags;
    for (u32 i = 0; i < size; ++i) {
        const Port client{2 + i / 28000, static_cast<u16>(32768 + i % 28000)};
        capture.tcp(i * 0.01, client, server, Syn);
        capture.tcp(i * 0.01, server, client, Syn | Ack);
        capture.tcp(i * 0.01 + 0.001, client, server, Push | Ack, someIp(service, 1, Request, 0, sample, 1));
        capture.tcp(i * 0.01 + 0.002, server, client, Push | Ack,
                    someIp(service, 1, synthetic::Response, 0, sample, 1));
        capture.tcp(i * 0.01 + 0.003, client, server, Fin | Ack);
        capture.tcp(i * 0.01 + 0.003, server, client, Fin | Ack);
    }
}

constexpr auto list = std::to_array<Shape>({
    {"churn", "N nodes on one topic, one after the other", churn},
    {"killed", "N nodes on one topic, whose leases expire", killed},
    {"topics", "N nodes, each with two topics of its own", topics},
    {"rosout", "N nodes on one topic, all at the same time", rosout},
    {"mismatch", "the same, and every second writer is best effort", mismatch},
    {"partitions", "the same, with ten nodes in each partition", partitions},
    {"readers", "one node that exchanges samples with N others, with repairs", readers},
    {"echo", "one writer with N readers, one after the other", echo},
    {"repairs", "one stream with 5 N repairs", repairs},
    {"subscribers", "one service with N subscribers, of which a quarter is refused", subscribers},
    {"callers", "one method with N callers, which get half of their answers", callers},
    {"services", "N services, whose Offers expire", services},
    {"instances", "the same with N instances of one service", instances},
    {"server-reboots", "a server that reboots N times", serverReboots},
    {"client-reboots", "a client that reboots N times, each time with a new port", clientReboots},
    {"connections", "N TCP connections with one call each", connections},
});

} // namespace shapes

} // namespace

std::span<const Shape> Shape::all()
{
    return shapes::list;
}

const Shape& Shape::named(std::string_view name)
{
    const auto* found = std::ranges::find(shapes::list, name, &Shape::name);
    if (found == shapes::list.end())
        throw std::runtime_error("there is no shape " + std::string(name));
    return *found;
}

void Shape::write(const std::string& path, u32 size) const
{
    SyntheticCapture capture(path);
    add(capture, size);
    capture.finish();
}

} // namespace reprowire::test
