#pragma once

#include "core/platform/rights.h"
#include "core/util/result.h"

#include <atomic>
#include <vector>

/// What to do when the right to capture is missing. Each `helper` describes the file of the capture helper.
namespace reprowire::capture {

/// The error for a user who may not run the helper, because only its group may.
std::string adviceOnGroup(const platform::ProgramRights& helper);
/// The error for a helper that has run, but could not open an interface.
std::string adviceOnCapability(const platform::ProgramRights& helper);
/// Whether an error, in any language, has one of the commands that those two functions advise.
bool advisesGrant(std::string_view error);

struct Grant {
    /// Whole sentences that say who gets which right, and for how long.
    std::string effect;
    /// Shell commands for root.
    std::vector<std::string> commands;
};

/// Gives the right to as few users as possible. Absent if nothing would help, or if that is for an administrator to
/// decide.
std::optional<Grant> planGrant(const platform::ProgramRights& helper);
/// The plan for our own helper. It is also absent if pkexec is not installed.
std::optional<Grant> availableGrant();
/// Runs the commands through pkexec, which asks for an administrator's password. Returns false if the user has
/// cancelled.
Result<bool> runGrant(const Grant& grant, const std::atomic<bool>& cancelled);

} // namespace reprowire::capture
