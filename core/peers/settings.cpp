#include "core/peers/settings.h"

#include "core/util/text.h"
#include "core/wire/value_text.h"

namespace reprowire::peers {

namespace {

void expandAll(yaml::Item& item, const compose::Scenario& scenario)
{
    item.text = orRefuse(scenario.expand(item.text), item.key);
    for (yaml::Item& child : item.children)
        expandAll(child, scenario);
}

} // namespace

Settings::Settings(const compose::Step& step, const compose::Scenario& scenario)
    : m_action(step.action), m_given(step.settings)
{
    expandAll(m_given, scenario);
    m_identity = std::string(m_action->key) + yaml::writeLine(m_given);
    for (const compose::Setting& setting : m_action->settings) {
        if (const yaml::Item* value = tree(setting.key))
            orRefuse(setting.check(*value), setting.key);
        else if (setting.required)
            throw StepError{fmt::format("{} needs the setting {}", m_action->key, setting.key)};
    }
}

bool Settings::is(std::string_view key, std::string_view word) const
{
    return equalIgnoringCase(text(key), word);
}

std::string Settings::text(std::string_view key) const
{
    const yaml::Item* value = tree(key);
    const compose::Setting* setting = m_action->setting(key);
    return std::string(value ? trimmed(value->text) : setting ? setting->fallback : "");
}

std::string_view Settings::word(std::string_view key) const
{
    const std::vector<std::string_view>& words = m_action->setting(key)->words;
    return words[orRefuse(yaml::parseChoice(text(key), words), key)];
}

Nanoseconds Settings::pause(std::string_view key) const
{
    constexpr Nanoseconds forever = INT64_MAX / 4;
    return is(key, "forever") ? forever : orRefuse(compose::parsePause(text(key)), key);
}

bool Settings::isOn(std::string_view key) const
{
    return has(key) && orRefuse(yaml::parseSwitch(text(key)), key);
}

std::optional<net::Endpoint> Settings::endpoint(std::string_view key) const
{
    if (!has(key) || is(key, "none"))
        return std::nullopt;
    const net::Endpoint place = orRefuse(net::Endpoint::parse(text(key)), key);
    if (!place.address.isV4() || place.port == 0)
        throw StepError{fmt::format("{}: give an IPv4 address and a port", key)};
    return place;
}

void Settings::fallBackOn(const yaml::Item& other, std::initializer_list<std::string_view> keys)
{
    for (const std::string_view key : keys) {
        if (const yaml::Item* value = compose::valueIn(other, key); value && !tree(key))
            m_given.add(std::string(key), *value);
    }
}

std::optional<u64> Settings::numberUpTo(std::string_view key, u64 most) const
{
    if (!has(key) || yaml::parseChoice(text(key), m_action->setting(key)->words))
        return std::nullopt;
    return orRefuse(wire::parseUnsigned(text(key), most), key);
}

} // namespace reprowire::peers
