#include "core/compose/keys.h"

#include <cctype>

namespace reprowire::compose {

using namespace wire;

std::string keyOf(const Field& field)
{
    if (field.traits.role != Role::None && field.traits.role != Role::Selector && field.name != "value")
        return std::string(field.label);
    std::string key;
    for (const char letter : field.label.substr(0, field.label.find(" ("))) {
        if (std::isalnum(static_cast<unsigned char>(letter)))
            key += static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
        else if (letter == ' ' || letter == '-')
            key += '_';
    }
    return key;
}

std::string listKeyOf(const Field& item)
{
    const std::string key = keyOf(item);
    if (key.ends_with('y'))
        return key.substr(0, key.size() - 1) + "ies";
    return key.ends_with('s') ? key : key + 's';
}

std::string Keys::peek(const Field& field) const
{
    std::string key = keyOf(field);
    const auto found = m_taken.find(key);
    return found == m_taken.end() ? key : fmt::format("{}_{}", key, found->second + 1);
}

std::string Keys::take(const Field& field)
{
    std::string key = peek(field);
    ++m_taken[keyOf(field)];
    return key;
}

bool isTitle(const Field& field)
{
    return field.traits.caption == Caption::Title || field.traits.caption == Caption::Kind;
}

const Node* titleOf(const Node& item)
{
    const auto found = std::find_if(item.children.begin(), item.children.end(),
                                    [](const Node& child) { return isTitle(*child.field); });
    return found == item.children.end() ? nullptr : &*found;
}

bool isMain(const Field& field)
{
    // Users do write derived bytes, such as a key hash, but they do not write derived lengths.
    const bool isWrittenByUsers = field.traits.derived == Derived::No || holdsBytes(field.type);
    return field.type == FieldType::Tree || (field.traits.caption == Caption::Summary && isWrittenByUsers);
}

bool endsList(const Node& item)
{
    const Node* title = item.field->traits.terminated ? titleOf(item) : nullptr;
    return title && title->bits == title->field->traits.initial;
}

} // namespace reprowire::compose
