#pragma once

#include "core/filter/known_members.h"
#include "core/rtps/discovery_database.h"

namespace reprowire::filter {

/// The texts that could replace the word that is being typed.
struct Completions {
    struct Candidate {
        std::string text;
        std::string description;
    };
    /// The offset at which that word starts.
    std::size_t begin = 0;
    std::vector<Candidate> candidates{};
};

/// Offers field names or, after a comparison, the names of the field's values and the capture's topics.
Completions complete(std::string_view beforeCursor, const KnownMembers& members,
                     const rtps::DiscoveryDatabase& discoveryDatabase);

} // namespace reprowire::filter
