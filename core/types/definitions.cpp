#include "core/types/definitions.h"

#include "core/util/text.h"

namespace reprowire::types {

Result<> Service::addField(const Operation& common, const TypePtr& type, const std::array<std::optional<u16>, 3>& ids)
{
    using Kind = Operation::Kind;
    return structOf({{common.name, type}}).map([&](const TypePtr& value) {
        constexpr std::array kinds{Kind::Getter, Kind::Setter, Kind::Notifier};
        constexpr std::array prefixes{"get ", "set ", ""};
        const std::array<TypePtr, 3> inputs{std::make_shared<Type>(), value, nullptr};
        for (std::size_t i = 0; i < kinds.size(); ++i) {
            const std::optional<u16> number = ids[i];
            if (!number)
                continue;
            Operation& operation = operations.emplace_back(common);
            operation.kind = kinds[i];
            operation.name = prefixes[i] + common.name;
            operation.id = *number;
            operation.fieldName = common.name;
            operation.in = inputs[i];
            operation.out = value;
        }
    });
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
