#include "core/net/dissector.h"

#include "core/net/arp.h"
#include "core/net/asam_cmp.h"
#include "core/net/bench_protocols.h"
#include "core/net/icmp.h"
#include "core/net/igmp.h"
#include "core/net/tecmp.h"

#include <algorithm>
#include <array>

#include <bitset>

namespace reprowire::net {
namespace {

/// Where two dissectors have the same binding, the earlier one is asked first.
std::vector<Dissector> builtInDissectors()
{
    return {
        arpDissector(),     icmpDissector(), icmpv6Dissector(),     igmpDissector(), tecmpDissector(),
        asamCmpDissector(), gptpDissector(), ptpDissector(),        doipDissector(), udpNmDissector(),
        dhcpDissector(),    dltDissector(),  dltOverTcpDissector(), dtlsDissector(),
    };
}

class DissectorTable {
public:
    struct Bound {
        u16 number;
        const Dissector* dissector;
    };

    DissectorTable()
    {
        for (Dissector& dissector : builtInDissectors())
            add(std::move(dissector));
    }

    void add(Dissector dissector)
    {
        const Dissector& added = m_all.emplace_back(std::move(dissector));
        for (const auto& [selector, number] : added.bindings) {
            m_bySelector[static_cast<std::size_t>(selector)].push_back({number, &added});
            m_isBound[number] = true;
        }
    }

    const std::deque<Dissector>& all() const { return m_all; }
    const std::vector<Bound>& boundTo(Selector selector) const
    {
        return m_bySelector[static_cast<std::size_t>(selector)];
    }

    const Dissector* find(const Packet& packet, Selector selector, u16 number, u16 otherNumber) const
    {
        if (!m_isBound[number] && !m_isBound[otherNumber])
            return nullptr;
        for (const Bound& bound : boundTo(selector)) {
            if ((bound.number == number || bound.number == otherNumber) &&
                (!bound.dissector->recognize || bound.dissector->recognize(packet)))
                return bound.dissector;
        }
        return nullptr;
    }

private:
    std::deque<Dissector> m_all;
    std::array<std::vector<Bound>, static_cast<std::size_t>(Selector::AnyUdpPort) + 1> m_bySelector;
    /// The numbers that any selector binds. Most packets have none of them, and need no search.
    std::bitset<UINT16_MAX + 1> m_isBound;
};

DissectorTable& table()
{
    static DissectorTable instance;
    return instance;
}

} // namespace

const std::deque<Dissector>& dissectors()
{
    return table().all();
}

void addDissector(Dissector dissector)
{
    table().add(std::move(dissector));
}

const Dissector* boundDissector(const Packet& packet)
{
    const Flow& flow = packet.flow;
    if (flow.transport != Transport::None) {
        const Selector selector = flow.transport == Transport::Udp ? Selector::UdpPort : Selector::TcpPort;
        return table().find(packet, selector, flow.source.port, flow.destination.port);
    }
    if (packet.isIp)
        return table().find(packet, Selector::IpProtocol, packet.ipProtocol, packet.ipProtocol);
    return table().find(packet, Selector::EtherType, packet.etherType, packet.etherType);
}

const Dissector* heuristicDissector(const Packet& packet)
{
    return packet.flow.transport == Transport::Udp ? table().find(packet, Selector::AnyUdpPort, 0, 0) : nullptr;
}

bool isOfOtherFrames(std::string_view fieldName)
{
    constexpr auto tcpEvents =
        std::to_array<std::string_view>({"tcp.flags.syn", "tcp.flags.reset", "tcp.flags.fin",
                                         "tcp.analysis.zero_window", "tcp.analysis.retransmission"});
    const std::string_view prefix = fieldName.substr(0, fieldName.find('.'));
    return std::ranges::count(tcpEvents, fieldName) > 0 ||
           std::ranges::any_of(dissectors(), [&](const Dissector& dissector) {
               return !dissector.encapsulation && std::ranges::count(dissector.fieldPrefixes, prefix) > 0;
           });
}

wire::ValueNames withDissectorNames(Selector selector, wire::ValueNames names)
{
    for (const DissectorTable::Bound& bound : table().boundTo(selector)) {
        const auto hasNumber = [&](const wire::ValueName& named) { return named.value == bound.number; };
        if (std::none_of(names.begin(), names.end(), hasNumber))
            names.push_back({bound.number, bound.dissector->name});
    }
    return names;
}

} // namespace reprowire::net
