#pragma once

#include "tests/support/support.h"

namespace reprowire::test {

/// Says that this system allows no namespace, and returns the exit status for that: CTest's "skipped" on a
/// developer's machine, and a failure in CI, where a skipped test would look like a test that passed.
int statusWithoutNamespace();

/// Moves the process into a new network namespace, as its root. Call it before any thread starts.
bool enterOwnNetwork();

/// The `main` of a test that runs in a network namespace of its own, so that no packet reaches a real network.
template <class Application, class Test>
int inOwnNetwork(int count, char** arguments)
{
    if (!enterOwnNetwork())
        return statusWithoutNamespace();
    const Application application(count, arguments);
    if (run("ip", {"link", "set", "lo", "up"}).status != 0)
        qFatal("Loopback cannot be brought up.");
    Test test;
    return QTest::qExec(&test, count, arguments);
}

} // namespace reprowire::test
