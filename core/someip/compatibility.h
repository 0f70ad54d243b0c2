#pragma once

#include "core/types/definitions.h"

namespace reprowire::someip {

struct Change {
    /// "Climate.setMode in mode.level"
    std::string place{};
    std::string text{};
    /// An unchanged receiver can still read a changed sender.
    bool compatible = false;
};

/// The changes on the wire between two definitions of one method or event.  A new name is none.
std::vector<Change> differencesOf(const types::Operation& before, const types::Operation& after);

} // namespace reprowire::someip
