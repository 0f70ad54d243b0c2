#pragma once

#include "core/index/snapshot.h"
#include "core/types/member_names.h"
#include "core/wire/registry.h"

#include <memory>
#include <set>
#include <string>
#include <vector>

namespace reprowire::filter {

/// The payload members that a filter or a field name may refer to as `value.a.b`. The compiler uses them only to
/// refuse a name that nothing can match, so a compiled filter does not depend on them.
class KnownMembers {
public:
    /// Knows no member.
    KnownMembers() = default;
    /// Knows the members in the definitions, and those of the types that the capture describes or names. Each
    /// argument may be null.
    KnownMembers(const std::shared_ptr<const index::LoadedDefinitions>& definitions,
                 const rtps::DiscoveryDatabase* discovery);
    /// Also knows the members of the types that the settings bind to topics.
    KnownMembers(const index::DecodeSettings& settings, const rtps::DiscoveryDatabase* discovery);
    explicit KnownMembers(const index::Snapshot& snapshot);
    /// Accepts every member. Use it to check a filter whose types may still arrive.
    static KnownMembers unrestricted();

    /// Adds the members of a DDS type that needs no file of the user's, such as an installed ROS 2 type.
    void addInstalledType(std::string_view typeName);

    /// Looks up any field name. A value name comes back in the letter case of the definitions.
    Result<wire::FieldNamePtr> require(std::string_view name) const;
    /// Checks a constant that is not a number and is compared with the value name. The name of an enumerator comes
    /// back in the letter case of the definitions.
    Result<std::string> requireText(const wire::FieldName& name, const std::string& text) const;

    std::set<std::string> memberNames() const;
    /// The enumerators that a value name can have, and "true" and "false" if it can be a boolean.
    std::set<std::string> valueNamesOf(const wire::FieldName& name) const;

private:
    using Usage = types::MemberNames::Usage;

    std::vector<const Usage*> usagesOf(std::string_view word) const;
    Result<std::string> spellingOf(std::string_view word, std::string_view wholeName) const;

    std::vector<std::shared_ptr<const types::MemberNames>> m_sources;
    bool m_unrestricted = false;
};

/// Whether the values of the field are the names of DDS topics.
inline bool namesTopics(const wire::FieldName& name)
{
    return name.first().answersTo(wire::Registry::find("topic")->id) || name.name == "first_copy.topic";
}

} // namespace reprowire::filter
