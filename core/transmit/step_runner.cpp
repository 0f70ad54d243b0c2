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
    const bool expects = std::any_of(scenario.steps.begin(), scenario.steps.end(),
                                     [](const auto& step) { return step->action && step->action->key == "expect"; });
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
    PeerSet peerSet(scenario, nullptr, interface, {});
    for (std::size_t i = 0; i < scenario.steps.size(); ++i) {
        const compose::Step& step = *scenario.steps[i];
        const Result<> tried = attempt([&] {
            if (!step.action && !scenario.link(step.via))
                peerSet.send(step.via, step.message);
            if (!step.action)
                return;
            if (const peers::Settings settings(step, scenario); step.action->peers != compose::Action::none)
                peerSet.perform(step, settings);
        });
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
      m_sockets(trafficLog),
      m_watch(watchFor(scenario, trafficLog)),
      m_peers(scenario, &m_sockets, interface, std::move(onReceive))
{
}

StepRunner::~StepRunner()
{
    std::ignore = attempt([&] { m_peers.leave(); });
}

Result<> StepRunner::begin(const compose::Step& step)
{
    return attempt([&] {
        const peers::Settings settings(step, m_scenario);
        const std::string_view action = step.action->key;
        const Nanoseconds start = steadyNow();
        m_due = 0;

        const peers::Peer* peer =
            step.action->peers == compose::Action::none ? nullptr : m_peers.perform(step, settings);
        if (action == "expect")
            m_watch->expect(settings);
        m_pending = [this, settings, action, peer, start]() -> std::optional<Outcome> {
            if (action == "expect") {
                m_due = std::min(m_due, steadyNow() + millisecond);
                return m_watch->poll(m_scenario.variables);
            }
            if (action != "wait" && action != "await")
                return action == "call" ? peer->outcome() : Outcome();
            const Nanoseconds patience = settings.pause(peer ? "within" : "for");
            m_due = std::min(m_due, start + patience);
            if (peer && peer->countOf(settings.word("state")) >= settings.number<u64>("count"))
                return Outcome{true, "after " + durationText(steadyNow() - start)};
            if (steadyNow() - start < patience)
                return std::nullopt;
            return peer ? Outcome{false, fmt::format("after {}, {}", durationText(patience), peer->situation())}
                        : Outcome();
        };
    });
}

Result<std::optional<Outcome>> StepRunner::poll()
{
    return attempt(m_pending);
}

void StepRunner::noteStart(const compose::Step& step)
{
    if (m_watch && (!step.action || (step.action->peers != compose::Action::none && step.action->key != "await")))
        m_watch->lookFromNow();
}

Result<> StepRunner::send(const compose::Step& step, ByteView message)
{
    return attempt([&] {
        m_peers.send(step.via, peers::orRefuse(compose::Draft::decode(step.message.messageFormat(), message)));
    });
}

Result<> StepRunner::serve()
{
    return attempt([&] {
        m_sockets.serve();
        m_due = m_peers.tick();
    });
}

} // namespace reprowire::transmit
