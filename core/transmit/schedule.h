#pragma once

#include "core/compose/framing.h"
#include "core/transmit/route.h"

namespace reprowire::transmit {

/// Works out what a scenario sends and when. It has no socket and no clock.
class Schedule {
public:
    /// The link of a step that is not a `send`, or that sends through a peer.
    static constexpr std::size_t noLink = SIZE_MAX;

    struct ScheduledPacket {
        /// The time since the start of the run.
        Nanoseconds due = 0;
        std::size_t step = 0;
        std::size_t link = 0;
        /// For raw Ethernet, this is the whole frame.
        Bytes bytes{};
    };

    /// Makes the first packets of every step, so that a mistake shows before anything is sent.
    static Result<std::unique_ptr<Schedule>> plan(compose::Scenario scenario, const std::string& interface = {},
                                                  std::size_t* failedStep = nullptr);

    const compose::Scenario& scenario() const { return m_scenario; }
    /// A run may change the scenario's variables.
    compose::Scenario& scenario() { return m_scenario; }
    /// Whether the latest packet is the first of its step, and whether it belongs to the step's last repetition.
    bool startsStep() const { return m_repeat == 0 && m_next == 1; }
    bool endsStep() const { return m_repeat + 1 == m_scenario.steps[m_step]->repeat.times; }
    /// One target for each link. It is absent if no step uses the link.
    const std::vector<std::optional<Target>>& targets() const { return m_targets; }
    bool isEndless() const;
    /// Whether a run that stops now leaves out a check. Further rounds of an endless loop do not count.
    bool hasChecksLeft() const;
    /// The step that is running.
    std::size_t step() const { return m_step; }
    /// Returns null at the end. The packet is valid until the next call. `start` and `now` are wall times, for the
    /// fields that hold the time of sending.
    Result<const ScheduledPacket*> next(Nanoseconds start, Nanoseconds now);

private:
    explicit Schedule(compose::Scenario scenario);
    struct Loop {
        static constexpr u64 forever = UINT64_MAX;

        std::size_t stepCount;
        u64 rounds;
        u64 done = 0;
    };

    Result<> addLoop(const compose::Step& step);
    /// The step that runs next. After a `repeat` this may be an earlier step.
    std::size_t nextStep();
    void rewind();
    bool advance();
    Result<> produce(Nanoseconds now);
    Result<std::vector<Bytes>> messagesOf(const compose::Step& step, Nanoseconds now);
    Result<> add(Bytes message, Nanoseconds due, Nanoseconds now);
    Nanoseconds scaled(Nanoseconds pause, u64 times = 1) const;

    compose::Scenario m_scenario;
    std::vector<std::optional<Target>> m_targets;
    std::vector<std::size_t> m_linkOfStep;
    /// The state of varying fields, by step and by raw link. Their counters continue from one round to the next.
    std::map<std::size_t, wire::Series> m_series;
    std::map<std::size_t, compose::FrameBuilder> m_framers;
    std::map<std::size_t, Loop> m_loops;
    u64 m_round = 0;
    std::size_t m_step = 0;
    u64 m_repeat = 0;
    bool m_begun = false;
    Nanoseconds m_stepStart = 0;
    Nanoseconds m_due = 0;
    std::vector<ScheduledPacket> m_packets;
    std::size_t m_next = 0;
};

/// Whether that step or a later one is a check or a fault.
bool hasChecksFrom(const compose::Scenario& scenario, std::size_t firstStep);

} // namespace reprowire::transmit
