#include "core/transmit/transmitter.h"

#include "core/transmit/bridge/bridge.h"
#include "core/transmit/channel.h"
#include "core/transmit/clock.h"
#include "core/transmit/schedule.h"
#include "core/transmit/step_runner.h"
#include "core/util/exceptions.h"
#include "core/util/text.h"

#include <QScopeGuard>
#include <QThread>

#include <algorithm>
#include <set>

namespace reprowire::transmit {

using compose::Outcome;

namespace {

Outcome stoppedBeforeCheck()
{
    return {false, phrase("the run was stopped before its last check")};
}

} // namespace

/// All of this class runs on the transmitter's thread.
class Transmitter::Worker {
public:
    explicit Worker(Transmitter& owner) : m_owner(owner) {}

    void work()
    {
        std::unique_lock lock(m_owner.m_mutex);
        while (!m_owner.m_quitting) {
            std::unique_ptr<WorkerCommand> command = std::move(m_owner.m_command);
            if (!command && m_channels.empty()) {
                m_owner.m_changed.wait(lock);
                continue;
            }
            m_owner.m_interrupted = m_owner.m_interrupted && !command;
            lock.unlock();
            Result<> result = executeOrServe(command.get());
            lock.lock();
            RunStatus& status = m_owner.m_status;
            status.openLinks = m_channels.size();
            // A newer command owns the status now.
            if (m_owner.m_command)
                continue;
            if (!result)
                status.error = std::move(result.error());
            if (command) {
                status.running = status.needsClient = false;
                status.blockedBy.clear();
                m_owner.m_changed.notify_all();
            }
        }
    }

private:
    /// A new command is noticed within this time. No packet is sent meanwhile.
    static constexpr Nanoseconds longestSleep = 10 * millisecond;

    bool interrupted() const { return m_owner.m_interrupted.load(std::memory_order_relaxed); }

    /// Changes the status, unless a newer command owns it.
    template <class Change>
    void publish(const Change& change)
    {
        const std::lock_guard lock(m_owner.m_mutex);
        if (!m_owner.m_command)
            change(m_owner.m_status);
    }

    /// An exception may leave a channel in any state, so all channels are then closed.
    Result<> executeOrServe(WorkerCommand* command)
    {
        Result<> result;
        Result<> caught =
            catchExceptions([&] { result = command ? execute(std::move(*command)) : serve(longestSleep); });
        if (caught)
            return result;
        m_channels.clear();
        return caught;
    }

    Result<> execute(WorkerCommand command)
    {
        if (!command.scenario) {
            if (!command.withdrawn)
                m_channels.clear();
            return {};
        }
        if (command.links == Links::Reopen)
            m_channels.clear();
        m_owner.m_began = false;
        std::size_t wrongStep = 0;
        const auto planned = Schedule::plan(std::move(*command.scenario), command.interfaceName, &wrongStep);
        const bool needsRunner = planned && (*planned)->scenario().hasActions();
        Result<> checked = planned.map([](const auto&) {});
        if (needsRunner)
            checked = StepRunner::dryRun((*planned)->scenario(), command.interfaceName, &wrongStep);
        m_owner.m_step = checked ? 0 : wrongStep;
        m_owner.m_began = checked.has_value();
        if (!checked)
            return checked;

        Schedule& schedule = **planned;
        const Result<std::vector<Channel*>> channels = open(schedule);
        if (!channels)
            return tl::make_unexpected(channels.error());
        const auto endRunner = qScopeGuard([this] {
            if (std::exchange(m_stepRunner, nullptr))
                m_owner.m_trafficLog->stopListening();
        });
        if (needsRunner)
            m_stepRunner = std::make_unique<StepRunner>(schedule.scenario(), *m_owner.m_trafficLog,
                                                        command.interfaceName, m_owner.m_onReceive);
        return finish(schedule, run(schedule, *channels));
    }

    Result<std::vector<Channel*>> open(const Schedule& schedule)
    {
        const compose::Scenario& scenario = schedule.scenario();
        std::set<Target> known;
        for (const compose::Link& link : scenario.links)
            known.insert(Target::of(link, scenario).value_or(Target()).channel());
        for (const std::optional<Target>& target : schedule.targets())
            known.insert(target.value_or(Target()).channel());
        std::erase_if(m_channels, [&](const auto& entry) { return !known.contains(entry.first); });

        std::vector<Channel*> channels;
        for (const std::optional<Target>& target : schedule.targets()) {
            if (target && !m_channels.contains(target->channel())) {
                Result<std::unique_ptr<Channel>> opened =
                    routeTo(*target).and_then([&](const Route& route) { return openChannel(*target, route); });
                if (!opened && scenario.links.size() > 1)
                    return failure("link {}: {}", printable(scenario.links[channels.size()].name), opened.error());
                if (!opened)
                    return tl::make_unexpected(opened.error());
                m_channels.emplace(target->channel(), std::move(*opened));
            }
            channels.push_back(target ? m_channels.at(target->channel()).get() : nullptr);
        }
        // A client whose server is in the same scenario connects now. If that server sent first, it would wait for
        // ever.
        for (auto& [target, channel] : m_channels) {
            const bool hasOwnServer = m_channels.contains(
                Target{compose::Link::Kind::TcpServer, target.address, {}, target.interface, target.ttl});
            if (const Result<> connected = hasOwnServer ? channel->connect() : Result<>(); !connected)
                return tl::make_unexpected(connected.error());
        }
        return channels;
    }

    Result<std::unique_ptr<Channel>> openChannel(const Target& target, const Route& route)
    {
        TrafficLog& trafficLog = *m_owner.m_trafficLog;
        if (target.kind == compose::Link::Kind::Udp)
            return openUdp(target, route, trafficLog, m_ports);
        return target.kind == compose::Link::Kind::Raw ? openRaw(target, trafficLog) : openTcp(target, trafficLog);
    }

    enum class RunEnd : u8 { Completed, CheckFailed, Interrupted };

    Result<RunEnd> run(Schedule& schedule, const std::vector<Channel*>& channels)
    {
        m_start = steadyNow() + 3 * wakeMargin;
        while (!interrupted()) {
            const Nanoseconds now = wallNow();
            const Result<const Schedule::ScheduledPacket*> next = schedule.next(now + (m_start - steadyNow()), now);
            m_owner.m_step.store(schedule.step(), std::memory_order_relaxed);
            if (!next)
                return tl::make_unexpected(next.error());
            if (!*next)
                return drain().map([] { return RunEnd::Completed; });
            const Schedule::ScheduledPacket& packet = **next;
            if (packet.link != Schedule::noLink) {
                if (const Result<> sent = send(packet, *channels[packet.link], schedule); !sent)
                    return tl::make_unexpected(sent.error());
                continue;
            }
            const Result<bool> passed = perform(packet, schedule);
            if (!passed)
                return failure("{}: {}", schedule.scenario().placeOf(packet.step), passed.error());
            if (!*passed)
                return RunEnd::CheckFailed;
        }
        return RunEnd::Interrupted;
    }

    /// The faults are judged after the peers' goodbyes, because a fault may be meant for a goodbye.
    Result<> finish(const Schedule& schedule, const Result<RunEnd>& end)
    {
        const bool isComplete = end == RunEnd::Completed;
        Result<> finished = m_stepRunner ? m_stepRunner->finish(isComplete) : Result<>();
        publish([&](RunStatus& status) {
            status.completed = isComplete;
            if (m_stepRunner)
                updateFaults(status, true);
            if (end == RunEnd::Interrupted && schedule.hasChecksLeft())
                status.outcomes[schedule.step()] = stoppedBeforeCheck();
        });
        return end ? finished : tl::make_unexpected(end.error());
    }

    /// Returns false if a fault has failed.
    bool updateFaults(RunStatus& status, bool runHasEnded) const
    {
        bool passed = true;
        m_stepRunner->forEachFaultRecord([&](std::size_t step, const peers::FaultRecord& record) {
            if (const std::optional<Outcome> outcome = record.outcome(runHasEnded)) {
                passed = passed && outcome->passed;
                status.outcomes[step] = *outcome;
            } else {
                status.outcomes.erase(step);
            }
        });
        // A loss fails the run, but does not end it, because the two nodes would then lose their link.
        if (const Bridge* bridge = m_stepRunner->bridge()) {
            const BridgeStatus& now = status.bridge.emplace(bridge->status());
            status.outcomes[now.step] = now.outcome;
        }
        return passed;
    }

    /// Runs a step of the `StepRunner`. Returns false if a check has failed.
    Result<bool> perform(const Schedule::ScheduledPacket& packet, const Schedule& schedule)
    {
        const compose::Action* action = schedule.scenario().steps[packet.step]->action;
        // Between steps that follow each other at once, no socket is read. So a peer is fully set up before it receives
        // anything. A loop must read the sockets, or the peers would never run.
        const bool servesFirst =
            steadyNow() < m_start + packet.due || !schedule.startsStep() || (action && action->traits.loops);
        if (const Result<> waited = servesFirst ? waitUntil(m_start + packet.due, false) : Result<>();
            !waited || interrupted())
            return waited.map([] { return true; });
        if (schedule.startsStep())
            m_stepRunner->enterStep(packet.step);
        const Result<> begun = action ? m_stepRunner->begin(packet.step)
                                      : m_stepRunner->beginSend(packet.step, packet.bytes, schedule.endsStep());
        const Result<std::optional<Outcome>> outcome = begun.and_then([this] { return awaitOutcome(); });
        if (!outcome)
            return tl::make_unexpected(outcome.error());
        // The later steps are moved by the time that this one took, so that they keep their pauses.
        if (action && schedule.endsStep())
            m_start = std::max(m_start, steadyNow() - packet.due);
        bool passed = true;
        if (const std::optional<Outcome>& end = *outcome) {
            publish([&](RunStatus& status) {
                status.outcomes[packet.step] = *end;
                status.outcomes[packet.step].time = wallNow();
                status.refusal = m_stepRunner->refusalText();
                passed = updateFaults(status, false) && end->passed;
            });
        }
        return passed;
    }

    /// The outcome is absent if the run is interrupted first.
    Result<std::optional<Outcome>> awaitOutcome()
    {
        constexpr Nanoseconds countPeriod = 100 * millisecond;
        Result<std::optional<Outcome>> outcome = m_stepRunner->poll();
        for (Nanoseconds countAt = steadyNow() + countPeriod; outcome && !*outcome && !interrupted();) {
            outcome = serve(longestSleep).and_then([this] { return m_stepRunner->poll(); });
            if (m_served >= countAt) {
                publish([this](RunStatus& status) {
                    updateFaults(status, false);
                    status.refusal = m_stepRunner->refusalText();
                });
                countAt = m_served + countPeriod;
            }
        }
        return outcome;
    }

    Result<> send(const Schedule::ScheduledPacket& packet, Channel& channel, const Schedule& schedule)
    {
        if (Result<> waited = waitUntil(m_start + packet.due - channel.leadTime(), channel.leadTime() == 0); !waited)
            return waited;
        if (m_stepRunner && schedule.startsStep())
            m_stepRunner->enterStep(packet.step);
        const std::string& linkName = schedule.scenario().links[packet.link].name;
        for (bool wasBlocked = false; !interrupted();) {
            const Result<bool> taken = channel.send(packet.bytes, m_start + packet.due, linkName);
            if (!taken || *taken) {
                if (wasBlocked)
                    publishBlocker({});
                return taken.map([](bool) {});
            }
            if (const Blocker blocker = channel.blockedBy(); !blocker.text.empty()) {
                publishBlocker(blocker);
                wasBlocked = true;
            }
            if (Result<> served = serve(longestSleep); !served)
                return served;
            // The later packets are moved by the time spent waiting, so that they keep their pauses.
            if (wasBlocked)
                m_start = std::max(m_start, steadyNow() - packet.due);
        }
        return {};
    }

    Result<> waitUntil(Nanoseconds due, bool exactly)
    {
        const Nanoseconds wake = exactly ? due - wakeMargin : due;
        for (Nanoseconds now = steadyNow(); !interrupted() && (now < wake || now - m_served > millisecond);
             now = steadyNow()) {
            if (Result<> served = serve(std::clamp<Nanoseconds>(wake - now, 0, longestSleep)); !served)
                return served;
            if (now >= wake)
                break;
        }
        if (exactly && !interrupted())
            spinUntil(due);
        return {};
    }

    /// Waits until all queued bytes have been sent. The peers' connections close with the run, so they have a deadline.
    Result<> drain()
    {
        const auto isDrained = [](const auto& entry) { return entry.second->isDrained(); };
        const Nanoseconds deadline = steadyNow() + 5 * second;
        while (!interrupted()) {
            const std::optional<net::Endpoint> slow = m_stepRunner ? m_stepRunner->slowReceiver() : std::nullopt;
            if (!slow && std::all_of(m_channels.begin(), m_channels.end(), isDrained))
                break;
            if (slow && steadyNow() > deadline)
                return failure("{} is not reading, so a peer's last messages to it were not sent", slow->text());
            if (Result<> served = serve(longestSleep); !served)
                return served;
        }
        return {};
    }

    /// Waits up to that long until a socket is ready, and then serves the channels and the peers. A channel that fails
    /// is closed.
    Result<> serve(Nanoseconds timeout)
    {
        std::vector<PollRequest> requests;
        std::vector<decltype(m_channels)::iterator> owners;
        for (auto entry = m_channels.begin(); entry != m_channels.end(); ++entry) {
            entry->second->addPollRequests(requests);
            owners.resize(requests.size(), entry);
        }
        if (m_stepRunner) {
            m_stepRunner->addPollRequests(requests);
            timeout = std::clamp<Nanoseconds>(m_stepRunner->due() - steadyNow(), 0, timeout);
        }
        if (const Result<> waited = platform::waitForSockets(requests, timeout); !waited) {
            m_channels.clear();
            return failure("cannot wait for the sockets: {}", waited.error());
        }
        m_served = steadyNow();
        for (std::size_t i = 0; i < owners.size(); ++i) {
            Channel& channel = *owners[i]->second;
            if (!requests[i].isReady && channel.blockedBy().text.empty())
                continue;
            if (Result<> served = channel.serve(); !served) {
                m_channels.erase(owners[i]);
                return served;
            }
        }
        if (!m_stepRunner)
            return {};
        if (Bridge* bridge = m_stepRunner->bridge())
            updateBridge(*bridge);
        return m_stepRunner->serve();
    }

    /// Makes the user's changes, and publishes the counts.
    void updateBridge(Bridge& bridge)
    {
        if (!m_owner.m_hasBridgeChanges && m_served - m_bridgePublished < 100 * millisecond)
            return;
        m_bridgePublished = m_served;
        publish([&](RunStatus& status) {
            m_owner.m_hasBridgeChanges = false;
            for (const BridgeChange& change : std::exchange(m_owner.m_bridgeChanges, {}))
                change(bridge);
            updateFaults(status, false);
        });
    }

    void publishBlocker(const Blocker& blocker)
    {
        publish([&](RunStatus& status) {
            status.blockedBy = blocker.text;
            status.needsClient = blocker.needsClient;
        });
    }

    Transmitter& m_owner;
    UdpPorts m_ports;
    std::map<Target, std::unique_ptr<Channel>> m_channels;
    /// Null unless the run has steps other than `send`.
    std::unique_ptr<StepRunner> m_stepRunner;
    /// The steady time from which the schedule's times count.
    Nanoseconds m_start = 0;
    /// When the sockets were last served.
    Nanoseconds m_served = 0;
    Nanoseconds m_bridgePublished = 0;
};

std::optional<std::size_t> Transmitter::RunStatus::failedStep() const
{
    const auto hasFailed = [](const auto& entry) { return !entry.second.passed; };
    auto found = outcomes.find(step);
    if (found == outcomes.end() || !hasFailed(*found))
        found = std::find_if(outcomes.begin(), outcomes.end(), hasFailed);
    return found == outcomes.end() ? std::nullopt : std::optional(found->first);
}

const Outcome* Transmitter::RunStatus::failure() const
{
    const std::optional<std::size_t> failed = failedStep();
    return failed ? &outcomes.at(*failed) : nullptr;
}

std::optional<Outcome> Transmitter::RunStatus::outcomeOf(const compose::Scenario& scenario, std::size_t index) const
{
    if (!error.empty() && index == step)
        return Outcome{false, error};
    if (const auto found = outcomes.find(index); found != outcomes.end())
        return found->second;
    const bool wasSent = began && !scenario.steps[index]->action && (index < step || completed);
    return wasSent ? std::optional(Outcome()) : std::nullopt;
}

Transmitter::Transmitter(std::shared_ptr<TrafficLog> trafficLog, ReceiveCallback onReceive)
    : m_trafficLog(std::move(trafficLog)), m_onReceive(std::move(onReceive))
{
    // Qt's sockets need a QThread.
    m_thread.reset(QThread::create([this] { Worker(*this).work(); }));
    m_thread->start();
}

Transmitter::~Transmitter()
{
    std::unique_lock lock(m_mutex);
    m_interrupted = m_quitting = true;
    m_changed.notify_all();
    lock.unlock();
    m_thread->wait();
    // TSan does not see that QThread's wait synchronizes the threads, but it sees this lock.
    lock.lock();
}

void Transmitter::start(compose::Scenario scenario, std::string interface, Links links)
{
    submit({std::move(scenario), std::move(interface), links});
}

void Transmitter::stop()
{
    const std::lock_guard lock(m_mutex);
    m_interrupted = true;
    m_status.stopped = m_status.stopped || m_status.running;
    // A run that the thread has not taken yet must not start.
    if (m_command && m_command->scenario) {
        if (hasChecksFrom(*m_command->scenario, 0))
            m_status.outcomes[0] = stoppedBeforeCheck();
        *m_command = {.withdrawn = true};
    }
}

void Transmitter::closeLinks()
{
    submit({});
}

void Transmitter::addBridgeFault(std::shared_ptr<const compose::Step> step)
{
    changeBridge([step = std::move(step)](Bridge& bridge) { bridge.addLiveFault(step); });
}

void Transmitter::switchBridgeFault(std::size_t id, bool isOn)
{
    changeBridge([id, isOn](Bridge& bridge) { bridge.switchFault(id, isOn); });
}

void Transmitter::changeBridge(BridgeChange change)
{
    const std::lock_guard lock(m_mutex);
    m_bridgeChanges.push_back(std::move(change));
    m_hasBridgeChanges = true;
}

Transmitter::RunStatus Transmitter::status(std::chrono::milliseconds timeout) const
{
    std::unique_lock lock(m_mutex);
    m_changed.wait_for(lock, timeout, [this] { return !m_status.running; });
    RunStatus status = m_status;
    status.step = m_step;
    status.began = m_began;
    return status;
}

void Transmitter::submit(WorkerCommand command)
{
    // Qt only prints a warning if a thread cannot be started.
    const bool hasThread = m_thread->isRunning();
    const std::lock_guard lock(m_mutex);
    if (!hasThread) {
        m_status = {.error = phrase("the thread that sends could not be started")};
        return;
    }
    m_status = {.running = command.scenario.has_value(), .openLinks = command.scenario ? m_status.openLinks : 0};
    m_bridgeChanges.clear();
    m_command = std::make_unique<WorkerCommand>(std::move(command));
    m_interrupted = true;
    m_step = 0;
    m_changed.notify_all();
}

} // namespace reprowire::transmit
