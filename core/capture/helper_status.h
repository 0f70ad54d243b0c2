#pragma once

namespace reprowire::capture {

/// The capture helper's exit status if it lacks the right to open an interface. Other failures give 2.
constexpr int noRightStatus = 3;

} // namespace reprowire::capture
