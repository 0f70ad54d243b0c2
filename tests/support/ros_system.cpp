#include "tests/support/ros_system.h"

#include "tests/support/handmade.h"
#include "tests/support/support.h"

namespace reprowire::test {

void RosSystem::node(u8 host, const std::string& name, const std::string& space)
{
    m_nodes.emplace(host, Node{name, space});
    m_traffic.udp(0, {host, 7410}, {Traffic::multicast, 7400},
                  rtps_hex::message(host, rtps_hex::participant(host, host)));
}

u32 RosSystem::announceEndpoint(u8 host, bool isWriter, const std::string& topic, const std::string& type)
{
    using namespace rtps_hex;
    std::vector<u32>& entities = isWriter ? m_nodes.at(host).writers : m_nodes.at(host).readers;
    const auto number = static_cast<int>(entities.size()) + 1;
    entities.push_back(static_cast<u32>(number << 8 | (isWriter ? 3 : 4)));
    const std::string bestEffort = block(0x1A, "00000001 00000000 00000000");
    m_traffic.udp(0.01, {host, 7410}, {Traffic::multicast, 7400},
                  message(host, announce(isWriter ? "000003c2" : "000004c2",
                                         block(0x5A, fmt::format("{}{:08x}", prefix(host), entities.back())) +
                                             block(0x05, text(topic)) + block(0x07, text(type)) + bestEffort,
                                         number)));
    return entities.back();
}

RosSystem::Writer RosSystem::writer(u8 host, const std::string& topic, const std::string& type)
{
    return {host, announceEndpoint(host, true, topic, type)};
}

void RosSystem::reader(u8 host, const std::string& topic, const std::string& type)
{
    announceEndpoint(host, false, topic, type);
}

void RosSystem::publish(double seconds, Writer& writer, const std::vector<u8>& hosts, const std::string& body)
{
    const std::string data = rtps_hex::block(0x1504, fmt::format("0000 0010 00000000 {:08x} {:016x} 0000 0000 {}",
                                                                 writer.entity, ++writer.lastNumber, body));
    for (const u8 host : hosts)
        m_traffic.udp(seconds, {writer.host, 7411}, {host, 7411}, rtps_hex::message(writer.host, data));
}

Traffic RosSystem::traffic() &&
{
    for (const auto& entry : m_nodes) {
        const u8 host = entry.first;
        const auto gid = [&](u32 entity) { return fmt::format("{}{:08x}{:016x}", rtps_hex::prefix(host), entity, 0); };
        std::string body =
            gid(0x1C1) + "00000001" + rtps_hex::text(entry.second.space) + rtps_hex::text(entry.second.name);
        for (const std::vector<u32>& entities : {entry.second.readers, entry.second.writers}) {
            body += fmt::format("{:08x}", entities.size());
            for (const u32 entity : entities)
                body += gid(entity);
        }
        Writer graph = writer(host, "ros_discovery_info", "rmw_dds_common::msg::dds_::ParticipantEntitiesInfo_");
        publish(0.02, graph, {Traffic::multicast}, body);
    }
    return std::move(m_traffic);
}

} // namespace reprowire::test
