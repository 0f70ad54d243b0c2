#pragma once

#include "core/util/bytes.h"

#include <optional>
#include <variant>

namespace reprowire::compose {

class StepSettings;

// Each entry of the table in `actions.cpp` names one method of these interfaces as its handler. `core/peers` and
// `core/transmit` implement them, so this folder can read and check a scenario without depending on either. A handler
// throws a `StepError` if it cannot carry out its step.

enum class PeerKind : u8 { Server, Client, Participant };

/// The states that `await` can name, in the order of that setting's words.
enum class PeerState : u8 { Offered, Subscribed, Refused, Called, Discovered, Matched, Acknowledged, Received };

class ServerSteps {
public:
    virtual ~ServerSteps() = default;
    virtual void answer(const StepSettings& settings) = 0;
    virtual void notify(const StepSettings& settings) = 0;
    virtual void accept(const StepSettings& settings) = 0;
};

class ClientSteps {
public:
    virtual ~ClientSteps() = default;
    virtual void subscribe(const StepSettings& settings) = 0;
    virtual void unsubscribe(const StepSettings& settings) = 0;
    virtual void call(const StepSettings& settings) = 0;
};

class ParticipantSteps {
public:
    virtual ~ParticipantSteps() = default;
    virtual void addWriter(const StepSettings& settings) = 0;
    virtual void addReader(const StepSettings& settings) = 0;
    virtual void publish(const StepSettings& settings) = 0;
    virtual void withhold(const StepSettings& settings) = 0;
};

/// The steps that apply to a peer of any kind. `transmit::PeerHost` implements them.
class HostSteps {
public:
    virtual ~HostSteps() = default;
    virtual void injectFault(const StepSettings& settings) = 0;
    virtual void silence(const StepSettings& settings) = 0;
    virtual void clearFaults(const StepSettings& settings) = 0;
    virtual void reboot(const StepSettings& settings) = 0;
    virtual void leave(const StepSettings& settings) = 0;
};

/// The steps that apply to the whole run. `transmit::StepRunner` implements them.
class RunSteps {
public:
    virtual ~RunSteps() = default;
    virtual void startServer(const StepSettings& settings) = 0;
    virtual void startClient(const StepSettings& settings) = 0;
    virtual void startParticipant(const StepSettings& settings) = 0;
    virtual void startBridge(const StepSettings& settings) = 0;
    virtual void cut(const StepSettings& settings) = 0;
    virtual void wait(const StepSettings& settings) = 0;
    virtual void await(const StepSettings& settings) = 0;
    virtual void expect(const StepSettings& settings) = 0;
    virtual void checkRequirements(const StepSettings& settings) = 0;
    virtual void startTest(const StepSettings& settings) = 0;
    virtual void repeat(const StepSettings& settings) = 0;
};

/// One method of the interfaces above. It has no default value, so a step without a handler does not compile.
class StepHandler {
public:
    template <class Steps>
    using Method = void (Steps::*)(const StepSettings&);

    template <class Steps>
    StepHandler(Method<Steps> method) : m_method(method)
    {
    }

    template <class Steps>
    bool belongsTo() const
    {
        return std::holds_alternative<Method<Steps>>(m_method);
    }

    /// The kind of peer that handles the step. It is absent for the steps of a host and of the run.
    std::optional<PeerKind> peerKind() const
    {
        if (belongsTo<ServerSteps>())
            return PeerKind::Server;
        if (belongsTo<ClientSteps>())
            return PeerKind::Client;
        return belongsTo<ParticipantSteps>() ? std::optional(PeerKind::Participant) : std::nullopt;
    }

    /// The target must implement the interface that the method belongs to.
    template <class Target>
    void call(Target& target, const StepSettings& settings) const
    {
        std::visit([&]<class Steps>(Method<Steps> method) { (dynamic_cast<Steps&>(target).*method)(settings); },
                   m_method);
    }

private:
    std::variant<Method<ServerSteps>, Method<ClientSteps>, Method<ParticipantSteps>, Method<HostSteps>,
                 Method<RunSteps>>
        m_method;
};

} // namespace reprowire::compose
