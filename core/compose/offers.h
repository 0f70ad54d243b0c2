#pragma once

#include "core/analysis/overview.h"
#include "core/wire/field.h"

namespace reprowire::compose {

/// A value for an editor to offer.
struct Offer {
    std::string text;
    /// What it is in the capture; may be empty.
    std::string remark{};

    auto operator<=>(const Offer&) const = default;
};

/// The values that the open capture has for such a field: GUIDs, topics, types, services and their members.
std::vector<Offer> offersFor(const wire::Field& field, const index::Snapshot& snapshot,
                             const analysis::Overview& overview);

} // namespace reprowire::compose
