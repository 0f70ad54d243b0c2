#pragma once

#include "core/analysis/records.h"
#include "core/index/snapshot.h"

#include <atomic>

namespace reprowire::testing {

/// The suite that tests something in a capture, with the settings that the capture and the definitions give.
struct SuiteChoice {
    std::string suite{};
    /// The variables that the user should look at, in order. One that the capture does not tell is "unset".
    std::vector<std::pair<std::string, std::string>> settings{};
    /// Who gets the packets, as printable text: "the server of 0x1234 at 192.0.2.1".
    std::string device{};
};

bool hasSuite(const analysis::RecordRef& record);
Result<SuiteChoice> suiteFor(const analysis::RecordRef& record, const index::Snapshot& snapshot,
                             const std::atomic<bool>& cancel = false);

} // namespace reprowire::testing
