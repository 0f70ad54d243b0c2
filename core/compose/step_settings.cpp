#include "core/compose/step_settings.h"

#include "core/util/text.h"
#include "core/wire/value_text.h"

#include <set>

namespace reprowire::compose {

namespace {

void expandAll(yaml::Item& item, const Scenario& scenario)
{
    item.text = orThrow(scenario.expand(item.text), item.key);
    for (yaml::Item& child : item.children)
        expandAll(child, scenario);
}

} // namespace

StepSettings::StepSettings(const Step& step, const Scenario& scenario)
    : m_scenario(&scenario), m_action(step.action), m_given(step.settings)
{
    expandAll(m_given, scenario);
    // With an empty variable, a scenario can leave a setting out.
    std::erase_if(m_given.children, [&](const yaml::Item& value) {
        const Setting* setting = m_action->setting(value.key);
        return value.text.empty() && setting && setting->kind != Setting::Kind::Tree &&
               !valueIn(step.settings, value.key)->text.empty();
    });
    m_identity = std::string(m_action->key) + yaml::writeLine(m_given);
    for (const Setting& setting : m_action->settings) {
        if (const yaml::Item* value = tree(setting.key))
            orThrow(setting.check(*value), setting.key);
        else if (setting.required)
            throw StepError{phrase("the {} step needs the setting \"{}\". {}", m_action->key, setting.key,
                                   translated(setting.help))};
    }
}

bool StepSettings::is(std::string_view key, std::string_view word) const
{
    return equalIgnoringCase(text(key), word);
}

std::string StepSettings::text(std::string_view key) const
{
    const yaml::Item* value = tree(key);
    const Setting* setting = m_action->setting(key);
    return std::string(value ? trimmed(value->text) : setting ? setting->fallback : "");
}

Nanoseconds StepSettings::pause(std::string_view key) const
{
    constexpr Nanoseconds forever = INT64_MAX / 4;
    return is(key, "forever") ? forever : orThrow(parsePause(text(key)), key);
}

bool StepSettings::isOn(std::string_view key) const
{
    return has(key) && orThrow(yaml::parseSwitch(text(key)), key);
}

std::optional<net::Endpoint> StepSettings::endpoint(std::string_view key) const
{
    if (!has(key) || is(key, "none"))
        return std::nullopt;
    const net::Endpoint place = orThrow(net::Endpoint::parse(text(key)), key);
    if (place.port == 0)
        throw StepError{phrase("{}: give an address and a port, as in 192.168.1.5:30509", key)};
    return place;
}

std::optional<u64> StepSettings::numberUpTo(std::string_view key, u64 most) const
{
    if (!has(key) || yaml::parseChoice(text(key), m_action->setting(key)->words))
        return std::nullopt;
    return orThrow(wire::parseUnsigned(text(key), most), key);
}

filter::KnownMembers StepSettings::knownMembers(const rtps::DiscoveryDatabase* discovery) const
{
    std::set<std::string> typeNames;
    for (const std::shared_ptr<const Step>& step : m_scenario->steps) {
        if (const yaml::Item* type = valueIn(step->settings, "type"))
            typeNames.insert(m_scenario->expand(type->text).value_or(""));
        for (const rtps::PayloadTypeChoice& choice : step->message.messageFormat().typeChoices)
            typeNames.insert(choice.type);
    }
    typeNames.erase("");
    filter::KnownMembers members(m_scenario->loadedDefinitions, discovery);
    for (const std::string& name : typeNames)
        members.addInstalledType(name);
    return members;
}

} // namespace reprowire::compose
