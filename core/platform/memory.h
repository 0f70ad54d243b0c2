#pragma once

#include <cstddef>

namespace reprowire::platform {

/// Asks the system to back these addresses with memory now, so that later writes cause no page faults. No byte changes.
void prefault(const void* start, std::size_t size);

} // namespace reprowire::platform
