#pragma once

#include "core/compose/framing.h"
#include "core/transmit/route.h"

namespace reprowire::transmit {

/// Works out what a scenario sends and when. It has no socket and no clock.
class Schedule {
public:
    /// For a step that is no `send`, or that sends through a peer.
    static constexpr std::size_t noLink = SIZE_MAX;

    struct Packet {
        /// From the start of the run.
        Nanoseconds due = 0;
        std::size_t step = 0;
        std::size_t link = 0;
        /// A whole frame for raw Ethernet.
        Bytes bytes{};
    };

    /// Makes the first packets of every step, so that a mistake shows before anything is sent.
    static Result<std::unique_ptr<Schedule>> plan(compose::Scenario scenario, const std::string& interface = {},
                                                  std::size_t* failedStep = nullptr);

    const compose::Scenario& scenario() const { return m_scenario; }
    /// Its variables may change during a run.
    compose::Scenario& scenario() { return m_scenario; }
    /// Of the packet that was given last.
    bool startsStep() const { return m_repeat == 0 && m_next == 1; }
    bool endsStep() const { return m_repeat + 1 == m_scenario.steps[m_step]->repeat.times; }
    /// By link; absent for one that no step uses.
    const std::vector<std::optional<Target>>& targets() const { return m_targets; }
    bool isEndless() const;
    /// The step that is under way.
    std::size_t step() const { return m_step; }
    /// Null at the end, and valid until the next call. `start` and `now` are wall times, for fields that take the time.
    Result<const Packet*> next(Nanoseconds start, Nanoseconds now);

private:
    explicit Schedule(compose::Scenario scenario);
    struct Loop {
        std::size_t last;
        u64 rounds;
        u64 done = 0;
    };

    Result<> addLoop(const compose::Step& step);
    /// The step after the present one, which may be an earlier one.
    std::size_t following();
    void rewind();
    bool advance();
    Result<> produce(Nanoseconds now);
    Result<std::vector<Bytes>> messagesOf(const compose::Step& step, Nanoseconds now);
    Result<> add(Bytes message, Nanoseconds due, Nanoseconds now);
    Nanoseconds scaled(Nanoseconds pause, u64 times = 1) const;

    compose::Scenario m_scenario;
    std::vector<std::optional<Target>> m_targets;
    std::vector<std::size_t> m_linkOfStep;
    /// For the steps that vary, and for raw links. They go on counting from one round to the next.
    std::map<std::size_t, wire::Series> m_series;
    std::map<std::size_t, compose::FrameBuilder> m_framers;
    std::map<std::size_t, Loop> m_loops;
    u64 m_round = 0;
    std::size_t m_step = 0;
    u64 m_repeat = 0;
    bool m_begun = false;
    Nanoseconds m_stepStart = 0;
    Nanoseconds m_due = 0;
    std::vector<Packet> m_packets;
    std::size_t m_next = 0;
};

} // namespace reprowire::transmit
