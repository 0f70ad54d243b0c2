#pragma once

#include "core/types/type.h"

#include <nlohmann/json_fwd.hpp>

namespace reprowire::rtps::xtypes {

/// TypeObjects as `readReply` gives them, by the text of their identifiers.
using Objects = std::map<std::string, std::shared_ptr<const nlohmann::ordered_json>>;

struct BuiltType {
    types::TypePtr type;
    /// The targets of the type's references.
    std::vector<types::TypePtr> referred{};
};

/// Returns nothing if a TypeObject that the type needs is missing or invalid. A minimal type has only hashes of its
/// member names, so a member is named after the entry of `words` that has the same hash.
std::optional<BuiltType> buildType(const std::string& id, const Objects& objects,
                                   const std::vector<std::string>& words = {});

} // namespace reprowire::rtps::xtypes
