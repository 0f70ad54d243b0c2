#pragma once

#include "core/types/type.h"
#include "core/util/text.h"

namespace reprowire::types {

/// Builds each type of an importer only once, and rejects a type that contains itself.
template <class Key>
class TypeCache {
public:
    template <class Build>
    Result<TypePtr> get(const Key& key, std::string_view name, const Build& build)
    {
        const auto [entry, added] = m_types.try_emplace(key);
        if (!added)
            return entry->second ? *entry->second : failure("{} contains itself", printable(name));
        // A chain of aliases does not add to `Type::depth`, so the recursion needs this limit of its own.
        Result<TypePtr> type =
            ++m_depth > 4 * deepestType ? failure("{} is nested too deeply", printable(name)) : build();
        --m_depth;
        entry->second = type;
        return type;
    }

private:
    std::map<Key, std::optional<Result<TypePtr>>> m_types;
    u32 m_depth = 0;
};

} // namespace reprowire::types
