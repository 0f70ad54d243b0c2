#pragma once

#include "core/types/definitions.h"

namespace reprowire::someip {

struct Change {
    /// The member that changed, as in "Climate.setMode in mode.level".
    std::string place{};
    std::string text{};
    /// Whether an unchanged receiver can still read the changed sender's messages.
    bool compatible = false;
};

/// The changes on the wire between two definitions of one method or event. Renaming is no change.
std::vector<Change> differencesOf(const types::Operation& before, const types::Operation& after);

} // namespace reprowire::someip
