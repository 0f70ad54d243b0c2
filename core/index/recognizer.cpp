#include "core/index/recognizer.h"

#include "core/rtps/message.h"
#include "core/someip/header.h"
#include "core/someip/recognition.h"

namespace reprowire::index {

std::optional<Protocol> Recognizer::ruleFor(const net::Flow& flow) const
{
    for (auto rule = m_rules.rbegin(); rule != m_rules.rend(); ++rule) {
        if (rule->transport == flow.transport &&
            (rule->port == flow.source.port || rule->port == flow.destination.port))
            return rule->protocol;
    }
    return std::nullopt;
}

Protocol Recognizer::judgeDatagram(const net::Flow& flow, ByteView datagram, std::size_t missing, bool isClear,
                                   bool& proven)
{
    using someip::Resemblance;
    if (datagram.empty())
        return Protocol::Other;
    if (const std::optional<Protocol> forced = ruleFor(flow))
        return *forced;
    // "RTPS" is also a possible message id, but a SOME/IP length starts with 0, which is no RTPS version.
    const bool magic = !isClear && rtps::looksLikeMessage(datagram);
    if (magic && datagram[4] != 0)
        return Protocol::Rtps;

    const Resemblance resemblance = isClear ? Resemblance::Clear : someip::judgeDatagram(datagram, missing);
    if (resemblance == Resemblance::Clear) {
        if (!std::exchange(proven, true))
            m_proven.insert({{flow.source, flow.transport}, {flow.destination, flow.transport}});
        return Protocol::SomeIp;
    }
    if (magic)
        return Protocol::Rtps;
    const bool plausible = resemblance == Resemblance::Flawed || datagram.size() < someip::headerSize;
    return isAnnounced(flow) || (plausible && touches(m_proven, flow)) ? Protocol::SomeIp : Protocol::Other;
}

void Recognizer::learn(const someip::Discovery& discovery)
{
    for (const someip::Entry& entry : discovery.entries) {
        if (entry.service == someip::foreignService || entry.action() == someip::Action::Find)
            continue;
        for (const someip::Option* option : discovery.optionsOf(entry)) {
            if (option->hasAddress())
                m_announced.emplace(option->endpoint, option->transport);
        }
    }
}

bool Recognizer::touches(const Endpoints& endpoints, const net::Flow& flow)
{
    return endpoints.contains({flow.source, flow.transport}) || endpoints.contains({flow.destination, flow.transport});
}

} // namespace reprowire::index
