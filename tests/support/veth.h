#pragma once

namespace reprowire::test {

/// In the test's own network: brings up lo, and a cable from `near` (10.9.0.1, fd09::1) to `far`, which has no address.
bool layCable();

} // namespace reprowire::test
