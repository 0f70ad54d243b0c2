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

struct Comparison {
    std::vector<Change> changes{};
    /// The services with an incompatible change that keep their major version (PRS_SOMEIP_00937).
    std::vector<std::string> needNewVersion{};
    bool removesService = false;
    /// The first difference in each DDS type. Whether readers put up with it depends on the stack.
    std::vector<Change> ofDdsTypes{};

    /// With no new version to tell them so.
    bool breaksReceivers() const;
    std::string text() const;
};

Comparison compare(const types::Definitions& before, const types::Definitions& after);

} // namespace reprowire::someip
