#pragma once

namespace reprowire::test {

/// Brings up lo and a veth pair in the test's network namespace. `near` has 10.9.0.1 and fd09::1; `far` has no address.
bool createVethPair();

} // namespace reprowire::test
