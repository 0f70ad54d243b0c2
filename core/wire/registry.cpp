#include "core/wire/registry.h"

#include "core/util/nearest.h"
#include "core/util/text.h"
#include "core/wire/interned.h"

#include <QByteArray>

namespace reprowire::wire {

namespace {

struct LateNames {
    std::recursive_mutex mutex{};
    /// By name in lower case.
    std::map<std::string, FieldName> names{};
    std::map<std::string, std::string> words{};
};

LateNames& valueNames()
{
    static auto& all = *new LateNames;
    return all;
}

std::string lowered(std::string_view name)
{
    return QByteArray(name.data(), std::ssize(name)).toLower().toStdString();
}

FieldName& valueName(std::string_view name)
{
    LateNames& all = valueNames();
    const std::lock_guard lock(all.mutex);
    const auto [entry, added] = all.names.try_emplace(
        lowered(name), FieldName{{}, Registry::firstValueId + static_cast<NameId>(all.names.size())});
    if (added) {
        entry->second.name = intern(std::string(name));
        entry->second.fields.push_back(new GeneratedField(entry->second.name, entry->second.name, Type::Text));
    }
    return entry->second;
}

Result<const FieldName*> requireValue(std::string_view name)
{
    LateNames& all = valueNames();
    const std::lock_guard lock(all.mutex);
    for (const std::string_view word : split(name.substr(std::string_view("value").size()), '.')) {
        if (all.words.contains(lowered(word)))
            continue;
        if (all.words.empty())
            return failure("{} needs definitions of the payloads, and none are loaded", printable(name));
        const auto nearest = nearestTo(word, all.words, &decltype(all.words)::value_type::second);
        return failure("no definition has a member \"{}\"; did you mean {}?", printable(word), nearest->second);
    }
    return &valueName(name);
}

} // namespace

void Registry::declareValueWords(const std::set<std::string>& words)
{
    const std::lock_guard lock(valueNames().mutex);
    for (const std::string& word : words) {
        if (!word.empty())
            valueNames().words.emplace(lowered(wordOf(word)), wordOf(word));
    }
}

std::vector<std::string> Registry::valueWords()
{
    const std::lock_guard lock(valueNames().mutex);
    std::vector<std::string> words;
    for (const auto& [key, word] : valueNames().words)
        words.push_back(word);
    return words;
}

std::string wordOf(std::string name)
{
    std::replace_if(
        name.begin(), name.end(), [](unsigned char letter) { return !std::isalnum(letter); }, '_');
    return name;
}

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
    if (isValueName(lowered(name)))
        return &valueName(name);
    for (const auto& [known, entry] : table()) {
        if (equalIgnoringCase(known, name))
            return &entry;
    }
    return nullptr;
}

Result<const FieldName*> Registry::require(std::string_view name)
{
    if (isValueName(lowered(name)))
        return requireValue(name.substr(0, 400));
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
    if (isValueName(name))
        return valueName(name).id;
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
