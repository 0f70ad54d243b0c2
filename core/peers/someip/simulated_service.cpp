#include "core/peers/someip/simulated_service.h"

#include "core/index/loaded_definitions.h"
#include "core/session/values.h"
#include "core/someip/building.h"
#include "core/util/text.h"
#include "core/wire/value_json.h"
#include "core/wire/value_text.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <utility>

namespace reprowire::peers {

namespace {

using NamedIds = std::vector<std::pair<u16, std::string_view>>;

std::span<const types::Service> definedServices(const compose::Scenario& scenario)
{
    if (!scenario.loadedDefinitions)
        return {};
    return scenario.loadedDefinitions->definitions().services;
}

/// Takes a number, or one of the names with or without its package.
u16 parseId(std::string_view text, const NamedIds& names, std::string_view key)
{
    for (const auto& [id, name] : names) {
        if (equalIgnoringCase(name, text) || equalIgnoringCase(name.substr(name.find_last_of(".:/") + 1), text))
            return id;
    }
    const Result<u64> number = wire::parseUnsigned(text, UINT16_MAX);
    if (!number)
        throw StepError{phrase("{}: \"{}\" is neither a number from 0 to 65535 nor a name in the definitions", key,
                               printable(text))};
    return static_cast<u16>(*number);
}

} // namespace

SimulatedService::SimulatedService(const compose::Scenario& scenario, std::string_view name) : m_scenario(scenario)
{
    NamedIds names;
    for (const types::Service& service : definedServices(scenario))
        names.emplace_back(service.id, service.name);
    m_id = parseId(name, names, "service");
}

const types::Service* SimulatedService::definition() const
{
    for (const types::Service& service : definedServices(m_scenario)) {
        if (service.id == m_id && std::ranges::any_of(service.operations, &types::Operation::isDescribed))
            return &service;
    }
    const auto& all = definedServices(m_scenario);
    const auto named =
        std::ranges::find_if(all, [&](const types::Service& one) { return one.id == m_id && !one.operations.empty(); });
    return named == all.end() ? nullptr : &*named;
}

std::set<u16> SimulatedService::defaultEventgroupsOf(u16 event) const
{
    constexpr u16 usual = 1;
    const types::Operation* defined = operation(event);
    std::set<u16> groups = defined ? defined->eventgroups : std::set<u16>();
    // Scenarios that name no eventgroup subscribe to the usual one, whatever ids the definitions have.
    if (groups.empty() || !definition()->eventgroups.contains(usual))
        groups.insert(usual);
    return groups;
}

u8 SimulatedService::defaultMajor() const
{
    const types::Service* service = definition();
    return service ? service->major.value_or(1) : u8{1};
}

std::span<const types::Operation> SimulatedService::operations() const
{
    const types::Service* service = definition();
    return service ? std::span(service->operations) : std::span<const types::Operation>();
}

const types::Operation* SimulatedService::operation(u16 method) const
{
    const std::span<const types::Operation> all = operations();
    const auto found = std::ranges::find(all, method, &types::Operation::id);
    return found == all.end() ? nullptr : &*found;
}

bool SimulatedService::isFireAndForget(u16 method) const
{
    const types::Operation* defined = operation(method);
    return defined && defined->kind == types::Operation::Kind::FireAndForget;
}

u16 SimulatedService::operationId(std::string_view name, std::string_view key) const
{
    NamedIds names;
    for (const types::Operation& one : operations())
        names.emplace_back(one.id, one.name);
    return parseId(name, names, key);
}

u16 SimulatedService::eventgroupId(std::string_view name) const
{
    NamedIds names;
    if (const types::Service* service = definition())
        names.assign(service->eventgroups.begin(), service->eventgroups.end());
    return parseId(name, names, "eventgroup");
}

someip::Header SimulatedService::header(u16 method, someip::MessageType type, u8 major) const
{
    return {.service = m_id,
            .method = method,
            .length = someip::uncountedSize,
            .session = 1,
            .protocolVersion = 1,
            .interfaceVersion = major,
            .type = static_cast<u8>(type)};
}

VaryingMessage SimulatedService::messageOf(const someip::Header& header, const Settings& settings) const
{
    const index::LoadedDefinitions* definitions = m_scenario.loadedDefinitions.get();
    const bool isDefined = definitions && definitions->choose(header, {}).layout;
    if (settings.tree("value") && !isDefined)
        throw StepError{phrase("value: no definition describes this message of 0x{:04x}; list the definition files "
                               "under \"types\", or give a payload",
                               header.method)};
    yaml::Item content;
    for (const char* key : {"e2e", "value", "payload"}) {
        if (const yaml::Item* given = settings.tree(key))
            content.add(key, *given);
    }
    if (settings.tree("payload"))
        definitions = nullptr;
    else if (isDefined && !settings.tree("value"))
        content.add("value", yaml::Item());
    return VaryingMessage(readUserPart([&](wire::Cursor& cursor) { someip::walkMessage(cursor, definitions); }, content,
                                       someip::makeHeader(header)));
}

bool SimulatedService::fitsDefinition(const someip::Message& message) const
{
    const index::LoadedDefinitionsPtr& definitions = m_scenario.loadedDefinitions;
    return !definitions ||
           someip::ServiceDefinitions::mismatchOf(definitions->choose(message.header, message.bytes), message.bytes)
               .empty();
}

nlohmann::ordered_json SimulatedService::jsonOf(const someip::Message& message) const
{
    nlohmann::ordered_json line = session::messageJson(message);
    if (!m_scenario.loadedDefinitions)
        return line;
    const wire::Node tree = compose::decodeTree({compose::Format::SomeIp, m_scenario.loadedDefinitions}, message.bytes);
    if (const wire::Node* values = findFirst(tree, someip::valuesGroup().name)) {
        if (nlohmann::ordered_json value = wire::jsonOf(*values); !value.is_null())
            line["value"] = std::move(value);
    }
    return line;
}

} // namespace reprowire::peers
