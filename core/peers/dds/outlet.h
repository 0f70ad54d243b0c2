#pragma once

#include "core/peers/content.h"
#include "core/rtps/submessage.h"

namespace reprowire::peers::dds {

/// Writes and sends the RTPS messages of one participant.
class Outlet {
public:
    Outlet(Network& network, const rtps::GuidPrefix& own, u16 port) : prefix(own), m_network(network), m_port(port) {}

    /// `submessages` are in a scenario's keys. `payload` goes in the DATA or DATA_FRAG among them. With a known `to`,
    /// INFO_DST comes first.
    void send(const net::Endpoint& place, const rtps::GuidPrefix& to, const std::string& submessages,
              ByteView payload = {}) const;
    void send(const net::Endpoint& place, Bytes message) const;
    net::Endpoint locator() const { return {m_network.address(), m_port}; }
    Network& network() const { return m_network; }

    const rtps::GuidPrefix prefix;

private:
    Network& m_network;
    u16 m_port;
};

/// The keys that name both ends of a submessage.
std::string between(rtps::EntityId writer, rtps::EntityId reader);
/// Text as a value among such keys.
std::string yamlString(std::string_view text);
/// A DATA with those keys, to take its payload from.
compose::Draft dataDraft(const compose::MessageFormat& messageFormat, yaml::Item keys);
Bytes payloadIn(wire::Node& tree);

} // namespace reprowire::peers::dds
