#pragma once

#include "tests/support/traffic.h"

#include <map>

namespace reprowire::test {

/// Handmade traffic of ROS 2 nodes. Each node has a participant and a host of its own, with the same number.
class RosSystem {
public:
    struct Writer {
        u8 host = 0;
        u32 entity = 0;
        int lastNumber = 0;
    };

    /// `name` has no namespace, and no slash.
    void node(u8 host, const std::string& name, const std::string& space = "/");
    /// The topic and the type are spelled as DDS announces them.
    Writer writer(u8 host, const std::string& topic, const std::string& type = "Type");
    void reader(u8 host, const std::string& topic, const std::string& type = "Type");
    /// Sends the next sample to each of the hosts. `body` is big-endian CDR in hex.
    void publish(double seconds, Writer& writer, const std::vector<u8>& hosts, const std::string& body = "0000002a");

    /// Adds the samples in which each participant lists its node.
    Traffic traffic() &&;

private:
    struct Node {
        std::string name;
        std::string space;
        std::vector<u32> readers{};
        std::vector<u32> writers{};
    };

    u32 announceEndpoint(u8 host, bool isWriter, const std::string& topic, const std::string& type);

    std::map<u8, Node> m_nodes;
    Traffic m_traffic;
};

} // namespace reprowire::test
