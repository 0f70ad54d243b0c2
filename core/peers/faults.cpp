#include "core/peers/faults.h"

#include "core/rtps/message.h"

namespace reprowire::peers {

namespace {

FaultMessage socketMessageOf(const net::Flow& flow, Bytes bytes)
{
    const index::Protocol protocol = rtps::looksLikeMessage(bytes) ? index::Protocol::Rtps : index::Protocol::SomeIp;
    return {flow, protocol, std::move(bytes)};
}

} // namespace

Faults::Faults(std::shared_ptr<const index::LoadedDefinitions> loadedDefinitions, Transmit transmit)
    : m_transmit(std::move(transmit)), m_rules(FaultSite::Peer, std::move(loadedDefinitions))
{
}

void Faults::startSilence(FaultRecord& record)
{
    m_silences.emplace_back(record);
}

void Faults::clear()
{
    endSilence();
    for (const FaultMessage& held : m_rules.clear()) {
        for (u16 copy = 0; copy < held.copies; ++copy)
            m_transmit(held.flow, held.bytes);
    }
}

void Faults::discard()
{
    endSilence();
    m_rules.clear();
}

bool Faults::dropsForSilence()
{
    for (FaultActivation& silence : m_silences)
        silence.fire();
    return !m_silences.empty();
}

void Faults::send(const net::Flow& flow, Bytes message, Nanoseconds now)
{
    m_rules.learn(message, {});
    if (dropsForSilence())
        return;
    std::vector<FaultMessage> toSend;
    m_rules.apply(socketMessageOf(flow, std::move(message)), FaultUnit::Packet, toSend);
    for (const FaultMessage& outgoing : toSend)
        transmit(outgoing, now);
}

void Faults::transmit(const FaultMessage& message, Nanoseconds now)
{
    for (u16 copy = 0; copy < message.copies; ++copy) {
        if (message.delay == 0) {
            m_transmit(message.flow, message.bytes);
            continue;
        }
        m_delayed.emplace(now + message.delay, message);
        if (message.delayedBy)
            ++message.delayedBy->unsent;
    }
}

void Faults::receive(const net::Flow& flow, ByteView bytes, const std::function<void(ByteView)>& deliver)
{
    m_rules.learn(bytes, {});
    if (dropsForSilence())
        return;
    // Dropping bytes of a TCP stream would destroy its framing.
    if (flow.transport != net::Transport::Udp || !m_rules.examines(""))
        return deliver(bytes);
    if (FaultMessage message = socketMessageOf(flow, Bytes(bytes.begin(), bytes.end())); m_rules.admits(message))
        deliver(message.bytes);
}

Nanoseconds Faults::tick(Nanoseconds now)
{
    while (!m_delayed.empty() && m_delayed.begin()->first <= now) {
        const FaultMessage message = std::move(m_delayed.begin()->second);
        m_delayed.erase(m_delayed.begin());
        if (!dropsForSilence() && m_transmit(message.flow, message.bytes) && message.delayedBy)
            --message.delayedBy->unsent;
    }
    return m_delayed.empty() ? INT64_MAX : m_delayed.begin()->first;
}

} // namespace reprowire::peers
