#include "core/transmit/step_runner.h"

#include "core/transmit/clock.h"
#include "core/transmit/watch.h"
#include "core/util/time_text.h"

namespace reprowire::transmit {

using peers::Outcome;

namespace {

template <class Work>
auto attempt(const Work& work) -> Result<decltype(work())>
{
    try {
        if constexpr (std::is_void_v<decltype(work())>)
            return work(), Result<>();
        else
            return work();
    } catch (const peers::StepError& refusal) {
        return tl::make_unexpected(refusal.text);
    }
}

std::unique_ptr<Watch> watchFor(const compose::Scenario& scenario, TrafficLog& trafficLog)
{
    const bool expects = std::any_of(scenario.steps.begin(), scenario.steps.end(), [](const auto& step) {
        return step->action && step->action->traits.readsTraffic;
    });
    return expects ? std::make_unique<Watch>(trafficLog, scenario.loadedDefinitions) : nullptr;
}

bool usesKept(const compose::Step& step, const compose::Scenario& scenario)
{
    const std::string text = step.action ? yaml::writeLine(step.settings) : "";
    return text.find("${") != std::string::npos &&
           std::any_of(scenario.steps.begin(), scenario.steps.end(), [&](const auto& other) {
               const yaml::Item* kept = compose::valueIn(other->settings, "keep");
               return kept &&
                      std::any_of(kept->children.begin(), kept->children.end(), [&](const yaml::Item& variable) {
                          return text.find("${" + variable.key + '}') != std::string::npos;
                      });
           });
}

} // namespace

Result<> StepRunner::dryRun(const compose::Scenario& scenario, const std::string& interface, std::size_t* failedStep)
{
    compose::Scenario copy = scenario;
    StepRunner runner(copy, interface);
    for (std::size_t i = 0; i < scenario.steps.size(); ++i) {
        const compose::Step& step = *scenario.steps[i];
        Result<> tried;
        if (step.action)
            tried = runner.begin(step);
        else if (!scenario.link(step.via))
            tried = attempt([&] { runner.m_peers.send(step.via, step.message); });
        // What is kept has no value yet that would suit its place.
        if (usesKept(step, scenario))
            continue;
        if (!tried && failedStep)
            *failedStep = i;
        if (!tried)
            return failure("{}: {}", scenario.placeOf(i), tried.error());
    }
    return {};
}

StepRunner::StepRunner(compose::Scenario& scenario, TrafficLog& trafficLog, const std::string& interface,
                       PeerSet::ReceiveCallback onReceive)
    : m_scenario(scenario),
      m_sockets(std::make_unique<PeerSockets>(trafficLog)),
      m_watch(watchFor(scenario, trafficLog)),
      m_peers(scenario, m_sockets.get(), interface, std::move(onReceive))
{
}

StepRunner::StepRunner(compose::Scenario& scenario, const std::string& interface)
    : m_scenario(scenario), m_peers(scenario, nullptr, interface, {})
{
}

StepRunner::~StepRunner()
{
    if (m_sockets)
        std::ignore = attempt([&] { m_peers.leave(); });
}

Result<> StepRunner::begin(const compose::Step& step)
{
    return attempt([&] {
        const peers::Settings settings(step, m_scenario);
        m_due = 0;
        m_pending = [] { return Outcome(); };
        if (step.action->handler.belongsTo<compose::RunSteps>())
            return step.action->handler.call(*this, settings);
        const peers::Peer* peer = m_peers.perform(settings);
        if (step.action->handler.peerKind())
            m_pending = [peer] { return peer->outcome(); };
    });
}

void StepRunner::startServer(const peers::Settings& settings)
{
    m_peers.start(compose::PeerKind::Server, settings);
}

void StepRunner::startClient(const peers::Settings& settings)
{
    m_peers.start(compose::PeerKind::Client, settings);
}

void StepRunner::startParticipant(const peers::Settings& settings)
{
    m_peers.start(compose::PeerKind::Participant, settings);
}

void StepRunner::wait(const peers::Settings& settings)
{
    m_pending = [this, end = steadyNow() + settings.pause("for")]() -> std::optional<Outcome> {
        m_due = std::min(m_due, end);
        return steadyNow() < end ? std::nullopt : std::optional(Outcome());
    };
}

void StepRunner::await(const peers::Settings& settings)
{
    const peers::Peer& peer = m_peers.awaited(settings);
    const auto state = settings.choice<compose::PeerState>("state");
    const u64 count = settings.number<u64>("count").value_or(1);
    const Nanoseconds timeout = settings.pause("within");
    m_pending = [this, &peer, state, count, timeout, start = steadyNow()]() -> std::optional<Outcome> {
        m_due = std::min(m_due, start + timeout);
        if (peer.countOf(state) >= count)
            return Outcome{true, phrase("after {}", durationText(steadyNow() - start))};
        if (steadyNow() - start < timeout)
            return std::nullopt;
        return Outcome{false, phrase("after {}, {}", durationText(timeout), peer.statusText())};
    };
}

void StepRunner::expect(const peers::Settings& settings)
{
    if (!m_watch)
        return;
    m_watch->expect(settings);
    m_pending = [this] {
        m_due = std::min(m_due, steadyNow() + millisecond);
        return m_watch->poll(m_scenario.variables);
    };
}

/// The `Schedule` does the jump back, so nothing is left to do here.
void StepRunner::repeat(const peers::Settings& /*settings*/) {}

Result<std::optional<Outcome>> StepRunner::poll()
{
    return attempt(m_pending);
}

void StepRunner::noteStart(const compose::Step& step)
{
    if (m_watch && (!step.action || !step.action->traits.isPassive))
        m_watch->lookFromNow();
}

Result<> StepRunner::send(const compose::Step& step, ByteView message)
{
    return attempt(
        [&] { m_peers.send(step.via, peers::orThrow(compose::Draft::decode(step.message.messageFormat(), message))); });
}

Result<> StepRunner::serve()
{
    return attempt([&] {
        m_sockets->serve();
        m_due = m_peers.tick();
    });
}

} // namespace reprowire::transmit
