#include "core/types/definitions.h"

#include "core/util/text.h"

namespace reprowire::types {

Result<> Service::addField(const Operation& common, const TypePtr& type, const std::array<std::optional<u16>, 3>& ids)
{
    using Kind = Operation::Kind;
    return structOf({{common.name, type}}).map([&](const TypePtr& value) {
        constexpr std::array kinds{Kind::Getter, Kind::Setter, Kind::Notifier};
        for (std::size_t i = 0; i < kinds.size(); ++i) {
            const std::optional<u16> number = ids[i];
            if (!number)
                continue;
            Operation& face = operations.emplace_back(common);
            face.kind = kinds[i];
            face.name = (face.kind == Kind::Getter ? "get " : face.kind == Kind::Setter ? "set " : "") + common.name;
            face.id = *number;
            face.in = face.kind == Kind::Setter   ? value
                      : face.kind == Kind::Getter ? std::make_shared<Type>()
                                                  : nullptr;
            face.out = value;
        }
    });
}

void Definitions::check(const Result<>& outcome, const Origin& origin, std::string_view what)
{
    if (!outcome)
        skipped.push_back({origin, fmt::format("{}: {}", printable(what), outcome.error())});
}

} // namespace reprowire::types
