#pragma once

#include "core/compose/scenario.h"
#include "core/filter/known_members.h"
#include "core/util/exceptions.h"

namespace reprowire::compose {

/// A step or a peer throws this if it cannot continue. The run then ends with the text as its error.
struct StepError {
    std::string text;
};

/// Returns the value, or throws the error as a `StepError`. The key names the setting that is wrong.
template <class T>
T orThrow(Result<T> result, std::string_view key = {})
{
    if (!result)
        throw StepError{key.empty() ? result.error() : fmt::format("{}: {}", key, result.error())};
    if constexpr (!std::is_void_v<T>)
        return std::move(*result);
}

/// Calls `work`, and turns a `StepError` or any other exception into a failure.
template <class Work>
Result<> catchStepErrors(const Work& work)
{
    return catchExceptions([&]() -> Result<> {
        try {
            work();
            return {};
        } catch (const StepError& error) {
            return tl::make_unexpected(error.text);
        }
    });
}

/// The settings of one step, with its variables filled in. A wrong value throws a `StepError`.
class StepSettings {
public:
    StepSettings(const Step& step, const Scenario& scenario);

    const Action& action() const { return *m_action; }
    /// Two steps have the same identity if their kind and their settings are the same.
    const std::string& identity() const { return m_identity; }
    /// Whether the setting is given or has a default.
    bool has(std::string_view key) const { return !text(key).empty() || tree(key); }
    bool is(std::string_view key, std::string_view word) const;
    std::string text(std::string_view key) const;
    /// Reads a choice as an enumeration whose values are in the order of the setting's words.
    template <class Enumeration>
    Enumeration choice(std::string_view key) const
    {
        return orThrow(yaml::oneOf<Enumeration>(m_action->setting(key)->words)(text(key)), key);
    }
    Nanoseconds pause(std::string_view key) const;
    bool isOn(std::string_view key) const;
    /// An address with a port. It is absent if the setting is left out or is "none".
    std::optional<net::Endpoint> endpoint(std::string_view key) const;
    const yaml::Item* tree(std::string_view key) const { return valueIn(m_given, key); }

    /// The number is absent if the setting is left out or is a word such as "any".
    template <class T>
    std::optional<T> number(std::string_view key) const
    {
        const std::optional<u64> value = numberUpTo(key, std::numeric_limits<T>::max());
        return value ? std::optional(static_cast<T>(*value)) : std::nullopt;
    }

    /// The payload members that the step's filter may name: those of the scenario's definitions, of the installed types
    /// that its steps use, and of the types that `discovery` has learnt. The scenario must still exist.
    filter::KnownMembers knownMembers(const rtps::DiscoveryDatabase* discovery) const;

private:
    const Scenario* m_scenario;
    std::optional<u64> numberUpTo(std::string_view key, u64 most) const;

    const Action* m_action;
    yaml::Item m_given;
    std::string m_identity;
};

} // namespace reprowire::compose
