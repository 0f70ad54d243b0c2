#include "core/filter/known_members.h"

#include "core/index/loaded_definitions.h"
#include "core/rtps/wire_types.h"
#include "core/util/nearest.h"
#include "core/util/text.h"

#include <algorithm>

namespace reprowire::filter {
namespace {

/// Returns "b" for "value.a.b", and nothing for "value".
std::string_view lastMemberOf(const wire::FieldName& name)
{
    const std::size_t dot = name.name.rfind('.');
    return dot == std::string::npos ? std::string_view() : std::string_view(name.name).substr(dot + 1);
}

} // namespace

KnownMembers::KnownMembers(const index::LoadedDefinitionsPtr& definitions, const rtps::DiscoveryDatabase* discovery)
{
    if (definitions) {
        m_sources.emplace_back(definitions, &definitions->memberNames());
        m_sources.emplace_back(definitions, &index::LoadedDefinitions::ddsTypesOf(definitions)->memberNames());
    }
    if (discovery)
        m_sources.push_back(discovery->types().memberNames());
}

KnownMembers::KnownMembers(const index::DecodeSettings& settings, const rtps::DiscoveryDatabase* discovery)
    : KnownMembers(settings.loadedDefinitions, discovery)
{
    for (const auto& [subject, typeName] : settings.bindings)
        addInstalledType(typeName);
}

KnownMembers::KnownMembers(const index::Snapshot& snapshot)
    : KnownMembers(*snapshot.settings, snapshot.discoveryDatabase.get())
{
}

KnownMembers KnownMembers::unrestricted()
{
    KnownMembers members;
    members.m_unrestricted = true;
    return members;
}

void KnownMembers::addInstalledType(std::string_view typeName)
{
    m_sources.push_back(std::make_shared<types::MemberNames>(rtps::memberNamesOf(rtps::findTypes(nullptr, typeName))));
}

Result<wire::FieldNamePtr> KnownMembers::require(std::string_view name) const
{
    if (m_unrestricted || !wire::isValueName(wire::lowerCase(name)))
        return wire::Registry::require(name);
    std::string spelled = "value";
    for (const std::string_view word : split(name.substr(spelled.size()), '.')) {
        const Result<std::string> member = spellingOf(word, name);
        if (!member)
            return tl::make_unexpected(member.error());
        spelled += '.' + *member;
    }
    return wire::Registry::require(spelled);
}

Result<std::string> KnownMembers::spellingOf(std::string_view word, std::string_view wholeName) const
{
    constexpr std::size_t longestShown = 400;
    const std::vector<const Usage*> usages = usagesOf(word);
    const std::string typed(word);
    if (std::ranges::any_of(usages, [&](const Usage* usage) { return usage->spellings.contains(typed); }))
        return typed;
    if (!usages.empty())
        return *usages.front()->spellings.begin();
    const std::set<std::string> all = memberNames();
    if (all.empty())
        return failure("{} needs definitions of the payloads, and none are loaded",
                       printable(wholeName.substr(0, longestShown)));
    return failure("no definition has a member \"{}\"; did you mean {}?", printable(word.substr(0, longestShown)),
                   *nearestTo(word, all));
}

Result<std::string> KnownMembers::requireText(const wire::FieldName& name, const std::string& text) const
{
    const std::vector<const Usage*> usages = usagesOf(lastMemberOf(name));
    if (usages.empty() || !std::ranges::all_of(usages, &Usage::onlyNumbers))
        return text;
    const std::set<std::string> valid = valueNamesOf(name);
    if (valid.contains(text))
        return text;
    for (const std::string& candidate : valid) {
        if (equalIgnoringCase(candidate, text))
            return candidate;
    }
    if (valid.empty())
        return failure("{} is a number, and \"{}\" is not", name.name, printable(text));
    return failure("{} has no value named \"{}\"; did you mean {}?", name.name, printable(text),
                   printable(*nearestTo(text, valid)));
}

std::set<std::string> KnownMembers::memberNames() const
{
    std::set<std::string> names;
    for (const auto& source : m_sources) {
        for (const auto& [key, usage] : source->all())
            names.insert(*usage.spellings.begin());
    }
    return names;
}

std::set<std::string> KnownMembers::valueNamesOf(const wire::FieldName& name) const
{
    std::set<std::string> names;
    for (const Usage* usage : usagesOf(lastMemberOf(name))) {
        if (usage->hasBoolean)
            names.insert({"false", "true"});
        for (const types::TypePtr& type : usage->enums) {
            for (const auto& [value, enumerator] : type->enumerators)
                names.insert(enumerator);
        }
    }
    return names;
}

std::vector<const KnownMembers::Usage*> KnownMembers::usagesOf(std::string_view word) const
{
    const std::string key = wire::lowerCase(word);
    std::vector<const Usage*> usages;
    for (const auto& source : m_sources) {
        if (const auto found = source->all().find(key); found != source->all().end())
            usages.push_back(&found->second);
    }
    return usages;
}

} // namespace reprowire::filter
