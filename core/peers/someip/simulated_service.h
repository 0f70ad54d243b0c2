#pragma once

#include "core/peers/varying_message.h"
#include "core/someip/message.h"
#include "core/types/definitions.h"

#include <span>

namespace reprowire::peers {

/// The service that a client or a server deals with. It applies the scenario's definitions, if there are any: it turns
/// names into ids, and values into payloads.
class SimulatedService {
public:
    /// `name` is an id, or a name in the definitions.
    SimulatedService(const compose::Scenario& scenario, std::string_view name);

    u16 id() const { return m_id; }
    /// The major version of the definition, or else 1.
    u8 defaultMajor() const;
    /// The id of a method or of an event, from a number or a name. `key` names the setting in an error.
    u16 operationId(std::string_view name, std::string_view key) const;
    u16 eventgroupId(std::string_view name) const;
    /// The eventgroups that the definitions give the event. It is in eventgroup 1 too, unless they give that one other
    /// events.
    std::set<u16> defaultEventgroupsOf(u16 event) const;
    std::span<const types::Operation> operations() const;
    /// Null if the definitions lack the method or the event.
    const types::Operation* operation(u16 method) const;
    bool isFireAndForget(u16 method) const;

    /// A header for a message of this service.
    someip::Header header(u16 method, someip::MessageType type, u8 major) const;
    /// A message with that header, and with the content that the settings `value`, `payload` and `e2e` give.
    VaryingMessage messageOf(const someip::Header& header, const Settings& settings) const;
    /// False if the message has a definition and its payload does not fit it.
    bool fitsDefinition(const someip::Message& message) const;
    /// What an application would receive: the ids, the payload and, with a definition, the values.
    nlohmann::ordered_json jsonOf(const someip::Message& message) const;

private:
    const types::Service* definition() const;

    const compose::Scenario& m_scenario;
    u16 m_id = 0;
};

} // namespace reprowire::peers
