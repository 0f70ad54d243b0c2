#pragma once

#include "core/types/type.h"

#include <nlohmann/json_fwd.hpp>

namespace reprowire::rtps::xtypes {

/// TypeObjects as `readReply` gives them, by the text of their identifiers.
using Objects = std::map<std::string, std::shared_ptr<const nlohmann::ordered_json>>;

struct Built {
    types::TypePtr type;
    /// What its references stand for.
    std::vector<types::TypePtr> referred{};
};

/// Absent if an object that it needs is missing or makes no sense. A member of a minimal type has the one of `words`
/// that has its hash, if any.
std::optional<Built> buildType(const std::string& id, const Objects& objects,
                               const std::vector<std::string>& words = {});

} // namespace reprowire::rtps::xtypes
