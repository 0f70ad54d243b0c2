#pragma once

#include "core/compose/scenario.h"

namespace reprowire::transmit {

/// What a bridge has done so far.
struct BridgeStatus {
    /// A `fault` or a `cut` of the bridge.
    struct Fault {
        /// The index of its step. A fault that was added during the run has a higher number than all steps.
        std::size_t id = 0;
        std::shared_ptr<const compose::Step> step{};
        bool isOn = true;
        /// It is used up, cleared or over.
        bool hasEnded = false;
        u64 fired = 0;
        std::string text{};
        /// It has a mistake, or could not be applied to some messages. `text` says why.
        bool hasProblem = false;
        bool hasMistake = false;
    };

    /// The index of the `bridge` step.
    std::size_t step = 0;
    std::array<std::string, 2> interfaces{};
    /// By the interface on which the frames have arrived.
    std::array<u64, 2> forwarded{};
    /// The frames that the bridge has lost, though no fault has named them.
    u64 lost = 0;
    compose::Outcome outcome{};
    std::vector<Fault> faults{};
};

} // namespace reprowire::transmit
