#pragma once

namespace reprowire::test {

/// The exit status by which a test tells CTest that it cannot run here.
constexpr int skipped = 77;

/// Moves the process into a new network namespace, as its root. Call it before any thread starts.
bool enterOwnNetwork();

} // namespace reprowire::test
