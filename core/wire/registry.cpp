#include "core/wire/registry.h"

#include "core/util/text.h"

#include <QByteArray>

#include <algorithm>
#include <cctype>
#include <functional>

namespace reprowire::wire {

namespace {

NameId valueIdOf(std::string_view name)
{
    return std::hash<std::string>()(lowerCase(name)) | valueNameBit;
}

const GeneratedField anyValue{"value", "Value", FieldType::Text};

std::vector<void (*)()>& deferredMakers()
{
    static std::vector<void (*)()> makers;
    return makers;
}

} // namespace

std::string lowerCase(std::string_view name)
{
    return QByteArray(name.data(), std::ssize(name)).toLower().toStdString();
}

std::string wordOf(std::string name)
{
    std::replace_if(
        name.begin(), name.end(), [](unsigned char letter) { return !std::isalnum(letter); }, '_');
    return name;
}

std::vector<const FieldName*> borrow(const std::vector<FieldNamePtr>& names)
{
    std::vector<const FieldName*> pointers(names.size());
    std::ranges::transform(names, pointers.begin(), [](const FieldNamePtr& name) { return name.get(); });
    return pointers;
}

std::string FieldName::description() const
{
    if (isValueId(id))
        return name;
    std::vector<std::string_view> labels;
    for (const Field* field : fields) {
        if (std::find(labels.begin(), labels.end(), field->label) == labels.end())
            labels.push_back(field->label);
    }
    return joined(labels, " / ");
}

Registry::Deferred::Deferred(void (*make)())
{
    deferredMakers().push_back(make);
}

void Registry::enterAllOrNone(const std::function<void()>& make)
{
    std::vector<std::size_t> fieldCounts(table().size());
    for (const auto& [name, entry] : table())
        fieldCounts[entry.id] = entry.fields.size();
    try {
        make();
    } catch (...) {
        // The keys of the new entries point into the destroyed descriptors, so no key may be read.
        std::erase_if(table(), [&](const auto& named) { return named.second.id >= fieldCounts.size(); });
        for (auto& [name, entry] : table())
            entry.fields.resize(fieldCounts[entry.id]);
        throw;
    }
}

const std::map<std::string_view, FieldName>& Registry::names()
{
    for (const auto make : deferredMakers())
        make();
    return table();
}

FieldNamePtr Registry::find(std::string_view name)
{
    if (isValueName(lowerCase(name)))
        return std::make_shared<FieldName>(FieldName{std::string(name), valueIdOf(name), {&anyValue}});
    for (const auto& [known, entry] : names()) {
        // The entry is static, so the pointer needs no owner.
        if (equalIgnoringCase(known, name))
            return {FieldNamePtr(), &entry};
    }
    return nullptr;
}

Result<FieldNamePtr> Registry::require(std::string_view name)
{
    if (FieldNamePtr found = find(name))
        return found;
    constexpr std::size_t longestName = 100;
    name = name.substr(0, longestName);
    std::string_view nearest;
    std::size_t best = name.size() / 3 + 1;
    for (const auto& [known, entry] : names()) {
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
    if (isValueName(name))
        return valueIdOf(name);
    const NameId next = table().size();
    FieldName& entry = table().try_emplace(name, FieldName{std::string(name), next}).first->second;
    entry.fields.push_back(&field);
    return entry.id;
}

std::map<std::string_view, FieldName>& Registry::table()
{
    static std::map<std::string_view, FieldName> names;
    return names;
}

} // namespace reprowire::wire
