#pragma once

#include "core/transmit/bridge/bridge_status.h"
#include "core/transmit/traffic_log.h"

#include <atomic>
#include <condition_variable>

class QThread;

namespace reprowire::transmit {

class Bridge;

/// Runs scenarios on a thread of its own. Links stay open after a run, so that late answers are received and the next
/// run can use the same TCP connection. Peers end with their run.
class Transmitter {
public:
    /// Gets what the peers receive, as one line of JSON each. It is called on the transmitter's thread.
    using ReceiveCallback = std::function<void(const std::string&)>;

    /// Whether a run uses the links that an earlier run has left open.
    enum class Links : u8 { Keep, Reopen };

    struct RunStatus {
        bool running = false;
        /// The step that is running, or at which the run ended.
        std::size_t step = 0;
        /// What the run is waiting for. It is empty if the run is waiting only for the time of its next step.
        std::string blockedBy{};
        /// The run continues only when someone starts a TCP client.
        bool needsClient = false;
        /// Why a peer does not work with another stack, such as a QoS mismatch. The run goes on.
        std::string refusal{};
        /// Why the run or a link failed. A check that fails is no error; it is in `outcomes`.
        std::string error{};
        /// The user stopped the run.
        bool stopped = false;
        std::size_t openLinks = 0;
        /// False if a mistake was found before the first step.
        bool began = true;
        /// The run has carried out its last step. A fault that never fired can still have failed it.
        bool completed = false;
        /// By the index of the step. A `send` through a link has no entry, nor has a fault that may still fire.
        std::map<std::size_t, compose::Outcome> outcomes{};
        /// Absent unless the run has started a bridge.
        std::optional<BridgeStatus> bridge{};

        /// The step whose check ended the run, or else the first step that failed.
        std::optional<std::size_t> failedStep() const;
        /// The outcome of `failedStep`, or null.
        const compose::Outcome* failure() const;
        /// Absent if the step has not run, or is not decided yet. An error counts as the failure of `step`.
        std::optional<compose::Outcome> outcomeOf(const compose::Scenario& scenario, std::size_t index) const;
    };

    explicit Transmitter(std::shared_ptr<TrafficLog> trafficLog, ReceiveCallback onReceive = {});
    /// Nothing is sent after the destructor has returned.
    ~Transmitter();

    /// Ends any earlier run. If `interface` is not empty, it replaces the interface of every link and peer.
    void start(compose::Scenario scenario, std::string interface = {}, Links links = Links::Keep);
    /// Ends the run, and leaves the links open.
    void stop();
    void closeLinks();
    /// Adds a `fault` or a `cut` step to the running bridge. It shows in the status, but does not decide the run.
    void addBridgeFault(std::shared_ptr<const compose::Step> step);
    /// `id` is that of `BridgeStatus::Fault`.
    void switchBridgeFault(std::size_t id, bool isOn);
    /// Waits up to that long for the end of the run.
    RunStatus status(std::chrono::milliseconds timeout = {}) const;

private:
    class Worker;
    struct WorkerCommand {
        /// Without a scenario, the command closes the links.
        std::optional<compose::Scenario> scenario{};
        std::string interfaceName{};
        Links links = Links::Keep;
        /// The run was stopped before it began. The command then leaves the links as they are.
        bool withdrawn = false;
    };
    using BridgeChange = std::function<void(Bridge&)>;

    void submit(WorkerCommand command);
    void changeBridge(BridgeChange change);

    std::shared_ptr<TrafficLog> m_trafficLog;
    ReceiveCallback m_onReceive;
    mutable std::mutex m_mutex;
    mutable std::condition_variable m_changed;
    /// The command that the thread has not taken yet.
    std::unique_ptr<WorkerCommand> m_command;
    /// The changes that the thread has not made yet.
    std::vector<BridgeChange> m_bridgeChanges;
    std::atomic<bool> m_hasBridgeChanges = false;
    RunStatus m_status;
    std::atomic<std::size_t> m_step = 0;
    std::atomic<bool> m_began = false;
    std::atomic<bool> m_interrupted = false;
    bool m_quitting = false;
    std::unique_ptr<QThread> m_thread;
};

} // namespace reprowire::transmit
