#pragma once

#include "core/compose/scenario.h"

namespace reprowire::peers {

/// What a step or a peer throws if it cannot go on. It ends the run.
struct StepError {
    std::string text;
};

template <class T>
T orRefuse(Result<T> result, std::string_view key = {})
{
    if (!result)
        throw StepError{key.empty() ? result.error() : fmt::format("{}: {}", key, result.error())};
    if constexpr (!std::is_void_v<T>)
        return std::move(*result);
}

/// The settings of one step, with its variables filled in. Whatever is wrong throws a `StepError`.
class Settings {
public:
    Settings(const compose::Step& step, const compose::Scenario& scenario);

    std::string_view action() const { return m_action->key; }
    /// The same for steps that do the same.
    const std::string& identity() const { return m_identity; }
    /// It is given, or has a fallback.
    bool has(std::string_view key) const { return !text(key).empty() || tree(key); }
    bool is(std::string_view key, std::string_view word) const;
    std::string text(std::string_view key) const;
    /// Of a choice, as the table spells it.
    std::string_view word(std::string_view key) const;
    Nanoseconds pause(std::string_view key) const;
    bool isOn(std::string_view key) const;
    /// An address with a port; absent for none.
    std::optional<net::Endpoint> endpoint(std::string_view key) const;
    const yaml::Item* tree(std::string_view key) const { return compose::valueIn(m_given, key); }
    /// Takes those of `other` that are not given here.
    void fallBackOn(const yaml::Item& other, std::initializer_list<std::string_view> keys);

    /// Absent if it is left out, or a word such as "any".
    template <class T>
    std::optional<T> number(std::string_view key) const
    {
        const std::optional<u64> value = numberUpTo(key, std::numeric_limits<T>::max());
        return value ? std::optional(static_cast<T>(*value)) : std::nullopt;
    }

private:
    std::optional<u64> numberUpTo(std::string_view key, u64 most) const;

    const compose::Action* m_action;
    yaml::Item m_given;
    std::string m_identity;
};

} // namespace reprowire::peers
