#pragma once

#include "tests/support/support.h"

namespace reprowire::test {

/// The exit status by which a test tells CTest that it cannot run here.
constexpr int skipped = 77;

/// Moves the process into a new network namespace, as its root. Call it before any thread starts.
bool enterOwnNetwork();

/// The `main` of a test that runs in a network namespace of its own, so that no packet reaches a real network.
template <class Application, class Test>
int inOwnNetwork(int count, char** arguments)
{
    if (!enterOwnNetwork()) {
        qWarning("Skipped: this system lets no network namespace be made.");
        return skipped;
    }
    const Application application(count, arguments);
    if (run("ip", {"link", "set", "lo", "up"}).status != 0)
        qFatal("Loopback cannot be brought up.");
    Test test;
    return QTest::qExec(&test, count, arguments);
}

} // namespace reprowire::test
