#include "core/transmit/peer_host.h"

#include "core/transmit/clock.h"
#include "core/util/text.h"

#include <QScopedValueRollback>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <tuple>

namespace reprowire::transmit {

using compose::orThrow;
using compose::PeerKind;
using compose::StepError;

PeerHost::PeerHost(PeerEnvironment& environment, PeerKind kind, const peers::Settings& settings, PeerAddress address)
    : m_environment(environment),
      m_kind(kind),
      m_name(settings.text("name")),
      m_place(std::move(address)),
      m_startSettings(settings),
      m_faults(environment.scenario.loadedDefinitions, std::bind_front(&PeerHost::transmit, this))
{
    if (PeerSockets* sockets = environment.sockets)
        m_stack = m_place.ownHost ? orThrow(sockets->ownHost(m_place.interface, *m_place.ownHost, m_name))
                                  : &sockets->system();
}

PeerHost::~PeerHost()
{
    // The sockets are gone even if closing them fails, and a destructor must not throw.
    std::ignore = compose::catchStepErrors([this] { shutDown(); });
}

std::string PeerHost::refusalText() const
{
    const std::string warning = m_stack ? m_stack->warningText() : "";
    return warning.empty() && m_peer ? m_peer->refusalText() : warning;
}

peers::Peer& PeerHost::runningPeer() const
{
    if (!m_peer)
        throw StepError{phrase("the peer {} has left; reboot it first", printable(m_name))};
    return *m_peer;
}

void PeerHost::boot()
{
    shutDown();
    m_faults.endSilence();
    const peers::PeerContext context{*this, m_environment.scenario, m_environment.sessions[{m_stack, address()}]};
    switch (m_kind) {
    case PeerKind::Server: m_peer = peers::makeServer(context, m_startSettings); break;
    case PeerKind::Client: m_peer = peers::makeClient(context, m_startSettings); break;
    case PeerKind::Participant: m_peer = peers::makeParticipant(context, m_startSettings); break;
    }
    for (const peers::Settings& settings : m_setUpSteps)
        m_peer->act(settings);
}

void PeerHost::shutDown()
{
    countWithheld();
    m_withholding.reset();
    m_withheld = 0;
    m_peer.reset();
    if (m_stack)
        orThrow(m_stack->closeAll(*this));
}

void PeerHost::perform(const peers::Settings& settings)
{
    const compose::Action& action = settings.action();
    if (action.handler.belongsTo<compose::HostSteps>())
        return action.handler.call(*this, settings);
    peers::Peer& peer = runningPeer();
    if (action.traits.isFault)
        trackWithholding(settings);
    peer.act(settings);
    rememberForReboot(settings);
}

void PeerHost::rememberForReboot(const peers::Settings& settings)
{
    using enum compose::Action::AfterReboot;
    const compose::Action::AfterReboot afterReboot = settings.action().traits.afterReboot;
    if (afterReboot == Forget || (afterReboot == RestoreIfCyclic && !settings.has("cycle")))
        return;
    const auto isSame = [&](const peers::Settings& earlier) { return earlier.identity() == settings.identity(); };
    if (afterReboot == RestoreInPlace && std::any_of(m_setUpSteps.begin(), m_setUpSteps.end(), isSame))
        return;
    std::erase_if(m_setUpSteps, isSame);
    m_setUpSteps.push_back(settings);
}

bool PeerHost::sendAs(const compose::Draft& message)
{
    peers::Peer& peer = runningPeer();
    if ((m_kind == PeerKind::Participant) != (message.format() == compose::Format::Rtps))
        throw StepError{phrase("a participant can send only RTPS messages, and a client or a server cannot send them")};
    const u64 callsBefore = m_sendCalls;
    const QScopedValueRollback sending(m_isSendingStep, true);
    if (m_stack)
        peer.sendAs(message);
    return m_sendCalls != callsBefore;
}

Nanoseconds PeerHost::tick()
{
    const Nanoseconds next = m_peer ? m_peer->tick() : INT64_MAX;
    countWithheld();
    return std::min(next, m_faults.tick(now()));
}

void PeerHost::sayGoodbye()
{
    if (m_peer)
        m_peer->leave();
}

void PeerHost::endFaults()
{
    countWithheld();
    m_withholding.reset();
    m_faults.discard();
}

peers::FaultRecord& PeerHost::faultRecord(const peers::Settings& settings)
{
    peers::FaultRecord& record = m_environment.faultRecords[m_environment.step];
    record.isOptional = settings.isOn("optional");
    return record;
}

void PeerHost::trackWithholding(const peers::Settings& settings)
{
    countWithheld();
    m_withholding.reset();
    if (!settings.is("what", "nothing"))
        m_withholding.emplace(faultRecord(settings));
}

void PeerHost::countWithheld()
{
    const u64 total = m_peer ? m_peer->withheldCount() : m_withheld;
    if (m_withholding)
        m_withholding->fire(total - m_withheld);
    m_withheld = total;
}

void PeerHost::injectFault(const peers::Settings& settings)
{
    runningPeer();
    m_faults.add(settings, faultRecord(settings));
}

void PeerHost::silence(const peers::Settings& settings)
{
    runningPeer();
    m_faults.startSilence(faultRecord(settings));
}

void PeerHost::clearFaults(const peers::Settings& /*settings*/)
{
    peers::Peer& peer = runningPeer();
    countWithheld();
    m_withholding.reset();
    m_faults.clear();
    peer.clearFaults();
}

void PeerHost::reboot(const peers::Settings& /*settings*/)
{
    m_environment.sessions[{m_stack, address()}].clear();
    boot();
}

void PeerHost::leave(const peers::Settings& /*settings*/)
{
    runningPeer().leave();
    shutDown();
}

Nanoseconds PeerHost::now() const
{
    return steadyNow();
}

Nanoseconds PeerHost::wallTime() const
{
    return wallNow();
}

u16 PeerHost::open(const net::Endpoint& local)
{
    if (m_stack)
        return orThrow(m_stack->openUdp(*this, local));
    return local.port != 0 ? local.port : firstEphemeralPort;
}

void PeerHost::listen(u16 port)
{
    if (m_stack)
        orThrow(m_stack->listen(*this, {address(), port}));
}

void PeerHost::connect(const net::Endpoint& to)
{
    if (m_stack)
        orThrow(m_stack->connect(*this, address(), to), printable(m_name));
}

void PeerHost::disconnect(const net::Flow& flow)
{
    if (m_stack)
        orThrow(m_stack->disconnect(flow));
}

void PeerHost::send(const net::Flow& flow, Bytes message)
{
    ++m_sendCalls;
    m_faults.send(flow, std::move(message), now());
}

bool PeerHost::transmit(const net::Flow& flow, ByteView bytes)
{
    if (!m_stack)
        return false;
    const Result<bool> sent = m_stack->send(*this, flow, bytes);
    if (!sent)
        sendFailed(flow, sent.error());
    return sent.value_or(false);
}

void PeerHost::sendFailed(const net::Flow& flow, const std::string& cause)
{
    const std::string error = phrase("peer {}: {}", printable(m_name), cause);
    if (mustReach(flow))
        throw StepError{error};
    m_environment.sockets->logSendError(error);
}

/// A server or a participant also sends to addresses that other parties announce. One party with an unusable address
/// must not end the run for all others.
bool PeerHost::mustReach(const net::Flow& flow) const
{
    const net::IpAddress& address = flow.destination.address;
    const std::string typedHosts = m_startSettings.text(m_kind == PeerKind::Participant ? "discover" : "sd");
    const std::vector<std::string_view> hosts = split(typedHosts, ',');
    return m_kind == PeerKind::Client || m_isSendingStep || flow.transport == net::Transport::Tcp ||
           address.isMulticast() || std::ranges::any_of(hosts, [&](std::string_view host) {
               return host == address.text() || host == flow.destination.text();
           });
}

void PeerHost::deliver(const nlohmann::ordered_json& received)
{
    if (m_environment.onReceive)
        m_environment.onReceive(received.dump(-1, ' ', true, nlohmann::ordered_json::error_handler_t::replace));
}

void PeerHost::receive(const net::Flow& flow, ByteView bytes)
{
    m_faults.receive(flow, bytes, [&](ByteView admitted) { m_peer->receive(flow, admitted); });
}

} // namespace reprowire::transmit
