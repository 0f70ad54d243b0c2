#include "core/index/recognizer.h"

#include "core/index/protocol_table.h"

namespace reprowire::index {

Recognition recognizeDatagram(ByteView datagram, std::size_t missing)
{
    return ProtocolTable::recognize(datagram, missing);
}

std::optional<Protocol> Recognizer::ruleFor(const net::Flow& flow) const
{
    for (auto rule = m_rules.rbegin(); rule != m_rules.rend(); ++rule) {
        if (rule->transport == flow.transport &&
            (rule->port == flow.source.port || rule->port == flow.destination.port))
            return rule->protocol;
    }
    return std::nullopt;
}

Protocol Recognizer::protocolOfDatagram(const net::Packet& packet, Recognition content, Protocol& proven)
{
    const net::Flow& flow = packet.flow;
    if (packet.payload.empty())
        return Protocol::Other;
    if (const std::optional<Protocol> forced = ruleFor(flow))
        return *forced;
    if (content.confidence == Confidence::Certain && proven != content.protocol) {
        proven = content.protocol;
        m_proven.insert({{flow.source, proven}, {flow.destination, proven}});
    }
    if (content.confidence >= Confidence::Likely)
        return content.protocol;
    if (packet.dissector)
        return Protocol::Other;
    if (const Protocol announced = announcedFor(flow); announced != Protocol::Other)
        return announced;
    if (content.confidence == Confidence::None)
        return Protocol::Other;
    const bool wasProven =
        m_proven.contains({flow.source, content.protocol}) || m_proven.contains({flow.destination, content.protocol});
    return wasProven ? content.protocol : Protocol::Other;
}

void Recognizer::announce(const net::Endpoint& endpoint, net::Transport transport, Protocol protocol)
{
    m_announced[{endpoint, transport}] = protocol;
}

Protocol Recognizer::announcedFor(const net::Flow& flow) const
{
    for (const net::Endpoint& end : {flow.source, flow.destination}) {
        if (const auto found = m_announced.find({end, flow.transport}); found != m_announced.end())
            return found->second;
    }
    return Protocol::Other;
}

} // namespace reprowire::index
