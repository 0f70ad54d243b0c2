// Writes the capture of a healthy vehicle: ROS 2 nodes with hundreds of topics, SOME/IP services, and other frames.
// The start of the system is always written, and has about 20,000 messages.
// Usage: bench-mixed_capture OUT.pcap MESSAGES [SEED]

#include "tests/support/synthetic_messages.h"

#include <array>
#include <deque>
#include <functional>
#include <iostream>
#include <random>
#include <utility>

namespace {

using namespace reprowire;
using namespace test::synthetic;
using test::bigEndian;
using test::littleEndian;
using test::SyntheticCapture;

/// Runs cyclic tasks in the order of their times, and counts the messages that they send.
class Network {
public:
    using Task = std::function<void(double seconds, u64 round)>;

    Network(const std::string& path, u32 seed) : capture(path), m_random(seed) {}

    /// The distributions of the standard library differ between its versions, so they are not used.
    u32 below(std::size_t limit) { return static_cast<u32>(m_random() % limit); }
    double fraction() { return below(1'000'000) / 1e6; }
    template <class List>
    auto& oneOf(List& list)
    {
        return list[below(list.size())];
    }
    std::string payload(std::size_t size)
    {
        while (m_noise.size() < 2 * size)
            m_noise += littleEndian(m_random(), 4);
        return m_noise.substr(below(size), size);
    }

    void send(double seconds, Port from, Port to, const std::string& message)
    {
        capture.udp(seconds, from, to, message);
        ++m_messages;
    }
    void sendByTcp(double seconds, Port from, Port to, const std::string& message)
    {
        capture.tcp(seconds, from, to, SyntheticCapture::Push | SyntheticCapture::Ack, message);
        ++m_messages;
    }
    void every(double cycle, double start, Task task)
    {
        m_due.emplace(start, &m_tasks.emplace_back(Cyclic{cycle, std::move(task)}));
    }
    void run(u64 messages, double leastSeconds)
    {
        while (m_messages < messages || m_due.begin()->first < leastSeconds) {
            auto next = m_due.extract(m_due.begin());
            Cyclic& cyclic = *next.mapped();
            capture.writeUntil(next.key());
            cyclic.task(next.key() + fraction() * 1e-4, cyclic.round++);
            next.key() += cyclic.cycle;
            m_due.insert(std::move(next));
        }
        capture.finish();
    }

    SyntheticCapture capture;

private:
    struct Cyclic {
        double cycle = 0;
        Task task{};
        u64 round = 0;
    };

    std::mt19937 m_random;
    std::string m_noise;
    std::deque<Cyclic> m_tasks;
    std::multimap<double, Cyclic*> m_due;
    u64 m_messages = 0;
};

/// Discovery is over at this time, and the cyclic traffic starts.
constexpr double running = 1;
constexpr double answerDelay = 3e-4;
constexpr u32 computers = 8;
constexpr u32 ecus = 8;

class RosNodes {
public:
    explicit RosNodes(Network& network) : m_network(network)
    {
        constexpr u32 nodeCount = 40;
        constexpr u32 topicCount = 300;
        for (u32 i = 0; i < nodeCount; ++i)
            m_nodes.push_back({{i + 1, 1 + i % computers, i / computers}});
        for (u32 i = 0; i < topicCount; ++i)
            addTopic(i);
        addCommonTopics();
        for (const Node& node : m_nodes)
            announce(node);
        for (const Stream& stream : m_streams)
            start(stream);
    }

private:
    struct Node {
        Participant participant{};
        std::vector<Participant::Endpoint> writers{};
        std::vector<Participant::Endpoint> readers{};
    };
    struct Endpoint {
        const Node* node = nullptr;
        u32 entity = 0;
    };
    struct Stream {
        Endpoint writer{};
        std::vector<Endpoint> readers{};
        bool isReliable = true;
        /// With a cycle of 0, the writer sends only the list of its node's endpoints.
        double cycle = 0;
        /// With a size of 0, each payload is this one instead of random bytes.
        std::size_t size = 0;
        std::string sample{};
    };

    static Endpoint add(Node& node, bool isWriter, Participant::Endpoint endpoint)
    {
        const auto count = static_cast<u32>(node.writers.size() + node.readers.size());
        endpoint.entity = (count + 1) << 8 | (isWriter ? 3 : 4);
        (isWriter ? node.writers : node.readers).push_back(endpoint);
        return {&node, endpoint.entity};
    }

    void addTopic(u32 number)
    {
        static constexpr std::array areas{"sensing", "perception", "localization", "planning", "control", "system"};
        static constexpr std::array cycles{0.01, 0.02, 0.02, 0.05, 0.1, 0.1, 0.1, 0.2, 0.5, 1.0};
        static constexpr std::array<std::size_t, 10> sizes{12, 24, 48, 64, 96, 160, 320, 720, 1200, 3600};
        const bool isLarge = number % 100 == 0;
        const Participant::Endpoint endpoint{
            .topic = "rt/" + std::string(m_network.oneOf(areas)) + "/signal_" + std::to_string(number),
            .isReliable = !isLarge && m_network.below(3) > 0,
            .type = "vehicle_msgs::msg::dds_::Signal" + std::to_string(number % 60) + "_"};
        const u32 first = m_network.below(m_nodes.size());
        Stream stream{.writer = add(m_nodes[first], true, endpoint),
                      .isReliable = endpoint.isReliable,
                      .cycle = isLarge ? 0.1 : m_network.oneOf(cycles),
                      .size = isLarge ? 48'000 : m_network.oneOf(sizes)};
        // Neighbours in the list are on different computers.
        for (u32 i = 1, count = 1 + m_network.below(3); i <= count; ++i)
            stream.readers.push_back(add(m_nodes[(first + i) % m_nodes.size()], false, endpoint));
        m_streams.push_back(std::move(stream));
    }

    /// Every node writes these topics, and every node reads two of them.
    void addCommonTopics()
    {
        const std::string durable = parameter(0x1D, littleEndian(1, 4));
        const std::string stamp = littleEndian(SyntheticCapture::firstSecond, 8);
        const std::string log = stamp + littleEndian(20, 4) + cdrString("node") + cdrString("The state is unchanged.") +
                                cdrString("node.cpp") + cdrString("onTimer") + littleEndian(42, 4);
        const std::string parameterEvent = stamp + cdrString("/node") + std::string(12, '\0');
        const std::array<std::pair<Participant::Endpoint, double>, 3> topics{
            {{{0, "ros_discovery_info", true, durable, "rmw_dds_common::msg::dds_::ParticipantEntitiesInfo_"}, 0},
             {{0, "rt/parameter_events", true, {}, "rcl_interfaces::msg::dds_::ParameterEvent_"}, 30},
             {{0, "rt/rosout", true, durable, "rcl_interfaces::msg::dds_::Log_"}, 2}}};
        for (const auto& [endpoint, cycle] : topics) {
            std::vector<Endpoint> readers;
            for (std::size_t i = 0; i < (endpoint.topic == "rt/rosout" ? 1 : m_nodes.size()); ++i)
                readers.push_back(add(m_nodes[i], false, endpoint));
            for (Node& node : m_nodes) {
                m_streams.push_back({add(node, true, endpoint), readers, true, cycle, 0,
                                     endpoint.topic == "rt/rosout" ? log : parameterEvent});
                std::erase_if(m_streams.back().readers, [&](const Endpoint& reader) { return reader.node == &node; });
            }
        }
    }

    void announce(const Node& node)
    {
        const Participant& own = node.participant;
        m_network.every(3, own.number * 1e-3, [this, &own](double seconds, u64 /*round*/) {
            m_network.send(seconds, own.discoveryPort(), spdpGroup, own.message(own.announcement(0)));
        });
        for (const Node& other : m_nodes) {
            if (&other == &node)
                continue;
            const double seconds = 0.1 + 0.3 * m_network.fraction();
            sendEndpoints(seconds, own, other.participant, publicationsWriter, node.writers);
            sendEndpoints(seconds, own, other.participant, subscriptionsWriter, node.readers);
        }
    }

    void sendEndpoints(double seconds, const Participant& from, const Participant& to, u32 writer,
                       const std::vector<Participant::Endpoint>& endpoints)
    {
        std::string waiting;
        for (std::size_t i = 0; i < endpoints.size(); ++i) {
            waiting += from.announcementOf(endpoints[i], 0.05, i + 1);
            if (i + 1 == endpoints.size())
                waiting += heartbeat(writer, 1, endpoints.size(), 1);
            if (i + 1 == endpoints.size() || waiting.size() > 1000)
                m_network.send(seconds, from.discoveryPort(), to.discoveryPort(),
                               from.messageTo(to, std::exchange(waiting, {})));
        }
        const u32 reader = writer + 5;
        m_network.send(seconds + answerDelay, to.discoveryPort(), from.discoveryPort(),
                       to.messageTo(from, ackNack(reader, writer, endpoints.size() + 1, 1)));
    }

    static std::string graphSampleOf(const Node& node)
    {
        const auto gid = [&](u32 entity) { return node.participant.prefix() + bigEndian(entity, 4) + bigEndian(0, 8); };
        std::string sample = gid(0x1C1) + littleEndian(1, 4) + cdrString("/") +
                             cdrString("node" + std::to_string(node.participant.number));
        for (const auto* endpoints : {&node.readers, &node.writers}) {
            sample += littleEndian(endpoints->size(), 4);
            for (const Participant::Endpoint& endpoint : *endpoints)
                sample += gid(endpoint.entity);
        }
        return sample;
    }

    void start(const Stream& stream)
    {
        const double matched = 0.5 + 0.2 * m_network.fraction();
        if (stream.isReliable)
            send(stream, matched, {""}, 0, true);
        if (stream.cycle == 0)
            return publish(stream, matched + 0.2, 1, graphSampleOf(*stream.writer.node));
        m_network.every(
            stream.cycle, running + stream.cycle * m_network.fraction(), [this, &stream](double seconds, u64 round) {
                publish(stream, seconds, round + 1, stream.size > 0 ? m_network.payload(stream.size) : stream.sample);
            });
    }

    void publish(const Stream& stream, double seconds, u64 number, const std::string& payload)
    {
        constexpr std::size_t largestDatagram = 8000;
        constexpr std::size_t fragmentSize = 1344;
        std::vector<std::string> parts = payload.size() > largestDatagram
                                             ? fragments(stream.writer.entity, number, payload, fragmentSize)
                                             : std::vector{data(stream.writer.entity, number, payload)};
        parts.front().insert(0, timestamp(seconds - 1e-4));
        // A fast writer asks for an acknowledgement about ten times a second.
        const u64 interval = stream.cycle > 0 && stream.cycle < 0.1 ? static_cast<u64>(0.1 / stream.cycle) : 1;
        send(stream, seconds, parts, number, stream.isReliable && number % interval == 0);
    }

    void send(const Stream& stream, double seconds, std::vector<std::string> parts, u64 last, bool asks)
    {
        constexpr u64 depth = 10;
        const Participant& from = stream.writer.node->participant;
        if (asks)
            parts.back() += heartbeat(stream.writer.entity, std::max(last, depth) - depth + 1, last, last + 1);
        for (const Endpoint& reader : stream.readers) {
            const Participant& to = reader.node->participant;
            for (const std::string& part : parts)
                m_network.send(seconds, from.dataPort(), to.dataPort(), from.messageTo(to, part));
            if (asks)
                m_network.send(seconds + answerDelay, to.dataPort(), from.dataPort(),
                               to.messageTo(from, ackNack(reader.entity, stream.writer.entity, last + 1, last + 1)));
        }
    }

    Network& m_network;
    std::vector<Node> m_nodes;
    std::vector<Stream> m_streams;
};

class SomeIpServices {
public:
    explicit SomeIpServices(Network& network) : m_network(network)
    {
        constexpr u16 serviceCount = 64;
        for (u16 i = 0; i < serviceCount; ++i) {
            const Port server{100U + i % ecus, static_cast<u16>(30501 + i)};
            Service& service = m_services.emplace_back(Service{static_cast<u16>(0x1000 + i), server, i % 5 == 0});
            for (u32 k = 1, count = 1 + network.below(3); k <= count; ++k)
                service.clients.push_back({100 + (i + k) % ecus, static_cast<u16>(42000 + i)});
            for (u16 k = 0, count = static_cast<u16>(2 + network.below(4)); k < count; ++k)
                addEvent(service, static_cast<u16>(0x8001 + k), k == 0 && i % 8 == 0);
            addCalls(service);
        }
        for (u32 host = 100; host < 100 + ecus; ++host) {
            find(host);
            network.every(1, 0.2 + 0.01 * (host - 100),
                          [this, host](double seconds, u64 /*round*/) { offer(seconds, host); });
        }
    }

private:
    struct Service {
        u16 id = 0;
        Port server{};
        /// Its method is called over TCP.
        bool hasTcp = false;
        std::vector<Port> clients{};
    };

    void sendDiscovery(double seconds, u32 from, u32 to, const std::vector<SdEntry>& entries)
    {
        m_network.send(seconds, {from, sdPort}, {to, sdPort}, serviceDiscovery(m_sessions[{from, to}]++, entries));
    }

    void find(u32 host)
    {
        std::vector<SdEntry> finds;
        for (const Service& service : m_services) {
            if (std::ranges::count(service.clients, host, &Port::host) > 0)
                finds.push_back({SdEntry::Find, service.id});
        }
        sendDiscovery(0.1, host, sdGroup.host, finds);
    }

    void offer(double seconds, u32 host)
    {
        std::vector<SdEntry> offers;
        std::map<u32, std::vector<SdEntry>> subscribes;
        std::map<u32, std::vector<SdEntry>> acks;
        for (const Service& service : m_services) {
            if (service.server.host != host)
                continue;
            offers.push_back({SdEntry::Offer, service.id, service.server, service.hasTcp ? service.server : Port()});
            for (const Port& client : service.clients) {
                subscribes[client.host].push_back({SdEntry::Subscribe, service.id, client});
                acks[client.host].push_back({SdEntry::Ack, service.id});
            }
        }
        sendDiscovery(seconds, host, sdGroup.host, offers);
        for (const auto& [client, entries] : subscribes) {
            sendDiscovery(seconds + 0.002, client, host, entries);
            sendDiscovery(seconds + 0.003, host, client, acks[client]);
        }
    }

    /// The segments of SOME/IP-TP.
    static std::vector<std::string> segmentsOf(const std::string& payload)
    {
        constexpr std::size_t size = 1392;
        std::vector<std::string> all;
        for (std::size_t offset = 0; offset < payload.size(); offset += size)
            all.push_back(bigEndian(offset | (offset + size < payload.size() ? 1 : 0), 4) +
                          payload.substr(offset, size));
        return all;
    }

    void addEvent(const Service& service, u16 id, bool isSegmented)
    {
        static constexpr std::array cycles{0.01, 0.02, 0.02, 0.05, 0.1, 0.1, 0.2, 1.0};
        static constexpr std::array<std::size_t, 6> sizes{4, 8, 16, 40, 120, 600};
        const double cycle = isSegmented ? 0.1 : m_network.oneOf(cycles);
        const std::size_t size = isSegmented ? 6000 : m_network.oneOf(sizes);
        const int type = isSegmented ? Notification | Segment : Notification;
        m_network.every(cycle, running + cycle * m_network.fraction(), [=, this, &service](double seconds, u64 round) {
            const std::string payload = m_network.payload(size);
            for (const Port& client : service.clients) {
                for (const std::string& part : isSegmented ? segmentsOf(payload) : std::vector{payload})
                    m_network.send(seconds, service.server, client, someIp(service.id, id, type, round, part));
            }
        });
    }

    void addCalls(const Service& service)
    {
        static constexpr std::array cycles{0.02, 0.05, 0.1, 0.5};
        const Port client = service.clients.front();
        if (service.hasTcp) {
            m_network.capture.tcp(0.5, client, service.server, SyntheticCapture::Syn);
            m_network.capture.tcp(0.501, service.server, client, SyntheticCapture::Syn | SyntheticCapture::Ack);
            m_network.capture.tcp(0.502, client, service.server, SyntheticCapture::Ack);
        }
        const auto send = std::bind_front(service.hasTcp ? &Network::sendByTcp : &Network::send, &m_network);
        const double cycle = m_network.oneOf(cycles);
        m_network.every(cycle, running + cycle * m_network.fraction(), [=, this, &service](double seconds, u64 round) {
            const auto id = static_cast<u16>(client.host);
            send(seconds, client, service.server, someIp(service.id, 1, Request, round, m_network.payload(16), id));
            send(seconds + 0.001 + 0.002 * m_network.fraction(), service.server, client,
                 someIp(service.id, 1, Response, round, m_network.payload(80), id));
        });
    }

    Network& m_network;
    std::deque<Service> m_services;
    /// The SD messages so far, by their source and destination.
    std::map<std::pair<u32, u32>, u64> m_sessions;
};

/// ARP, a ping and an audio stream.
void addOtherFrames(Network& network)
{
    for (const auto& [first, count] : {std::pair(1U, computers), {100U, ecus}}) {
        for (u32 i = 0; i < count; ++i)
            network.every(20, 0.01 * network.fraction(),
                          [&network, asker = first + i, target = first + (i + 1) % count](double seconds, u64) {
                              network.capture.arp(seconds, asker, target);
                          });
    }
    network.every(1, running,
                  [&](double seconds, u64 round) { network.capture.ping(seconds, 1, 100, static_cast<u16>(round)); });
    network.every(0.004, running, [&](double seconds, u64 round) {
        network.capture.udp(seconds, {101, 5004}, {102, 5004},
                            bigEndian(0x8060, 2) + bigEndian(round, 2) + bigEndian(192 * round, 4) + bigEndian(7, 4) +
                                network.payload(768));
    });
}

} // namespace

int main(int count, char** arguments)
try {
    if (count != 3 && count != 4)
        throw std::runtime_error("usage: bench-mixed_capture OUT.pcap MESSAGES [SEED]");
    Network network(arguments[1], count == 4 ? static_cast<u32>(std::stoul(arguments[3])) : 1);
    const RosNodes nodes(network);
    const SomeIpServices services(network);
    addOtherFrames(network);
    network.run(std::stoull(arguments[2]), running);
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
}
