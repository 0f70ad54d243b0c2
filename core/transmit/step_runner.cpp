#include "core/transmit/step_runner.h"

#include "core/transmit/bridge/bridge.h"
#include "core/transmit/clock.h"
#include "core/transmit/expectation_checker.h"
#include "core/transmit/requirements_step.h"
#include "core/util/exceptions.h"
#include "core/util/text.h"
#include "core/util/time_text.h"

#include <algorithm>
#include <ranges>

namespace reprowire::transmit {

using compose::catchStepErrors;
using compose::Outcome;

namespace {

std::unique_ptr<RunTraffic> trafficFor(const compose::Scenario& scenario, TrafficLog& trafficLog)
{
    bool isNeeded = false;
    bool analyses = false;
    for (const std::shared_ptr<const compose::Step>& step : scenario.steps) {
        isNeeded = isNeeded || (step->action && step->action->traits.readsTraffic);
        analyses = analyses || compose::valueIn(step->settings, "requirements");
    }
    return isNeeded ? std::make_unique<RunTraffic>(trafficLog, scenario, analyses) : nullptr;
}

/// Sets the variables that an `await` keeps. Returns the name of a value that the peer lacks, or else an empty text.
std::string keepValues(const peers::Peer& peer, std::span<const yaml::Item> entries, wire::Variables& variables)
{
    const peers::Peer::Values values = peer.values();
    for (const yaml::Item& entry : entries) {
        const auto found = values.find(entry.text);
        if (found == values.end() || !found->second)
            return entry.text;
        variables[entry.key] = *found->second;
    }
    return {};
}

void checkValueNames(const peers::Peer& peer, std::span<const yaml::Item> entries)
{
    const peers::Peer::Values values = peer.values();
    for (const yaml::Item& entry : entries) {
        if (!values.contains(entry.text))
            throw compose::StepError{phrase("keep: the peer has no value named {}; it has {}", printable(entry.text),
                                            joined(std::views::keys(values), ", "))};
    }
}

/// Whether the step uses a variable that an `expect` step sets.
bool usesKeptVariable(const compose::Step& step, const compose::Scenario& scenario)
{
    const std::string text = step.action ? yaml::writeLine(step.settings) : "";
    return text.find("${") != std::string::npos &&
           std::ranges::any_of(scenario.keptVariables(), [&](const std::string& name) {
               return text.find("${" + name + '}') != std::string::npos;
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
            tried = runner.begin(i);
        else if (!scenario.link(step.via))
            tried = catchStepErrors([&] { runner.m_peers.sendAs(step.via, step.message); });
        // A variable that `keep` sets has only a placeholder so far, and that may be wrong for this setting.
        if (tried || usesKeptVariable(step, scenario))
            continue;
        if (failedStep)
            *failedStep = i;
        return failure("{}: {}", scenario.placeOf(i), tried.error());
    }
    return {};
}

StepRunner::StepRunner(compose::Scenario& scenario, TrafficLog& trafficLog, const std::string& interface,
                       ReceiveCallback onReceive)
    : m_scenario(scenario),
      m_trafficLog(&trafficLog),
      m_sockets(std::make_unique<PeerSockets>(trafficLog)),
      m_traffic(trafficFor(scenario, trafficLog)),
      m_expectations(m_traffic ? std::make_unique<ExpectationChecker>(*m_traffic, scenario,
                                                                      std::bind_front(&StepRunner::isDevice, this))
                               : nullptr),
      m_peers(scenario, m_sockets.get(), interface, std::move(onReceive))
{
}

StepRunner::StepRunner(compose::Scenario& scenario, const std::string& interface)
    : m_scenario(scenario), m_peers(scenario, nullptr, interface, {})
{
}

StepRunner::~StepRunner() = default;

void StepRunner::enterStep(std::size_t step)
{
    const compose::Action* action = m_scenario.steps[step]->action;
    if (m_expectations && (!action || !action->traits.isPassive))
        m_expectations->restartWindow();
    m_sends = m_sendsWithoutReceiver = 0;
}

Result<> StepRunner::begin(std::size_t step)
{
    return catchStepErrors([&] {
        const peers::Settings settings(*m_scenario.steps[step], m_scenario);
        const compose::StepHandler& handler = settings.action().handler;
        m_step = step;
        m_due = 0;
        m_poll = [] { return Outcome(); };
        m_skipReason = settings.text("or_skip");
        const compose::Action::StepTraits& traits = settings.action().traits;
        m_isBridgeLatest = traits.startsBridge || (m_isBridgeLatest && !traits.startsPeer);
        if (handler.belongsTo<compose::RunSteps>())
            return handler.call(*this, settings);
        if (meansBridge(settings))
            return traits.isFault ? m_bridge->addFault(step) : m_bridge->clearFaults();
        const peers::Peer* peer = m_peers.perform(step, settings);
        if (handler.peerKind())
            m_poll = [peer] { return peer->outcome(); };
    });
}

Result<> StepRunner::beginSend(std::size_t step, ByteView message, bool isLast)
{
    return catchStepErrors([&] {
        const compose::Step& send = *m_scenario.steps[step];
        const compose::Draft draft = compose::orThrow(compose::Draft::decode(send.message.messageFormat(), message));
        ++m_sends;
        m_skipReason.clear();
        m_sendsWithoutReceiver += m_peers.sendAs(send.via, draft) ? 0U : 1U;
        m_poll = [this, isLast]() -> Outcome {
            if (m_sendsWithoutReceiver == 0)
                return {};
            if (isLast && m_sendsWithoutReceiver == m_sends)
                return {false, phrase("nothing was sent, because the peer had no receiver; await one first")};
            return {.text = phrase("{} of {} could not be sent, because the peer had no receiver",
                                   m_sendsWithoutReceiver, counted(m_sends, "message")),
                    .warns = true};
        };
    });
}

void StepRunner::startServer(const peers::Settings& settings)
{
    m_poll = m_peers.start(compose::PeerKind::Server, settings);
}

void StepRunner::startClient(const peers::Settings& settings)
{
    m_poll = m_peers.start(compose::PeerKind::Client, settings);
}

void StepRunner::startParticipant(const peers::Settings& settings)
{
    m_poll = m_peers.start(compose::PeerKind::Participant, settings);
}

/// When a repeated scenario comes to this step again, the bridge is left as it is.
void StepRunner::startBridge(const peers::Settings& /*settings*/)
{
    if (m_bridge && m_bridge->step() != m_step)
        throw compose::StepError{phrase("a scenario can have only one bridge")};
    if (!m_bridge)
        m_bridge = std::make_unique<Bridge>(m_step, m_scenario, m_trafficLog);
}

void StepRunner::cut(const peers::Settings& /*settings*/)
{
    if (!m_bridge)
        throw compose::StepError{phrase("the cut step needs a bridge. To cut off a peer, use silence")};
    m_bridge->addFault(m_step);
}

bool StepRunner::meansBridge(const peers::Settings& settings) const
{
    if (!m_bridge || !settings.action().traits.appliesToBridge)
        return false;
    return settings.has("peer") ? settings.is("peer", m_bridge->name()) : m_isBridgeLatest || settings.has("from");
}

void StepRunner::wait(const peers::Settings& settings)
{
    m_poll = [this, end = steadyNow() + settings.pause("for")]() -> std::optional<Outcome> {
        m_due = std::min(m_due, end);
        return steadyNow() < end ? std::nullopt : std::optional(Outcome());
    };
}

void StepRunner::await(const peers::Settings& settings)
{
    const peers::Peer& peer = m_peers.awaited(settings);
    const auto state = settings.choice<compose::PeerState>("state");
    const u64 count = settings.number<u64>("count").value_or(1);
    if (count == 0)
        throw compose::StepError{phrase("count: give 1 or more, because await passes as soon as the count is reached")};
    const Nanoseconds timeout = settings.pause("within");
    checkValueNames(peer, keptEntriesOf(settings));
    m_poll = [this, &peer, settings, state, count, timeout, start = steadyNow()]() -> std::optional<Outcome> {
        m_due = std::min(m_due, start + timeout);
        if (const u64 reached = peer.countOf(state).value_or(0); reached >= count) {
            const std::string missing = keepValues(peer, keptEntriesOf(settings), m_scenario.variables);
            return missing.empty()
                       ? Outcome{true, phrase("after {}, the count is {}", durationText(steadyNow() - start), reached)}
                       : Outcome{false, phrase("the peer has no {} to keep", missing)};
        }
        if (steadyNow() - start < timeout)
            return std::nullopt;
        return Outcome{false, phrase("after {}, {}", durationText(timeout), peer.statusText())};
    };
}

void StepRunner::expect(const peers::Settings& settings)
{
    if (!m_expectations) {
        std::ignore = Expectation(settings, m_scenario, filter::KnownMembers::unrestricted());
        return requireTraffic();
    }
    m_expectations->begin(settings);
    m_poll = [this, next = Nanoseconds{0}]() mutable {
        std::optional<Outcome> outcome;
        // A bridge wakes the thread for each frame, which is more often than new rows come.
        if (const Nanoseconds now = steadyNow(); !m_bridge || now >= next) {
            outcome = m_expectations->poll(m_scenario.variables);
            next = m_expectations->hasBacklog() ? now : now + millisecond;
        }
        m_due = std::min(m_due, next);
        return outcome;
    };
}

void StepRunner::checkRequirements(const peers::Settings& settings)
{
    requireTraffic();
    m_poll = [this, step = RequirementsStep(settings)]() mutable {
        m_due = std::min(m_due, steadyNow() + millisecond);
        return step.poll(*m_traffic);
    };
}

void StepRunner::requireTraffic() const
{
    if (std::all_of(m_scenario.steps.begin(), m_scenario.steps.end(), [](const auto& step) {
            return step->action && !step->action->traits.startsPeer && !step->action->traits.startsBridge;
        }))
        throw compose::StepError{
            phrase("the step sees only the traffic of the scenario's own peers and links, but this "
                   "scenario starts no peer and sends nothing")};
}

/// While no address of the device is known, any sender may be the device.
bool StepRunner::isDevice(const net::IpAddress& sender) const
{
    std::set<net::IpAddress> addresses = m_peers.partnerAddresses();
    for (const compose::Link& link : m_scenario.links) {
        const net::IpAddress to = Target::of(link, m_scenario).value_or(Target()).address.address;
        if (link.kind != compose::Link::Kind::TcpServer && !to.isMulticast() && !to.isUnspecified())
            addresses.insert(to);
    }
    return addresses.empty() || addresses.contains(sender);
}

/// A `testing::TestRun` takes these steps out, and runs each case as a scenario of its own.
void StepRunner::startTest(const peers::Settings& /*settings*/)
{
    throw compose::StepError{phrase("a test cannot run as a step; run the scenario's tests")};
}

/// The `Schedule` does the jump back, so nothing is left to do here.
void StepRunner::repeat(const peers::Settings& /*settings*/) {}

Result<std::optional<Outcome>> StepRunner::poll()
{
    std::optional<Outcome> outcome;
    return catchStepErrors([&] { outcome = m_poll(); }).map([&] {
        if (outcome && !outcome->passed && !m_skipReason.empty())
            outcome = {false, printable(m_skipReason), true};
        return outcome;
    });
}

void StepRunner::addPollRequests(std::vector<PollRequest>& requests) const
{
    m_sockets->addPollRequests(requests);
    if (m_bridge)
        m_bridge->addPollRequests(requests);
}

void StepRunner::forEachFaultRecord(const std::function<void(std::size_t, const peers::FaultRecord&)>& visit) const
{
    for (const auto& [step, record] : m_peers.faultRecords())
        visit(step, record);
    if (m_bridge)
        m_bridge->forEachFaultRecord(visit);
}

Result<> StepRunner::serve()
{
    return catchStepErrors([&] {
        const Nanoseconds bridgeDue = m_bridge ? m_bridge->serve() : INT64_MAX;
        compose::orThrow(m_sockets->serve());
        m_due = std::min(bridgeDue, m_peers.tick());
    });
}

Result<> StepRunner::finish(bool isComplete)
{
    return catchStepErrors([&] {
        m_peers.sayGoodbye();
        if (isComplete)
            m_peers.endFaults();
        if (m_bridge)
            m_bridge->finish(isComplete);
    });
}

} // namespace reprowire::transmit
