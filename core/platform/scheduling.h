#pragma once

namespace reprowire::platform {

/// Asks for short time slices for the calling thread and for the processes that it starts later. When such a thread
/// wakes, it interrupts a busy one sooner. This needs no rights, and has no effect before Linux 6.12.
void preferShortTimeSlices();

} // namespace reprowire::platform
