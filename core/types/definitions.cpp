#include "core/types/definitions.h"

#include "core/util/text.h"

namespace reprowire::types {

std::string profileName(u8 profile)
{
    return profile == Protection::crc32Profile ? "CRC32" : std::to_string(profile);
}

Result<> Service::add(Operation operation, Result<> arguments)
{
    if (!arguments) {
        operation.in = operation.out = operation.error = nullptr;
        operation.notDecoded = arguments.error();
    }
    operations.push_back(std::move(operation));
    return arguments;
}

Result<> Service::addField(const Operation& common, const Result<TypePtr>& type,
                           const std::array<std::optional<u16>, 3>& ids)
{
    using Kind = Operation::Kind;
    constexpr std::array kinds{Kind::Getter, Kind::Setter, Kind::Notifier};
    constexpr std::array prefixes{"get ", "set ", ""};
    const Result<TypePtr> value = type.and_then([&](const TypePtr& known) { return structOf({{common.name, known}}); });
    const std::array<TypePtr, 3> inputs{std::make_shared<Type>(), value.value_or(nullptr), nullptr};
    Result<> outcome = value.map([](const TypePtr&) {});
    for (std::size_t i = 0; i < kinds.size(); ++i) {
        const std::optional<u16> number = ids[i];
        if (!number)
            continue;
        Operation operation = common;
        operation.kind = kinds[i];
        operation.name = prefixes[i] + common.name;
        operation.id = *number;
        operation.fieldName = common.name;
        operation.in = inputs[i];
        operation.out = value.value_or(nullptr);
        outcome = add(std::move(operation), outcome);
    }
    return outcome;
}

void Service::addToEventgroup(u16 event, u16 eventgroup)
{
    eventgroups.try_emplace(eventgroup);
    for (Operation& operation : operations) {
        if (operation.id == event && operation.isEvent())
            operation.eventgroups.insert(eventgroup);
    }
}

void Definitions::check(const Result<>& outcome, const Origin& origin, std::string_view name)
{
    if (!outcome)
        skipped.push_back({origin, fmt::format("{}: {}", printable(name), outcome.error())});
}

void Definitions::skipFile(const Origin& origin, std::string_view reason)
{
    skipped.push_back({origin, phrase("the whole file: {}", reason)});
}

} // namespace reprowire::types
