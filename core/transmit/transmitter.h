#pragma once

#include "core/transmit/traffic_log.h"

#include <condition_variable>

class QThread;

namespace reprowire::transmit {

/// Runs scenarios on a thread of its own. Links stay open after a run, so that late answers are heard and a TCP
/// connection serves the next run too. Peers end with their run.
class Transmitter {
public:
    using Outcome = compose::Outcome;
    /// Hears what peers receive, as one line of JSON each, on the transmitter's thread.
    using ReceiveCallback = std::function<void(const std::string&)>;

    struct Status {
        bool running = false;
        /// The step that is under way, or at which the run ended.
        std::size_t step = 0;
        /// What the run is waiting for; empty if only for its time.
        std::string obstacle{};
        /// Why the run or a link failed.
        std::string error{};
        /// The last run was stopped before its end.
        bool stopped = false;
        std::size_t openLinks = 0;
        /// False if a mistake was found before the first step.
        bool began = true;
        /// Of the steps that are no `send`, by index. A run ends at the first that fails.
        std::map<std::size_t, Outcome> outcomes{};

        const Outcome* failure() const
        {
            const auto last = outcomes.find(step);
            return last != outcomes.end() && !last->second.passed ? &last->second : nullptr;
        }
    };

    explicit Transmitter(std::shared_ptr<TrafficLog> trafficLog, ReceiveCallback onReceive = {});
    /// Nothing is sent after it.
    ~Transmitter();

    /// Ends any run before. A non-empty `interface` replaces that of every link.
    void start(compose::Scenario scenario, std::string interface = {});
    /// Ends the run, and leaves the links open.
    void stop();
    void closeLinks();
    /// After waiting up to that long for the end of the run.
    Status status(std::chrono::milliseconds patience = {}) const;

private:
    class Worker;
    struct Order {
        /// With none, the links are to close.
        std::optional<compose::Scenario> scenario{};
        std::string interface {
        };
        /// It was stopped before it began, and leaves the links as they are.
        bool withdrawn = false;
    };
    void place(Order order);

    std::shared_ptr<TrafficLog> m_trafficLog;
    ReceiveCallback m_onReceive;
    mutable std::mutex m_mutex;
    mutable std::condition_variable m_changed;
    std::unique_ptr<Order> m_order;
    Status m_status;
    std::atomic<std::size_t> m_step = 0;
    std::atomic<bool> m_began = false;
    std::atomic<bool> m_interrupted = false;
    bool m_quitting = false;
    std::unique_ptr<QThread> m_thread;
};

} // namespace reprowire::transmit
