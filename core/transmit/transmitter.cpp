#include "core/transmit/transmitter.h"

#include "core/transmit/channel.h"
#include "core/transmit/clock.h"
#include "core/transmit/schedule.h"
#include "core/util/text.h"

#include "core/transmit/step_runner.h"
#include <QThread>
#include <poll.h>
#include <set>

namespace reprowire::transmit {

/// All of this runs on the transmitter's thread.
class Transmitter::Worker {
public:
    explicit Worker(Transmitter& owner) : m_owner(owner) {}

    void work()
    {
        std::unique_lock lock(m_owner.m_mutex);
        while (!m_owner.m_quitting) {
            std::unique_ptr<Order> order = std::move(m_owner.m_order);
            if (!order && m_channels.empty()) {
                m_owner.m_changed.wait(lock);
                continue;
            }
            m_owner.m_interrupted = m_owner.m_interrupted && !order;
            lock.unlock();
            const Result<> outcome = order ? obey(std::move(*order)) : serve(longestSleep);
            lock.lock();
            Status& status = m_owner.m_status;
            status.openLinks = m_channels.size();
            if (!outcome && !m_owner.m_order)
                status.error = outcome.error();
            if (order && !m_owner.m_order) {
                status.running = false;
                status.obstacle.clear();
                m_owner.m_changed.notify_all();
            }
        }
    }

private:
    /// How soon an order is noticed. No packet is sent meanwhile.
    static constexpr Nanoseconds longestSleep = 10 * millisecond;

    bool interrupted() const { return m_owner.m_interrupted.load(std::memory_order_relaxed); }

    Result<> obey(Order order)
    {
        if (!order.scenario) {
            if (!order.withdrawn)
                m_channels.clear();
            return {};
        }
        std::size_t planned = 0;
        auto made = Schedule::plan(std::move(*order.scenario), order.interface, &planned);
        const bool staged = made && (*made)->scenario().needsStage();
        if (const Result<> tried =
                staged ? StepRunner::dryRun((*made)->scenario(), order.interface, &planned) : Result<>();
            !tried)
            made = tl::make_unexpected(tried.error());
        m_owner.m_step = made ? 0 : planned;
        m_owner.m_began = made.has_value();
        return made.and_then([&](const std::unique_ptr<Schedule>& schedule) {
            return open(*schedule).and_then([&](const std::vector<Channel*>& channels) {
                if (staged)
                    m_stepRunner = std::make_unique<StepRunner>(schedule->scenario(), *m_owner.m_trafficLog,
                                                                order.interface, m_owner.m_onReceive);
                Result<> ran = run(*schedule, channels);
                m_stepRunner.reset();
                return ran;
            });
        });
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
                if (!opened)
                    return scenario.links.size() > 1
                               ? failure("link {}: {}", printable(scenario.links[channels.size()].name), opened.error())
                               : failure("{}", opened.error());
                m_channels.emplace(target->channel(), std::move(*opened));
            }
            channels.push_back(target ? m_channels.at(target->channel()).get() : nullptr);
        }
        // A server that speaks first would wait for ever for a client of the same scenario.
        for (auto& [target, channel] : m_channels) {
            const bool serves = m_channels.contains(
                Target{compose::Link::Kind::TcpServer, target.address, {}, target.interface, target.ttl});
            if (const Result<> connected = serves ? channel->connect() : Result<>(); !connected)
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

    Result<> run(Schedule& schedule, const std::vector<Channel*>& channels)
    {
        m_start = steadyNow() + 3 * wakeMargin;
        while (!interrupted()) {
            const Nanoseconds now = wallNow();
            const Result<const Schedule::Packet*> next = schedule.next(now + (m_start - steadyNow()), now);
            m_owner.m_step.store(schedule.step(), std::memory_order_relaxed);
            if (!next || !*next)
                return next ? drain() : tl::make_unexpected(next.error());
            if ((*next)->link == Schedule::noLink) {
                const Result<bool> passed = perform(**next, schedule);
                if (!passed || !*passed)
                    return passed ? Result<>()
                                  : failure("{}: {}", schedule.scenario().placeOf((*next)->step), passed.error());
            } else if (Result<> sent = send(**next, *channels[(*next)->link], schedule.startsStep()); !sent) {
                return sent;
            }
        }
        return {};
    }

    /// A step of the stage. False if it fails its check.
    Result<bool> perform(const Schedule::Packet& packet, const Schedule& schedule)
    {
        const compose::Step& step = *schedule.scenario().steps[packet.step];
        // Steps that follow at once set a peer up before it hears anything.
        Result<> going =
            steadyNow() < m_start + packet.due || !schedule.startsStep() || (step.action && step.action->traits.loops)
                ? waitUntil(m_start + packet.due, false)
                : Result<>();
        if (!going || interrupted())
            return going.map([] { return true; });
        if (schedule.startsStep())
            m_stepRunner->noteStart(step);
        if (!step.action)
            return m_stepRunner->send(step, packet.bytes).map([] { return true; });
        Result<std::optional<Outcome>> outcome =
            m_stepRunner->begin(step).and_then([&] { return m_stepRunner->poll(); });
        while (outcome && !*outcome && !interrupted())
            outcome = serve(longestSleep).and_then([&] { return m_stepRunner->poll(); });
        // What follows a wait keeps its pauses, and does not come in a burst.
        if (schedule.endsStep())
            m_start = std::max(m_start, steadyNow() - packet.due);
        return outcome.map([&](const std::optional<Outcome>& end) {
            const std::lock_guard lock(m_owner.m_mutex);
            if (end && !m_owner.m_order)
                m_owner.m_status.outcomes[packet.step] = *end;
            return !end || end->passed;
        });
    }

    Result<> send(const Schedule::Packet& packet, Channel& channel, bool startsStep)
    {
        if (Result<> waited = waitUntil(m_start + packet.due - channel.lead(), channel.lead() == 0); !waited)
            return waited;
        if (m_stepRunner && startsStep)
            m_stepRunner->noteStart({});
        for (bool held = false; !interrupted();) {
            const Result<bool> taken = channel.send(packet.bytes, m_start + packet.due);
            if (!taken || *taken) {
                if (held)
                    say({});
                return taken.map([](bool) {});
            }
            const std::string obstacle = channel.obstacle();
            if (!obstacle.empty())
                say(obstacle);
            held = held || !obstacle.empty();
            if (Result<> served = serve(longestSleep); !served)
                return served;
            // What follows a wait for the peer keeps its pauses, and does not come in a burst.
            if (held)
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

    Result<> drain()
    {
        Result<> served;
        while (served && !interrupted() && !std::all_of(m_channels.begin(), m_channels.end(), [](const auto& entry) {
                   return entry.second->isDrained();
               }))
            served = serve(longestSleep);
        return served;
    }

    /// Waits up to that long for any channel to have work. One that fails is closed.
    Result<> serve(Nanoseconds patience)
    {
        std::vector<Channel::Watch> watches;
        std::vector<pollfd> waits;
        std::vector<decltype(m_channels)::iterator> owners;
        for (auto entry = m_channels.begin(); entry != m_channels.end(); ++entry) {
            entry->second->watch(watches);
            owners.resize(watches.size(), entry);
        }
        if (m_stepRunner) {
            m_stepRunner->watch(watches);
            patience = std::clamp<Nanoseconds>(m_stepRunner->due() - steadyNow(), 0, patience);
        }
        for (const Channel::Watch& watch : watches)
            waits.push_back({watch.descriptor, static_cast<short>(watch.writing ? POLLIN | POLLOUT : POLLIN), 0});
        const timespec timeout{0, patience};
        ppoll(waits.data(), waits.size(), &timeout, nullptr);
        m_served = steadyNow();
        for (std::size_t i = 0; i < owners.size(); ++i) {
            Channel& channel = *owners[i]->second;
            if (Result<> served = waits[i].revents != 0 || !channel.obstacle().empty() ? channel.serve() : Result<>();
                !served) {
                m_channels.erase(owners[i]);
                return served;
            }
        }
        return m_stepRunner ? m_stepRunner->serve() : Result<>();
    }

    void say(const std::string& obstacle)
    {
        const std::lock_guard lock(m_owner.m_mutex);
        m_owner.m_status.obstacle = obstacle;
    }

    Transmitter& m_owner;
    UdpPorts m_ports;
    std::map<Target, std::unique_ptr<Channel>> m_channels;
    /// Null unless the run has steps other than `send`.
    std::unique_ptr<StepRunner> m_stepRunner;
    Nanoseconds m_start = 0;
    Nanoseconds m_served = 0;
};

Transmitter::Transmitter(std::shared_ptr<TrafficLog> trafficLog, ReceiveCallback onReceive)
    : m_trafficLog(std::move(trafficLog)), m_onReceive(std::move(onReceive))
{
    // A QThread, because Qt's sockets need one.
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
    // TSan cannot see that wait, but it sees this.
    lock.lock();
}

void Transmitter::start(compose::Scenario scenario, std::string interface)
{
    place({std::move(scenario), std::move(interface)});
}

void Transmitter::stop()
{
    const std::lock_guard lock(m_mutex);
    m_interrupted = true;
    m_status.stopped = m_status.stopped || m_status.running;
    // An order that the thread has not taken yet must not start.
    if (m_order && m_order->scenario)
        *m_order = {.withdrawn = true};
}

void Transmitter::closeLinks()
{
    place({});
}

Transmitter::Status Transmitter::status(std::chrono::milliseconds patience) const
{
    std::unique_lock lock(m_mutex);
    m_changed.wait_for(lock, patience, [this] { return !m_status.running; });
    Status status = m_status;
    status.step = m_step;
    status.began = m_began;
    return status;
}

void Transmitter::place(Order order)
{
    const std::lock_guard lock(m_mutex);
    m_status = {.running = order.scenario.has_value(), .openLinks = order.scenario ? m_status.openLinks : 0};
    m_order = std::make_unique<Order>(std::move(order));
    m_interrupted = true;
    m_step = 0;
    m_changed.notify_all();
}

} // namespace reprowire::transmit
