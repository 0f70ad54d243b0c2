#include "core/wire/registry.h"

#include "core/wire/text.h"

namespace reprowire::wire {

std::string FieldName::description() const
{
    std::vector<std::string_view> labels;
    for (const Field* field : fields) {
        if (std::find(labels.begin(), labels.end(), field->label) == labels.end())
            labels.push_back(field->label);
    }
    return joined(labels, " / ");
}

const FieldName* Registry::find(std::string_view name)
{
    for (const auto& [known, entry] : table()) {
        if (equalIgnoringCase(known, name))
            return &entry;
    }
    return nullptr;
}

Result<const FieldName*> Registry::require(std::string_view name)
{
    if (const FieldName* found = find(name))
        return found;
    constexpr std::size_t longestName = 100;
    name = name.substr(0, longestName);
    std::string_view nearest;
    std::size_t best = name.size() / 3 + 1;
    for (const auto& [known, entry] : table()) {
        if (const std::size_t distance = editDistance(name, known); distance < best) {
            best = distance;
            nearest = known;
        }
    }
    if (nearest.empty())
        return failure("\"{}\" is not a field", printable(name));
    return failure("\"{}\" is not a field; did you mean {}?", printable(name), nearest);
}

NameId Registry::enter(std::string_view name, const Field& field)
{
    const auto next = static_cast<NameId>(table().size());
    FieldName& entry = table().try_emplace(name, FieldName{name, next}).first->second;
    entry.fields.push_back(&field);
    return entry.id;
}

std::map<std::string_view, FieldName>& Registry::table()
{
    static std::map<std::string_view, FieldName> names;
    return names;
}

} // namespace reprowire::wire
