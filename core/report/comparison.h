#pragma once

#include "core/someip/compatibility.h"

namespace reprowire::report {

/// What changed between two sets of definitions, for both protocols.
struct Comparison {
    std::vector<someip::Change> changes{};
    /// The services with an incompatible change that keep their major version (PRS_SOMEIP_00937).
    std::vector<std::string> needNewVersion{};
    /// The methods and events whose payloads are not decoded in either set.
    std::vector<std::string> notCompared{};
    bool removesService = false;
    /// The first difference in each DDS type. Whether readers put up with it depends on the stack.
    std::vector<someip::Change> ofDdsTypes{};

    /// Whether a change breaks the present receivers, and no new major version announces it.
    bool breaksReceivers() const;
    std::string text() const;
};

Comparison compare(const types::Definitions& before, const types::Definitions& after);

} // namespace reprowire::report
