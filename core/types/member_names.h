#pragma once

#include "core/types/type.h"

#include <map>
#include <set>
#include <string>

namespace reprowire::types {

/// The names that the members of some types have at any depth. A filter's `value.a.b` is checked against them.
class MemberNames {
public:
    /// Describes all members that have one name, in any letter case.
    struct Usage {
        /// The name as filters write it, in each letter case that occurs.
        std::set<std::string> spellings{};
        /// False if one of the members is text, bytes or a group, so that a filter may compare it with any text.
        bool onlyNumbers = true;
        bool hasBoolean = false;
        std::set<TypePtr> enums{};
    };

    /// Adds the members of the type. Types in `seen` are skipped, and each type that is visited is added to `seen`.
    void addMembersOf(const Type& type, std::set<const Type*>& seen);
    /// Adds a plain number that belongs to no type, such as the counter of an E2E header.
    Usage& addNumber(const std::string& name);

    /// The keys are in lower case.
    const std::map<std::string, Usage>& all() const { return m_usages; }

private:
    void addMember(const std::string& name, TypePtr type);

    std::map<std::string, Usage> m_usages;
};

} // namespace reprowire::types
