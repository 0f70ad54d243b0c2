#pragma once

#include "tests/support/support.h"

namespace reprowire::test {

/// Runs each test of a suite twice: against a healthy simulated device, and against one with the test's fault. The
/// result has a line for each run with the wrong verdict. The test must be in its own network namespace, with
/// `createVethPair`.
///
/// The file tests/data/suites/NAME.yaml has these keys:
/// - `settings`: the values of the suite's variables.
/// - `idl`, `links`, `healthy`, `afterwards`: the device's scenario. A fault's steps come between the last two.
/// - `faults`: for each test, a list of steps, or the settings of one `fault` step. A fault applies to all messages
///   unless it has a count. `{hangs_after: FILTER}` is a device that falls silent after such a message.
///
/// Runs take place at the same time. So each has its own values for `${tester}` and `${device}`, which are addresses,
/// and for `${sd_port}` and `${domain}`.
std::string wrongVerdictsOf(const std::string& suite);

} // namespace reprowire::test
